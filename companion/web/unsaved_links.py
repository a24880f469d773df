"""Keeps a link that a browser has opened in its cookie, for as long as the database cannot be written to.

So on a full disk a seat's link and an organiser's link still let their holders in.
"""

from flask import session

from companion.store import seats
from companion.store.conventions import events
from companion.store.errors import suppress_unwritable

from . import browser

MOST_KEPT = 20  # of each kind, since a cookie is small


def take_seat(token: str) -> None:
    """Give this browser the seat that has this token."""
    with suppress_unwritable():
        seats.take(browser.identity(), token)
        return
    _keep("unsaved_seats", token)


def admit(event: events.Event) -> None:
    """Make this browser an organiser of the event."""
    with suppress_unwritable():
        events.admit(browser.identity(), event.id)
        return
    _keep("unsaved_desks", event.token)


def seat_tokens() -> list[str]:
    return list(session.get("unsaved_seats", ()))


def is_organiser(id: str) -> bool:
    return any(event.id == id for event in _events())


def organised() -> list[events.Listed]:
    """Return this browser's events, beginning with those that are only in its cookie."""
    ids = {event.id for event in _events()}
    unsaved = [each for each in events.listed(None) if each.id in ids] if ids else []
    return unsaved + events.listed(browser.identity())


def save() -> None:
    """Move the links from the cookie into the database, if it can be written to again."""
    if "unsaved_seats" in session or "unsaved_desks" in session:
        with suppress_unwritable():
            for token in seat_tokens():
                seats.take(browser.identity(), token)
            for event in _events():
                events.admit(browser.identity(), event.id)
            session.pop("unsaved_seats", None)
            session.pop("unsaved_desks", None)


def _events() -> list[events.Event]:
    return list(filter(None, map(events.by_token, session.get("unsaved_desks", ()))))


def _keep(kind: str, token: str) -> None:
    session[kind] = list(dict.fromkeys([token, *session.get(kind, ())]))[:MOST_KEPT]
