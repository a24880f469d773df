"""Both sides' calls."""

import pytest

from tests.scenarios.causeway.positions import bring_on, elements, jump, log, playing, screen, stand, strength

SIDES = ["us", "german"]
SUCCEEDS_ON = {7: [1, 2], 8: [1, 2, 3, 4], 9: [1, 2, 3, 4, 5, 6]}
FIRST_TO_COME = {"us": "4th Infantry recon", "german": "352nd tank platoon"}


def calling(side, turn):
    table = playing(1, "us_maneuver")
    table.do("occupy_checkpoint")
    return jump(table, turn, f"{side}_start")


def has_come(table, side):
    """Return whether a side's reinforcement is on the table by the time it should be."""
    jump(table, table.view().turn + 1, "german_maneuver")
    return FIRST_TO_COME[side] in elements(table)


@pytest.mark.parametrize("turn", range(1, 7))
@pytest.mark.parametrize("side", SIDES)
def test_there_is_no_call_before_turn_seven(side, turn):
    table = calling(side, turn)
    assert table.refusal(f"call_{side}") == "Reinforcements cannot be called before turn 7."
    assert table.view().primary.name == "next"


@pytest.mark.parametrize("face", range(1, 9))
@pytest.mark.parametrize("turn", SUCCEEDS_ON)
@pytest.mark.parametrize("side", SIDES)
def test_a_low_d8_succeeds(side, turn, face):
    table = calling(side, turn)
    row = table.press(dice=[face])
    assert [roll["sides"] for entry in row["entries"] for roll in entry["rolls"]] == [8]
    assert has_come(table, side) == (face in SUCCEEDS_ON[turn])


@pytest.mark.parametrize(
    ("side", "turn"), [("us", 10), ("us", 11), ("us", 12), ("german", 10), ("german", 11)]
)
def test_from_turn_ten_no_roll_is_needed(side, turn):
    table = calling(side, turn)
    assert not table.view().primary.rolls
    assert table.press()["dice"] == []
    assert FIRST_TO_COME[side] in elements(table) or has_come(table, side)


@pytest.mark.parametrize(("turn", "chance"), [(7, "25%"), (8, "50%"), (9, "75%"), (10, "100%")])
@pytest.mark.parametrize("side", SIDES)
def test_the_chance_is_shown_before_the_call(side, turn, chance):
    assert calling(side, turn).view().panel("arrivals")[0]["chance"] == chance


@pytest.mark.parametrize("face", [1, 8])
@pytest.mark.parametrize("side", SIDES)
def test_a_side_calls_once_a_turn(side, face):
    table = calling(side, 7)
    table.do(f"call_{side}", dice=[face])
    assert "one call a turn" in table.refusal(f"call_{side}", dice=[1])
    assert f"call_{side}" in jump(table, 8, f"{side}_start").offered()


def test_one_sides_call_does_not_use_up_the_others():
    table = calling("us", 7)
    table.do("call_us", dice=[8])
    assert "call_german" in jump(table, 7, "german_start").offered()


@pytest.mark.parametrize("side", SIDES)
def test_a_call_is_made_at_the_start_of_the_turn_or_not_at_all(side):
    table = calling(side, 10)
    table.do("next")
    assert "Start of turn" in table.refusal(f"call_{side}")
    assert not has_come(table, side)


def test_the_us_needs_the_checkpoint_in_an_earlier_turn():
    table = playing(10)
    assert "checkpoint in an earlier turn" in table.refusal("call_us")
    table.do("occupy_checkpoint")
    assert "checkpoint in an earlier turn" in table.refusal("call_us")
    assert jump(table, 11, "us_start").view().primary.name == "call_us"


def test_a_capture_that_went_unrecorded_can_be_entered_at_the_call():
    table = playing(7)
    table.do("occupy_checkpoint", earlier=True)
    assert table.view().primary.name == "call_us"


def test_recon_comes_first_then_tanks_then_what_the_referee_chooses():
    table = calling("us", 10)
    before = elements(table).keys()
    assert "recon comes next" in table.refusal("call_us", element="us_tanks")
    table.do("call_us")
    assert elements(table).keys() - before == {"4th Infantry recon"}
    assert "Sherman platoon comes next" in jump(table, 11, "us_start").refusal("call_us", element="other")
    table.do("call_us")
    assert elements(table).keys() - before == {"4th Infantry recon", "Sherman platoon"}
    jump(table, 12, "us_start").do("call_us", element="other", name="Rifles", stands=9)
    assert strength(table, "Rifles") == (9, 0)
    assert not elements(table)["Rifles"]["paratroops"]


def test_us_reinforcements_make_no_maneuver_roll_in_the_turn_that_they_arrive():
    def without_a_roll():
        return [each["card"].name for each in table.view().panel("bands") if each["no_roll"]]

    table = calling("us", 10)
    table.do("call_us")
    table.do("skip")
    assert (table.view().step.id, without_a_roll()) == ("us_maneuver", ["4th Infantry recon"])
    assert "one automatic action" in table.reminders() and "road movement" in table.reminders()
    jump(table, 11, "us_maneuver")
    assert without_a_roll() == []


@pytest.mark.parametrize(
    ("id", "name"), [("german_tanks", "352nd tank platoon"), ("motorized", "352nd motorized group")]
)
def test_the_chosen_german_element_enters_in_the_next_turns_maneuver_phase(id, name):
    table = calling("german", 7)
    before = elements(table).keys()
    table.do("call_german", element=id, dice=[1])
    table.go_to(8, "german_offensive_fire")
    assert elements(table).keys() == before
    table.do("next")
    assert elements(table).keys() - before == {name}
    assert "south road" in table.reminders()


def test_skipping_ahead_stops_where_germans_enter():
    table = calling("german", 10)
    table.do("call_german")
    assert "still due" in jump(table, 11, "german_start").refusal("skip")
    table.do("call_german")
    table.do("skip")
    assert table.view().step.id == "german_maneuver"


def test_an_element_on_its_way_is_not_called_twice():
    table = calling("german", 10)
    table.do("call_german", element="motorized")
    assert "on its way" in jump(table, 11, "german_start").refusal("call_german", element="motorized")


def test_the_germans_have_only_two_elements_to_call():
    table = calling("german", 10)
    bring_on(table, "german_tanks")
    table.do("call_german")
    assert "no one left to call" in jump(table, 11, "german_start").refusal("call_german")


def test_it_takes_a_german_commander_to_call():
    table = calling("german", 10)
    for name in ("2nd Company leader", "795th leader", "91st leader"):
        table.do("lose_stand", stand=stand(table, name))
    assert "battalion or company commander" in table.refusal("call_german")


def test_a_german_call_in_turn_twelve_is_wasted_and_the_referee_is_warned():
    table = calling("german", 12)
    assert "wasted" in screen(table)
    assert "wasted" not in screen(calling("german", 11))
    assert table.view().primary.name == "next"
    assert table.do("call_german")["dice"] == []
    assert "too late" in log(table)
    table.go_to(12, "verdict")
    assert "352nd tank platoon" not in elements(table)


def test_the_352nd_is_reminded_of_the_minefields_once_it_is_on():
    table = playing(8, "german_maneuver")
    assert "Minefields" not in table.reminders()
    bring_on(table, "motorized")
    assert "Minefields" in table.reminders("german_352")
