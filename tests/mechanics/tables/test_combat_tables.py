"""Tables whose column comes from two strengths."""

import json

import pytest

from companion import scenario_files
from tests.scenario_files.writing import scenario, text, the_problem
from tests.support.table import Table

RATIOS = ["1:3", "1:2", "1:1", "3:2", "2:1", "3:1", "4:1"]
DIFFERENCES = ["-2 or less", "-1", "0", "+1, +2", "+3 to +5", "+6+"]
SIGNED = ["<-3", "-3", "-2", "-1", "1", "2", "3", "4", "5", ">5"]
THINGS = """
[[counters]]
id = "dead"
label = "Dead"
[[counters]]
id = "mines"
label = "Mines"
audience = "blue"
"""


def combat(columns=RATIOS, by="ratio", more=""):
    """Return a table whose low row names the column, and whose high row destroys the defender."""
    destroyed = json.dumps(["DE"] * len(columns))
    return f"""{THINGS}
[[tables]]
id = "combat"
title = "Combat"
dice = "D6"
columns = {json.dumps(columns)} # here
column_by = "{by}"
{more}
rows = [
  {{ range = "1-4", cells = {json.dumps([f"at {each}" for each in columns])} }},
  {{ range = "5-6", cells = {destroyed} }},
]
then = {{ result = "DE", counter = "dead" }}
"""


def odds(game, attack, defence, seat=None, **more):
    return game.view(seat).preview(
        "roll_table", {"table": "combat", "attack": attack, "defence": defence, **more}
    )


def column(game, attack, defence, **more):
    return odds(game, attack, defence, **more)["results"][0][0].removeprefix("at ")


def told(game, seat="referee"):
    return [each["text"] for each in game.view(seat).panel("outcome")]


@pytest.mark.parametrize(
    ("columns", "by", "rounding", "cases"),
    [
        (
            RATIOS,
            "ratio",
            "down",
            {(7, 2): "3:1", (5, 3): "3:2", (4, 5): "1:2", (2, 5): "1:3", (6, 3): "2:1"},
        ),
        (RATIOS, "ratio", "down", {(1, 9): "1:3", (40, 1): "4:1", (3, 0): "4:1", (0, 3): "1:3"}),
        (RATIOS, "ratio", "up", {(7, 2): "4:1", (4, 5): "1:1", (6, 3): "2:1"}),
        (RATIOS, "ratio", "nearest", {(5, 2): "3:1", (12, 5): "2:1", (4, 5): "1:1"}),
        (["50%", "100%", "150%"], "ratio", "down", {(3, 2): "150%", (149, 100): "100%"}),
        (["<1-1", "1-1", ">2-1"], "ratio", "down", {(9, 10): "<1-1", (2, 1): "1-1", (5, 2): ">2-1"}),
        (
            DIFFERENCES,
            "difference",
            "down",
            {(1, 9): "-2 or less", (3, 3): "0", (5, 3): "+1, +2", (9, 3): "+6+"},
        ),
        (
            SIGNED,
            "signed ratio",
            "down",
            {(4, 5): "-1", (5, 5): "1", (2, 7): "-3", (1, 4): "<-3", (6, 1): ">5"},
        ),
    ],
)
def test_the_strengths_give_the_column(columns, by, rounding, cases):
    game = Table(scenario(combat(columns, by, f'rounding = "{rounding}"')))
    assert {strengths: column(game, *strengths) for strengths in cases} == cases


SHIFTS = """shifts = [
  { id = "river", amount = -2, reason = "River" },
  { amount = 1, reason = "Air support", when = "turn >= 2" },
]"""


def test_shifts_move_the_column_and_stop_at_the_ends():
    game = Table(scenario(combat(more=SHIFTS)))
    assert [column(game, *each, shifts=["river"]) for each in ((7, 2), (1, 2), (9, 1))] == [
        "3:2",
        "1:3",
        "2:1",
    ]
    game.go_to(2, "move")
    assert column(game, 1, 1, shift=2) == "3:1"
    game.do("roll_table", table="combat", attack=7, defence=2, shifts=["river"], other=1, dice=[4])
    assert told(game) == [
        "7 against 2 is column 3:1; River 2 columns left, Air support 1 column right: column 2:1.",
        "Combat: DE. Rolled 4, Modifier +1 = 5 in column 2:1.",
        "Dead: 1 (was 0).",
    ]


def test_off_the_table_there_is_no_attack_or_no_roll():
    game = Table(scenario(combat(more='below = "not allowed"\nabove = "DE"')))
    assert game.refusal("roll_table", table="combat", attack=1, defence=4) == (
        "1 against 4 is below the table. Such an attack is not allowed."
    )
    assert "some strength" in game.refusal("roll_table", table="combat", attack=0, defence=0)
    assert [column(game, 9, 2), column(game, 1, 4, shift=1), column(game, 5, 1, shift=-1)] == [
        "4:1",
        "1:3",
        "4:1",
    ]
    assert [(each[0], each[3]) for each in odds(game, 5, 1)["results"]] == [("DE", 1)]
    assert game.do("roll_table", table="combat", attack=5, defence=1)["dice"] == []
    assert game.state["values"]["dead"] == 1


def test_a_secret_shift_is_not_given_away():
    more = 'below = "not allowed"\nshifts = { amount = "-mines", reason = "Mines" }'
    game = Table(scenario(combat(more=more)), starter="red")
    game.do("adjust", by="blue", counter="mines")
    assert odds(game, 2, 1, "red") == "The odds depend on a secret."
    assert "Mines" not in game.refusal("roll_table", by="red", table="combat", attack=1, defence=3)
    game.do("roll_table", by="red", table="combat", attack=2, defence=1, dice=[1])
    assert told(game, "red") == ["Combat: at 3:2."]
    assert "Mines 1 column left" in told(game, "blue")[0]


def test_the_sheet_states_the_rule_and_a_stored_copy_is_the_same():
    played = scenario(combat(more=f'{SHIFTS}\nbelow = "not allowed"'))
    assert Table(played).view().panel("tables")[0]["text"] == (
        "The column is attack divided by defence, rounded down. Below the table: not allowed. "
        "Shifts: River (2 left); Air support (1 right)."
    )
    assert scenario_files.from_data(json.loads(json.dumps(played.data))).data == played.data
    assert scenario_files.playtest(played) == []


@pytest.mark.parametrize(
    ("columns", "by", "advice"),
    [
        (["1:1", "Flank"], "ratio", "“Flank” is not a ratio. Write"),
        (["2:1", "1:1"], "ratio", "“1:1” is out of order. Put"),
        (["1:0", "1:1"], "ratio", "“1:0” is not a ratio"),
        (["1:1", "2:1"], "difference", "is not a number or a range. Write"),
    ],
)
def test_headings_that_cannot_be_read(columns, by, advice):
    assert advice in the_problem(text(combat(columns, by)))


def test_shifts_need_strengths():
    written = combat(more='above = "DE" # this').replace('column_by = "ratio"', "")
    assert 'Add column_by = "ratio"' in the_problem(text(written), "# this")
