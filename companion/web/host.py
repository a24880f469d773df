"""The pages and permissions of the host, who runs the server.

A host key limits who may start games. The host's page can take any seat, for when a phone is lost.
"""

import hashlib
import hmac
import re

from flask import Blueprint, Response, abort, current_app, redirect, request, session
from werkzeug.wrappers import Response as AnyResponse

from companion.pages.rendering import render
from companion.store import game_list, seats
from companion.store.conventions import events

from . import browser, joining, limits, reached_addresses, request_body, settings, wrong_guesses

routes = Blueprint("host", __name__)

_OWN_PAGE = re.compile(r"[a-z]+(/\w+)*", re.ASCII)  # an address that cannot lead to another site


def _signed(secret_key: str, text: str) -> str:
    return hmac.new(secret_key.encode(), text.encode(errors="replace"), hashlib.sha256).hexdigest()[:32]


def own_key(secret_key: str) -> str:
    """Return the key that is used when the server has no host key.

    The terminal shows it, and it works only from the server's own machine. Checking the machine alone would
    not do, because a proxy on it makes every visitor look local.
    """
    return _signed(secret_key, "host page")


def _proof(key: str) -> str:
    """Return the signature of the key, which a signed-in host's cookie holds instead of the key."""
    return _signed(current_app.config["SECRET_KEY"], f"host {key}")


def _current_key() -> str:
    return settings.current().host_key or own_key(current_app.config["SECRET_KEY"])


def _is_valid_key(key: str) -> bool:
    server, caller = settings.current(), request.remote_addr or ""
    # If the server is bound to one address, requests from its own machine come from that address.
    is_local = reached_addresses.is_local(caller) or caller == server.bound
    if not (server.host_key or is_local):
        return False
    return hmac.compare_digest(_proof(key), _proof(_current_key()))


def is_host() -> bool:
    """Return whether this browser is signed in as the host. Changing the key signs everyone out."""
    return hmac.compare_digest(session.get("host", ""), _proof(_current_key()))


def may_create() -> bool:
    return not settings.current().host_key or is_host()


def require_key(doing: str) -> None:
    """Abort if the server has a host key that the caller lacks. `doing` is such as "Starting a game"."""
    if not may_create():
        if not request.path.startswith("/api/"):
            abort(403, f"{doing} on this server takes its host key. Enter it on the home page.")
        if not _is_valid_key(request_body.bearer() or ""):
            abort(401, f"{doing} on this server takes its host key, as “Authorization: Bearer KEY”.")


def require_permission_to_create() -> None:
    """Abort unless the caller may start a game, and count it against the limit on new games."""
    require_key("Starting a game")
    limits.spend(limits.NEW_GAMES)


def _page(error: str = "") -> Response:
    games = game_list.every_game() if is_host() else None
    live_events = [each for each in events.listed(None) if not each.deleted] if is_host() else []
    has_key = bool(settings.current().host_key)
    return Response(
        render(
            "host.html",
            context=browser.context(),
            games=games,
            events=live_events,
            has_key=has_key,
            error=error,
        ),
        403 if error else 200,
    )


@routes.get("/host")
def index() -> Response:
    browser.identity()
    return _page()


@routes.post("/host")
@routes.get("/host/<key>")
@wrong_guesses.limited
def sign_in(key: str = "") -> AnyResponse:
    if not _is_valid_key(key or request.form.get("key", "")):
        return _page("That is not this server's key.")
    browser.identity()
    session["host"] = _proof(_current_key())
    back = request.form.get("back", "host")
    return redirect(f"{request.script_root}/{back if _OWN_PAGE.fullmatch(back) else ''}", 303)


@routes.post("/host/games/<id>")
def take_seat(id: str) -> AnyResponse:
    if not is_host():
        abort(403, "That is for whoever runs this server.")
    seat = seats.issued(id).get(request.form.get("seat", "")) or abort(404, "There is no such seat.")
    return joining.seated(seat.token)
