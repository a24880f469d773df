"""A table reads the same however it was typed, and an ambiguous one is refused with a reason."""

import tomllib

import pytest

from companion.editor.outline import Outline
from companion.editor.pasting import inserting
from companion.editor.pasting.tables import read
from companion.engine.errors import Refused

ROWS = [
    {"range": "1-2", "text": "Rain"},
    {"range": "3", "text": "Fog, then sun"},
    {"range": "4-6", "text": "Dry"},
]
CELLS = "1-2\tRain\n3\tFog, then sun\n4-6\tDry"


def added(cells, **how):
    (table,) = tomllib.loads(put(cells, "", title="T", **how).text)["tables"]
    return {key: value for key, value in table.items() if key not in ("id", "title")}


@pytest.mark.parametrize(
    "text",
    [
        CELLS,
        f"d6\tWeather\n{CELLS}",
        f"Roll (1D6)\tWeather\n\n{CELLS}\nRoll (1D6)\tWeather\n",
        "1 – 2;Rain\r\n;\r\n3.0;Fog, then sun\r\n4—6;Dry\r\n",
        '\'1-2,Rain\n3,"Fog, then sun"\n4 to 6,Dry',
        "From\tTo\tWeather\n1\t2\tRain\n3\t3\tFog, then sun\n4\t6\tDry",
        "D6\t1-2\t3\t4-6\nWeather\tRain\tFog, then sun\tDry",
        "Weather\tRoll (D6)\nRain\t1-2\nFog, then sun\t３\nDry\t4-6",
        "```\n| D6 | Weather |\n|---|:-:|\n| 1-2 | Rain |\n| 3 | Fog, then sun |\n| 4-6 | Dry |\n```",
        'D6,Weather\n1-2,Rain\n3,"Fog, then sun"\n4-6,\tDry',
        "1,2\tRain\n3\tFog, then sun\n4, 5 or 6\tDry",
        "1-2 Rain\n3: Fog, then sun\n4 - 6 Dry",
    ],
)
def test_every_layout_reads_the_same(text):
    assert added(text) == {"dice": "D6", "rows": ROWS}


def test_a_title_above_and_a_note_below_are_kept():
    table = read(f"Weather\n\nRoll\tResult\n{CELLS}\nRoll at dawn.")
    assert table == {"title": "Weather", "text": "Roll at dawn.", "rows": ROWS}


def test_several_columns_keep_their_headings():
    assert read("2d6\t1:1\t2:1\n6 or less\tAR\t\n7 +\tDR\tDE") == {
        "dice": "2D6",
        "columns": ["1:1", "2:1"],
        "rows": [{"range": "6 or less", "cells": ["AR", ""]}, {"range": "7+", "cells": ["DR", "DE"]}],
    }


@pytest.mark.parametrize(
    ("first", "last", "dice"),
    [("1", "2-3", "D3"), ("1-4", "5-8", "D8"), ("2-6", "7-12", "2D6"), ("4-9", "10-24", "4D6"),
     ("11-36", "41-66", "D66"), ("01-05", "06-00", "D100")],
)  # fmt: skip
def test_dice_are_inferred_where_the_rolls_settle_them(first, last, dice):
    assert added(f"{first}\tA\n{last}\tB")["dice"] == dice


@pytest.mark.parametrize("last", ["4+", "4-7"])
def test_dice_are_asked_for_where_the_rolls_do_not_settle_them(last):
    with pytest.raises(Refused, match="Which dice") as refused:
        added(f"1-3\tA\n{last}\tB")
    assert refused.value.field == "dice"
    assert read(f"1-3\tA\n{last}\tB", " 1d8")["dice"] == "D8"


@pytest.mark.parametrize(
    "date",
    ["01-Mar", "3-Jan", "Jan-03", "1/3/2026", "2026-01-03", "2026-01-03 00:00:00", "46025", "01. Mär", "1/3"],
)
def test_a_range_that_became_a_date_is_named(date):
    with pytest.raises(Refused) as refused:
        read(f"Weather\nD6\tResult\n{date}\tRain\n4-6\tDry")
    for part in ("Line 3", date, "is a date", "may have been 1-3", "format that column as Text"):
        assert part in refused.value.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Paste the table"),
        ("Rain\nDry", "No line starts with a roll"),
        ("1-3\t\n4-6\tDry", "Line 1 has a roll but no result"),
        ("Title\n99999\tTo\n\t1\t2", "only the rolls"),
        ("1\n2\n3", "only the rolls"),
        ("3-1\tRain\n4-6\tDry", "Line 1: “3-1”"),
        ("1-3\tRain\nfour\tFog\n5-6\tDry", "Line 2: “four”"),
        ("1-3\tRain\nfour up\tFog", "Line 2: “four up” is not a range"),
        ("1,3\tRain\n4-6\tDry", "Line 1: “1,3”"),
        ("1-3\tRain\n\tand mud\n4-6\tDry", "Line 2 has a result but no roll"),
        ("1-3\tA\tB\n4-6\tC\tD", "Line 1: with 2 columns of results, each needs a heading"),
        ("D6\t01-Feb\t2:1\n1-6\tA\tB", "Line 1: “01-Feb” looks like a date"),
        ("1-3\t#NAME?\n4-6\tDry", "Line 1: “#NAME?” is the spreadsheet’s own error"),
        ("2D6kh3\tResult\n2-7\tDry", "2D6 cannot keep 3"),
    ],
)
def test_an_ambiguous_table_is_refused(text, message):
    with pytest.raises(Refused) as refused:
        read(text)
    assert message in refused.value.message


@pytest.mark.parametrize(
    ("heading", "dice"),
    [
        ("d6 + 1", "D6+1"),
        ("2 W6", "2D6"),
        ("Roll D6+d8", "D6+D8"),
        ("d%", "D100"),
        ("D10 0-9", "D10 0-9"),
        ("DF fire (dav)", "DAv"),
        ("4DF", "4dF"),
        ("4d6KH3", "4D6kh3"),
        ("5d6>=4", "5D6>=4"),
        ("Roll a D6!", "D6"),
    ],
)
def test_a_heading_names_any_dice(heading, dice):
    assert read(f"{heading}\tResult\n1-3\tRain\n4-6\tDry")["dice"] == dice


def test_an_open_table_keeps_its_open_ended_die():
    assert read("D6!\tResult\n1-3\tRain\n4+\tDry")["dice"] == "D6!"


def test_a_combat_table_brings_its_modifiers_and_its_key():
    cells = "D6\t1:1\t2:1\n0-3\tAE\tA/R\n4-7\tA/R\tDE\n\nModifiers:\n+1\tFlank\nTown\t−2\nAir\t1\n"
    table = added(f"{cells}Key\nA/R\tAttacker retreats\nRound down.")
    assert [(each["amount"], each["reason"]) for each in table["modifiers"]] == [
        (1, "Flank"), (-2, "Town"), (1, "Air")
    ]  # fmt: skip
    assert (table["meanings"], table["text"]) == ({"A/R": "Attacker retreats"}, "Round down.")
    assert added("1-6\tDE\nDE\tDefender eliminated")["meanings"] == {"DE": "Defender eliminated"}


@pytest.mark.parametrize(
    ("cells", "rows"),
    [
        ("D6\tResult\tEffect\n1\tRout\tRemove it\n2-6\tHold\t", {"1": "Rout: Remove it", "2-6": "Hold"}),
        ("1-99\tLives\n0\tDies", {"1-99": "Lives", "100": "Dies"}),
        (
            "D66\t1\t2\t3\t4\t5\t6"
            + "".join(f"\n{tens}\t" + "\t".join(f"{tens}{x}" for x in "abcdef") for tens in "123456"),
            {f"{tens}{units}": f"{tens}{x}" for tens in "123456" for units, x in enumerate("abcdef", 1)},
        ),
    ],
    ids=["a result with its effect", "00 as a spreadsheet shows it", "a D66 as a grid"],
)
def test_tables_as_rulebooks_print_them(cells, rows):
    assert {row["range"]: row["text"] for row in added(cells)["rows"]} == rows


def test_a_table_headed_turn_has_no_dice():
    assert added(f"Turn\tWeather\n{CELLS}") == {"rows": ROWS}


def test_a_result_keeps_its_effect_at_its_new_rolls():
    text = """[[tables]]
id = "t"
dice = "D6"
rows = [
  { range = "1-5", text = "Rain.", then = { counter = "mud", when = { turns = "2+" } } },
  { range = 6, text = "Snow", then = { flag = "cold" } },
]"""
    pasted = put(CELLS, text, id="t")
    rain = ROWS[0] | {"then": {"counter": "mud", "when": {"turns": "2+"}}}
    assert tomllib.loads(pasted.text)["tables"][0]["rows"] == [rain, *ROWS[1:]]
    assert "Gone, with what they did in the game: “Snow”" in pasted.said


SCENARIO = '''id = "mine"
note = """
[[tables]]
id = "weather"
"""

[[tables]]  # the first
title = "Weather"
id = "weather"
dice = "D8"
modifiers = [{ amount = 1, reason = "Winter ]" }]
[[tables.rows]]
range = "1-8"
text = "Snow"

# The second stays.
[[tables]]
id = "morale"
title = "Morale"
rows = [
  { range = "1-6", text = "Holds" },
]
'''


def put(cells, text=SCENARIO, **how):
    return inserting.table(text, Outline.of(tomllib.loads(text)), cells, **how)


@pytest.mark.parametrize("how", [{"id": "weather"}, {"title": "Weather"}])
def test_a_replaced_table_keeps_its_modifiers_and_its_neighbours(how):
    pasted, expected = put(CELLS, **how), tomllib.loads(SCENARIO)
    expected["tables"][0] |= {"dice": "D6", "rows": ROWS}
    assert tomllib.loads(pasted.text) == expected
    assert "# The second stays." in pasted.text
    assert pasted.text.split("\n")[pasted.line - 1] == "[[tables]]  # the first"


def test_a_new_table_is_added_and_its_text_stays_text():
    words = 'Say "halt" \\ }] # Привет'
    tables = tomllib.loads(put(f"1-6\t{words}", title="Météo à 3").text)["tables"]
    assert tables[2:] == [
        {"id": "meteo_a_3", "title": "Météo à 3", "dice": "D6", "rows": [{"range": "1-6", "text": words}]}
    ]


def test_a_paste_never_breaks_a_text_that_was_toml():
    with pytest.raises(Refused, match=r"its own .*heading"):
        put(CELLS, 'tables = [{ id = "morale" }]', title="Weather")
