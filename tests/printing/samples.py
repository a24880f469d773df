"""Sheets shaped like the real ones, at their usual size and well beyond it."""

from collections.abc import Iterator
from itertools import cycle, islice

from companion.engine.paper import (
    Beside,
    Boxes,
    Chart,
    Code,
    Codes,
    Column,
    Grid,
    Label,
    Labels,
    Lines,
    NamedBoxes,
    Series,
    Sheet,
    Strong,
)

PLAIN = ["Dog commander ★", "Dog 2", "60mm mortar", "Dog 4", "Bazooka team", "Dog 6", "Dog 7"]
LONG = [
    "Sous-lieutenant Éloïse de Châteauneuf-Żółkiewska, 2ème Bögen",
    "Ανθυπολοχαγός Κωνσταντίνος Παπαδημητρίου του τρίτου λόχου Ωψ",
    "Старший лейтенант Вячеслав Щербаков-Южный из третьей роты Жї",
    "Fallschirmjägerregimentsstabskompaniefernmeldezugführerstell",
]
FATES = ["disordered", "killed ✕", "good order ✓", "suppressed", "good order ✓"]
LANDINGS = [
    ("1", "2 stands killed, a third disordered"),
    ("2", "1 killed, the others disordered"),
    ("3", "2 disordered, a third suppressed"),
    ("4", "1 disordered, the others suppressed"),
    ("5", "all suppressed"),
    ("6", "1 suppressed, the others in good order"),
    ("7–8", "all in good order"),
]


def losses(strength):
    bands = {-(-strength // 4): "−1", -(-strength // 2): "−2"}
    return Boxes([bands.get(lost, "") for lost in range(1, strength + 1)])


def dispersal(names=PLAIN, times=1, blank=False):
    stands = (f"{name}: {fate}" for name, fate in zip(cycle(names), cycle(FATES)))
    sticks = [
        [
            Strong(f"{('Dog', 'Fox')[n // 6]} {n % 6 + 1}"),
            str(n * 5 % 8 + 1),
            Strong(str(n * 7 % 20 + 1)),
            " · ".join(islice(stands, times * (2 if n % 6 else 3))),
        ]
        for n in range(12)
    ]
    groups = [
        [Strong(str(n + 1)), ", ".join(islice(cycle(names), size * times)), str(size), losses(size * times)]
        for n, size in enumerate([13, 2, 3, 1, 2, 4, 2, 2, 1, 2, 2, 1, 2])
    ]
    if blank:
        sticks = [[row[0]] for row in sticks]
        groups = [["", "", "", Boxes([""] * 13)]] * 13
    return Sheet(
        "Causeway · Dispersal record",
        "The 101st Airborne behind Utah Beach, 6 June 1944",
        [
            Grid(
                "The drop",
                [
                    Column("Stick", 1.2),
                    Column("D8", 0.8, "center"),
                    Column("D20", 0.8, "center"),
                    Column("Stands and their fate", 10),
                ],
                sticks,
                roomy=blank,
            ),
            Grid(
                "Groups on the ground",
                [
                    Column("Point", 1, "center"),
                    Column("What stands there", 7),
                    Column("Start strength", 1, "center"),
                    Column("Losses", 5),
                ],
                groups,
                roomy=blank,
            ),
            Beside(
                [
                    Grid(
                        "Landing",
                        [Column("D8", 1, "center"), Column("The stick lands with", 6)],
                        [[Strong(roll), result] for roll, result in LANDINGS],
                    )
                ],
                [
                    Lines(
                        "Remember",
                        [
                            "Place each stick within 1″ of its drop point.",
                            "Stands killed in the drop count neither as losses nor as starting strength.",
                            "Tick a box for each loss. From a marked box on, its modifier applies.",
                        ],
                    )
                ],
            ),
        ],
        footer="★ commander · Keep this record from the German players.",
    )


def position(names=PLAIN, times=1, turns=12):
    sizes = [20, 13, 2, 3, 4, 2, 1, 2, 5, 3, 3, 5, 10, 3, 8, 3, 2, 2, 2, 1, 2, 4]
    elements = [
        [Strong(f"Element {n + 1}"), ", ".join(islice(cycle(names), size * times)), f"{n % 2} of {size}"]
        for n, size in enumerate(sizes)
    ]
    score = [Column("For", 5), Column("Points", 1, "center")]
    return Sheet(
        "Causeway · The game as it stands",
        "Turn 4 · US maneuver",
        [
            Grid("Turn", [Column("")], [[Boxes(["✕"] * 3 + [str(n) for n in range(4, turns + 1)])]]),
            Grid(
                "Forces", [Column("Element", 2), Column("Stands", 9), Column("Lost", 1, "center")], elements
            ),
            Beside(
                [Grid("US", score, [["Holds the exit", "+20"], [Strong("Total"), Strong("20")]])],
                [Grid("German", score, [["Schultz over 25%", "−1"], [Strong("Total"), Strong("−1")]])],
            ),
            Lines("Fire support", ["105mm battery: no modifier.", "120mm barrage: not yet fired."]),
        ],
    )


def saying(text):
    """Return a sheet with the text in every place that takes text."""
    grid = Grid(text, [Column(text)] * 3, [[text, Strong(text), Boxes([text])]])
    return Sheet(text, text, [Beside([grid], [Lines(text, [text])])], footer=text)


PLACES = 12  # how often `saying` holds its text


def force_card(name: str, stands: int) -> Sheet:
    boxes = NamedBoxes([("★" * (number % 3), f"U{number} {name}") for number in range(stands)])
    units = Grid("Your units", [Column("Unit", 2), Column("Stands", 10)], [[Strong(name), boxes]] * 2)
    return Sheet("Card", "", [units, Labels("US", [Label(f"U{number}", name) for number in range(stands)])])


SHEETS = {
    "card": force_card("Easy para", 13),
    "card-long-names": force_card("W" * 60, 150),
    "dispersal": dispersal(),
    "blank": dispersal(blank=True),
    "dispersal-long-names": dispersal(LONG),
    "dispersal-tripled": dispersal(times=3),
    "position": position(),
    "position-24-turns": position(turns=24),
    "position-long-names-tripled": position(LONG, times=3),
    "one-long-word": saying("W" * 300),
    "hollow": Sheet(
        "Bare", "", [Grid("", [], []), Grid("", [Column("A")], [[Boxes([])], []]), Beside([], [])]
    ),
}

ONE_PAGE = [name for name in SHEETS if "long-names" not in name]

LINK = "http://192.168.1.20:8000/join/Zm9yLXRoZS10ZXN0LW9ubHk"
CHART = Chart(
    "Strength",
    ["Start", *map(str, range(1, 41))],
    [Series(LONG[0], list(range(41))), Series("German", [7 - turn for turn in range(41)])],
)
FIGURES = Sheet(
    "Figures",
    "",
    [
        Beside([CHART], [Chart("Nothing yet", ["Start"], [Series("US", [0])])]),
        Code(LONG[1], LINK, "ABCD-2345", ["Scan it, or type this."]),
        Codes("To cut apart", [Code(name, f"{LINK}{at}", "ABCD-2345") for at, name in enumerate(LONG * 2)]),
    ],
)


def long_story(rows=150):
    told = [[f"Step {row}", f"Line {row}. {LONG[row % 3] * (row % 4)}"] for row in range(rows)]
    grid = Grid("Turn 1", [Column("When"), Column("What", 4)], told)
    taller_than_a_page = Grid("", [Column(""), Column("", 4)], [["Note", "word " * 2500]])
    beside = Beside([Lines("Left", ["left"] * 90)], [CHART] * 6)
    return Sheet("Story", "", [grid, taller_than_a_page, beside, *FIGURES.blocks], "The end")


def texts(item) -> Iterator[str]:
    """Yield every string that a sheet shows."""
    if isinstance(item, str):
        yield item
    elif isinstance(item, Column):
        yield item.title
    elif isinstance(item, list | tuple):
        for part in item:
            yield from texts(part)
    elif not isinstance(item, int | float | None):
        yield from texts(list(vars(item).values()))
