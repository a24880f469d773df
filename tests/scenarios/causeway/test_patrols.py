"""Wolfgang and Schultz."""

import pytest

from tests.scenarios.causeway.positions import (
    commanders,
    elements,
    lose,
    modifier,
    playing,
    screen,
    stand,
    strength,
)

SENTRIES = "Exit Sentry Platoon"


@pytest.fixture
def table():
    return playing(1, "german_maneuver")


def test_a_patrol_counts_its_own_casualties(table):
    lose(table, "Wolfgang patrol")
    assert [modifier(table, name) for name in ("Wolfgang patrol", "Schultz patrol", SENTRIES)] == [-1, 1, 1]


@pytest.mark.parametrize("name", ["Wolfgang 1", "Schultz 3"])
def test_a_patrol_cannot_take_command(table, name):
    assert "cannot take command" in table.refusal("take_command", stand=stand(table, name))


def test_other_germans_can_take_command(table):
    table.do("take_command", stand=stand(table, "Sentry 1"))
    assert stand(table, "Sentry 1") in commanders(table, SENTRIES)


def test_the_sentries_with_one_loss_take_in_schultz_for_one_loss_of_eight(table):
    lose(table, SENTRIES)
    table.do("combine", elements=["schultz", "exit_sentry"])
    assert strength(table, SENTRIES) == (7, 1)
    assert "Schultz patrol" not in elements(table)


def test_both_patrols_may_rejoin_with_their_losses_however_few_the_sentries(table):
    lose(table, SENTRIES, 4)
    lose(table, "Wolfgang patrol")
    table.do("combine", elements=["wolfgang", "exit_sentry"])
    table.do("combine", elements=["exit_sentry", "schultz"])
    assert strength(table, SENTRIES) == (6, 5)
    assert "plotted routes" not in table.reminders()


def test_a_rejoined_patrols_stands_may_take_command(table):
    table.do("combine", elements=["exit_sentry", "schultz"])
    table.do("take_command", stand=stand(table, "Schultz 1"))
    assert stand(table, "Schultz 1") in commanders(table, SENTRIES)


def test_they_never_split_again(table):
    table.do("combine", elements=["exit_sentry", "schultz", "wolfgang"])
    table.do("add_stands", element="exit_sentry", count=2, marks=["commander"])
    assert "split" not in table.offered()
    table.go_to(2, "us_start")
    assert "Only paratroop" in table.refusal("split", element="exit_sentry")


@pytest.mark.parametrize(
    ("pair", "reason"),
    [
        (["wolfgang", "schultz"], "not each other"),
        (["georgians", "exit_sentry"], "Only paratroop groups and patrols"),
        (["schultz", "division_91"], "Only paratroop groups and patrols"),
        (["schultz", "easy"], "only in “US: Start of turn”"),
    ],
)
def test_a_patrol_joins_only_the_sentries(table, pair, reason):
    assert reason in table.refusal("combine", elements=pair)


def test_a_patrol_needs_a_commander_to_rejoin(table):
    table.do("lose_stand", stand=stand(table, "2nd Company leader"))
    assert "no commander" in table.refusal("combine", elements=["exit_sentry", "schultz"])


@pytest.mark.parametrize("step", ["us_start", "us_maneuver"])
def test_a_patrol_rejoins_in_the_german_turn(step):
    assert "step of the German side" in playing(2, step).refusal(
        "combine", elements=["exit_sentry", "schultz"]
    )


def test_the_conditions_for_rejoining_are_a_reminder(table):
    assert "has met the enemy" in screen(table) and "within 10″" in screen(table)


def test_patrols_are_reminded_to_keep_away_from_friends_as_they_move():
    assert "10″ or more from friends" in playing(1, "german_maneuver").reminders("german")
