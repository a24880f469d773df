"""Morale, and every way in which the game ends."""

import pytest

from tests.scenarios.bridgehead.positions import at, on_to
from tests.support.playing import declare, html, jump, lose, stand

EITHER_SIDE = pytest.mark.parametrize(("side", "other"), [("attacker", "defender"), ("defender", "attacker")])


def after_losses(side, numbers, units=6):
    """Return a game in that side's Starting phase of turn 2."""
    table = at(1, "defender_action", **{f"{side}_units": units})
    for each in table.state["stands"]:
        if each["side"] == side and each["pool"]:
            table.do("correct", what=f"stand:{each['id']}", pool="on table")
    lose(table, *(f"{side.capitalize()} {number}" for number in numbers))
    return on_to(table, 2, f"{side}_start")


@pytest.mark.parametrize("side", ["attacker", "defender"])
@pytest.mark.parametrize(
    ("units", "lost", "checks"), [(6, 3, False), (6, 4, True), (7, 3, False), (7, 4, True)]
)
def test_a_side_checks_when_more_than_half_is_destroyed(side, units, lost, checks):
    table = after_losses(side, range(2, 2 + lost), units)
    assert (table.view().primary.name == "morale_check") == checks
    assert ("next" in table.offered()) != checks


@EITHER_SIDE
def test_a_passed_check_comes_up_again_in_the_sides_own_next_starting_phase(side, other):
    table = after_losses(side, [2, 3, 4, 5])
    table.do("morale_check", outcome="passed")
    assert "morale_check" not in table.offered()
    assert "morale_check" not in on_to(table, 2 + (side == "defender"), f"{other}_start").offered()
    assert on_to(table, 3, f"{side}_start").view().primary.name == "morale_check"


@EITHER_SIDE
def test_a_failed_check_loses(side, other):
    table = after_losses(side, [2, 3, 4, 5])
    table.do("morale_check", outcome="failed")
    assert declare(table) == {"winner": other, "text": f"{other.capitalize()} victory on morale"}
    assert "morale failed" in html(table)


@EITHER_SIDE
def test_with_no_officer_the_check_fails_by_itself(side, other):
    assert declare(after_losses(side, [1, 2, 3, 4]))["winner"] == other


def test_losing_the_officer_alone_ends_nothing():
    assert after_losses("attacker", [1, 2, 3]).view().primary.label == "Action"


def test_an_officer_lost_while_the_check_is_due_cannot_take_it():
    table = lose(after_losses("attacker", [2, 3, 4, 5]), "Attacker 1")
    table.press()
    assert declare(table)["winner"] == "defender"


def test_units_and_officers_still_to_arrive_count():
    table = at(1, "defender_action")
    table.do("edit_stand", stand=stand(table, "Attacker 6"), marks=["officer"])
    lose(on_to(table, 2, "attacker_action"), "Attacker 1", "Attacker 2", "Attacker 3")
    assert "morale_check" not in on_to(table, 3, "attacker_start").offered()
    lose(on_to(table, 3, "attacker_action"), "Attacker 4")
    assert on_to(table, 4, "attacker_start").view().primary.label == "The check is passed"


def test_a_failed_check_can_be_overruled():
    table = after_losses("attacker", [1, 2, 3, 4])
    table.do("correct", what="value:attacker_broken", attacker_broken=False)
    table.press()
    assert table.state["step"] == "attacker_action"


@pytest.mark.parametrize("at_the_verdict", [False, True])
@pytest.mark.parametrize("side", ["attacker", "defender"])
@pytest.mark.parametrize("losses", [[1, 2, 3, 4], [2, 3, 4, 5]], ids=["no officer", "rolled"])
def test_taking_back_the_loss_that_forced_a_failed_check_lets_play_go_on(side, losses, at_the_verdict):
    table = after_losses(side, losses)
    if 1 not in losses:
        table.do("morale_check", outcome="failed")
    if at_the_verdict:
        table.press()
    table.do("restore_stand", stand=stand(table, f"{side.capitalize()} 4"))
    assert (table.state["turn"], table.state["step"]) == (2, f"{side}_start")
    assert table.view().primary.label == "Action" and "decided" not in table.reminders()


def test_an_officer_who_is_not_lost_after_all_takes_the_check():
    table = after_losses("attacker", [1, 2, 3, 4, 5])
    table.do("restore_stand", stand=stand(table, "Attacker 1"))
    assert table.view().primary.label == "The check is passed"


def test_a_failed_check_stands_if_it_was_due_without_the_mistaken_loss():
    table = after_losses("attacker", [2, 3, 4, 5, 6])
    table.do("morale_check", outcome="failed")
    table.do("restore_stand", stand=stand(table, "Attacker 6"))
    assert declare(table)["winner"] == "defender"


def test_a_defeat_stored_with_no_record_of_its_check_is_withdrawn_too():
    table = after_losses("attacker", [1, 2, 3, 4])
    table.state["failed_checks"] = {}
    table.do("restore_stand", stand=stand(table, "Attacker 4"))
    assert table.view().primary.label == "Action"


def test_the_referee_can_break_a_side_that_has_no_losses():
    table = at(1, "attacker_action")
    table.do("correct", what="value:attacker_broken", attacker_broken=True)
    assert declare(table)["winner"] == "defender"


def test_the_defender_wins_by_either_objective_even_with_a_roll_due():
    table = jump(at(2, "attacker_start"), 3, "defender_start")
    table.do("set_flag", flag="objective")
    assert declare(table) == {"winner": "defender", "text": "Defender victory by objective"}


@pytest.mark.parametrize("turn", [7, 8, 40])
def test_a_clear_portal_wins_in_any_turn_after_the_sixth(turn):
    table = jump(at(2, "attacker_start"), 6, "attacker_start")
    assert table.refusal("set_flag", flag="portal_clear") and "24″" not in html(table)
    assert "24″" in jump(table, turn, "attacker_start").reminders()
    table.do("set_flag", flag="portal_clear")
    assert declare(table) == {"winner": "attacker", "text": "Attacker victory, portal clear"}


def test_a_game_that_is_stopped_has_no_winner():
    table = at(1, "attacker_action")
    table.do("end_game")
    assert table.view().result == {"winner": None, "text": "No winner"}
