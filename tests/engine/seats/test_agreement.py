"""Which actions need the opponent's agreement in a game with no referee."""

import pytest

from companion.engine.errors import NotYourSeat, Stale
from companion.engine.history import merging, recording
from companion.engine.history.rows import Request
from tests.engine.seats.seated_players import act, jump, play_to, press, sit, texts


@pytest.fixture
def table():
    return play_to(sit("airborne"), 0, "hawks")


def ask_to_correct(table, turn=3):
    return table.do("correct", by="us", what="position", turn=turn, step="turn_end")


def test_only_the_side_whose_step_it_is_moves_on(table):
    press(table)
    with pytest.raises(NotYourSeat):
        table.do("next", by="us")


def test_ones_own_plain_action_is_undone_and_redone_unasked(table):
    table.do("undo", by="koni")
    assert table.state["step"] == "deploy"
    table.do("redo", by="koni")
    assert table.state["step"] == "hawks"


def test_a_note_needs_nobodys_yes(table):
    before = texts(table, "koni")
    table.do("note", by="us", text="Go for the capital")
    assert (table.head.asked, texts(table, "koni")) == (None, before)


def a_roll(table):
    table.do("roll_hawks", by="koni")


def a_plot_revealed(table):
    table.do("seal", by="koni", text="Ambush")
    table.do("unseal", by="koni", plot="1")


def units_turned_up(table):
    play_to(table, 1, "koni_movement")
    act(table, "us", "undo")
    act(table, "us", "undo")
    assert table.state["step"] == "us_movement"


def an_agreed_correction(table):
    act(table, "koni", "correct", what="hawks", works=False)


def the_other_sides_action(table):
    table.do("ready_load", by="us", load="empty")


@pytest.mark.parametrize(
    "after", [a_roll, a_plot_revealed, units_turned_up, an_agreed_correction, the_other_sides_action]
)
def test_undo_waits_for_a_yes(table, after):
    after(table)
    state = table.state
    table.do("undo", by="koni")
    assert table.state == state
    table.do("agree", by="us")
    assert table.state != state and table.head.asked is None


def test_a_correction_happens_only_on_the_other_sides_yes(table):
    ask_to_correct(table)
    assert table.state["turn"] == 0 and "Turn (0 is set-up): 3" in table.view("koni").asked
    for seat in ("us", "table"):
        with pytest.raises(NotYourSeat):
            table.do("agree", by=seat)
    table.do("agree", by="koni")
    assert table.state["turn"] == 3


def test_a_team_mate_cannot_say_yes():
    table = sit("france_1940")
    table.do("call_time", by="germany")
    with pytest.raises(NotYourSeat):
        table.do("agree", by="italy")


@pytest.mark.parametrize(("seat", "said"), [("koni", "says no."), ("us", "takes the request back.")])
def test_a_request_declined_or_taken_back_is_gone(table, seat, said):
    state = table.state
    ask_to_correct(table)
    table.do("decline", by=seat)
    assert table.state == state and texts(table, "table")[-1].endswith(said)
    assert "Nothing is waiting" in table.refusal("agree", by="koni")


def test_a_yes_does_not_answer_a_later_request(table):
    seen = ask_to_correct(table)["rev"]
    ask_to_correct(table, turn=24)
    with pytest.raises(Stale):
        table.play(Request("koni", "agree", seen))


def test_a_request_lapses_when_the_game_goes_on(table):
    ask_to_correct(table)
    press(table)
    assert "Nothing is waiting" in table.refusal("agree", by="koni")


def test_what_the_rules_refuse_is_not_put_to_the_opponent(table):
    assert "set-up step" in table.refusal("correct", by="us", what="position", turn=2, step="hawks")
    assert "no action" in table.refusal("cheat", by="us")


def test_export_waits_for_a_yes_which_lasts_until_the_next_action(table):
    table.do("ask_to_export", by="us")
    assert not table.view("us").may_export
    table.do("agree", by="koni")
    assert [table.view(seat).may_export for seat in ("us", "koni", "table")] == [True, True, False]
    press(table)
    assert not table.view("us").may_export


def test_export_is_open_at_the_end_which_one_side_cannot_bring_forward(table):
    table.do("end_game", by="us")
    assert not table.view("us").may_export
    table.do("agree", by="koni")
    assert table.view("us").may_export


def test_koni_says_how_far_a_plane_had_flown_without_knowing_the_route():
    table = jump(play_to(sit("airborne"), 1, "us_combat"), 8, "us_air")
    table.do("load", by="us", unit="lgop", number=4)
    table.do("launch", by="us")
    table.do("attack", by="koni", column=">5", route_hex=40, dice=[6])
    assert table.view("us").primary.name == "bail_out"  # The aircraft had not begun its route.


def test_two_histories_with_requests_in_them_are_merged(table):
    ours, fork = play_to(sit("airborne"), 0, "hawks"), len(table.rows)
    act(table, "koni", "correct", what="hawks", works=False)
    press(ours)
    act(ours, "us", "undo")
    ask_to_correct(ours)
    start = recording.new_head(None, table.chance)
    head = merging.ours_first(merging.Fork(table.scenario, start, ours.rows, table.rows, fork), "").head
    assert head.state == ours.state | {"hawk_2_works": False}
