"""The example of a convoy action under sail, which has no Python rules."""

from pathlib import Path

import pytest

from companion import scenario_files
from tests.mechanics.formulas.skirmish import numbers, told
from tests.support.playing import html
from tests.support.table import Table

FILE = Path(__file__).parents[2] / "examples" / "gannet_sound.toml"
SCENARIO = scenario_files.read(FILE)


@pytest.fixture
def table():
    table = Table(SCENARIO)
    table.go_to(1, "fire")
    return table


def roll(table, id, actor, target, *dice):
    against = {"defenders": [target]} if id == "boarding" else {"against": target}
    table.do("roll_table", table=id, elements=[actor], dice=list(dice), **against)


def points(table):
    return table.facts["score"]


def test_it_plays_at_random():
    assert scenario_files.playtest(SCENARIO) == []


def test_ships_slow_as_the_wind_drops(table):
    table.go_to(2, "weather")
    table.press(dice=[1, 1])
    table.go_to(2, "sail")
    assert "Reaching is 3 hexes" in html(table)


def test_the_briefing_gives_the_last_turn(table):
    assert "off the east edge by turn 12." in html(table, "briefings")


def test_double_shot_helps_one_ship_for_one_turn(table):
    table.do("use_double_shot", element="thetis")
    roll(table, "broadside", "thetis", "renard", 2, 2)  # 4, with 1 for her guns and 2 for the shot, is 7.
    roll(table, "broadside", "vipere", "halcyon", 2, 2)
    table.go_to(2, "fire")
    roll(table, "broadside", "thetis", "renard", 2, 2)
    lost = numbers(table, "masts")
    assert (lost["renard"], lost["halcyon"]) == (1, 0)


def test_spars_mend_only_a_ship_that_has_lost_a_mast_and_run_out(table):
    assert table.refusal("use_spars", element="renard")
    for ship in ("halcyon", "thetis"):
        roll(table, "broadside", ship, "renard", 3, 3)
        table.do("use_spars", element="renard")
        assert numbers(table, "masts")["renard"] == 0
    roll(table, "broadside", "plenty", "renard", 4, 5)
    assert "no spare spars left" in table.refusal("use_spars", element="renard")


def test_a_fire_burns_until_it_is_put_out_or_the_ship_sinks(table):
    roll(table, "broadside", "renard", "amity", 6, 6, 3)
    table.go_to(1, "repair")
    assert numbers(table, "hull")["amity"] == 5 - 3 - 1
    table.press(dice=[3])
    table.go_to(2, "repair")
    assert "Amity is lost." in told(table)
    assert points(table) == {"escort": 0, "raiders": 1.5}


def test_the_privateers_may_keep_their_lugger_back_and_the_escort_does_not_see_her(table):
    table.go_to(3, "signal")
    table.press()
    table.go_to(3, "fire")
    assert all("Mouche" not in line["text"] for line in table.lines(seat="escort"))
    table.go_to(4, "weather")
    assert "Mouche comes on from any coast hex." in told(table)


def test_the_game_ends_when_each_merchantman_is_through_or_taken(table):
    roll(table, "boarding", "renard", "amity", 3)  # A crew of 5 against 1 reads the last column.
    table.go_to(2, "sail")
    table.do("adjust", counter="safe", number=2)
    while not table.view().over:
        table.press()
    assert (table.view().turn, table.view().result["winner"]) == (2, "escort")
    assert points(table) == {"escort": 8, "raiders": 5}


def test_the_call_leaves_the_page_once_there_is_no_one_to_call():
    always = FILE.read_text(encoding="utf-8").replace('when = "not mouche.on_table", ', "")
    table = Table(scenario_files.parse(always))
    table.go_to(1, "signal")
    table.press()
    assert table.view().panel("arrivals")
    table.go_to(2, "signal")
    assert table.view().panel("arrivals") is None


def test_a_roll_that_is_open_at_the_top_needs_faces_that_the_die_has(table):
    roll(table, "broadside", "renard", "halcyon", 6, 6, 1)
    table.go_to(1, "repair")
    assert "Needs 4–6." in html(table)
