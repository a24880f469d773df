"""Tells open pages and programs that a game has a new revision, and pages that its event has news."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import orjson
from flask import Flask, Response, current_app
from gevent.event import Event

from companion.offline import release

from . import limits

# A page that misses two beats says that it is out of touch: phones drop streams without an error.
PAGE_BEAT_SECONDS = 1
PROGRAM_BEAT_SECONDS = 15


class Follower(NamedTuple):
    """A phone that is sent its page with each change. A hall of phones that each fetched it would be slow."""

    alike: Hashable  # the same for phones whose page is the same
    page: Callable[[], str | None]


class _Channel:
    def __init__(self, rev: int) -> None:
        self.rev = rev
        self.hall = ""  # the mark of what its event tells it
        self.changed = Event()
        self.open = True
        self.events: dict[Hashable, bytes] = {}  # of this revision, for the phones that see the same

    def wake(self) -> None:
        changed, self.changed, self.events = self.changed, Event(), {}
        changed.set()


def attach(app: Flask) -> None:
    # A channel lasts as long as a stream holds it.
    app.extensions["live"] = WeakValueDictionary()


def announce(id: str, rev: int) -> None:
    channel: _Channel | None = current_app.extensions["live"].get(id)
    if channel and rev > channel.rev:
        channel.rev = rev
        channel.wake()


def tell(id: str, hall: str) -> None:
    channel: _Channel | None = current_app.extensions["live"].get(id)
    if channel and hall != channel.hall:
        channel.hall = hall
        channel.wake()


def hang_up(id: str) -> None:
    """Ends the game's streams. Those who still have a seat connect again."""
    if channel := current_app.extensions["live"].pop(id, None):
        channel.open = False
        channel.changed.set()


def farewell(reason: str) -> Response:
    return Response(f"event: refused\ndata: {reason}\n\n", mimetype="text/event-stream")


def stream(
    id: str, rev: int, *, for_page: bool, follower: Follower | None = None, hall: str = ""
) -> Response:
    """Starts with the present revision, so a client that reconnects misses nothing."""
    channel: _Channel = current_app.extensions["live"].setdefault(id, _Channel(rev))
    announce(id, rev)
    in_context = current_app.app_context
    if for_page:
        tell(id, hall)

    def news() -> dict[str, Any]:
        of_a_page = {"version": release.version(), "hall": channel.hall} if for_page else {}
        return {"rev": channel.rev, **of_a_page}

    def event(**more: str | None) -> bytes:
        return b"id: %d\ndata: %b\n\n" % (channel.rev, orjson.dumps(news() | more))

    def with_page(follower: Follower) -> bytes:
        if follower.alike not in channel.events:
            with in_context():
                channel.events[follower.alike] = event(page=follower.page())
        return channel.events[follower.alike]

    def events() -> Iterator[bytes]:
        told: dict[str, Any] | None = None
        while channel.open:
            if told != (now := news()):
                moved_on, told = told is not None and told["rev"] != now["rev"], now
                yield with_page(follower) if follower and moved_on else event()
            elif not channel.changed.wait(PAGE_BEAT_SECONDS if for_page else PROGRAM_BEAT_SECONDS):
                yield b"event: beat\ndata:\n\n" if for_page else b": beat\n\n"

    response = Response(events(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    return limits.admit_stream(response)
