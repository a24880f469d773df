"""Later drops, airlifts, airstrips, and shooting planes down."""

import pytest

from tests.scenarios.airborne.positions import (
    airlift,
    landed,
    last_said,
    launch,
    lost,
    on_the_way,
    overrule,
    playing,
    put_aboard,
    screen,
    unit,
    units,
)
from tests.support.playing import jump


def legs(table):
    return [each["leg"] for each in (table.view().panel("flights") or {"planes": []})["planes"]]


def shoot_down(table, **details):
    plane = unit(table, "c130")
    table.do("attack", targets=[plane], column=">5", dice=[6], **details)
    assert plane in lost(table)


def test_a_later_drop_takes_three_turns_of_which_only_the_drop_is_at_night():
    table = launch(playing(8, "us_air"), "drop", {"lgop": 2}, {"hmmwv": 1})
    assert legs(table) == ["On its way in"] * 2 and "later" in table.refusal("drop")
    table.go_to(9, "us_air")
    assert table.press()["action"] == "drop"
    assert len(table.facts["drop"]) == 3 and "leave_map" not in table.offered()
    table.go_to(10, "us_air")
    assert table.press()["action"] == "leave_map"
    assert legs(table) == []


def test_a_drop_has_up_to_2_planes_and_an_airlift_up_to_4():
    table = playing(8, "us_air")
    assert "at most 2" in table.refusal("plan_mission", kind="drop", planes=3)
    assert "1 to 4" in table.refusal("plan_mission", kind="airlift", planes=5)
    assert legs(landed(*[{"hmmwv": 1}] * 4)) == ["On the ground"] * 4


def test_an_empty_plane_does_not_set_out():
    assert "Load every plane" in playing(8, "us_air").refusal("launch")


@pytest.mark.parametrize(("mission", "action"), [(on_the_way, "drop"), (airlift, "land")])
@pytest.mark.parametrize(
    ("turn", "reason", "flag"),
    [(6, "only at night", "allow_daylight"), (3, "one mission a night", "allow_second_mission")],
)
def test_daylight_and_a_second_mission_are_refused_until_overruled(mission, action, turn, reason, flag):
    table = mission({"hmmwv": 1}, turn=turn)
    assert reason in table.refusal(action) and reason in screen(table)
    assert flag in screen(table), "The link leads to that very correction."
    overrule(table, flag)
    table.do(action)
    jump(launch(table, "drop", {"lgop": 1}), turn + 1, "us_air")
    assert reason in table.refusal("drop")


def test_the_first_night_can_be_left_free_by_an_option():
    table = on_the_way({"lgop": 1}, turn=3, options={"first_drop_counts": False})
    assert table.view().primary.name == "drop"


def test_an_airlift_uses_up_the_night_for_a_drop_but_not_the_next_night():
    table = launch(landed({"hmmwv": 1}), "drop", {"lgop": 1})
    assert "turn 9" in jump(table, 12, "us_air").refusal("drop")
    assert "drop" in jump(table, 17, "us_air").offered()


def test_lgops_that_are_on_their_way_cannot_be_loaded_twice():
    table = on_the_way({"lgop": 16}, {"lgop": 16})
    put_aboard(table, {"lgop": 14})
    assert "cup" in table.refusal("load", unit="lgop")


def test_a_mission_that_is_called_off_takes_its_load_home_and_leaves_the_night_free():
    table = airlift({"lgop:javelin": 6, "engineers": 1})
    assert table.facts["cup"]["left"] == 40
    table.do("turn_back")
    jump(table, 10, "us_air").do("leave_map")
    assert table.facts["cup"]["left"] == 46
    assert "land" in launch(table, "airlift", {"lgop:javelin": 6, "engineers": 1}).offered()


def test_an_airlift_needs_a_captured_airstrip():
    table = playing(9, "us_air")
    table.do("plan_mission", kind="airlift")
    assert "captured airstrip" in put_aboard(table, {"oh58": 1}).refusal("launch")
    table.do("capture_airstrip", airstrip="south")
    table.do("launch")
    assert "captured airstrip" in table.refusal("land", airstrip="north")
    table.do("capture_airstrip", airstrip="south")
    assert "captured airstrip" in table.refusal("land") and "captured airstrip" in screen(table)


@pytest.mark.parametrize(("toward", "upwind"), [(2, 5), (6, 3)])
def test_planes_land_and_take_off_upwind(toward, upwind):
    table = airlift({"hmmwv": 1}, wind=(toward, 1))
    assert f"heading toward {upwind}" in screen(table)
    table.do("land")
    assert "later turn" in jump(table, 9, "us_movement").refusal("take_off")
    jump(table, 10, "us_movement").do("take_off")
    assert f"toward {upwind}" in last_said(table)


def test_each_plane_unloads_10_spaces_a_turn_and_then_flies_home_by_the_big_button():
    table = landed({"lgop:at4": 12, "howitzer_105": 1}, {"m551": 1})
    assert "unloads 10" in table.refusal("unload", lgop_at4=7, howitzer_105=1)
    assert [table.press()["action"] for _ in range(3)] == ["unload", "unload", "next"]
    assert [len(units(table, each)) for each in ("lgop", "howitzer_105", "m551")] == [2 + 6, 1, 1]
    assert table.view().step.id == "us_movement" and "AT-4 LGOP 6" in screen(table, "forces", "koni")
    table.go_to(10, "us_air")
    assert [table.press()["action"] for _ in range(4)] == ["unload", "next", "take_off", "leave_map"]
    assert (len(units(table, "lgop")), table.facts["cup"]["left"], legs(table)) == (14, 34, [])


def test_a_uh60_takes_two_turns_to_unload():
    table = landed({"uh60": 1, "lgop:rifle": 1})
    table.do("unload")
    assert units(table, "uh60") == [] and "unload" not in table.offered()
    jump(table, 10, "us_air").do("unload")
    assert (len(units(table, "uh60")), len(units(table, "lgop"))) == (1, 3)


def test_an_airstrip_refuels_then_rearms_and_recapture_resets_both():
    def north():
        return table.view().panel("airstrips")[0]["text"]

    table = airlift({"oh58": 1})
    assert north() == "US: refuels, and rearms once a C-130 has landed"
    table.do("land")
    table.do("unload")
    assert north() == "US: refuels and rearms"
    table.do("rearm", unit=unit(table, "oh58"), markers="2")
    table.do("capture_airstrip", airstrip="north")
    assert north() == "Koni's"
    table.do("capture_airstrip", airstrip="north")
    assert "once a C-130 has landed" in table.refusal("rearm", unit=unit(table, "oh58"))


def test_nobody_attacks_a_transport_on_turn_1():
    table = launch(playing(1, "us_air"), "drop", {"lgop": 1})
    assert "turn 1" in table.refusal("attack", column="1")
    jump(table, 1, "koni_combat")
    assert "turn 1" in table.refusal("attack", targets=[unit(table, "c130")], column="1")


def test_a_plane_at_base_is_out_of_reach():
    table = playing(5, "koni_combat")
    assert "not in reach" in table.refusal("attack", targets=[unit(table, "c130")], column="1")


def test_shot_down_on_the_approach_cargo_is_lost_and_personnel_get_out_on_5_or_6():
    table = launch(playing(8, "us_air", wind=(2, 2)), "drop", {"hmmwv": 1, "stinger_pallet": 1, "lgop": 6})
    assert "Koni fires at a plane" in screen(table)
    shoot_down(table)
    assert table.facts["cup"]["left"] == 46
    table.press(dice=[1, 2, 3, 4, 5, 6, 2, 5])
    assert table.facts["cup"]["left"] == 40
    aboard = [unit(table, "hmmwv"), unit(table, "stinger_pallet"), *units(table, "lgop")[2:]]
    assert lost(table) == [unit(table, "c130"), *aboard[:6]]
    assert [(each["id"], each["hexes"]) for each in table.facts["drop"]] == [(aboard[6], 3), (aboard[7], 1)]
    table.do("next")
    assert table.view().step.id == "koni_landing"


def test_shot_down_along_its_route_a_plane_has_dropped_what_came_before():
    table = on_the_way({"hmmwv": 1, "lgop": 5}, {"lgop": 1})
    shoot_down(table, route_hex=2)
    assert "first 2 hexes" in screen(table)
    assert table.press()["action"] == "drop"
    assert [each["place"] for each in table.facts["drop"]] == [
        "plane 1, hex 1, behind",
        "plane 1, hex 2, left",
        "plane 1, hex 2, right",
        "plane 2, hex 1, left",
    ]
    assert table.press(dice=[1, 6, 1, 3])["action"] == "bail_out"
    assert (len(table.facts["drop"]), len(lost(table)), table.facts["cup"]["left"]) == (5, 3, 40)


@pytest.mark.parametrize("loads", [[{"lgop": 12}, {"lgop": 4}], [{"lgop": 4}, {"lgop": 12}], [{"lgop": 12}]])
def test_the_route_keeps_its_length_when_a_plane_is_shot_down_on_it(loads):
    table = on_the_way(*loads)
    shoot_down(table, route_hex=4)
    assert "The route is 6 hexes long" in screen(table) and "first 4 hexes" in screen(table)
    assert "The route is" not in screen(table, seat="koni")
    table.do("restore_stand", stand=lost(table)[0])
    assert "first 4 hexes" not in screen(table)


def test_a_plane_shot_down_on_its_way_out_never_flies_again():
    table = on_the_way({"lgop": 1})
    table.do("drop")
    shoot_down(jump(table, 10, "us_air"))
    assert table.view().primary.name == "next"
    table.do("capture_airstrip", airstrip="north")
    jump(table, 17, "us_air").do("plan_mission", kind="airlift", planes=4)
    assert "base has 3" in put_aboard(table, *[{"hmmwv": 1}] * 4).refusal("launch")


def test_chosen_lgops_go_down_with_an_airlift_and_are_not_drawn_again():
    table = airlift({"lgop:javelin": 2, "oh58": 1})
    shoot_down(table)
    table.press(dice=[4, 5, 1])
    assert [each["unit"] for each in table.facts["drop"]] == ["Javelin LGOP 2"]
    assert unit(table, "oh58") in lost(table) and table.facts["cup"]["left"] == 44


def test_those_who_get_out_after_a_take_off_can_be_placed_at_once():
    table = jump(landed({"lgop:rifle": 1}), 10, "us_movement")
    assert "No transport is flying" in table.refusal("attack", column="1")
    table.do("take_off")
    shoot_down(table)
    table.press(dice=[6, 1])
    assert "1 to place" in screen(table)


def test_a_plane_hit_in_konis_combat_phase_is_settled_before_play_goes_on():
    table = jump(on_the_way({"lgop": 1}), 9, "koni_combat")
    shoot_down(table)
    assert "comes first" in table.refusal("next")
    table.press(dice=[5, 1])
    assert "1 to place" in screen(table)
