"""The example of a dungeon skirmish, which has no Python rules."""

from pathlib import Path

import pytest

from companion import scenario_files
from tests.mechanics.formulas.skirmish import numbers, told
from tests.support.playing import html
from tests.support.table import Table

SCENARIO = scenario_files.read(Path(__file__).parents[2] / "examples" / "drowned_crypt.toml")


@pytest.fixture
def table():
    table = Table(SCENARIO)
    table.go_to(1, "act")
    return table


def strike(table, actor, target, *dice):
    table.do("roll_table", table="strike", elements=[actor], against=target, dice=list(dice))


def flood(table, turn, *dice):
    table.go_to(turn, "flood")
    table.press(dice=list(dice))


def in_the_bag(table):
    return [name for name, _, _ in table.view().panel("draws")[0]["inside"]]


def test_it_plays_at_random():
    assert scenario_files.playtest(SCENARIO) == []


def test_the_drawn_figure_is_ready_to_strike_an_enemy(table):
    for _ in range(6):
        table.press()
        (drawn,) = table.view().panel("draws")[0]["drawn"][-1:]
        _, actor, target, *_ = table.view().offer("roll_table", table="strike").fields
        sides = {each["id"]: each["side"] for each in table.state["elements"]}
        assert actor.show(actor.default) == drawn
        assert sides[actor.default[0]] != sides[target.default]


def test_armour_turns_a_cut_into_a_parry(table):
    strike(table, "east", "warden", 4, 4)
    strike(table, "east", "thief", 4, 4, 2)
    life = numbers(table, "life")
    assert (life["warden"], life["thief"]) == (8, 4)


def test_a_slain_figure_is_lost_and_its_chit_leaves_the_bag(table):
    strike(table, "thief", "west", 4, 4, 2, 1)
    assert "drives the foe back 3 squares" in told(table)[0]
    assert told(table)[-1] == "West skeleton is lost."
    assert "Still in: Warden, Thief, Priest, Sexton and East skeleton." in html(table)


def test_a_tap_that_takes_the_last_life_also_slays(table):
    table.do("adjust_unit", unit="east", which="life", number=-3)
    assert "East skeleton" not in in_the_bag(table)


def test_poison_takes_a_life_at_each_draw_until_a_prayer(table):
    strike(table, "east", "warden", 6, 6, 1, 1)  # A natural 12 makes 11, for 1 and the skeleton's skill.
    flood(table, 1, 1)
    table.go_to(2, "act")
    assert numbers(table, "life")["warden"] == 8 - 2 - 1
    table.do("use_prayer", element="priest")
    table.go_to(2, "flood")
    assert numbers(table, "life")["warden"] == 5


def test_every_ghoul_has_its_own_name_numbers_and_chit(table):
    flood(table, 1, 3, 5)
    assert told(table) == ["The water: A ghoul swims up in room 5.", "Ghoul 1 comes on."]
    flood(table, 2, 4, 1)
    table.go_to(3, "act")
    assert in_the_bag(table)[-2:] == ["Ghoul 1", "Ghoul 2"]
    assert list(numbers(table, "life").values())[-2:] == [4, 4]


def test_a_surge_drags_down_each_delver_who_rolls_under_depth_and_armour(table):
    flood(table, 1, 5, 2, 3, 2, 3)
    assert list(numbers(table, "life").values())[:3] == [6, 6, 6]
    table.go_to(2, "act")
    assert "moves up to 4 squares" in html(table)


def test_the_bell_ends_the_game(table):
    table.do("set_flag", flag="bell_out", done=True)
    while not table.view().over:
        table.press()
    assert (table.view().turn, table.view().result["winner"]) == (1, "delvers")
