"""A tap from an earlier screen counts if it still makes sense, and is never dropped without a word."""

import pytest

from companion.engine.errors import Refused, Stale
from companion.engine.history.rows import Request
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table("causeway")
    table.do("quick_start")
    table.do("disperse", dice=[face for point in range(1, 13) for face in (8, point)])
    table.go_to(2, "us_start")
    table.then = table.head.rev
    return table


def late(table, action, by="us", **args):
    return Request(by, action, table.then, args=args, late=True)


def group(table, name):
    return next(each for each in table.facts["elements"] if each["name"] == name)


def refused(table, request):
    with pytest.raises(Refused) as refusal:
        table.play(request)
    return refusal.value


def test_a_loss_counts_two_steps_later_only_if_it_is_sent_as_late(table):
    stand = group(table, "Point 1")["stands"][0]["id"]
    table.go_to(2, "us_offensive_fire")
    assert isinstance(refused(table, Request("us", "lose_stand", table.then, args={"stand": stand})), Stale)
    table.play(late(table, "lose_stand", stand=stand))
    assert group(table, "Point 1")["losses"] == 1


@pytest.mark.parametrize("action", ["next", "skip", "call_time", "undo"])
def test_a_late_tap_never_moves_the_step(table, action):
    table.do("next")
    assert isinstance(refused(table, late(table, action, by="referee")), Stale)


def test_a_late_tick_does_not_land_in_another_phase(table):
    table.go_to(2, "us_offensive_fire")
    table.then = table.head.rev
    table.do("next")
    request = late(table, "tick_element", element=group(table, "Point 1")["id"])
    assert isinstance(refused(table, request), Stale)


def test_one_turns_roll_does_not_count_for_the_next():
    table = Table("airborne")
    table.go_to(1, "wind_adjustment")
    table.then, task = table.head.rev, table.view().primary.name
    table.go_to(2, "wind_adjustment")
    assert isinstance(refused(table, late(table, task, by="referee")), Stale)


def test_player_and_referee_each_see_what_did_not_count_until_they_dismiss_it(table):
    request = late(table, "combine", elements=[group(table, name)["id"] for name in ("Point 1", "Point 2")])
    table.do("next")
    state, undo = table.state, table.head.undo
    assert table.give_notice(request, refused(table, request))
    assert (table.state, table.head.undo) == (state, undo)
    (notice,) = table.view("us").notices
    assert (
        "Point 1" in notice["text"] and "Start of turn" in notice["text"] and "Patrols" not in notice["text"]
    )
    assert (table.view("referee").notices, table.view("german").notices) == ([notice], [])
    assert "Not counted" not in str(table.lines(seat="german"))

    table.do("dismiss_notice", notice=notice["id"], by="us")
    assert (table.view("us").notices, len(table.view("referee").notices)) == ([], 1)
    table.do("dismiss_notice", notice=notice["id"])
    assert table.head.notices == []


def test_there_is_no_notice_of_a_tap_that_never_made_sense_or_that_someone_else_made(table):
    stand = group(table, "Point 1")["stands"][0]["id"]
    table.do("lose_stand", stand=stand)
    for request in (late(table, "lose_stand", stand=stand), late(table, "lose_stand", stand="nobody")):
        assert not table.give_notice(request, refused(table, request))
