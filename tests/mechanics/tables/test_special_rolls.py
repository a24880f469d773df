"""Rolling under a target, natural rolls, doubles, and dice with their own faces."""

import json
from fractions import Fraction

import pytest

from companion import scenario_files
from companion.engine.dice import NeedDice
from companion.mechanics.tables import lookup
from tests.scenario_files.writing import problems, scenario, table, text, the_problem
from tests.support.table import Table

PINS = '[[counters]]\nid = "pins"\nlabel = "Pins"\ndefault = 2\n'
BATTLE = (
    '[[dice]]\nid = "battle"\nlabel = "Battle die"\nfaces = ["Hit", "Hit", "Flag", "Miss", "Miss", "Miss"]\n'
)


def told(game):
    return [each["text"] for each in game.view().panel("outcome")]


def chances(game, **details):
    odds = game.view().preview("roll_table", {"table": "morale", **details})
    return {result: Fraction(share).limit_denominator() for result, _, _, share in odds["results"]}


def test_a_roll_under_passes_on_the_target_and_modifiers_change_the_target():
    more = 'under = 9\nmodifiers = { amount = "-pins", reason = "Pins" }'
    game = Table(scenario(PINS + table(["fail by 3+", "pass", "fail by 1-2"], "2D6", more=more)))
    assert chances(game) == {"Row 2": Fraction(21, 36), "Row 3": Fraction(9, 36), "Row 1": Fraction(6, 36)}
    assert chances(game, target=4)["Row 2"] == Fraction(1, 36)
    game.do("roll_table", table="morale", dice=[3, 4])
    assert told(game) == ["Morale: Row 2. Rolled 7 against 7 (9, Pins −2)."]
    assert [row[0] for row in game.view().panel("tables")[0]["rows"]] == ["Fail by 3+", "Pass", "Fail by 1–2"]


def test_each_unit_rolls_under_its_own_target():
    more = 'under = "4 + strength"\nmodifiers = { amount = -2, reason = "Shaken", when = "size == 1" }'
    units = """
    [roster]
    elements = [
      { id = "foot", name = "Foot", side = "red", stands = 3 },
      { id = "gun", name = "Gun", side = "red" },
    ]
    [[events]]
    id = "test"
    label = "Test"
    step = "move"
    then = { each_unit = "red", roll = "morale" }
    """
    game = Table(scenario(units + table(["pass", "fail"], "D10", more=more)))
    assert chances(game, target=6)["Row 1"] == Fraction(6, 10)
    game.press(dice=[7, 4])
    assert told(game)[1:] == [
        "Morale, Foot: Row 1. Rolled 7 against 7.",
        "Morale, Gun: Row 2. Rolled 4 against 3 (5, Shaken −2).",
    ]


def test_naturals_overrule_any_target():
    more = """under = "pins * 10"
    naturals = [
      { roll = 2, reads_as = "pass" },
      { roll = 12, reads_as = "fail", text = "Panic", then = { counter = "pins" } },
    ]"""
    game = Table(scenario(PINS + table(["pass", "fail"], "2D6", more=more)))
    assert chances(game) == {"Row 1": Fraction(35, 36), "Row 2; Panic": Fraction(1, 36)}
    assert chances(game, other=-99)["Row 1"] == Fraction(1, 36)
    game.do("roll_table", table="morale", dice=[6, 6])
    assert told(game) == ["Morale: Row 2; Panic. Rolled 12 against 20: a natural 12.", "Pins: 3 (was 2)."]
    assert "On a natural 12: read Fail; Panic." in game.view().panel("tables")[0]["text"]


def test_a_natural_six_hits_whatever_the_modifier():
    more = 'naturals = [{ roll = 1, reads_as = "1-3" }, { roll = 6, reads_as = "4+" }]'
    game = Table(scenario(table(["1-3", "4-6"], more=more)))
    assert [chances(game, other=each)["Row 2"] for each in (-9, 0, 9)] == [Fraction(n, 6) for n in (1, 3, 5)]


def test_doubles_add_to_the_result_and_keep_the_rows_effects():
    more = 'naturals = { doubles = true, text = "Miscast", then = { counter = "pins", by = 10 } }'
    game = Table(scenario(PINS + table(["2-7", ("8-12", 'then = { counter = "pins" }')], "2D6", more=more)))
    in_36 = {"Row 1": 18, "Row 1; Miscast": 3, "Row 2": 12, "Row 2; Miscast": 3}
    assert chances(game) == {result: Fraction(ways, 36) for result, ways in in_36.items()}
    game.do("roll_table", table="morale", dice=[5, 3])
    game.do("roll_table", table="morale", dice=[4, 4])
    assert game.state["values"]["pins"] == 2 + 1 + 11


def test_a_die_with_words_has_a_row_for_each_face():
    game = Table(scenario(BATTLE + table(["miss", "Flag", "Hit"], "battle")))
    assert chances(game) == {"Row 3": Fraction(2, 6), "Row 2": Fraction(1, 6), "Row 1": Fraction(3, 6)}
    with pytest.raises(NeedDice) as asked:
        game.do("roll_table", table="morale", dice=[])
    keys = {face.shown: face.number for face in asked.value.need[0].keys}
    game.do("roll_table", table="morale", dice=[keys["Flag"]])
    assert told(game) == ["Morale: Row 2. Rolled Flag."]
    (printed,) = game.view().panel("tables")
    assert (printed["heading"][0], printed["rows"][0]) == ("Battle die", ("Miss", "Row 1"))


def test_one_face_of_several_dice_is_counted_and_the_tray_has_the_die():
    game = Table(scenario(BATTLE + table(["0", "1-3"], "3 battle = Hit")))
    assert lookup.chances(game.view()._game, "morale")["Row 1"] == Fraction(8, 27)
    assert game.view().panel("tables")[0]["heading"][0] == "3 × Battle die, counting Hit"
    game.do("roll_dice", roll="battle", count=3, dice=[1, 3, 1])
    assert game.lines()[-1]["text"] == "3 × Battle die: 2 × Hit, Miss"


@pytest.mark.parametrize(
    "declared",
    [
        BATTLE + table(["miss", "Flag", "Hit"], "battle"),
        table(
            ["fail", "pass by 0-2", "pass by 3+"],
            "D20",
            more='under = 0\nnaturals = { roll = 1, reads_as = "pass" }',
        ),
    ],
)
def test_a_stored_copy_is_the_same_and_plays(declared):
    played = scenario(declared)
    assert scenario_files.from_data(json.loads(json.dumps(played.data))).data == played.data
    assert scenario_files.playtest(played) == []


@pytest.mark.parametrize(
    ("declared", "advice"),
    [
        (table(["pass", "7+!"], more="under = 4"), 'write "pass", "fail"'),
        (table(["pass", "fail by 2+!"], more="under = 4"), 'Add one with range = "fail by 1"'),
        (table(["pass!"], more="under = 4"), 'Add one with range = "fail"'),
        (table(["1-6"], more='naturals = { doubles = true, text = "X" } # here'), "needs just two dice"),
        (table(["1-6"], more='naturals = { roll = 7, text = "X" } # here'), "cannot give a natural 7"),
        (table(["1-6"], more="naturals = { roll = 6 } # here"), "Say what it does"),
        (BATTLE + table(["Hit", "Flag", "Mis!"], "battle"), "Miss"),
        (BATTLE + table(["Hit", "Flag!"], "battle"), "No row covers Miss"),
        (BATTLE.replace('"Flag"', '"A, B"').replace('"Miss"]', '"Miss"] # here'), "Leave commas"),
    ],
)
def test_mistakes_say_what_to_write(declared, advice):
    assert advice in the_problem(text(declared))


@pytest.mark.parametrize(
    ("row", "advice"), [("pass by 0-2", 'range = "pass by 3+"'), ("pass by 0+", "Two rows cover")]
)
def test_a_mistake_is_placed_on_a_row_however_the_rows_are_ordered(row, advice):
    rows = ["fail", f"{row}!"] + (["pass by 1-2!"] if "Two" in advice else [])
    written = text(table(rows, more="under = 4"))
    (problem,) = problems(written)
    assert advice in problem.message
    assert "# here" in written.split("\n")[problem.line - 1]
