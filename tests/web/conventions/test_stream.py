"""The stream that keeps an event's desk and board up to date."""

import pytest

from companion.web import streams
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser

AGAIN = {"X-Again": "1"}


class Listener:
    """An open stream, on a server whose clock moves only when it is told to."""

    def __init__(self, server, event, monkeypatch):
        self.now = 0
        monkeypatch.setattr(streams, "monotonic", lambda: self.now)
        monkeypatch.setattr(streams, "PAGE_BEAT_SECONDS", 0)
        self.reply = server.app.test_client().get(f"/events/{event.id}/stream")

    def changes_after(self, seconds):
        """Return how many changes are told before the next heartbeat."""
        self.now += seconds
        return next(number for number, each in enumerate(self.reply.response) if b"beat" in each)


@pytest.fixture
def event(server):
    return new_event(server, tables=3)


@pytest.fixture
def listener(server, event, monkeypatch):
    listener = Listener(server, event, monkeypatch)
    assert listener.changes_after(0) == 1
    yield listener
    listener.reply.close()


def test_many_taps_are_told_as_two_changes_and_the_shared_board_misses_none(server, event, listener):
    def board():
        return server.client.get(f"/events/{event.id}/board", headers=AGAIN).text.count("The drop")

    told = []
    for table in (1, 2, 3):
        event.seat(table).do("quick_start")
        told.append((listener.changes_after(0.1), board()))
    assert told == [(1, 1), (0, 1), (0, 1)]
    assert (listener.changes_after(2), board()) == (1, 3)


def test_an_idle_event_is_told_only_once_a_minute_whatever_other_games_do(server, event, listener):
    server.new_game().referee.do("quick_start")
    Browser(server, f"/organise/{event.token}")
    assert [listener.changes_after(seconds) for seconds in (55, 5, 55)] == [0, 1, 0]


def test_the_desks_changes_a_new_table_and_a_seat_that_is_taken_are_told(server, event, listener):
    desk = Browser(server, f"/organise/{event.token}")
    desk.open("add?slot=1")
    desk.submit("plan", **{"g1-source": "new.causeway"})
    assert (listener.changes_after(2), listener.changes_after(2)) == (1, 0)
    Browser(server, f"/join/{event.tables[3]['seats']['referee']}")
    assert listener.changes_after(2) == 1


def test_deleting_the_event_ends_its_stream_and_a_new_one_says_why(server, event, listener):
    desk = Browser(server, f"/organise/{event.token}")
    desk.open("more")
    desk.submit("delete")
    assert list(listener.reply.response) == []
    assert server.client.get(f"/events/{event.id}/stream").text.startswith("event: refused")
