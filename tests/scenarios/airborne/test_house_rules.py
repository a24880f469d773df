"""The rules follow the scenario file, whatever a variant makes of it."""

from tests.scenarios.airborne.positions import (
    airlift,
    dropped,
    loading,
    lost,
    on_the_way,
    playing,
    screen,
    unit,
    units,
)
from tests.support.house_rules import data_of, one, playing_by, remove
from tests.support.playing import jump


def with_own(hawk=6, **figures):
    data = data_of("airborne")
    data["own"] |= figures
    return loading(hawk, playing_by(data))


def test_the_hawk_roll():
    assert with_own(5, hawk_2_works_from=6).facts["hawk_2_works"] is False


def test_the_roll_for_a_boat():
    table = dropped({"lgop": 1}, table=with_own(takes_boat_from=2))
    table.do("come_down", unit=unit(table, "lgop"), ground="boat")
    table.press(dice=[2])
    assert units(table, "captured_boat")


def test_the_roll_to_get_out_of_a_plane():
    table = on_the_way({"engineers": 1}, table=with_own(gets_out_from=2))
    table.do("attack", column=">5", dice=[6])
    table.do("bail_out", dice=[2, 1])
    assert unit(table, "engineers") not in lost(table)


def test_more_planes_in_a_drop():
    table = playing(8, "us_air", table=with_own(most_planes={"drop": 3, "airlift": 4}))
    table.do("plan_mission", kind="drop", planes=3)
    assert "at most 3 planes" in table.refusal("plan_mission", kind="drop", planes=4)


def test_at_4_spaces_a_turn_a_tank_of_10_takes_three_turns():
    table = airlift({"m551": 1, "weapons_team": 1}, table=with_own(unloads_a_turn=4))
    table.do("land")
    for turn in (9, 10):
        table.press()
        assert not units(table, "m551")
        jump(table, turn + 1, "us_air")
    table.press()
    assert units(table, "m551") and units(table, "weapons_team")


def test_the_first_loads_fit_three_smaller_planes_and_a_unit_table_with_less_in_it():
    data = data_of("airborne")
    one(data["own"]["us_units"], "c17").update(counters=3, spaces=18)
    remove(data["own"]["us_units"], "hmmwv_auto")
    remove(data["own"]["koni_units"], "patrol_boat")
    table = playing_by(data)
    table.go_to(0, "loading")
    planes = table.view().panel("planner")["planes"]
    assert [each["spaces"] <= 18 for each in planes] == [True] * 3 and planes[0]["load"]
    table.go_to(1, "us_movement")
    assert "Take off" not in screen(table) and table.facts["drop"]


def test_a_combat_table_with_other_dice_columns_and_results():
    data = data_of("airborne")
    one(data["tables"], "combat").update(
        dice="2D6",
        columns=["<1", "1", "3"],
        rows=[
            {"range": "2-7", "cells": ["AX", "none", "EX"]},
            {"range": "8-12", "cells": ["none", "DX", "DX"]},
        ],
    )
    data["own"]["destroys"] = {"attackers": ["AX", "EX"], "defenders": ["DX", "EX"]}
    table = playing(5, "koni_combat", table=loading(6, playing_by(data)))
    suggested = [
        table.view().preview("attack", {"attack": a, "defence": 2})["column"] for a in (1, 2, 5, 6, 20)
    ]
    assert suggested == ["<1", "1", "1", "3", "3"] and 'name="_die"' not in screen(table)
    fighters = [unit(table, "infantry"), unit(table, "lgop")]
    table.do("attack", attackers=fighters[:1], targets=fighters[1:], column="3", dice=[3, 4])
    assert lost(table) == fighters


def with_combat_table(**keys):
    data = data_of("airborne")
    one(data["tables"], "combat").update(keys)
    return playing(5, "koni_combat", table=loading(6, playing_by(data)))


def test_a_variant_shifts_the_column_and_bars_the_worst_odds():
    shifts = [{"amount": 1, "reason": "Surprise", "asked": False}]
    table = with_combat_table(shifts=shifts, columns=[str(each) for each in (-3, -2, -1, *range(1, 8))])
    assert table.view().preview("attack", {"attack": 7, "defence": 2})["column"] == "4"
    table = with_combat_table(columns=[f"{each}:1" for each in range(1, 11)], below="not allowed")
    assert table.view().preview("attack", {"attack": 7, "defence": 2})["column"] == "3:1"
    assert "not allowed" in table.refusal("attack", attack=1, defence=2)


def test_with_headings_that_are_not_odds_the_referee_picks_the_column():
    table = with_combat_table(columns=list("ABCDEFGHIJ"))
    assert table.refusal("attack", attack=7, defence=2) == "Pick the column."
    table.do("attack", attack=7, defence=2, column="J", dice=[1])
    assert table.facts["last_attack"]["result"] == "DR2"


def test_a_wilder_wind_on_other_dice():
    data = data_of("airborne")
    data["own"]["strongest_wind"] = 4
    one(data["tables"], "wind_strength").update(
        dice="2D4", rows=[{"range": "2-8", "text": "Gale", "gives": {"strength": 3}}]
    )
    one(data["tables"], "wind_adjustment").update(
        dice="D4",
        rows=[
            {"range": "1-3", "text": "None"},
            {"range": 4, "text": "Veers", "gives": {"turn": 2, "strength": 2}},
        ],
    )
    table = playing_by(data)
    table.go_to(0, "wind")
    table.press(dice=[6, 4, 4])
    assert table.view().panel("forecast")["directions"] == [(6, "75%"), (2, "25%")]
    jump(table, 1, "wind_adjustment").press(dice=[4])
    assert table.facts["wind"] == {"direction": 2, "strength": 4}


def test_the_scatter():
    data = data_of("airborne")
    one(data["drops"], "drop")["scatter"] |= {"distance": "wind_strength + D3", "downwind": 2}
    table = dropped({"lgop": 2}, wind=(2, 1), dice=[2, 3, 5, 1], table=loading(table=playing_by(data)))
    assert [(each["direction"], each["hexes"]) for each in table.facts["drop"]] == [(2, 6), (5, 1)]
