"""Finds the event that a request is about, and checks whether the caller is its organiser."""

import hmac

from flask import abort, request

from companion.store.conventions import events
from companion.store.conventions.events import Event

from .. import browser, request_body, unsaved_links


def for_anyone(id: str) -> Event:
    """Return the event, whoever asks. A missing or deleted one is a 404."""
    event = events.find(id)
    if event is None or event.deleted:
        abort(404, "This event is not here. If you deleted it, the home page can bring it back.")
    return event


def for_organiser(id: str) -> Event:
    """Return the event if the caller is its organiser: by token in the API, and otherwise by cookie."""
    if not request.path.startswith("/api/"):
        event = for_anyone(id)
        require_organiser(id)
        return event
    if (token := request_body.bearer()) is None:
        abort(401, "Send the event's token, as “Authorization: Bearer TOKEN”.")
    event = for_anyone(id)
    if not hmac.compare_digest(token.encode(errors="replace"), event.token.encode()):
        abort(401, "That token is not this event's.")
    return event


def require_organiser(id: str) -> None:
    unsaved_links.save()
    if not (events.is_organiser(browser.identity(), id) or unsaved_links.is_organiser(id)):
        abort(403, "That is for the event's organiser, who can let this device in with a QR code.")


def desk_address(id: str) -> str:
    return f"{request.script_root}/events/{id}/"
