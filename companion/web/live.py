"""Tells open pages and programs that a game has a new revision."""

import json
from collections.abc import Iterator
from weakref import WeakValueDictionary

from flask import Flask, Response, current_app
from gevent.event import Event

from companion.offline import release

# A page that misses two beats says that it is out of touch: phones drop streams without an error.
PAGE_BEAT_SECONDS = 1
PROGRAM_BEAT_SECONDS = 15


class _Channel:
    def __init__(self, rev: int) -> None:
        self.rev = rev
        self.changed = Event()
        self.open = True


def attach(app: Flask) -> None:
    # A channel lasts as long as a stream holds it.
    app.extensions["live"] = WeakValueDictionary()


def announce(id: str, rev: int) -> None:
    channel: _Channel | None = current_app.extensions["live"].get(id)
    if channel and rev > channel.rev:
        changed, channel.rev, channel.changed = channel.changed, rev, Event()
        changed.set()


def hang_up(id: str) -> None:
    """Ends the game's streams. Those who still have a seat connect again."""
    if channel := current_app.extensions["live"].pop(id, None):
        channel.open = False
        channel.changed.set()


def farewell(reason: str) -> Response:
    return Response(f"event: refused\ndata: {reason}\n\n", mimetype="text/event-stream")


def stream(id: str, rev: int, *, for_page: bool) -> Response:
    """Starts with the present revision, so a client that reconnects misses nothing."""
    channel: _Channel = current_app.extensions["live"].setdefault(id, _Channel(rev))
    announce(id, rev)
    extra = {"version": release.version()} if for_page else {}

    def events() -> Iterator[str]:
        told = None
        while channel.open:
            if told != channel.rev:
                told = channel.rev
                yield f"id: {told}\ndata: {json.dumps({'rev': told, **extra})}\n\n"
            elif not channel.changed.wait(PAGE_BEAT_SECONDS if for_page else PROGRAM_BEAT_SECONDS):
                yield "event: beat\ndata:\n\n" if for_page else ": beat\n\n"

    return Response(events(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
