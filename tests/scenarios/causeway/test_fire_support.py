"""The US battery, smoke, and the German barrage."""

import pytest

from tests.scenarios.causeway.positions import (
    barrage_falls,
    bring_on,
    dropped,
    jump,
    playing,
    screen,
    smoke,
    stand,
)


def falls(table, turn):
    return barrage_falls(jump(table, turn, "german_indirect_fire"))


@pytest.fixture
def barrage():
    table = playing(4, "german_indirect_fire")
    table.do("call_barrage")
    return table


@pytest.mark.parametrize(("turn", "expected"), list(enumerate([-3, -2, -1, *[0] * 9], 1)))
def test_the_battery_gets_easier_to_call_until_turn_four(turn, expected):
    table = playing(turn, "us_indirect_fire")
    assert table.facts["artillery_modifier"] == table.view().panel("us_support")["modifier"] == expected


def test_the_battery_has_no_limit_on_ammunition():
    assert "Unlimited high explosive and smoke" in screen(playing(1, "us_indirect_fire"))


@pytest.mark.parametrize(("name", "rounds"), [("Mortar team", 1), ("80mm mortar", 2), ("75mm gun", 2)])
def test_each_tube_has_its_smoke_rounds_and_no_more(name, rounds):
    table = playing()
    for _ in range(rounds):
        table.do("fire_smoke", stand=stand(table, name))
    assert table.refusal("fire_smoke", stand=stand(table, name)) == f"{name} has no smoke left."
    full = {"Mortar team": 1, "80mm mortar": 2, "75mm gun": 2}
    assert smoke(table, "us") | smoke(table, "german") == full | {name: 0}


def test_smoke_follows_the_mortar_mark():
    table = playing()
    rifles = stand(table, "Easy para 1")
    assert "carries no smoke" in table.refusal("fire_smoke", stand=rifles)
    table.do("edit_stand", stand=rifles, marks=["mortar"])
    assert smoke(table, "us") == {"Mortar team": 1, "Easy para 1": 1}


def test_a_mortar_has_smoke_only_while_it_is_on_the_table():
    table = jump(dropped(*[(1, 20)] * 6), 8, "us_indirect_fire")
    table.do("add_stands", element="us_recon", name="60mm", marks=["mortar"])
    assert smoke(table, "us") == {}
    bring_on(table, "us_recon")
    assert smoke(table, "us") == {"60mm": 1}
    table.do("lose_stand", stand=stand(table, "60mm"))
    assert table.refusal("fire_smoke", stand=stand(table, "60mm")) == "60mm is lost."


def test_nothing_is_fired_during_set_up():
    table = dropped()
    assert "being set up" in table.refusal("fire_smoke", stand=stand(table, "80mm mortar"))
    assert "being set up" in table.refusal("call_barrage")


def test_the_barrage_falls_only_when_called():
    table = playing()
    assert not falls(table, 1)
    assert "not been used" in table.refusal("cease_fire")


def test_the_barrage_lasts_two_turns(barrage):
    assert [falls(barrage, turn) for turn in (4, 5, 6, 7)] == [True, True, False, False]


@pytest.mark.parametrize(
    ("turn", "step"), [(4, "german_close_combat"), (5, "us_maneuver"), (5, "german_indirect_fire")]
)
def test_a_cease_fire_ends_it_before_the_second_turn(barrage, turn, step):
    jump(barrage, turn, step).do("cease_fire")
    assert not falls(barrage, 5)


@pytest.mark.parametrize(("turn", "step"), [(5, "german_offensive_fire"), (6, "us_start")])
def test_a_cease_fire_comes_too_late_once_the_second_turn_has_fallen(barrage, turn, step):
    assert "run its course" in jump(barrage, turn, step).refusal("cease_fire")


@pytest.mark.parametrize("stopped", [False, True])
def test_the_barrage_never_fires_again(barrage, stopped):
    if stopped:
        barrage.do("cease_fire")
    assert "once a game" in jump(barrage, 9, "german_indirect_fire").refusal("call_barrage")


def test_skipping_ahead_does_not_pass_the_second_turn_of_the_barrage(barrage):
    jump(barrage, 5, "german_start")
    assert "skip" not in barrage.offered()
    assert "skip" in jump(barrage, 6, "german_start").offered()


def test_the_referee_is_told_the_barrages_limits(barrage):
    assert "on its registered point, high explosive only" in screen(barrage)
