"""A browser's own scenarios on the server: which can be played, and syncing them with its phone."""

from typing import Any

from flask import Blueprint, Response, jsonify

from companion.editor import draft_sync, drafts
from companion.engine.errors import Refused
from companion.engine.scenario import Scenario
from companion.engine.type_checks import matcher
from companion.pages import editor
from companion.pages.forms import Unreadable
from companion.pages.home import checker
from companion.scenario_files import Rulebook

from . import host, limits, request_body
from .home import BrowserGameList

routes = Blueprint("editor", __name__, url_prefix="/editor")


def offered() -> dict[str, Scenario]:
    """Return the scenarios that this browser can start: its own that pass the check, and those installed."""
    return checker(BrowserGameList()).offered()


def rulebooks() -> dict[str, Rulebook]:
    """Return the rulebooks that this browser can choose: its own, and those installed."""
    return checker(BrowserGameList()).rulebooks()


def require_playable(id: str) -> None:
    if draft := checker(BrowserGameList()).unplayable(id):
        raise Refused(f"“{draft.title}” fails when it is played at random. Mend it in the editor first.")


@routes.post("/sync")
def exchange() -> Response:
    """Take a phone's changed scenarios, and reply with those that it lacks."""
    message: Any = request_body.phone_json()
    if (
        not matcher(draft_sync.Message)(message)
        or len(message["changed"]) > 2 * drafts.MOST_DRAFTS
        or not all(map(drafts.KEY.fullmatch, message["changed"]))
    ):
        raise Unreadable("That is not what a phone sends to sync its scenarios.")
    if message["changed"]:
        limits.spend(limits.SCENARIOS)
    refusal = "" if host.may_create() else editor.LOCKED
    return jsonify(draft_sync.answer(BrowserGameList().scenarios, message, refusal))
