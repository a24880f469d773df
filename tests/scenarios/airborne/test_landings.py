"""Where units come down, and on-landing combat."""

import pytest

from tests.scenarios.airborne.positions import dropped, last_said, lost, screen, unit, units
from tests.support.playing import jump


def down(type, ground="clear", koni="no", dice=None, **start):
    table = dropped({type: 1}, **start)
    table.do("come_down", unit=unit(table, type), ground=ground, koni=koni)
    if dice:
        table.press(dice=dice)
    return table, unit(table, type)


def why_it_cannot_attack(table, id):
    table.go_to(table.state["turn"], "us_combat")
    return next(each.barred for each in table.view().offer("attack").field("attackers").options if id in each)


FATAL = {
    "lgop": {"off_map"},
    "mortar_81": {"off_map"},
    "hmmwv": {"off_map", "water", "boat"},
    "howitzer_105": {"off_map", "water", "boat"},
    "javelin_pallet": {"off_map", "water", "boat", "town"},
}


@pytest.mark.parametrize("type", FATAL)
def test_which_landings_are_fatal_and_that_another_answer_takes_the_loss_back(type):
    table, id = down(type)
    grounds = ["off_map", "stack", "water", "jungle", "town"]
    grounds += ["boat"] * ("boat" in FATAL[type]) + ["town_guarded"] * ("town" in FATAL[type])
    for ground in (*grounds, "clear"):
        table.do("come_down", unit=id, ground=ground)
        assert lost(table) == [id] * (ground in FATAL[type]), ground
    table.go_to(1, "us_movement")
    assert table.view().primary.name == "next"


def test_the_list_is_ticked_off():
    table = dropped({"lgop": 2})
    table.do("place", unit=unit(table, "lgop"))
    assert "1 to place" in screen(table)
    table.do("place", unit=unit(table, "lgop"), done=False)
    assert "2 to place" in screen(table)


def test_the_list_says_where_drift_starts_and_which_stacks_are_legal():
    shown = screen(dropped({"lgop": 2}))
    assert "has just left" in shown and "At most two US units may land on a Koni one" in shown


def test_a_bad_stack_is_scattered_again_in_the_same_wind():
    table = dropped({"lgop": 2}, wind=(2, 2), dice=[4, 4])
    table.do("scatter_again", unit=units(table, "lgop")[1], dice=[2])
    assert [(each["direction"], each["hexes"]) for each in table.facts["drop"]] == [(4, 2), (2, 3)]


@pytest.mark.parametrize(("type", "needs"), [("lgop", 4), ("engineers", 4), ("m551", 5), ("howitzer_105", 5)])
def test_a_unit_in_the_trees_rolls_each_us_movement_until_it_is_free(type, needs):
    table, id = down(type, "jungle")
    table.go_to(1, "us_movement")
    table.press(dice=[needs - 1])
    assert "roll_owed" not in table.offered() and "in the trees" in why_it_cannot_attack(table, id)
    table.go_to(2, "us_movement")
    table.press(dice=[needs])
    assert why_it_cannot_attack(table, id) is None
    table.go_to(3, "us_movement")
    assert table.view().primary.name == "next"


def test_a_pallet_in_the_trees_needs_an_lgop_and_a_4():
    table = dropped({"javelin_pallet": 1, "lgop": 1}, draws=["javelin"])
    pallet, lgop = unit(table, "javelin_pallet"), unit(table, "lgop")
    table.do("come_down", unit=pallet, ground="jungle")
    for turn, face in ((1, 3), (2, 4)):
        table.go_to(turn, "us_movement")
        assert table.view().primary.name == "next" and "an LGOP is in its hex" in screen(table)
        assert "lies free" in table.refusal("join_pallet", unit=lgop)
        table.do("try_roll", subject=pallet, dice=[face])
    assert "join_pallet" in table.offered()


@pytest.mark.parametrize("drowns", [True, False])
def test_personnel_in_the_water_roll_a_direction_in_the_next_us_movement(drowns):
    table, id = down("lgop", "water")
    assert "US movement" in table.refusal("swim")
    table.go_to(1, "us_movement")
    table.press(dice=[5])
    assert "toward 5" in last_said(table)
    table.press(drowned=[id] * drowns)
    assert lost(table) == [id] * drowns and table.view().primary.name == "next"


@pytest.mark.parametrize("face", [1, 3])
def test_personnel_who_miss_a_patrol_boat_drown(face):
    table, id = down("lgop", "boat", dice=[face])
    assert lost(table) == [id]
    assert "Undo" in table.refusal("come_down", unit=id, ground="clear")


def test_the_roll_for_a_boat_is_owed_until_it_is_made_and_offers_real_dice():
    table, id = down("lgop", "boat")
    assert "Real dice" in screen(table) and table.view().primary.name == "board_boat"
    table.go_to(1, "us_movement")
    assert table.view().primary.name == "board_boat" and "on a boat" in why_it_cannot_attack(table, id)


def test_a_boat_that_was_tapped_by_mistake_is_taken_back_before_the_roll():
    table, id = down("lgop", "boat")
    table.do("come_down", unit=id, ground="clear")
    assert "board_boat" not in table.offered()


@pytest.mark.parametrize("face", [4, 6])
def test_a_captured_boat_serves_the_us_until_it_is_left(face):
    table, id = down("lgop", "boat", dice=[face])
    boat = unit(table, "captured_boat")
    assert lost(table) == units(table, "patrol_boat")[1:]
    assert "on a boat" in why_it_cannot_attack(table, id) and why_it_cannot_attack(table, boat) is None
    table.go_to(2, "us_movement")
    assert "4 LGOPs" in screen(table)
    table.do("leave_boat", boat=boat)
    assert boat in lost(table) and why_it_cannot_attack(table, id) is None


def test_koni_commits_before_the_target_and_the_odds_are_shown():
    table, id = down("m551", koni="next")
    table.do("next")
    assert "M551" not in screen(table) and "data-preview" not in screen(table)
    table.do("commit_attack", targets=[id], attackers=[unit(table, "m48")])
    assert "M551" in screen(table, seat="koni") and "2 against 1" in screen(table)
    table.do("attack", dice=[6])
    assert table.facts["last_attack"].items() >= {"column": "2", "result": "DR2", "side": "koni"}.items()


def test_once_committed_koni_must_roll_with_the_attackers_that_it_named():
    table, id = down("m551", koni="next")
    table.do("next")
    table.do("commit_attack", targets=[id], attackers=[unit(table, "m48"), unit(table, "dragon")])
    assert "Roll the attack" in table.refusal("next") and "skip" not in table.offered()
    assert "does not take" in table.refusal("attack", attackers=[unit(table, "m48")])
    table.press(dice=[2])
    assert table.facts["last_attack"].items() >= {"column": "4", "result": "none"}.items()
    assert table.view().primary.name == "next"


def test_the_big_button_rolls_a_commitment_with_no_attackers_named():
    table, id = down("lgop", koni="next")
    table.do("next")
    table.do("commit_attack", targets=[id])
    table.press(dice=[5])
    assert table.facts["last_attack"].items() >= {"column": "1", "result": "none"}.items()


def test_a_commitment_lapses_with_its_target():
    table, id = down("lgop", koni="next")
    table.do("next")
    table.do("commit_attack", targets=[id])
    table.do("lose_stand", stand=id)
    assert table.view().primary.name == "next"


def test_only_units_on_or_next_to_koni_can_be_attacked_on_landing():
    table, id = down("lgop")
    table.do("next")
    assert "not one of the choices" in table.refusal("commit_attack", targets=[id])


def test_who_retreats_from_a_shared_hex():
    table, id = down("lgop", koni="on")
    table.do("next")
    assert "the Koni unit retreats 1" in screen(table)
    table.do("commit_attack", targets=[id])
    table.do("attack", column="2", dice=[4])
    assert "still share the hex after the attack, it retreats 1" in screen(table)


def test_a_committed_attack_that_cannot_harm_what_it_finds_is_wasted():
    table, id = down("m551", koni="next")
    table.do("next")
    table.do("commit_attack", targets=[id], attackers=[unit(table, "infantry")])
    assert "cannot harm armored" in last_said(table) and lost(table) == []


def test_a_pallet_attacked_on_landing_is_destroyed_without_a_roll():
    table, id = down("stinger_pallet", koni="next")
    table.do("next")
    assert table.do("commit_attack", targets=[id])["dice"] == []
    assert lost(table) == [id]


def test_the_worked_attack_on_a_unit_in_the_trees_at_night():
    table, id = down("lgop", "jungle", "next")
    table.do("next")
    table.do("commit_attack", targets=[id], attackers=[unit(table, "infantry")])
    table.do("attack", dice=[3])
    assert table.facts["last_attack"].items() >= {"column": "2", "result": "DR1"}.items()
    assert "Night −1, Target in the trees +2 = 4" in last_said(table)


def test_a_javelins_range_is_our_assumption_and_can_be_changed():
    table = dropped({"lgop": 2}, draws=["javelin", "stinger"])
    table.go_to(1, "us_movement")
    assert [each["range"] for each in table.view().panel("missiles")] == [2, 1]
    assert "javelin_range" in screen(table, "rulings")
    table.do("set_options", javelin_range=1)
    assert "at range 2" not in screen(table)


def test_koni_is_reminded_in_its_movement_of_its_stacking_and_of_retaking_an_airstrip():
    table = jump(dropped({"lgop": 1}), 1, "koni_movement")
    assert "Dragon or Stinger team" in table.reminders() and "Koni retakes" not in screen(table)
    table.do("capture_airstrip", airstrip="north")
    assert "Koni retakes" in screen(table)
