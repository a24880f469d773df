"""The sequence of play, options, corrections and the end of a game."""

import pytest

from companion.engine.errors import Refused
from tests.engine.skirmish import in_play, setting_up, texts


def where(table):
    return table.view().turn, table.view().step.id


def test_one_big_button_leads_from_set_up_to_the_result():
    table, pressed = setting_up(), []
    while not table.view().over:
        (button,) = [action for action in table.view().as_json()["actions"] if action["primary"]]
        pressed.append(button["label"])
        table.do(button["name"])
    turn = ["Fire", "Blue turn"]
    assert pressed == [
        "Deploy",
        "Turn 1",
        *turn,
        "Turn 2",
        *turn,
        "Verdict",
        "Declare: A draw (Red 0, Blue 0)",
    ]
    assert table.view().primary is None


def test_a_steps_task_comes_before_moving_on():
    assert "This step comes first" in setting_up().refusal("next")


def test_the_quick_start_is_one_action_to_undo():
    table = setting_up()
    table.do("quick_start")
    assert where(table) == (0, "deploy")
    assert "already past" in table.refusal("quick_start")
    table.do("undo")
    assert where(table) == (0, "plans")


def test_skipping_stops_at_the_start_of_the_other_sides_turn():
    table = in_play()
    table.do("skip")
    assert where(table) == (1, "blue_move")
    assert "skip" not in table.offered()


def test_a_reminder_keeps_to_its_step_its_turns_and_its_audience():
    table = in_play()
    for turn, step in ((1, "red_fire"), (2, "red_move")):
        table.go_to(turn, step)
        assert table.reminders() == ""
    table.do("next")
    assert [table.reminders(seat) for seat in ("red", "blue")] == ["Dusk: Halve ranges.", ""]


def test_a_finished_game_takes_only_notes_rolls_undo_mends_and_edits_of_its_report():
    table = in_play()
    table.do("end_game")
    assert table.offered() == {
        "add_paragraph",
        "show_line",
        "note",
        "roll_dice",
        "undo",
        "amend",
        "strike",
        "enter_late",
    }
    assert "The game is over" in table.refusal("next")
    table.do("undo")
    assert (where(table), table.view().result) == ((1, "red_move"), None)


def test_an_unknown_action_is_refused():
    assert in_play().refusal("teleport") == "Skirmish has no action “teleport”."


@pytest.mark.parametrize("options", [{"range": 25}, {"weather": "rain"}, {"fog": True}])
def test_a_game_does_not_start_with_a_bad_option(options):
    with pytest.raises(Refused) as refused:
        setting_up(options=options)
    assert refused.value.field in options


def test_a_changed_option_is_logged():
    table = in_play(options={"range": 18})
    assert table.refusal("set_options") == "Nothing was changed."
    table.do("set_options", range=6)
    assert texts(table, "red") == ["Option changed. Range: 6 (was 18)."]


def test_the_position_can_be_corrected_with_a_logged_reason():
    table = in_play()
    table.do("correct", what="position", turn=2, step="blue_move", reason="we forgot to tap")
    assert where(table) == (2, "blue_move")
    assert "Reason: we forgot to tap" in texts(table, "red")[-1]


@pytest.mark.parametrize(
    ("turn", "step", "reason"),
    [
        (0, "red_fire", "played from turn 1"),
        (1, "deploy", "a set-up step"),
        (3, "red_fire", "from 0 to 2"),
        (1, "red_move", "Nothing was changed"),
    ],
)
def test_a_correction_must_lead_to_another_real_position(turn, step, reason):
    assert reason in in_play().refusal("correct", what="position", turn=turn, step=step)
