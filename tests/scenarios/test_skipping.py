"""A skip passes only steps in which nothing is due."""

from copy import copy
from random import Random

import pytest

from tests.mechanics.tiny import tiny
from tests.scenarios.airborne.positions import dropped, unit
from tests.scenarios.bridgehead.positions import at
from tests.support.playing import wander
from tests.support.table import Table

DECLARED = tiny(
    """
    phases = [
      { id = "weather", title = "Weather", optional = true },
      { id = "orders", title = "Orders" },
      { id = "move", title = "Move" },
      { id = "fire", title = "Fire" },
      { id = "rally", title = "Rally" },
    ]
    events = [
      { id = "rain", label = "Rain", step = "weather", every = 2 },
      { id = "shells", label = "Shells", step = "fire", automatic = true },
    ]
    """
)


def branch(table):
    """Return a copy of a game, which can be played on without changing the original."""
    other = copy(table)
    other.rows, other.chance = list(table.rows), Random(0)
    return other


def where(table):
    return table.state["turn"], table.state["step"]


def check_against_walking(table):
    """Check that the big button, pressed as far as a skip goes, does nothing but move on."""
    skipped, walked = branch(table), branch(table)
    skipped.do("skip")
    while where(walked) != where(skipped):
        assert walked.view().primary.name == "next", where(walked)
        assert "try_roll" not in walked.offered(), where(walked)
        entries = walked.press()["entries"]
        assert where(walked) == where(skipped) or [each["kind"] for each in entries] == ["step"]
    assert walked.state == skipped.state


@pytest.mark.parametrize(
    ("scenario", "last_turn"),
    [("airborne", 4), ("bridgehead", 6), ("causeway", 9), pytest.param(DECLARED, 6, id="declared")],
)
def test_in_random_play_a_skip_passes_no_step_in_which_something_is_due(scenario, last_turn):
    table, checked = Table(scenario), set()
    for _ in wander(table, 1, last_turn):
        view = table.view()
        if (
            view.can("skip")
            and (case := (where(table), view.primary.name, view.offer("skip").label)) not in checked
        ):
            check_against_walking(table)
            checked.add(case)
    assert checked


@pytest.mark.parametrize("turn", [2, 4])
def test_france_1940_scores_a_conquest_alike_on_one_screen_and_phase_by_phase(turn):
    table = Table("france_1940")
    table.do("set_pace", whole_turns=True)
    table.go_to(turn, "impulses")
    table.do("choose", flag="france", choice="Conquered")
    check_against_walking(table)


@pytest.mark.parametrize(("type", "roll"), [("lgop", "roll_owed"), ("javelin_pallet", "try_roll")])
def test_a_skip_waits_for_the_roll_in_the_trees(type, roll):
    table = dropped({type: 1})
    table.do("come_down", unit=unit(table, type), ground="jungle")
    table.go_to(1, "us_movement")
    assert "skip" not in table.offered() and "next" in table.offered()
    table.do(roll, dice=[1], **({"subject": unit(table, type)} if roll == "try_roll" else {}))
    assert "skip" in table.offered()


def test_a_skip_waits_for_the_unit_that_may_come_through_the_portal():
    table = at(1, "attacker_start")
    assert "still due" in table.refusal("skip") and "next" in table.offered()
    table.do("bring_on")
    table.do("skip")
    assert where(table) == (1, "defender_start")
