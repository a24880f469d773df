"""Makes an organiser's moves, tells the tables, and remembers the moves for Undo until the server stops."""

import secrets
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from flask import current_app

from companion.engine.errors import Refused, Stale
from companion.engine.scenario import REFEREE
from companion.store.conventions import moves
from companion.store.conventions.moves import Done, Move
from companion.store.conventions.seating import Seating

from .. import browser, streams
from . import table_pages

MOST_REMEMBERED = 200  # counting every event's


class Change(NamedTuple):
    id: str
    event: str
    browser: str  # Each organiser takes back only their own changes.
    label: str  # what follows "Undo"
    done: Done


def make(seating: Seating, wanted: Sequence[Move], label: str) -> Done:
    """Make the moves. Raises Refused."""
    done = moves.make(seating, wanted)
    _remembered().append(Change(secrets.token_hex(6), seating.event.id, browser.identity(), label, done))
    _tell_tables(seating.event.id, done)
    return done


def last(event_id: str) -> Change | None:
    """Return the change that this browser's Undo would take back."""
    own = (event_id, browser.identity())
    return next((each for each in reversed(_remembered()) if (each.event, each.browser) == own), None)


def take_back(seating: Seating, id: str) -> Change:
    """Take back this browser's last change, if it has this id, and return it. Raises Refused."""
    change = last(seating.event.id)
    if change is None or change.id != id:
        raise Refused("That change has been taken back already, or can no longer be.")
    _remembered().remove(change)
    try:
        done = moves.take_back(seating, change.done)
    except Stale:
        raise Refused(f"Those seats have changed since, so {change.label} cannot be taken back.") from None
    _tell_tables(seating.event.id, done)
    return change


def _remembered() -> deque[Change]:
    changes: deque[Change] = current_app.extensions.setdefault(
        "seating_changes", deque(maxlen=MOST_REMEMBERED)
    )
    return changes


def _tell_tables(event_id: str, done: Done) -> None:
    for id, revs in done.game_revs.items():
        streams.announce(id, revs.stop - 1)
    for spot in filter(None, (move.seat_left for move in done.moves)):
        if spot.seat != REFEREE and done.had_a_phone(spot):
            streams.close_all(spot.table)
    table_pages.tell_all(event_id)
