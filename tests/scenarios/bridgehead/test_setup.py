"""From the roll-off to the first two units on the table."""

import pytest

from companion.engine.errors import Refused
from tests.scenarios.bridgehead.positions import at, on_to, where
from tests.support.playing import choices, lose, missing, stand
from tests.support.table import Table


def players(table):
    return {each["side"]: each["player"] for each in table.state["elements"]}


def officers(table):
    return [each["name"] for each in table.state["stands"] if "officer" in each["marks"]]


@pytest.mark.parametrize(("dice", "attacker", "defender"), [([6, 5], "Ann", "Bo"), ([1, 2], "Bo", "Ann")])
def test_the_higher_die_attacks(dice, attacker, defender):
    table = Table("bridgehead")
    table.do("roll_off", dice=dice, first="Ann", second="Bo")
    assert players(table) == {"attacker": attacker, "defender": defender}
    assert "roll_off" not in table.offered()


def test_a_tie_rolls_again_under_the_same_names():
    table = Table("bridgehead")
    table.do("roll_off", dice=[4, 4], first="Ann", second="Bo")
    assert players(table) == {"attacker": "", "defender": ""}
    table.press(dice=[2, 3])
    assert players(table) == {"attacker": "Bo", "defender": "Ann"}


def test_each_side_has_six_units_and_the_first_has_an_officer():
    table = Table("bridgehead")
    assert [each["side"] for each in table.state["stands"]] == ["attacker"] * 6 + ["defender"] * 6
    assert officers(table) == ["Attacker 1", "Defender 1"]


@pytest.mark.parametrize("side", ["attacker", "defender"])
def test_a_side_has_at_least_two_units(side):
    with pytest.raises(Refused):
        Table("bridgehead", options={f"{side}_units": 1})
    table = Table("bridgehead", options={f"{side}_units": 2})
    assert "at least 2" in table.refusal("resize", element=f"{side}s", more=False)


def test_the_checklist_has_every_measurement():
    text = " ".join(item["text"] for item in at(0, "table").view().panel("checklist"))
    assert not missing(
        text,
        "long edge",
        "9″",
        "36″",
        "bare hill",
        "up to 6″",
        "control zone",
        "over 18″",
        "3 blocking",
        "over 3″",
    )


@pytest.mark.parametrize(("units", "response"), [(2, 1), (3, 1), (6, 3), (7, 3), (8, 4)])
def test_the_response_force_is_half_rounded_down(units, response):
    table = at(0, "response", defender_units=units)
    assert table.facts["reserves"] == {"dice": 0, "waiting": units - response}
    ids = [stand(table, f"Defender {number}") for number in range(units, 0, -1)]
    for wrong in (response - 1, response + 1):
        assert f"pick {response}" in table.refusal("choose_response_force", units=ids[:wrong])
    table.do("choose_response_force", units=ids[:response])
    assert where(table, "defender", "reserves") == [f"Defender {n + 1}" for n in range(units - response)]
    assert table.facts["reserves"] == {"dice": 0, "waiting": units - response}


def test_one_responding_unit_deploys_and_then_one_attacker():
    table = at(0, "defender_deploys")
    assert "6″" in table.view().panel("arrivals")[0]["text"]
    assert choices(table, "bring_on", "stand") == ["Defender 1 ★", "Defender 2", "Defender 3"]
    assert "next" not in table.offered()
    table.do("bring_on", stand=stand(table, "Defender 3"))
    assert "bring_on" not in table.offered()
    table.press()
    assert "12″" in table.view().panel("arrivals")[0]["text"]
    on_to(table, 1, "attacker_start")
    assert (where(table, "defender"), where(table, "attacker")) == (["Defender 3"], ["Attacker 1"])


def test_playing_again_keeps_the_forces_and_the_option_but_nothing_that_happened():
    table = at(0, "forces", defender_units=7, reserve_roll=4)
    table.do("edit_stand", stand=stand(table, "Attacker 2"), name="Marines", marks=["officer"])
    lose(on_to(table, 2, "defender_action"), "Marines", "Defender 1").do("set_flag", flag="objective")
    again = Table("bridgehead", earlier=table.state)
    assert officers(again) == ["Attacker 1", "Marines", "Defender 1"]
    assert (len(where(again, "attacker", "portal")), len(where(again, "defender", "reserves"))) == (6, 7)
    assert not any(each["lost"] for each in again.state["stands"])
    assert (again.state["values"]["reserve_roll"], again.state["values"]["objective"]) == (4, False)
    assert again.view().primary.name == "roll_off"
