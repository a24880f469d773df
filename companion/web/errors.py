"""Turns every error into a clear message: JSON for the API, and a page for people."""

import logging
from contextlib import suppress
from typing import Any

from flask import Flask, Response, jsonify, request
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DBAPIError, OperationalError
from werkzeug.exceptions import HTTPException, default_exceptions

from companion.engine.dice import Die, NeedDice
from companion.engine.errors import Refused
from companion.engine.history.mending import WouldChange
from companion.pages.messages import NoSuchPage, status_of
from companion.pages.rendering import render
from companion.scenario_files import BadScenario
from companion.store import games
from companion.store.encoding import DAMAGED_HISTORY
from companion.store.errors import failure_reason
from companion.store.models import db

from . import browser

_log = logging.getLogger(__name__)

_DEFAULT_MESSAGES = {
    400: "That request could not be read.",
    404: "There is nothing at this address.",
    405: "This address does not take that kind of request.",
}


def attach(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(NoSuchPage, lambda missing: _reply(404, missing.message))
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(DBAPIError, _database_error)
    app.register_error_handler(Exception, _crash)


def _reply(status: int, message: str, **details: Any) -> Response:
    if request.path.startswith("/api/"):
        response = jsonify(error={"message": message, **details})
    else:
        response = Response(render("problem.html", context=browser.context(), message=message))
    response.status_code = status
    # A page takes a 503 without this header for a proxy's word that the server is away.
    response.headers["X-Problem"] = "1"
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _described(die: Die) -> dict[str, Any]:
    faces = {"faces": [face._asdict() for face in die.keys]} if die.faces else {}
    return {"sides": die.sides, "label": die.label, **faces}


def _refused(refusal: Refused) -> Response:
    details: dict[str, Any] = {"field": refusal.field} if refusal.field else {}
    if isinstance(refusal, NeedDice):
        details["need"] = [_described(die) for die in refusal.need]
    if isinstance(refusal, WouldChange):
        details["changes"] = [{"rev": each.rev, "text": each.text} for each in refusal.changes]
    if isinstance(refusal, BadScenario):
        details["problems"] = [
            {"place": each.place, "message": each.message, "line": each.line} for each in refusal.problems
        ]
    return _reply(status_of(refusal), refusal.message, **details)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error.response, Response):
        return error.response
    status, message = error.code or 500, error.description or ""
    if isinstance(error, CSRFError):
        message = "That page was out of date, or this browser keeps no cookies. Reload it and try again."
    elif status == 413:
        limit = (request.max_content_length or 0) // 1024
        message = (
            f"That is too big: the limit is {f'{limit // 1024} MB' if limit >= 1024 else f'{limit} KB'}."
        )
    elif status in _DEFAULT_MESSAGES and message == default_exceptions[status].description:
        message = _DEFAULT_MESSAGES[status]
    response = _reply(status, message)
    response.headers.extend(
        (name, value) for name, value in error.get_headers() if name in ("Allow", "Retry-After")
    )
    return response


def _database_error(error: DBAPIError) -> Response:
    why = failure_reason(error)
    if not why and not isinstance(error, OperationalError):
        return _crash(error)
    _log.error("The database failed: %s", error.orig)
    if error.connection_invalidated:
        # The connection may have broken after the commit, so the change may have been saved.
        message = "The server lost touch with its database. In a moment, reload to see where the game stands."
    else:
        message = (
            f"The server cannot use its database: {why or 'it does not answer'}. Nothing was changed. "
            "Tell whoever runs the server, then try again."
        )
    response = _reply(503, message)
    response.headers["Retry-After"] = "1"
    return response


def _crash(error: Exception) -> Response:
    # The route is logged instead of the address, which can hold a seat's token.
    _log.error("%s %s failed.", request.method, request.url_rule, exc_info=error)
    if _is_about_a_damaged_game():
        return _reply(422, DAMAGED_HISTORY)
    return _reply(500, "Something went wrong in Companion. The server's window has the details.")


def _is_about_a_damaged_game() -> bool:
    """Return whether the request names a game whose history is damaged. The check is slow."""
    parts = request.view_args or {}
    with suppress(Exception):  # The crash is still answered if this fails too.
        db.session.rollback()
        return games.as_referee(parts.get("game") or parts["id"]).has_damaged_history()
    return False
