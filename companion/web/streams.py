"""Streams server-sent events to open pages and to programs.

Both are told when their game has a new revision. Pages are also told when what they show from their
convention event changes, such as a notice, and when the referee falls out of touch. An event's own
pages, such as its desk and its board, are told when anything in the event has changed.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from time import monotonic
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import orjson
from flask import Flask, Response, current_app, request
from gevent.event import Event

from companion.offline import release

from . import limits, referee_contact

# Phones drop streams without an error, so a page that misses two heartbeats reports a lost connection.
PAGE_BEAT_SECONDS = 1
PROGRAM_BEAT_SECONDS = 15
# An event's pages hear of changes no more often than this, however many tables are playing.
EVENT_GAP_SECONDS = 2
# They are also told when this long has passed, since they show each table's pace and its last tap in minutes.
EVENT_CLOCK_SECONDS = 60
_PAGE_BEAT = b"event: beat\ndata:\n\n"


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


class _EventChannel(_Channel):
    """What all the streams of one convention event share. Its `rev` counts the times that they were told."""

    def __init__(self) -> None:
        super().__init__(0)
        self.has_news = False
        self.told_at = monotonic() - EVENT_GAP_SECONDS

    def tell_if_due(self) -> None:
        if monotonic() - self.told_at >= (EVENT_GAP_SECONDS if self.has_news else EVENT_CLOCK_SECONDS):
            self.rev, self.has_news, self.told_at = self.rev + 1, False, monotonic()
            self.wake()


def attach(app: Flask) -> None:
    # A channel lasts as long as a stream holds it. An event's is listed by its own id and by its games'.
    app.extensions["live"] = WeakValueDictionary()
    app.extensions["live_events"] = WeakValueDictionary()
    app.after_request(_after_a_change)


def _after_a_change(response: Response) -> Response:
    """Tell an event's pages of whatever was posted to the event or to one of its games."""
    if request.method == "POST" and response.status_code < 400:
        announce_to_event((request.view_args or {}).get("id", ""))
    return response


def announce_to_event(id: str) -> None:
    """Tell an event's pages that something has changed. `id` is the event's, or one of its games'."""
    if channel := _event_channel(id):
        channel.has_news = True
        channel.tell_if_due()


def follow_games(event_id: str, game_ids: Iterable[str]) -> None:
    """Pass changes in these games on to an event's pages, if any of those is open."""
    if channel := _event_channel(event_id):
        current_app.extensions["live_events"].update(dict.fromkeys(game_ids, channel))


def shared_page(event_id: str, key: Hashable, render: Callable[[], bytes]) -> bytes:
    """Return a page that is rendered once for each time that an event's streams are told of a change."""
    channel = _event_channel(event_id)
    pages = channel.page_events if channel else {}
    if key not in pages:
        pages[key] = render()
    return pages[key]


def _event_channel(id: str) -> _EventChannel | None:
    channel: _EventChannel | None = current_app.extensions["live_events"].get(id)
    return channel if channel and channel.open else None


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


def close_event(id: str) -> None:
    """End an event's streams. Its pages connect again, and go on trying while it is not there."""
    if channel := _event_channel(id):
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
                yield _PAGE_BEAT if for_page else b": beat\n\n"

    return _as_response(events())


def event_stream(id: str, game_ids: Iterable[str]) -> Response:
    """Return an event's stream. It says only that something has changed, and begins by saying so."""
    channel = current_app.extensions["live_events"][id] = _event_channel(id) or _EventChannel()
    follow_games(id, game_ids)

    def events() -> Iterator[bytes]:
        last_sent = None
        while channel.open:
            channel.tell_if_due()
            if last_sent != channel.rev:
                last_sent = channel.rev
                yield b"data: %b\n\n" % orjson.dumps({"rev": last_sent})
            elif not channel.changed.wait(PAGE_BEAT_SECONDS):
                yield _PAGE_BEAT

    return _as_response(events())


def _as_response(events: Iterator[bytes]) -> Response:
    response = Response(events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    return limits.admit_stream(response)
