"""The home page's addresses, and the stored games behind it."""

from flask import Blueprint, Response, abort, redirect, request, session
from werkzeug.wrappers import Response as AnyResponse

from companion.engine.delta import State
from companion.engine.scenario import REFEREE, Scenario
from companion.engine.shelved import Shelved
from companion.pages import home, printing
from companion.pages.game import Reply
from companion.pages.rendering import render
from companion.store import games, shelf

from . import browser, downloads

routes = Blueprint("home", __name__)


class _Shelf:
    def __init__(self) -> None:
        self._browser = browser.identity()

    def held(self) -> list[Shelved]:
        return shelf.held_by(self._browser)

    def create(self, scenario: Scenario, earlier: State | None) -> games.OpenGame:
        return self._seated(*games.create(scenario, earlier=earlier))

    def import_file(self, content: bytes) -> games.OpenGame:
        return self._seated(*games.import_file(content))

    def refereed(self, id: str) -> tuple[Scenario, State] | None:
        game = games.by_browser(id, REFEREE, self._browser)
        return (game.scenario, game.head.state) if game else None

    def rename(self, id: str, name: str) -> bool:
        return shelf.rename(self._browser, id, name)

    def set_deleted(self, id: str, deleted: bool) -> bool:
        return shelf.set_deleted(self._browser, id, deleted)

    def _seated(self, id: str, seats: dict[str, str]) -> games.OpenGame:
        shelf.take_seat(self._browser, seats[REFEREE])
        return games.by_token(id, seats[REFEREE]) or abort(404)


def _sent(reply: Reply) -> AnyResponse:
    if reply.go_to:
        return redirect(f"{request.script_root}/{reply.go_to.removeprefix('./')}", reply.status)
    return Response(reply.html, reply.status)


@routes.get("/")
def index() -> AnyResponse:
    session.modified = True  # each visit renews the cookie that holds the seats
    return _sent(home.show(_Shelf(), browser.visit(), just_deleted=request.args.get("deleted")))


@routes.get("/away")
def away() -> str:
    """What the service worker shows when the server cannot be reached."""
    return render("away.html", visit=browser.visit())


@routes.get("/join/<token>")
def join(token: str) -> AnyResponse:
    seat = shelf.take_seat(browser.identity(), token) or abort(404, "That link is not for any game here.")
    return redirect(browser.game_address(seat.game_id, seat.seat), 303)


@routes.post("/games")
def start() -> AnyResponse:
    return _sent(home.start(_Shelf(), request.form))


@routes.post("/import")
def import_game() -> AnyResponse:
    file = request.files.get("file")
    return _sent(home.import_game(_Shelf(), browser.visit(), file.read() if file else None))


@routes.post("/shelf/<id>/<any(again, rename, delete, restore):what>")
def change(id: str, what: str) -> AnyResponse:
    return _sent(home.change(_Shelf(), browser.visit(), id, what, request.form))


@routes.post("/shelf/<id>/leave")
def leave(id: str) -> AnyResponse:
    shelf.leave_seat(browser.identity(), id, request.form.get("seat", ""))
    return _sent(Reply(303, go_to="./"))


@routes.get("/scenarios/<id>/<name>")
def print_blank(id: str, name: str) -> str:
    visit = browser.visit()
    return printing.show(home.unplayed(id), visit, name, back=visit.root)


@routes.get("/scenarios/<id>/<name>.pdf")
def blank_pdf(id: str, name: str) -> Response:
    return downloads.pdf(home.unplayed(id), name)
