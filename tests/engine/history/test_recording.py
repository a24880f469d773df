"""Undo, redo, the log, and screens that the game has left behind."""

from copy import deepcopy

import pytest

from companion.engine.errors import NotYourSeat, Refused, Stale
from companion.engine.history.rows import Request
from tests.engine.skirmish import in_play, setting_up, stand, texts


@pytest.fixture
def table():
    return in_play()


def struck(table):
    return [line["text"] for line in table.lines() if line["undone"]]


def from_screen(table, rev, action, **args):
    return table.play(Request("referee", action, rev, args=args))


def test_undo_and_redo_walk_through_every_state_while_the_revision_rises():
    table = setting_up()
    states = [table.state]
    while not table.view().over:
        table.press()
        states.append(table.state)
    rows = deepcopy(table.rows)
    for action, expected in (("undo", states[-2::-1]), ("redo", states[1:]), ("undo", states[-2::-1])):
        for state in expected:
            table.do(action)
            assert table.state == state
        assert table.refusal(action) == f"There is nothing to {action}."
    assert [row["rev"] for row in table.rows] == list(range(len(table.rows)))
    assert table.rows[: len(rows)] == rows


def test_a_new_action_ends_redo_and_undo_then_passes_over_what_was_undone(table):
    start = table.state
    table.do("shoot")
    table.do("undo")
    table.do("next")
    assert "redo" not in table.offered()
    table.do("undo")
    assert table.state == start
    table.do("undo")
    assert table.view().step.id == "deploy"


def test_an_undone_roll_stays_in_the_log_struck_through_until_it_is_redone(table):
    table.do("roll_dice", dice=[2])
    table.do("roll_dice", dice=[5])
    table.do("undo")
    assert (texts(table), struck(table)) == (["D6: 2", "D6: 5", "Undone: the D6."], ["D6: 5"])
    assert table.do("redo")["dice"] == []
    assert struck(table) == []
    table.do("undo")
    table.do("undo")
    assert struck(table) == ["D6: 2", "D6: 5"]


def test_a_line_is_struck_through_on_a_page_of_the_log_that_ends_before_the_undo(table):
    rev = table.do("roll_dice")["rev"]
    table.do("undo")
    assert [line["undone"] for line in table.lines(rev, rev)] == [True]


def test_undo_and_redo_name_what_they_would_reverse(table):
    table.do("lose_stand", stand=stand(table, "Guard"))
    assert table.view().offer("undo").label == "Undo loss of Guard"
    assert table.view("red").reversal_label("undo") is None
    table.do("undo")
    assert table.view().offer("redo").label == "Redo loss of Guard"


def test_undoing_a_secret_is_a_secret(table):
    table.do("edit_element", element="tanks", name="Tigers")
    for action in ("undo", "redo", "undo"):
        table.do(action)
    assert texts(table, "red") == []
    assert texts(table, "blue")[-1] == "Undone: change to Tigers."


@pytest.mark.parametrize("seat", ["red", "table"])
def test_only_the_referee_undoes(table, seat):
    with pytest.raises(NotYourSeat):
        table.do("undo", by=seat)


@pytest.mark.parametrize("extra", [{"steps": 2}, {"dice": [1]}, {"draws": ["a"]}])
def test_undo_takes_nothing_else(table, extra):
    assert table.refusal("undo", **extra) == "Undo takes no arguments and no dice."


def test_a_refused_action_changes_nothing(table):
    before = deepcopy(table.head)
    assert table.refusal("misfire") == "The powder is wet."
    assert table.head == before


def test_a_casualty_tap_never_blocks_the_big_button(table):
    seen = table.head.rev
    table.do("lose_stand", stand=stand(table, "Guard"))
    table.do("note", by="red", text="Ouch")
    from_screen(table, seen, "next")
    assert table.view().step.id == "red_fire"


def test_an_old_screen_is_judged_on_the_present_state(table):
    seen, guard = table.head.rev, stand(table, "Guard")
    table.do("lose_stand", stand=guard)
    with pytest.raises(Refused, match="Guard is lost") as refused:
        from_screen(table, seen, "lose_stand", stand=guard)
    assert not isinstance(refused.value, Stale)


@pytest.mark.parametrize("since", ["next", "undo", "redo"])
def test_a_screen_is_stale_after_a_primary_action_an_undo_or_a_redo(table, since):
    table.do("shoot")
    table.do("shoot")
    table.do("undo")
    seen = table.head.rev
    table.do(since)
    table.do("note", text="Later")
    with pytest.raises(Stale):
        from_screen(table, seen, "note", text="Late")
    assert from_screen(table, seen + 1, "note", text="In time")["rev"] == seen + 3


def test_a_second_tap_on_skip_does_not_skip_twice(table):
    seen = table.head.rev
    table.do("skip")
    with pytest.raises(Stale):
        from_screen(table, seen, "skip")


def test_an_undo_or_a_redo_needs_the_very_latest_screen(table):
    seen = table.head.rev
    table.do("note", text="Anything")
    for action in ("undo", "redo"):
        with pytest.raises(Stale):
            from_screen(table, seen, action)


@pytest.mark.parametrize("rev", [-1, 99])
def test_a_revision_that_never_was_is_stale(table, rev):
    with pytest.raises(Stale):
        from_screen(table, rev, "next")
