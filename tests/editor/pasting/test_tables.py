"""A table reads the same however it was copied, and a line that could be read in two ways is asked about."""

import pytest

from tests.web.clients import error, ok

WEATHER = [(1, 2, "Rain"), (3, 3, "Fog, then sun"), (4, 6, "Dry")]
CELLS = "1-2\tRain\n3\tFog, then sun\n4-6\tDry"
CONTACTS = [(1, 3, "Patrol"), (4, 6, "Convoy")]
LOOT = [(roll, roll, find) for roll, find in enumerate(["Map", "Fuel", "Ammo", "Radio", "Rum", "Nothing"], 1)]


@pytest.fixture
def read(post):
    def read(text, doubted=()):
        table = ok(post("table", text)).json
        assert sorted({each["line"] for each in table["doubts"]}) == list(doubted), table["doubts"]
        return table | {"rows": [(row["low"], row["high"], *row["cells"]) for row in table["rows"]]}

    return read


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (CELLS, WEATHER),
        (f"Roll (1D6)\tWeather\n\n{CELLS}\nRoll (1D6)\tWeather\n", WEATHER),
        ("1 – 2;Rain\r\n;\r\n3.0;Fog, then sun\r\n4—6;Dry\r\n", WEATHER),
        ('\'1-2,Rain\n3,"Fog, then sun"\n4 to 6,Dry', WEATHER),
        ("From\tTo\tWeather\n1\t2\tRain\n3\t3\tFog, then sun\n4\t6\tDry", WEATHER),
        ("D6\t1-2\t3\t4-6\nWeather\tRain\tFog, then sun\tDry", WEATHER),
        ("Weather\tRoll (D6)\nRain\t1-2\nFog, then sun\t３\nDry\t4-6", WEATHER),
        ('D6,Weather\n1-2,Rain\n3,"Fog, then sun"\n4-6,\tDry', WEATHER),
        ("1,2\tRain\n3\tFog, then sun\n4, 5 or 6\tDry", WEATHER),
        ("1-2 Rain\n3: Fog, then sun\n4 - 6 Dry", WEATHER),
        ("1, 2 Rain\n3 - Fog, then sun\n4, 5, 6 Dry", WEATHER),
        ("4-6\tDry\n3\tFog, then sun\n1-2\tRain", WEATHER),
        ("#\tRoll\tResult\n1\t1-3\tPatrol\n2\t4-6\tConvoy", CONTACTS),
        ("1 - 2 stands lost\n2-6 - No effect", [(1, 1, "2 stands lost"), (2, 6, "No effect")]),
        # Markdown
        ("| **d6** | **Result** |\n|---|---|\n| **1-3** | Patrol |\n| **4-6** | Convoy |\n", CONTACTS),
        ("| dice: 1d6 | Result |\n|---|---|\n| 1-3 | Patrol |\n| 4-6 | Convoy |\n^contact\n", CONTACTS),
        (
            "```\n## Contacts\nd6 | Result\n:-: | ---\n`1-3` | *Patrol*\n4-6 | [Convoy](http://a)\n```",
            CONTACTS,
        ),
        ("> | d6 | Result |\n> |---|---|\n> | _1-3_ | _Patrol_ |\n> | 4\\-6 | Convoy |", CONTACTS),
        ("- **1-3:** Patrol\n- **4-6:** Convoy", CONTACTS),
        (
            "| d6 | Result |\n|---|---|\n| 1-3 | See [[Patrols\\|patrol]] |\n| 4-6 | Nothing |\n",
            [(1, 3, "See patrol"), (4, 6, "Nothing")],
        ),
        ("| d6 | Result |\n|-|-|\n| 1-6 | Left \\| right<br>at once |", [(1, 6, "Left | right at once")]),
        # Parts side by side
        ("Loot\nD6\tFind\tD6\tFind\n1\tMap\t4\tRadio\n2\tFuel\t5\tRum\n3\tAmmo\t6\tNothing\n", LOOT),
        ("D6 Find D6 Find\n1 Map 4 Radio\n2 Fuel 5 Rum\n3 Ammo 6 Nothing", LOOT),
        ("1,Map,,2,Fuel,,3,Ammo\n4,Radio,,5,Rum,,6,Nothing", LOOT),
        ('Roll,Find,Roll,Find\n1-2,Rain,4-6,Dry\n3,"Fog, then sun",,', WEATHER),
        # Notes beside the results
        (
            "Weather\nD6,Notes,Result\n1-3,Roads are mud,Rain\n4-6,All is well,Dry\n",
            [(1, 3, "Rain: Roads are mud"), (4, 6, "Dry: All is well")],
        ),
        ("D6\tResult\tEffect\n1\tRout\tRemove it\n2-6\tHold\t", [(1, 1, "Rout: Remove it"), (2, 6, "Hold")]),
        ("Comments\tD6\tEffect\nMud\t1-3\tRain\n\t4-6\tDry", [(1, 3, "Rain: Mud"), (4, 6, "Dry")]),
        ("D6,Flavour,Result\n1-3,Mud,Rain\n4-6,,Dry", [(1, 3, "Rain: Mud"), (4, 6, "Dry")]),
        # Wrapped lines
        (
            "Finds\nD6 Find\n1-3 A crate of shells lies under\nthe hedge.\n4-6 A map case.\n",
            [(1, 3, "A crate of shells lies under the hedge."), (4, 6, "A map case.")],
        ),
        (
            'D6 Event\n1-3 Fall back, in order,\n6" at once.\nPage 14\nD6 Event\n4-6 It hits the\nColonel',
            [(1, 3, 'Fall back, in order, 6" at once.'), (4, 6, "It hits the Colonel")],
        ),
        ("1-3\tRain\n\tand mud\n4-6\tDry", [(1, 3, "Rain and mud"), (4, 6, "Dry")]),
        ("D6\nResult\n1-3\nPatrol\n4-6\nConvoy", CONTACTS),
        (
            "1-3\nRain falls.\nRoads are mud.\n4-6\nDry.",
            [(1, 3, "Rain falls. Roads are mud."), (4, 6, "Dry.")],
        ),
    ],
)
def test_one_column_on_a_d6(read, text, rows):
    table = read(text)
    assert (table["dice"], table["columns"], table["rows"]) == ("D6", [], rows)


def test_a_roll_on_a_line_of_its_own(read):
    table = read("01–40\n\nThe road is clear.\n\n41–00\n\nThe bridge is down.\n")
    assert table["dice"] == "D100"
    assert table["rows"] == [(1, 40, "The road is clear."), (41, 100, "The bridge is down.")]


@pytest.mark.parametrize(
    ("text", "columns", "rows", "doubted"),
    [
        ("Weather\nD6     Day    Night\n1-2    Rain   Fog\n3–6    Dry    Dry\n",
         ["Day", "Night"], [(1, 2, "Rain", "Fog"), (3, 6, "Dry", "Dry")], []),
        ("D6    Day          Night\n1-2   Light rain   Fog\n3-6                Dry",
         ["Day", "Night"], [(1, 2, "Light rain", "Fog"), (3, 6, "", "Dry")], []),
        ("Combat\nDie 1-1 2-1\n1-3 AR EX\n4-6 EX DR\n",
         ["1-1", "2-1"], [(1, 3, "AR", "EX"), (4, 6, "EX", "DR")], []),
        ("Roll 10 20\n1-3 0 1\n4-6 1 2", ["10", "20"], [(1, 3, "0", "1"), (4, 6, "1", "2")], []),
        ("D6 Open Cover\n1-3 No effect Pinned\n4-6 Hit No effect",
         ["Open", "Cover"], [(1, 3, "No effect", "Pinned"), (4, 6, "Hit", "No effect")], [1]),
        ("D6 Open Hard Cover\n1-3 Pin Miss\n4-6 Kill Pin", [], [(1, 3, "Pin Miss"), (4, 6, "Kill Pin")], [1]),
        ("1-3\tA\tB\n4-6\tC\tD", ["Column 1", "Column 2"], [(1, 3, "A", "B"), (4, 6, "C", "D")], [1]),
        ("D6\t01-Feb\t02:01\n1-6\tA\tB", ["1-2", "2:1"], [(1, 6, "A", "B")], [1]),
    ],
)  # fmt: skip
def test_several_columns(read, text, columns, rows, doubted):
    table = read(text, doubted)
    assert (table["columns"], table["rows"]) == (columns, rows)


@pytest.mark.parametrize("gap", ["\t", " "])
@pytest.mark.parametrize(
    ("lowest", "highest"),
    [("1 or lower", "6 or higher"), ("Less than 2", "More than 5"), ("Under 2", "Over 5"), ("≤1", "≥6"),
     ("<2", ">5"), ("1 and below", "6 and up"), ("Up to 1", "At least 6"), ("1 or worse", "6 or better"),
     ("1 or less", "6 +")],
)  # fmt: skip
def test_open_ends_in_words_and_signs(read, lowest, highest, gap):
    table = read(f"Morale\nD6{gap}Result\n{lowest}{gap}Rout\n2-5{gap}Shaken\n{highest}{gap}Steady\n")
    assert table["rows"] == [(None, 1, "Rout"), (2, 5, "Shaken"), (6, None, "Steady")]


def test_a_first_row_in_words_is_no_heading(read):
    table = read("D6\tResult\nLess than 1\tRout\n1-3\tShaken\n4+\tSteady\n")
    assert table["rows"] == [(None, 0, "Rout"), (1, 3, "Shaken"), (4, None, "Steady")]


@pytest.mark.parametrize(
    ("heading", "rolls", "dice"),
    [
        ("2 x D6", "5 or less|6-8|9+", "2D6"),
        ("Two D6", "2-6|7+", "2D6"),
        ("3×d6", "3-9|10+", "3D6"),
        ("2 W6", "2-6|7-12", "2D6"),
        ("d6 + 1", "2-3|4-7", "D6+1"),
        ("Roll D6+d8", "2-7|8-14", "D6+D8"),
        ("4d6KH3", "3-9|10+", "4D6kh3"),
        ("2D6, keep the highest", "1-3|4-6", "2D6kh1"),
        ("3d6 (count 5+)", "0|1-2|3+", "3D6>=5"),
        ("4D6, each 4+ is a hit", "0-1|2+", "4D6>=4"),
        ("Roll 3D6: 5 or 6 hits", "0|1+", "3D6>=5"),
        ("d6!", "1-3|4-6|7+", "D6!"),
        ("Exploding D8", "1-7|8+", "D8!"),
        ("D6 (roll again on a 6 and add)", "1-5|6+", "D6!"),
        ("Roll a D6!", "1-3|4-6", "D6"),
        ("D10 (0-9)", "0|1-5|6+", "D10 0-9"),
        ("D10, read 0 to 9", "0-4|5+", "D10 0-9"),
        ("D10", "0-4|5-9", "D10 0-9"),
        ("D10", "1-6|7-0", "D10"),
        ("D100", "00-49|50-99", "D100 0-99"),
        ("d%", "00|01-99", "D100 0-99"),
        ("Percentile", "01-99|00", "D100"),
        ("Roll", "1-99|0", "D100"),
        ("Average die", "2-3|4-5", "DAv"),
        ("2 average dice", "4-7|8-10", "2DAv"),
        ("Die (2,3,3,4,4,5)", "2-3|4-5", "DAv"),
        ("DF fire (dav)", "2-3|4-5", "DAv"),
        ("Roll", "0|1-9", "D10 0-9"),
        ("Roll", "1|2-3", "D3"),
        ("Roll", "4-9|10-24", "4D6"),
        ("Roll", "11-36|41-66", "D66"),
        ("Turn", "1-2|3+", None),
    ],
)
def test_the_dice_come_from_the_heading_or_the_rolls(read, heading, rolls, dice):
    rows = "".join(f"{roll}\tResult {at}\n" for at, roll in enumerate(rolls.split("|")))
    assert read(f"Wind\n{heading}\tResult\n{rows}")["dice"] == dice


def test_a_table_with_no_headings_may_run_from_zero(read):
    table = read("Wind\n0\tStorm\n1-9\tCalm\n")
    assert (table["title"], table["dice"], table["rows"]) == (
        "Wind",
        "D10 0-9",
        [(0, 0, "Storm"), (1, 9, "Calm")],
    )


@pytest.mark.parametrize(
    ("top", "dice", "doubted"),
    [
        ("Table 2 D6 weather", "D6", []),
        ("Chart 3 D10 events", "D10", []),
        ("Scenario 2 D6 weather", "D6", [1]),
        ("Weather", "D6", [1]),
        ("D6, re-roll at night\tResult", "D6", [1]),
    ],
)
def test_dice_that_are_unsure_are_asked_about(read, top, dice, doubted):
    assert read(f"{top}\n1-3\tRain\n4+\tDry\n", doubted)["dice"] == dice


@pytest.mark.parametrize(
    ("text", "line", "rows"),
    [
        ("Fire\nD6 Result\n1-2 The unit falls back\n3 inches and is pinned.\n4-6 No effect.\n", 4,
         [(1, 2, "The unit falls back 3 inches and is pinned."), (4, 6, "No effect.")]),
        ("1-3 It loses\n1 Morale point.\n4-6 Safe.", 2,
         [(1, 3, "It loses 1 Morale point."), (4, 6, "Safe.")]),
        ("1-3 Safe.\n4-6 Hit on\n4+ and pinned.", 3, [(1, 3, "Safe."), (4, 6, "Hit on 4+ and pinned.")]),
        ("1-3 Wet ammu-\nnition.\n4-6 Dry.", 2, [(1, 3, "Wet ammunition."), (4, 6, "Dry.")]),
        ("1-3 Patrol\n14\n4-6 Convoy", 2, CONTACTS),
        ("D6\tResult\n1-3\tPatrol\n4-6\tConvoy\nWind\nD6\tResult\n1-2\tCalm\n3-6\tGale", 4, CONTACTS),
        ("D6\tMeet\tD6\tWind\n1-3\tPatrol\t1-2\tCalm\n4-6\tConvoy\t3-6\tGale", 2, CONTACTS),
        ("D6\tResult\nNatural 1\tRout\n1-3\tPatrol\n4-6\tConvoy", 2, CONTACTS),
        ("Fumble\tRout\n1-3\tPatrol\n4-6\tConvoy", 1, CONTACTS),
        ("1-3\tPatrol\n4-6\tConvoy\nseven up\tFog", 3, CONTACTS),
        ("1-3\tPatrol\n3-6\tConvoy", 2, [(1, 3, "Patrol"), (3, 6, "Convoy")]),
        ("1-3\t#NAME?\n4-6\tDry", 1, [(1, 3, "#NAME?"), (4, 6, "Dry")]),
        ("1-3\t\n4-6\tDry", 1, [(1, 3, ""), (4, 6, "Dry")]),
        *(
            (f"Weather\nD6\tResult\n{date}\tPatrol\n4-6\tConvoy", 3, CONTACTS)
            for date in ("01-Mar", "Jan-03", "1/3/2026", "2026-01-03 00:00:00", "46025", "01. Mär", "1/3")
        ),
    ],
)  # fmt: skip
def test_a_doubtful_line_is_marked_and_has_its_best_reading(read, text, line, rows):
    assert read(text, [line])["rows"] == rows


def test_what_stands_around_a_table_is_kept_or_shown_as_left_out(read):
    table = read(
        "Combat\nRoll at dawn.\nD6\t1:1\t2:1\tNotes\n0-3\tAE\tA/R\tPanic\n4-7\tA/R\tDE\n\n"
        "Modifiers:\n+1\tFlank\nTown\t−2\nAir\t1\nKey\nA/R\tAttacker retreats\nRound down."
    )
    assert [(each["amount"], each["reason"]) for each in table["modifiers"]] == [
        (1, "Flank"), (-2, "Town"), (1, "Air")
    ]  # fmt: skip
    assert (table["title"], table["meanings"]) == ("Combat", {"A/R": "Attacker retreats"})
    assert table["notes"] == ["Roll at dawn.", "Round down.", "0–3: Panic"]
    assert [(each["line"], each["text"]) for each in table["left_out"]] == [(7, "Modifiers:"), (11, "Key")]


def test_modifiers_and_a_key_from_a_pdf_need_no_heading(read):
    table = read("D6 Result\n1-3 DR\n4-6 Hold\n+1 if veteran\nLeader lost -2\nDR = Defender retreats")
    assert table["modifiers"] == [
        {"amount": 1, "reason": "if veteran"},
        {"amount": -2, "reason": "Leader lost"},
    ]
    assert table["meanings"] == {"DR": "Defender retreats"}


def test_a_d66_may_be_a_grid(read):
    lines = ["\t".join([tens, *(tens + letter for letter in "abcdef")]) for tens in "123456"]
    rows = read("\n".join(["D66\t1\t2\t3\t4\t5\t6", *lines]))["rows"]
    assert (len(rows), rows[0], rows[7], rows[-1]) == (36, (11, 11, "1a"), (22, 22, "2b"), (66, 66, "6f"))


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "nothing to read"), ("Rain\nDry", "No line starts with a roll"), ("1-3\n4-6", "only the rolls"),
     ("x" * 100_001, "too much")],
    ids=["nothing", "no rolls", "no results", "too much"],
)  # fmt: skip
def test_what_is_no_table_is_refused(post, text, message):
    assert message in error(post("table", text), 422)["message"]


def test_columns_from_a_pdf_keep_their_dashes_and_are_not_upset_by_a_key_and_modifiers(read):
    table = read(
        "Die 1:2 1:1 2:1\n1-2 AE AE –\n3-4 – – DR\n5-6 – DR DE\n"
        "AE = Attacker eliminated\n-1 if the defender is dug in\n+1 Artillery support"
    )
    assert table["columns"] == ["1:2", "1:1", "2:1"]
    assert table["rows"] == [(1, 2, "AE", "AE", "–"), (3, 4, "–", "–", "DR"), (5, 6, "–", "DR", "DE")]
    assert table["meanings"] == {"AE": "Attacker eliminated"}
    assert [each["amount"] for each in table["modifiers"]] == [-1, 1]
