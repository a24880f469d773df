"""The example of a hex-and-counter battle, whose units attack together on a combat table."""

from fractions import Fraction
from pathlib import Path

import pytest

from companion import scenario_files
from companion.engine.game import Game
from companion.mechanics.forces.roster import Roster
from companion.scenario_files.playtest import playtest
from tests.scenario_files.writing import the_problem
from tests.support.table import Table

TEXT = (Path(__file__).parents[2] / "examples" / "kettle_ridge.toml").read_text(encoding="utf-8")
SCENARIO = scenario_files.parse(TEXT)


def in_combat(turn=2, scenario=SCENARIO):
    table = Table(scenario)
    table.go_to(turn, "league_combat")
    return table


def attack(attackers, defenders, **more):
    return {"table": "combat", "elements": attackers.split(), "defenders": defenders.split(), **more}


def working(table, *who, seat=None, **more):
    odds = table.view(seat).preview("roll_table", attack(*who, **more))
    return odds if isinstance(odds, str) else odds["column"]


def unit(table, id):
    return Roster(Game(table.scenario, table.state))[id]


def steps(table, ids):
    return [len(unit(table, id).active) for id in ids.split()]


def lose_a_step(table, id):
    table.do("lose_stand", stand=unit(table, id).active[0]["id"])


def test_it_stands_alone_and_plays_to_its_end():
    assert not SCENARIO.data["extends"] and not SCENARIO.data["rules"]
    assert playtest(SCENARIO) == []


def test_the_picked_units_add_up_before_the_fraction_is_dropped():
    table = in_combat()
    assert working(table, "guards marines", "dragoons battery") == "12 against 4 is column 3:1"
    lose_a_step(table, "guards")
    assert working(table, "guards marines", "dragoons") == "8 against 3 is column 2:1"
    lose_a_step(table, "marines")
    assert working(table, "guards marines", "dragoons", defence=1) == "6 against 4 is column 3:2"


@pytest.mark.parametrize("defenders", ["fusiliers battery", "battery fusiliers"])
def test_one_dug_in_defender_shifts_the_column(defenders):
    assert working(in_combat(), "guards marines", defenders) == (
        "12 against 6 is column 2:1; Dug in 1 column left: column 3:2"
    )


def test_two_dug_in_defenders_shift_it_once():
    assert working(in_combat(), "guards marines lancers", "fusiliers militia").endswith("left: column 3:2")


def test_a_result_falls_on_the_picked_units_alone_and_is_undone():
    table = in_combat()
    table.do("roll_table", **attack("guards marines", "fusiliers battery"), dice=[6])
    assert steps(table, "fusiliers battery militia guards") == [1, 0, 2, 2]
    assert not unit(table, "fusiliers").has("dug_in") and unit(table, "militia").has("dug_in")
    assert any(
        "Combat, Guards and Marines against Fusiliers and Battery: DL" in e["text"] for e in table.lines()
    )
    table.do("undo")
    assert steps(table, "fusiliers battery") == [2, 1]


def test_mending_the_die_changes_whom_the_result_falls_on():
    table = in_combat()
    made = table.do("roll_table", **attack("guards marines", "fusiliers battery"), dice=[6])
    table.do("next")
    table.do("amend", of=made["rev"], dice=[1], accept=True)
    assert steps(table, "fusiliers battery") == [2, 1]
    assert unit(table, "guards").has("disrupted") and unit(table, "marines").has("disrupted")


def test_an_exchange_costs_each_side_one_step_and_spares_the_guns():
    table = in_combat()
    table.do("roll_table", **attack("lancers marines siege_train", "fusiliers battery"), dice=[3])
    assert sorted(steps(table, "lancers marines")) == [1, 2] and steps(table, "siege_train") == [1]
    assert sum(steps(table, "fusiliers battery")) == 2


def test_off_the_table_there_is_no_roll_or_no_attack():
    table = in_combat()
    assert "not allowed" in table.refusal("roll_table", **attack("siege_train", "fusiliers militia"))
    assert table.do("roll_table", **attack("guards", "battery"))["dice"] == []
    assert steps(table, "battery") == [0]


def test_who_cannot_be_picked():
    table = in_combat()
    table.do("roll_table", **attack("marines", "dragoons"), dice=[1])
    assert unit(table, "marines").has("disrupted")
    assert "Attackers" in table.refusal("roll_table", **attack("marines", "dragoons"))
    assert "Attackers" in table.refusal("roll_table", **attack("dragoons", "militia"))
    assert "Defenders" in table.refusal("roll_table", **attack("guards", "lancers"))
    assert table.refusal("roll_table", **attack("guards", "")) == "Pick the attackers and the defenders."


def test_a_hidden_strength_stays_hidden():
    hidden = scenario_files.parse(TEXT.replace('label = "Defence",', 'label = "Defence", hidden = true,'))
    table = Table(hidden, starter="league")
    while table.state["step"] != "league_combat":
        table.do("next", by="league")
    assert working(table, "guards", "dragoons", seat="league") == "The odds depend on a secret."
    table.do("roll_table", by="league", **attack("guards", "dragoons"), dice=[4])
    told = {seat: " ".join(each["text"] for each in table.lines(seat=seat)) for seat in ("league", "crown")}
    assert "7 against 3" in told["crown"] and "7 against 3" not in told["league"] and "DR" in told["league"]


@pytest.mark.parametrize(
    ("dice", "left", "is_disrupted"), [([3, 4], 2, False), ([4, 4], 2, True), ([4, 6], 1, True)]
)
def test_a_unit_rallies_under_its_morale(dice, left, is_disrupted):
    table = in_combat()
    table.do("roll_table", **attack("marines", "dragoons"), dice=[1])
    table.go_to(2, "rally")
    table.press(dice=dice)
    assert (steps(table, "marines"), unit(table, "marines").has("disrupted")) == ([left], is_disrupted)


def test_each_exit_keeps_the_price_of_its_turn():
    table = in_combat(3)
    table.do("set_trait", element="lancers", trait="exited", done=True)
    table.go_to(5, "league_move")
    table.do("set_trait", element="guards", trait="exited", done=True)
    table.go_to(6, "verdict")
    assert table.facts["score"] == {"league": 5 + 3, "crown": 6 * Fraction(3, 2)}


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('defence = "defence * strength / size"\n', "", 'Add defence = "strength"'),
        ('result = "AD"', 'result = "AB"', "not a cell of this table"),
    ],
)
def test_a_mistake_says_what_to_write(old, new, told):
    marked = 'attack = "attack * strength / size"' if not new else 'and not guns", gains = "disrupted" },'
    assert told in the_problem(TEXT.replace(old, new).replace(marked, f"{marked} # here"))
