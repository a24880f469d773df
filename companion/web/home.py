"""The home page's addresses, and the stored games behind it."""

from dataclasses import replace

from flask import Blueprint, Response, abort, redirect, request, session
from werkzeug.wrappers import Response as AnyResponse

from companion.editor.draft_checks import Runner
from companion.editor.drafts import Drafts
from companion.engine import permissions
from companion.engine.game_summary import GameSummary
from companion.engine.scenario import REFEREE, TABLE, Scenario
from companion.engine.state import State
from companion.pages import home, sheets
from companion.pages.game import Reply
from companion.pages.rendering import render
from companion.store import game_list, games, seats, worker_thread
from companion.store.conventions import events
from companion.store.draft_folder import StoredFolder

from . import browser, double_submit, downloads, host

routes = Blueprint("home", __name__)


class BrowserGameList:
    def __init__(self) -> None:
        self._browser = browser.identity()
        self.scenarios = Drafts(StoredFolder(self._browser), games.utc_now)
        self.run: Runner = worker_thread.run

    def held(self) -> list[GameSummary]:
        return game_list.held_by(self._browser)

    def create(self, scenario: Scenario, earlier: State | None, starter: str) -> games.OpenGame:
        host.require_leave_to_create()
        made = games.create(scenario, earlier=earlier, starter=starter)
        return seat_the_owner(*made, only=starter if starter in scenario.seats else None)

    def import_file(self, content: bytes) -> games.OpenGame:
        host.require_leave_to_create()
        return seat_the_owner(*games.import_file(content))

    def owned(self, id: str) -> tuple[Scenario, State, str] | None:
        held = sorted(seats.held(self._browser, id), key=lambda seat: (seat != REFEREE, seat == TABLE))
        game = games.by_browser(id, held[0], self._browser) if game_list.owns(self._browser, id) else None
        return (game.scenario, game.head.state, home.starter_of(game.view())) if game else None

    def rename(self, id: str, name: str) -> bool:
        return game_list.rename(self._browser, id, name)

    def set_deleted(self, id: str, deleted: bool) -> bool:
        return game_list.set_deleted(self._browser, id, deleted)


def seat_the_owner(id: str, tokens: dict[str, str], only: str | None = None) -> games.OpenGame:
    """This browser takes one seat of a new game, or all that it needs to have the whole of it."""
    me = browser.identity()
    new = games.by_token(id, tokens[TABLE]) or abort(404)
    taken = [only] if only else permissions.seats_that_see_everything(new.scenario, new.head.state)
    for seat in taken:
        seats.take(me, tokens[seat], owner=True)
    return games.by_browser(id, taken[0], me) or abort(404)


def sent(reply: Reply) -> AnyResponse:
    if reply.go_to:
        return redirect(f"{request.script_root}/{reply.go_to.removeprefix('./')}", reply.status)
    return Response(reply.html, reply.status)


@routes.get("/")
def index() -> AnyResponse:
    session.modified = True  # each visit renews the cookie that holds the seats
    visit = replace(browser.visit(), may_create=host.may_create())
    visit.events = [each for each in events.listed(browser.identity()) if not each.deleted]
    return sent(home.show(BrowserGameList(), visit, just_deleted=request.args.get("deleted")))


@routes.get("/away")
def away() -> str:
    """What the service worker shows when the server cannot be reached."""
    return render("away.html", visit=browser.visit())


@routes.post("/games")
@double_submit.counted
def start() -> AnyResponse:
    return sent(home.start(BrowserGameList(), request.form))


@routes.post("/import")
def import_game() -> AnyResponse:
    file = request.files.get("file")
    return sent(home.import_game(BrowserGameList(), browser.visit(), file.read() if file else None))


@routes.post("/shelf/<id>/<any(again, rename, delete, restore):what>")
@double_submit.counted
def change(id: str, what: str) -> AnyResponse:
    return sent(home.change(BrowserGameList(), browser.visit(), id, what, request.form))


@routes.post("/shelf/<id>/leave")
def leave(id: str) -> AnyResponse:
    seats.leave(browser.identity(), id, request.form.get("seat", ""))
    return sent(Reply(303, go_to="./"))


@routes.get("/scenarios/<id>/<name>")
def print_blank(id: str, name: str) -> str:
    visit = browser.visit()
    return sheets.show(home.unplayed(BrowserGameList(), id), visit, name, back=visit.root)


@routes.get("/scenarios/<id>/<name>.pdf")
def blank_pdf(id: str, name: str) -> Response:
    return downloads.pdf(home.unplayed(BrowserGameList(), id), name)
