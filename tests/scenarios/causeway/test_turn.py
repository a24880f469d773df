"""The sequence of play, and the bookkeeping within a phase."""

import pytest

from tests.scenarios.causeway.positions import element, forces, lose, playing, stand, strength

PHASES = ["Start of turn", "Indirect fire", "Offensive fire", "Maneuver", "Defensive fire", "Close combat"]


def test_the_big_button_leads_through_twelve_turns_us_first_to_a_result():
    table, visited = playing(), []
    while not (view := table.view()).over:
        visited.append((view.turn, view.step.side, view.step.title))
        table.press()
    turns = [(turn, side, phase) for turn in range(1, 13) for side in ("us", "german") for phase in PHASES]
    assert list(dict.fromkeys(visited)) == [*turns, (12, None, "The verdict")]


def test_the_seats_are_the_referee_both_sides_the_352nd_and_the_table():
    assert set(playing().scenario.seats) == {"referee", "us", "german", "german_352", "table"}


def test_an_element_can_be_given_to_a_named_player():
    table = playing()
    table.do("edit_element", element="easy", player="Åsa")
    assert forces(table)["Easy Company"][0].player == "Åsa"


def test_an_element_is_ticked_off_for_one_phase():
    table = playing(1, "us_offensive_fire")
    table.do("tick_element", element="easy")
    assert [card.name for card in table.view().panel("acting") if card.acted] == ["Easy Company"]
    table.do("next")
    assert not forces(table)["Easy Company"][0].acted


def test_defensive_fire_lists_the_other_side():
    names = [card.name for card in playing(1, "us_defensive_fire").view().panel("reacting")]
    assert "Schultz patrol" in names and "Easy Company" not in names


def test_a_stand_changes_state_at_a_tap():
    table = playing()
    for status in ("suppressed", "disordered", "good"):
        table.do("set_status", stand=stand(table, "Easy leader"), status=status)
        assert element(table, "Easy Company")["stands"][0]["status"] == status


def test_a_loss_can_be_taken_back():
    table = playing()
    table.do("lose_stand", stand=stand(table, "Sentry 1"))
    assert strength(table, "Exit Sentry Platoon") == (4, 1)
    table.do("restore_stand", stand=stand(table, "Sentry 1"))
    assert strength(table, "Exit Sentry Platoon") == (5, 0)


def test_losses_and_taking_command_are_recorded_at_any_step():
    table = playing()
    for number in range(12):
        lose(table, "Easy Company")
        table.do("take_command", stand=element(table, f"Point {number + 1}")["stands"][-1]["id"])
        table.do("next")
    assert (table.view().turn, strength(table, "Easy Company")) == (2, (1, 12))


def test_a_reinforcement_cannot_be_lost_before_it_arrives():
    table = playing()
    assert "not on the table yet" in table.refusal("lose_stand", stand=stand(table, "Sherman 1"))


@pytest.mark.parametrize(
    ("turn", "step", "words"),
    [
        (1, "us_start", "reorganize from turn 2"),
        (1, "us_maneuver", "never get the +1"),
        (1, "german_maneuver", "until they suspect or spot an enemy"),
        (7, "us_indirect_fire", "air controller"),
    ],
)
def test_reminders_come_at_the_step_that_needs_them(turn, step, words):
    table = playing(turn, step)
    assert words in table.reminders()
    table.do("next")
    assert words not in table.reminders()
