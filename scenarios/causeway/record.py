"""The dispersal record on paper, filled in or blank."""

from itertools import pairwise
from typing import Any

from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Boxes, Cell, Column, Grid, Lines, Sheet, Strong
from companion.engine.rules import Printable, Rules
from companion.engine.view import View
from companion.engine.words import signed
from companion.mechanics.forces.roster import Roster
from companion.mechanics.tables import printed

from .casualties import band, bands
from .drop import dice_names, may_see_the_drop
from .sticks import has_dropped, intact_company, sticks_in_a_company

rules = Rules()

BLANK_ROWS = 12  # for groups
BLANK_BOXES = 13
KEEP = "Keep this from the German player until the Germans have deployed."
SAID = {"killed": "KILLED", "disordered": "disordered", "suppressed": "suppressed", "good": "good order"}

FATE_COLUMNS = [Column("Stands and their fate", 3.4), Column("", 3.4), Column("", 3.2)]
GROUP_COLUMNS = [
    Column("Point", 0.9, "center"),
    Column("Who is there", 5.2),
    Column("Stands", 0.9, "center"),
    Column("Losses: cross off from the left", 4.5),
]


@rules.panel("record")
def _figures(game: Game) -> dict[str, Any] | None:
    """What the record needs besides the drop itself."""
    if not may_see_the_drop(game):
        return None
    if has_dropped(game):
        size = game.state["intact_size"]
    else:
        size = len(company.stands) if (company := intact_company(game, Roster(game))) else 0
    jumped = sum(len(stick["stands"]) for stick in game.state["sticks"] or [])
    sizes = range(1, max(size, jumped) + 1)
    return {
        "intact_size": size,
        "dice": dice_names(game),
        "sticks_each": sticks_in_a_company(game),
        "table": printed(game, "dispersal"),
        "bands": bands(game),
        "boxes": {stands: band_marks(game, stands) for stands in sizes},
    }


def band_marks(game: Game, stands: int) -> list[str]:
    """A box for each loss. The one that reaches a new band shows its modifier."""
    reached = [band(game, losses, stands) for losses in range(stands + 1)]
    return [signed(now.modifier) if now and now != before else "" for before, now in pairwise(reached)]


def dice_columns(view: View) -> list[Column]:
    return [Column(name, 0.6, "center") for name in view.panel("record")["dice"]]


def _named(name: str, commander: bool) -> str:
    return f"{name}\N{NO-BREAK SPACE}★" if commander else name


def _fates(jumpers: list[dict[str, Any]]) -> list[Cell]:
    """A column each, so that the dead stand out. Any beyond the third share its column."""
    said = [f"{_named(each['name'], each['commander'])}: {SAID[each['status']]}" for each in jumpers]
    return [Strong(text) if text.endswith(SAID["killed"]) else text for text in in_three(said)]


def in_three(stands: list[str]) -> list[str]:
    return [*stands[:2], ";  ".join(stands[2:])]


def _survivors(jumpers: list[dict[str, Any]]) -> str:
    state = {"disordered": "\N{NO-BREAK SPACE}(D)", "suppressed": "\N{NO-BREAK SPACE}(S)", "good": ""}
    return ", ".join(_named(each["name"], each["commander"]) + state[each["status"]] for each in jumpers)


def _empty_groups() -> list[list[Cell]]:
    return [["", "", "", Boxes([""] * BLANK_BOXES)] for _ in range(BLANK_ROWS)]


def sheet(
    view: View, subtitle: str, sticks: Grid, groups: Grid, lead: list[Block], warning: str = KEEP
) -> Sheet:
    figures = view.panel("record")
    modifiers = " and ".join(f"{signed(each.modifier)} from {each.percent}%" for each in figures["bands"])
    table = Grid(
        "", [Column(figures["dice"][0], 1, "center"), Column("The stick lands with", 6)], figures["table"]
    )
    notes = [
        f"The {figures['dice'][1]} is the drop point: place within 1″, after the Germans have deployed.",
        "Survivors at one point are one provisional maneuver element (PME).",
        "Stands killed in the drop are neither its strength nor its losses.",
        f"Maneuver roll: {modifiers} casualties (our assumption). Paratroops never get +1 for no casualties.",
        "★ commander, (S) suppressed, (D) disordered.",
    ]
    return Sheet(
        f"{view.scenario.title} · dispersal record",
        subtitle,
        [*lead, sticks, groups, Beside([table], [Lines("", notes)])],
        f"{warning} {view.scenario.data['credit']}",
    )


def _blank(view: View) -> Sheet:
    each = view.panel("record")["sticks_each"]
    sticks = [[str(row % each + 1), *[""] * 5] for row in range(2 * each)]
    columns = [Column("Company, stick", 2.2), *dice_columns(view), *FATE_COLUMNS]
    groups: list[list[Cell]] = [["Intact", "", "", Boxes([""] * BLANK_BOXES)], *_empty_groups()]
    return sheet(
        view,
        "Game: ______________________________",
        Grid("The sticks", columns, sticks, roomy=True),
        Grid("The groups on the ground", GROUP_COLUMNS, groups, roomy=True),
        [],
    )


def filled_in(view: View) -> Sheet:
    drop, figures = view.panel("drop"), view.panel("record")
    groups: list[list[Cell]] = []
    if size := figures["intact_size"]:
        where = f"{drop['intact'] or 'The intact company'}, in woods by the open area west of town"
        groups.append([Strong("Intact"), where, str(size), Boxes(figures["boxes"][size])])

    sticks: list[list[Cell]]
    if drop["sticks"] is None:
        sticks = [
            [
                Strong(stick["name"]),
                "",
                "",
                *in_three([f"{each.name} {each.marks}".strip() for each in stick["stands"]]),
            ]
            for company in view.panel("sticks").values()
            for stick in company
        ]
        groups += _empty_groups()
        lead: list[Block] = []
    else:
        sticks = [
            [Strong(s["name"]), str(s["d8"]), Strong(str(s["d20"])), *_fates(s["stands"])]
            for s in drop["sticks"]
        ]
        for point in sorted({stick["d20"] for stick in drop["sticks"]}):
            here = [each for stick in drop["sticks"] if stick["d20"] == point for each in stick["stands"]]
            if alive := [each for each in here if each["status"] != "killed"]:
                groups.append(
                    [
                        Strong(str(point)),
                        _survivors(alive),
                        str(len(alive)),
                        Boxes(figures["boxes"][len(alive)]),
                    ]
                )
        lead = [Lines("", [drop["comparison"]])]

    to_fill_in = drop["sticks"] is None
    return sheet(
        view,
        view.name,
        Grid(
            "The sticks", [Column("Stick", 1.7), *dice_columns(view), *FATE_COLUMNS], sticks, roomy=to_fill_in
        ),
        Grid("The groups on the ground", GROUP_COLUMNS, groups, roomy=to_fill_in),
        lead,
    )


rules.sheets["dispersal"] = Printable("Dispersal record", filled_in, open_to=may_see_the_drop)
rules.sheets["dispersal_blank"] = Printable(
    "Blank dispersal record", _blank, open_to=may_see_the_drop, blank=True
)
