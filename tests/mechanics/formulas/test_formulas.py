"""Formulas give the numbers and truths that arithmetic does, keep secrets, and are put into words."""

from fractions import Fraction

import pytest

from companion.engine.game import Game
from companion.engine.rules import FormulaName, Rules
from companion.mechanics import formulas
from companion.mechanics.forces.roster import Roster
from tests.mechanics.tiny import tiny
from tests.support.table import Table

WORLD = """
marked_turns = [{ id = "night", label = "Night", turns = "1-2" }]
flags = [
  { id = "pass", label = "Pass held?" },
  { id = "weather", label = "Weather", choices = ["Rain", "Snow", "Clear"] },
]
counters = [
  { id = "alarm", label = "Alarm", default = 5 },
  { id = "spies", label = "Spies", default = 2, audience = "red" },
]

[roster]
statuses = [{ id = "good", label = "Good" }, { id = "shaken", label = "Shaken" }]
marks = [{ id = "leader", label = "Leader" }]
traits = [{ id = "foot", label = "Foot" }]
elements = [
  { id = "able", name = "Able", side = "red", stands = 3, traits = "foot" },
  { id = "tiger", name = "Tiger", side = "blue", stands = [{ name = "Tiger", marks = "leader" }] },
  { id = "late", name = "Late", side = "blue", stands = 2, traits = "foot", reinforcement = true },
]
"""


@pytest.fixture(scope="module")
def game():
    """Turn 1, with one of Able's three stands lost and another shaken."""
    table = Table(tiny(WORLD))
    table.go_to(1, "move")
    table.do("lose_stand", stand="s1")
    table.do("set_status", stand="s2", status="shaken")
    return Game(table.scenario, table.state)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("ceil(alarm / 2)", 3),
        ("floor(-alarm / 2)", -3),
        ("round(alarm / 2) + round(-1.5)", 1),
        ("alarm / 3", Fraction(5, 3)),
        ("0.1 + 0.2 == 0.3", 1),
        ("2 + 3 × 4 − 1", 13),
        ("min(alarm, 3) + max(1, 2, spies * 4) + abs(-2)", 13),
        ("alarm / (turn - 1) + alarm % 0", 0),
        ("alarm % 3", 2),
        ("2 if night else 7", 2),
        ("last_turn - turn", 5),
        ("99999 * 99999", 9999),
        ("units()", 3),
        ("units(foot, on_table)", 1),
        ("units(blue and not foot)", 1),
        ("stands(red, lost)", 1),
        ("stands(shaken) + 10 * stands(leader, alive)", 11),
        ("sum(strength, foot)", 4),
        ("highest(size) * 10 + lowest(strength, blue)", 31),
        ("highest(size, red and blue)", 0),
        ("units(strength > stands(lost))", 2),
        ("able.losses + tiger.alive", 2),
    ],
)
def test_a_number(game, formula, expected):
    assert formulas.exact(game, formula) == expected


def test_a_whole_number_drops_its_fraction(game):
    assert [formulas.whole(game, each) for each in ("alarm / 2", "-alarm / 2", 4)] == [2, -2, 4]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("night or turn >= 6", True),
        ("NOT Night AND turn = 1", False),
        ("pass", False),
        ("pass == false", True),
        ("weather == 'Rain'", True),
        ("weather not in ('Rain', 'Snow')", False),
        ("2 <= alarm <= 5", True),
        ("alarm ≥ 6", False),
        ("late.on_table", False),
    ],
)
def test_a_condition(game, formula, expected):
    assert formulas.holds(game, formula) is expected


def test_a_formula_for_one_element_or_stand(game):
    able = Roster(game)["able"]
    assert formulas.whole(game, "strength * 10 + shaken + alarm", element=able) == 26
    shaken = [formulas.holds(game, "shaken and foot", element=able, stand=each) for each in able.stands]
    assert shaken == [False, True, False]
    assert [each.id for each in formulas.elements_matching(game, "foot")] == ["able", "late"]
    assert [each["name"] for each in formulas.stands_matching(game, "red and alive")] == ["Able 2", "Able 3"]


@pytest.mark.parametrize(
    ("formula", "seats"),
    [
        ("alarm + turn", None),
        ("alarm if night else spies", ["red"]),
        ("units(red, alive)", None),
        ("units(blue, on_table)", None),
        ("units(blue, alive)", ["blue"]),
        ("units(foot)", ["blue"]),
        ("units(red, strength > spies)", ["red"]),
        ("late.strength", ["blue"]),
        ("late.strength + spies", []),
    ],
)
def test_what_depends_on_a_secret_is_secret(game, formula, seats):
    assert formulas.who_knows(game, formula) == seats


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("night or turn >= 6", "Night or Turn 6 or later"),
        ("not pass and alarm >= 3", "Pass held: no; Alarm: 3 or more"),
        ("weather in ('Rain', 'Snow')", "Weather: Rain or Snow"),
        ("stands(red, lost) > alarm * (1 + spies)", "Stands (Red, lost) is more than Alarm × (1 + Spies)"),
        ("not tiger.alive", "Tiger: not in play"),
    ],
)
def test_a_condition_in_words(game, formula, words):
    assert formulas.in_words(game, formula) == words


def test_a_step_is_played_when_its_formula_holds():
    phases = '[{ id = "a", title = "A" }, { id = "b", title = "B", when = "turn % 2 == 0 or turn == 5" }]'
    table, played = Table(tiny(f"phases = {phases}")), []
    while table.state["step"] != "verdict":
        table.do("next")
        played += [table.state["turn"]] if table.state["step"] == "b" else []
    assert played == [2, 4, 5, 6]


def test_an_event_counts_its_turns_from_the_first_that_its_formula_allows():
    assert [formulas.first_turn(each) for each in ("night and turn > 2", "night or turn > 2")] == [3, 1]


def rolled(formula, dice):
    rules = Rules()

    @rules.formula_names
    def _names(data):
        yield FormulaName("tide", "The tide", lambda scope: 2)

    @rules.action("Try", rolls=lambda game: True)
    def attempt(game):
        total, rolls = formulas.roll(game, formula, "the try")
        game.log(str(total), *rolls)
        return "the try"

    table = Table(tiny(WORLD, rules))
    table.do("attempt", dice=dice)
    return int(table.lines()[-1]["text"])


@pytest.mark.parametrize(
    ("formula", "dice", "total"),
    [
        ("2D6 + alarm", [3, 4], 12),
        ("-D3 + 1", [3], -2),
        ("D6 - D6", [2, 5], -3),
        ("D6 if pass else D8", [8], 8),
        ("D4 if D6 >= 4 else 0", [5, 3], 3),
        ("D4 if D6 >= 4 else 0", [3], 0),
        ("roll(tide + 1, D6>=5)", [5, 1, 6], 2),
        ("2D6 >= 7", [3, 4], 1),
        ("pass and D6 > 3", [], 0),
    ],
)
def test_dice_in_a_formula(formula, dice, total):
    assert rolled(formula, dice) == total
