"""Casualty bands, the +1 for no casualties, and taking command."""

import pytest

from tests.scenarios.causeway.positions import (
    badges,
    bring_on,
    commanders,
    element,
    elements,
    forces,
    group,
    ids,
    lose,
    modifier,
    playing,
    stand,
)


@pytest.fixture
def table():
    return playing(1, "us_maneuver")


@pytest.mark.parametrize(
    ("losses", "size", "band", "expected"),
    [
        (0, 4, None, 0),
        (1, 5, None, 0),
        (6, 25, None, 0),
        (1, 4, 25, -1),
        (1, 3, 25, -1),
        (6, 13, 25, -1),
        (1, 2, 50, -2),
        (4, 5, 50, -2),
    ],
)
def test_bands_start_at_a_quarter_and_at_half(table, losses, size, band, expected):
    group(table, "Group", size - losses, losses)
    assert modifier(table, "Group") == expected
    assert badges(table, "Group") == ([f"{band}% band"] if band else [])


def test_the_share_is_shown_as_losses_of_all_stands(table):
    group(table, "Group", 3, 1)
    assert "1 of 4 lost" in forces(table)["Group"][0].summary


@pytest.mark.parametrize(("losses", "expected"), [(2, 0), (3, -2), (5, -2), (6, -4)])
def test_the_bands_and_their_modifiers_are_options(losses, expected):
    options = {"first_band": 30, "first_band_modifier": -2, "second_band": 60, "second_band_modifier": -4}
    table = playing(options=options)
    group(table, "Group", 10 - losses, losses)
    assert modifier(table, "Group") == expected


def test_an_option_changed_in_play_applies_at_once(table):
    group(table, "Group", 3, 1)
    table.do("set_options", first_band=26)
    assert modifier(table, "Group") == 0


def test_no_paratroops_get_the_bonus_for_no_casualties_not_even_the_intact_company(table):
    assert "Easy Company" in elements(table, "us")
    assert {each["maneuver_modifier"] for each in elements(table, "us").values()} == {0}


def test_germans_and_the_4th_infantry_get_the_bonus(table):
    bring_on(table, "us_recon")
    assert {each["maneuver_modifier"] for each in elements(table, "german").values()} == {1}
    assert modifier(table, "4th Infantry recon") == 1


def test_the_first_loss_ends_the_bonus(table):
    lose(table, "Exit Sentry Platoon")
    assert modifier(table, "Exit Sentry Platoon") == 0


def test_the_maneuver_step_gives_each_modifier_its_reason(table):
    lose(table, "Point 2")
    shown = {each["card"].name: each["modifiers"].terms for each in table.view().panel("bands")}
    assert shown["Point 2"] == [(-2, "for 50% casualties")]
    assert shown["Easy Company"] == []


def test_a_wiped_out_element_no_longer_rolls(table):
    lose(table, "Point 2", 2)
    assert "Point 2" not in [each["card"].name for each in table.view().panel("bands")]


def test_a_group_is_without_a_commander_until_a_stand_takes_command(table):
    assert "no commander" in forces(table)["Point 2"][0].summary
    leader = element(table, "Point 2")["stands"][0]["id"]
    table.do("take_command", stand=leader)
    assert commanders(table, "Point 2") == [leader]
    assert "no commander" not in forces(table)["Point 2"][0].summary


def test_a_lost_commander_commands_no_one(table):
    table.do("lose_stand", stand=stand(table, "Dog leader"))
    assert "no commander" in forces(table)["Point 1"][0].summary


def test_taking_command_is_for_good_even_after_joining_a_led_group():
    table = playing(2)
    leader = element(table, "Point 2")["stands"][0]["id"]
    table.do("take_command", stand=leader)
    table.do("combine", elements=ids(table, "Point 1", "Point 2"))
    assert commanders(table, "Point 1") == [stand(table, "Dog leader"), leader]


def test_neither_a_commander_nor_a_lost_stand_takes_command(table):
    assert "a commander already" in table.refusal("take_command", stand=stand(table, "Dog leader"))
    table.do("lose_stand", stand=stand(table, "Dog para 1"))
    assert "is lost" in table.refusal("take_command", stand=stand(table, "Dog para 1"))
