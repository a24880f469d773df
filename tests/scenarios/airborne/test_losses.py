"""Marking the loss after an attack that named no units."""

import pytest

from tests.scenarios.airborne.positions import lost, on_the_way, playing, screen, unit, units
from tests.support.playing import jump

DX, AX, NO_EFFECT = (
    {"column": ">5", "dice": [6]},
    {"column": "<-3", "dice": [1]},
    {"column": "1", "dice": [4]},
)
DAY = 5


@pytest.mark.parametrize(
    ("step", "attack", "victim", "spared"),
    [
        ("us_combat", DX, "m48", "lgop"),
        ("us_combat", AX, "lgop", "m48"),
        ("koni_combat", DX, "lgop", "m48"),
        ("koni_combat", AX, "m48", "lgop"),
    ],
)
def test_an_attack_by_column_offers_the_units_of_the_side_that_was_destroyed(step, attack, victim, spared):
    table = playing(DAY, step)
    table.do("attack", **attack)
    assert lost(table) == [] and f"mark_destroyed?unit={unit(table, victim)}" in screen(table)
    assert "not one of the choices" in table.refusal("mark_destroyed", unit=unit(table, spared))
    table.do("mark_destroyed", unit=unit(table, victim))
    assert lost(table) == [unit(table, victim)]


def test_each_unit_of_a_stack_is_marked_and_named_in_the_result():
    table = playing(DAY, "us_combat")
    table.do("attack", **DX)
    for id in units(table, "infantry")[:2]:
        assert f'mark_destroyed?unit={id}"' in screen(table)
        table.do("mark_destroyed", unit=id)
    assert "Defender destroyed: Infantry Platoon 1, Infantry Platoon 2" in screen(table)


def test_nothing_is_offered_after_a_miss_a_named_target_or_the_end_of_the_step():
    table = playing(DAY, "us_combat")
    for then in (
        lambda: table.do("attack", **NO_EFFECT),
        lambda: table.do("attack", targets=[unit(table, "m48")], **DX),
        lambda: table.do("next"),
    ):
        table.do("attack", **DX)
        then()
        assert "mark_destroyed" not in table.offered() and "Mark the loss" not in screen(table)


def test_a_face_down_unit_is_marked_without_being_shown_to_koni():
    table = jump(on_the_way({"engineers": 1}), 9, "koni_combat")
    table.do("attack", targets=[unit(table, "c130")], **DX)
    table.do("bail_out", dice=[6, 1])
    table.do("attack", **DX)
    table.do("mark_destroyed", unit=unit(table, "engineers"))
    assert unit(table, "engineers") in lost(table)
    assert "Engineers" not in screen(table, seat="koni") + screen(table, "log", seat="koni")
