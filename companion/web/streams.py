"""Streams server-sent events to open pages and to programs.

Both are told when their game has a new revision. Pages are also told when what they show from their
convention event changes, such as a notice, and when the referee falls out of touch.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import orjson
from flask import Flask, Response, current_app
from gevent.event import Event

from companion.offline import release

from . import limits, referee_contact

# Phones drop streams without an error, so a page that misses two heartbeats reports a lost connection.
PAGE_BEAT_SECONDS = 1
PROGRAM_BEAT_SECONDS = 15


class Follower(NamedTuple):
    """A phone whose stream carries each new page, which is quicker than hundreds of phones fetching it."""

    page_key: Hashable  # equal for phones that show the same page, which is then rendered once
    page: Callable[[], str | None]


class _Channel:
    """What all the streams of one game share."""

    def __init__(self, rev: int) -> None:
        self.rev = rev
        self.table_checksum = ""  # It changes with the table's details from its convention event.
        self.changed = Event()
        self.open = True
        self.page_events: dict[Hashable, bytes] = {}  # those of this revision, by `Follower.page_key`

    def wake(self) -> None:
        changed, self.changed, self.page_events = self.changed, Event(), {}
        changed.set()


def attach(app: Flask) -> None:
    # A channel lasts as long as a stream holds it.
    app.extensions["live"] = WeakValueDictionary()


def announce(id: str, rev: int) -> None:
    """Tell the game's streams of a new revision."""
    channel: _Channel | None = current_app.extensions["live"].get(id)
    if channel and rev > channel.rev:
        channel.rev = rev
        channel.wake()


def announce_table_details(id: str, table_checksum: str) -> None:
    """Tell the game's pages that their details from the event have changed, if the checksum is new."""
    channel: _Channel | None = current_app.extensions["live"].get(id)
    if channel and table_checksum != channel.table_checksum:
        channel.table_checksum = table_checksum
        channel.wake()


def close_all(id: str) -> None:
    """End the game's streams. Clients that still have a seat connect again."""
    if channel := current_app.extensions["live"].pop(id, None):
        channel.open = False
        channel.changed.set()


def refusal(reason: str, event: str = "refused") -> Response:
    """Return a stream that only says why it was refused, since a page cannot read an error reply."""
    return Response(f"event: {event}\ndata: {reason}\n\n", mimetype="text/event-stream")


def stream(
    id: str,
    rev: int,
    *,
    for_page: bool,
    follower: Follower | None = None,
    table_checksum: str = "",
    watches_referee: bool = False,
) -> Response:
    """Return a stream that starts at the present revision, so a reconnecting client misses nothing."""
    contacts = referee_contact.current()
    channel: _Channel = current_app.extensions["live"].setdefault(id, _Channel(rev))
    announce(id, rev)
    in_context = current_app.app_context
    if for_page:
        announce_table_details(id, table_checksum)

    def status() -> dict[str, Any]:
        page_only = {"version": release.version(), "hall": channel.table_checksum} if for_page else {}
        return {"rev": channel.rev, **page_only}

    def event(**more: str | None) -> bytes:
        return b"id: %d\ndata: %b\n\n" % (channel.rev, orjson.dumps(status() | more))

    def with_page(follower: Follower) -> bytes:
        if follower.page_key not in channel.page_events:
            with in_context():
                channel.page_events[follower.page_key] = event(page=follower.page())
        return channel.page_events[follower.page_key]

    def events() -> Iterator[bytes]:
        last_sent: dict[str, Any] | None = None
        said_silent: bool | None = None
        while channel.open:
            silence = contacts.silent_for(id)
            if last_sent != (now := status()):
                is_new_revision = last_sent is not None and last_sent["rev"] != now["rev"]
                last_sent = now
                yield with_page(follower) if follower and is_new_revision else event()
            elif watches_referee and said_silent != (silence is not None):
                said_silent = silence is not None
                yield b"event: referee\ndata: %b\n\n" % orjson.dumps(silence)
            elif not channel.changed.wait(PAGE_BEAT_SECONDS if for_page else PROGRAM_BEAT_SECONDS):
                yield b"event: beat\ndata:\n\n" if for_page else b": beat\n\n"

    response = Response(events(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    return limits.admit_stream(response)
