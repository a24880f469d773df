"""A browser's games as the server stores them, and the home page's addresses that need a server."""

from collections.abc import Sequence
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, request, session
from werkzeug.wrappers import Response as AnyResponse

from companion.editor.draft_checks import Runner
from companion.engine import permissions
from companion.engine.game_summary import GameSummary
from companion.engine.scenario import REFEREE, TABLE, Scenario
from companion.engine.state import State
from companion.pages import home
from companion.pages.rendering import render
from companion.store import game_list, games, seats, worker_thread
from companion.store.draft_folder import drafts_of

from . import browser, downloads, host, streams, unsaved_links

routes = Blueprint("home", __name__)

_NOT_THE_LAST = "Only the seat that you left last can be taken back. Scan its QR code, or type its code."


class BrowserGameList:
    """The server's `GameList`, for the browser that sent the request."""

    def __init__(self) -> None:
        self._browser = browser.identity()
        self.scenarios = drafts_of(self._browser)
        self.run: Runner = worker_thread.run

    def held(self) -> list[GameSummary]:
        unsaved = unsaved_links.seat_tokens()
        return (game_list.opened_by(unsaved) if unsaved else []) + game_list.held_by(self._browser)

    def events(self) -> Sequence[object]:
        return [each for each in unsaved_links.organised() if not each.deleted]

    def create(self, scenario: Scenario, earlier: State | None, starter: str) -> games.OpenGame:
        host.require_permission_to_create()
        made = games.create(scenario, earlier=earlier, starter=starter)
        return seat_the_owner(*made, only=starter if starter in scenario.seats else None)

    def import_file(self, content: bytes) -> games.OpenGame:
        host.require_permission_to_create()
        return seat_the_owner(*games.import_file(content))

    def owned(self, id: str) -> tuple[Scenario, State, str] | None:
        held = sorted(seats.held(self._browser, id), key=lambda seat: (seat != REFEREE, seat == TABLE))
        game = games.by_browser(id, held[0], self._browser) if game_list.owns(self._browser, id) else None
        return (game.scenario, game.head.state, home.starter_of(game.view())) if game else None

    def rename(self, id: str, name: str) -> bool:
        return game_list.rename(self._browser, id, name)

    def set_deleted(self, id: str, deleted: bool) -> bool:
        is_owner = game_list.set_deleted(self._browser, id, deleted)
        if is_owner and deleted:
            streams.close_all(id)
        return is_owner

    def just_left(self, id: str) -> str | None:
        left = _seat_left(id)
        return seats.game_name(left.token) if left and not seats.holds(self._browser, left.token) else None


def seat_the_owner(id: str, tokens: dict[str, str], only: str | None = None) -> games.OpenGame:
    """Seat this browser as a new game's owner: in the seat `only`, or else in enough seats to see all."""
    identity = browser.identity()
    new = games.by_token(id, tokens[TABLE]) or abort(404)
    taken = [only] if only else permissions.seats_that_see_everything(new.scenario, new.head.state)
    for seat in taken:
        seats.take(identity, tokens[seat], owner=True)
    return games.by_browser(id, taken[0], identity) or abort(404)


@routes.get("/away")
def away() -> str:
    """Render the page that the service worker shows when the server cannot be reached."""
    return render("away.html", context=browser.context())


@routes.post("/shelf/<id>/leave")
def leave(id: str) -> AnyResponse:
    if left := seats.leave(browser.identity(), id, request.form.get("seat", "")):
        session["left"] = [id, *left]
    return redirect(f"{request.script_root}/?{urlencode({'left': id})}", 303)


@routes.post("/shelf/<id>/rejoin")
def rejoin(id: str) -> AnyResponse:
    """Take back the seat that this browser left last. Its token is of no use once the link is replaced."""
    left = _seat_left(id)
    if not (left and seats.take(browser.identity(), left.token, owner=left.owner)):
        if left and games.exists(id):
            abort(404, "That seat's link has been replaced since you left. Ask for the new one.")
        abort(404, "This game has been deleted." if left else _NOT_THE_LAST)
    return redirect(f"{request.script_root}/", 303)


def _seat_left(id: str) -> seats.Left | None:
    """Return the seat that this browser left last, if it is in this game."""
    game, token, owner = session.get("left", (None, "", False))
    return seats.Left(token, owner) if game == id else None


@routes.get("/scenarios/<id>/<name>.pdf")
def blank_pdf(id: str, name: str) -> Response:
    return downloads.pdf(home.unplayed(BrowserGameList(), id), name)
