"""A side's turn on one screen."""

import re
from collections import Counter
from pathlib import Path

import pytest

from companion import scenario_files
from tests.mechanics.tiny import tiny
from tests.scenarios.bridgehead.positions import at
from tests.scenarios.test_skipping import check_against_walking
from tests.support.playing import html
from tests.support.table import Table

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.toml"))


def with_whole_turns(table):
    table.do("set_pace", whole_turns=True)
    return table


def later_phases(table):
    return re.findall(r'later-phase">(.*?)<', html(table))


def big_button(table):
    """Return the action that the page's big button posts."""
    button = re.search(r'<button id="big"[^>]*>', html(table))[0]
    return "skip" if 'value="skip"' in button else table.view().primary.name


def test_a_newcomer_sees_one_phase_and_moves_by_one():
    table = at(1, "attacker_action")
    assert (later_phases(table), big_button(table)) == ([], "next")


def test_phases_that_add_nothing_are_left_out_and_the_big_button_passes_them_all():
    table = with_whole_turns(at(1, "attacker_start"))
    assert (later_phases(table), big_button(table)) == (["Action"], "bring_on")
    table.press()
    assert (big_button(table), table.view().offer("skip").label) == ("skip", "Defender turn")


def test_next_is_still_the_apis_big_button_and_moves_one_step():
    table = with_whole_turns(at(1, "attacker_action"))
    table.press()
    assert table.view().step.id == "attacker_reaction"


def test_a_later_phases_reminder_is_shown_but_not_to_a_player():
    table = with_whole_turns(Table("causeway"))
    table.go_to(1, "us_start")
    assert "never get the +1" in html(table) and "Maneuver" in later_phases(table)
    table.seat = "us"
    assert later_phases(table) == []


@pytest.mark.parametrize(
    ("scenario", "step", "stop"),
    [("airborne", "us_movement", "us_combat"), ("france_1940", "initiative", "impulses")],
)
def test_a_phase_that_is_played_only_in_its_own_step_is_not_passed(scenario, step, stop):
    table = with_whole_turns(Table(scenario))
    table.go_to(2, step)
    table.do(big_button(table))
    assert table.view().step.id == stop


def test_a_phase_in_which_units_roll_gets_its_own_screen():
    table = with_whole_turns(Table(scenario_files.read(EXAMPLES[0].with_name("hedgerow_lane.toml"))))
    table.go_to(1, "red_move")
    table.do(big_button(table))
    assert table.view().step.id == "red_fire"


def test_a_checklist_gets_its_own_screen():
    phases = """phases = [
      { id = "orders", title = "Orders" },
      { id = "move", title = "Move" },
      { id = "rally", title = "Rally", checklist = [{ id = "pins", text = "Remove the pins." }] },
    ]"""
    table = with_whole_turns(Table(tiny(phases)))
    table.go_to(1, "orders")
    table.do("skip")
    assert table.view().step.id == "rally"


def test_playing_again_keeps_the_pace():
    earlier = with_whole_turns(Table("bridgehead"))
    assert Table("bridgehead", earlier=earlier.state).view().panel("whole_turns")


@pytest.mark.parametrize(
    "scenario", [*scenario_files.installed(), *EXAMPLES], ids=lambda each: Path(each).stem
)
def test_every_scenario_plays_on_with_nothing_due_passed_and_no_id_twice_on_a_page(scenario):
    table = with_whole_turns(Table(scenario_files.read(scenario) if scenario in EXAMPLES else scenario))
    while (view := table.view()).turn < 3 and not view.over:
        if view.later_phases():
            ids = Counter(re.findall(r' id="([^"]*)"', html(table)))
            assert [id for id, times in ids.items() if times > 1] == []
        if view.primary.name == "next" and view.can("skip"):
            check_against_walking(table)
            table.do("skip")
        else:
            table.press()
