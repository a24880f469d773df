"""Rolling on a file's tables, and what their rows change."""

from fractions import Fraction

import pytest

from companion.engine.dice import NeedDice
from companion.mechanics.tables import lookup
from tests.scenario_files.writing import scenario, table
from tests.support.table import Table

THINGS = """
[[counters]]
id = "ammo"
label = "Ammo"
default = 5
most = 6
[[counters]]
id = "plan"
label = "Plan"
audience = "red"
[[flags]]
id = "weather"
label = "Weather"
choices = ["Dry", "Rain"]
[[roster.elements]]
id = "foot"
name = "Foot"
side = "red"
stands = 3
[[roster.elements]]
id = "horse"
name = "Horse"
side = "red"
reinforcement = true
"""
MODIFIERS = """modifiers = [
  { amount = 2, reason = "In cover", id = "cover" },
  { amount = -1, reason = "Rain", when = { equals = { weather = "Rain" } } },
]"""


def playing(*declared, **how):
    return Table(scenario(THINGS + "".join(declared)), **how)


def told(game, seat="referee"):
    return [each["text"] for each in game.view(seat).panel("outcome") or []]


@pytest.mark.parametrize(
    ("dice", "rows", "faces", "first_row_in"),
    [
        ("D3", ["1", "2-3"], [2], Fraction(1, 3)),
        ("D8", ["1-3", "4-8"], [8], Fraction(3, 8)),
        ("2D6", ["2-7", "8-12"], [4, 4], Fraction(21, 36)),
        ("4D6", ["4-5", "6-24"], [1, 1, 2, 2], Fraction(5, 1296)),
        ("D66", ["11-23", "24-66"], [3, 1], Fraction(9, 36)),
        ("D100", ["01-35", "36-00"], [100], Fraction(35, 100)),
        ("20D100", ["20", "21+"], [1] * 19 + [2], Fraction(1, 100**20)),
    ],
)
def test_any_usual_dice(dice, rows, faces, first_row_in):
    game = playing(table(rows, dice))
    assert lookup.chances(game.view()._game, "morale")["Row 1"] == first_row_in
    game.do("roll_table", table="morale", dice=faces)
    assert told(game)[0].startswith("Morale: Row 2.")


def test_the_sum_shows_ticked_modifiers_and_those_that_apply_by_themselves():
    game = playing(table(["2-7", "8-12"], "2D6", more=MODIFIERS))
    game.do("choose", flag="weather", choice="Rain")
    odds = game.view().preview("roll_table", {"table": "morale", "modifiers": ["cover"]})
    assert [(result, chance) for result, _, chance, _ in odds["results"]] == [
        ("Row 1", "42%"),
        ("Row 2", "58%"),
    ]
    game.do("roll_table", table="morale", modifiers=["cover"], dice=[3, 4])
    assert told(game) == ["Morale: Row 2. Rolled 7, In cover +2, Rain −1 = 8."]


def test_on_a_d66_a_modifier_moves_along_the_results():
    game = playing(table(["11-21", "22-66"], "D66", more=MODIFIERS))
    game.do("roll_table", table="morale", modifiers=["cover"], dice=[1, 6])
    assert told(game) == ["Morale: Row 2. Rolled 16, In cover +2 = 22."]


def test_a_column_is_picked_and_its_cell_explained():
    rows = [("1-3", 'cells = ["NE", "DR"]'), ("4-6", 'cells = ["DR", "DE"]')]
    game = playing(table(rows, more='columns = ["1:1", "2:1"]\nmeanings = { DR = "Retreats" }'))
    game.do("roll_table", table="morale", column="2:1", dice=[2])
    assert told(game) == ["Morale: DR (Retreats). Rolled 2 in column 2:1."]


@pytest.mark.parametrize(("face", "left"), [(1, 4), (3, 6)])
def test_an_effect_adds_dice_with_a_plus(face, left):
    then = 'then = [{ counter = "ammo", to = 0 }, { counter = "ammo", by = "D3+3" }]'
    game = playing(table([("1-6", then)]))
    game.do("roll_table", table="morale", dice=[1, face])
    assert told(game)[-1] == f"Ammo: {left} (was 0)."


def test_a_row_changes_counters_flags_and_the_roster_and_one_undo_takes_it_all_back():
    then = """then = [{ counter = "ammo", by = "-D3" }, { flag = "weather", to = "Rain" }, \
{ loses = "foot", by = 2 }, { arrives = "horse" }, { joins = "foot", stands = { name = "Cook" } }, \
{ counter = "ammo", to = 0, when = { turns = "2+" } }]"""
    game = playing(table([("1-6", then)]))
    before = game.state
    game.do("roll_table", table="morale", dice=[1, 2])
    assert told(game)[1:] == [
        "Ammo: 3 (was 5).",
        "Weather: Rain.",
        "Foot loses Foot 2 and Foot 3: 2 of 3 lost.",
        "Horse comes on.",
        "Cook joins Foot.",
    ]
    assert [each["name"] for each in game.state["stands"] if each["lost"]] == ["Foot 2", "Foot 3"]
    game.do("undo")
    assert game.state == before


def test_a_chain_asks_for_real_dice_as_it_goes():
    game = playing(table(["1-5", ("6", 'then = { roll = "worse" }')]), table(["1-8"], "D8", id="worse"))
    with pytest.raises(NeedDice) as asked:
        game.do("roll_table", table="morale", dice=[6])
    assert [(die.sides, die.label) for die in asked.value.need] == [(8, "Worse")]
    game.do("roll_table", table="morale", dice=[6, 7])
    assert told(game) == ["Morale: Row 2.", "Worse: Row 1. Rolled 7."]


def test_roll_again_stops_after_30():
    game = playing(table(["1-5", ("6", 'then = { roll = "morale" }')]))
    game.do("roll_table", table="morale", dice=[6] * 30)
    assert told(game)[-1] == "The app stops after 30 rolls and draws in a row."


def test_a_hidden_roll_hides_what_it_leads_to_but_not_a_public_change():
    hidden = table(
        [("1-6", 'then = [{ roll = "open" }, { counter = "ammo" }, { counter = "plan" }]')],
        more='audience = "red"',
    )
    game = playing(hidden, table(["1-6"], id="open"))
    game.do("roll_table", table="morale")
    assert len(told(game, "red")) == 4
    assert told(game, "blue") == ["Ammo: 6 (was 5)."]
    assert [each["id"] for each in game.view("blue").panel("tables")] == ["open"]


def test_odds_that_rest_on_a_secret_are_kept_from_the_other_side():
    game = playing(
        table(["1-3", "4-6"], more='modifiers = { amount = 1, reason = "Plan", per = "plan" }'), starter="red"
    )
    game.do("adjust", by="red", counter="plan", number=2)
    assert game.view("red").preview("roll_table", {"table": "morale"})["modifiers"].total == 2
    assert game.view("blue").preview("roll_table", {"table": "morale"}) == "The odds depend on a secret."
    game.do("roll_table", by="blue", table="morale", dice=[2])
    assert told(game, "blue") == ["Morale: Row 2."]
    assert told(game, "red") == ["Morale: Row 2.", "Rolled 2, Plan +2 = 4."]


def test_an_effect_can_be_for_one_cell():
    row = ("1-6", 'cells = ["NE", "DE"], then = { result = "DE", counter = "ammo", by = -1 }')
    game = playing(table([row], more='columns = ["1:1", "2:1"]'))
    for column in ("1:1", "2:1", "1:1"):
        game.do("roll_table", table="morale", column=column)
    assert game.state["values"]["ammo"] == 4


def test_a_table_by_the_turn_shows_its_row_in_its_step():
    game = playing(table(["1", "2+"], more='steps = "move"').replace('dice = "D6"', ""))
    game.go_to(3, "move")
    assert "this_turn" in game.view().step.panels
    assert game.view().panel("this_turn") == [("Morale", [("", "Row 2")])]


def test_a_full_roster_does_not_stop_the_game():
    game = playing(table([("1-6", 'then = { joins = "foot", stands = { name = "Mob", count = 100 } }')]))
    for _ in range(4):
        game.do("roll_table", table="morale")
    assert len(game.state["stands"]) == 304
    assert "roster is full" in told(game)[-1]


def events_in(keys):
    game = playing(
        f'[[events]]\nid = "e"\nlabel = "E"\nstep = "fire"\nthen = {{ counter = "ammo", by = -1 }}\n{keys}'
    )
    presses = 0
    while game.state["step"] != "verdict":
        presses += game.press()["action"] == "resolve_event"
    assert game.state["values"]["ammo"] == 5 - len(game.state["happened"])
    return [each["turn"] for each in game.state["happened"]], presses


def test_events_recur():
    assert events_in("") == ([1, 2, 3, 4], 4)
    assert events_in('every = 2\nwhen = { turns = "2+" }') == ([2, 4], 2)
    assert events_in('once = true\nwhen = { turns = "2+" }') == ([2], 1)
    assert events_in("automatic = true\nwhen = { at_least = { ammo = 3 } }") == ([1, 2, 3], 0)
