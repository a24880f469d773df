"""Opening an event: for its organiser, or for anyone who has its address."""

import hmac

from flask import abort, request

from companion.store.conventions import events
from companion.store.conventions.events import Event

from .. import browser, request_body


def public(id: str) -> Event:
    event = events.find(id)
    if event is None or event.deleted:
        abort(404, "This event is not here. If you deleted it, the home page can bring it back.")
    return event


def organised(id: str) -> Event:
    """Under /api/ by the event's token, elsewhere by this browser's cookie."""
    if not request.path.startswith("/api/"):
        event = public(id)
        require_organiser(id)
        return event
    if (token := request_body.bearer()) is None:
        abort(401, "Send the event's token, as “Authorization: Bearer TOKEN”.")
    event = public(id)
    if not hmac.compare_digest(token.encode(errors="replace"), event.token.encode()):
        abort(401, "That token is not this event's.")
    return event


def require_organiser(id: str) -> None:
    if not events.is_organiser(browser.identity(), id):
        abort(403, "That is for the event's organiser, who can let this device in with a QR code.")


def address(id: str) -> str:
    """The desk's."""
    return f"{request.script_root}/events/{id}/"
