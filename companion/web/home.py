"""The home page: this browser's games, and ways to start one."""

from flask import Blueprint, Response, abort, redirect, request, session
from werkzeug.wrappers import Response as AnyResponse

from companion import packs
from companion.engine import history
from companion.engine.errors import Refused
from companion.engine.saved import GAME_NAME, LARGEST_FILE
from companion.engine.scenario import REFEREE, Scenario
from companion.engine.view import View
from companion.pages.rendering import render
from companion.sheets.page import print_page
from companion.store import games, shelf

from . import browser, downloads

routes = Blueprint("home", __name__)

_NOT_YOURS = "Only the game's referee can do that."


def _home(error: str = "", renaming: tuple[str, str] = ("", "")) -> Response:
    html = render(
        "home.html",
        visit=browser.visit(),
        shelf=shelf.held_by(browser.identity()),
        scenarios=packs.built_in().values(),
        days_kept=shelf.KEPT_AFTER_DELETING.days,
        largest_file=LARGEST_FILE,
        just_deleted=request.args.get("deleted"),
        error=error,
        renaming=renaming,
    )
    return Response(html, 422 if error else 200)


def _to_home(query: str = "") -> AnyResponse:
    return redirect(f"{request.script_root}/{query}", 303)


def _scenario(id: str) -> Scenario:
    return packs.built_in().get(id) or abort(404, "There is no such scenario.")


@routes.get("/")
def index() -> Response:
    session.modified = True  # each visit renews the cookie that holds the seats
    return _home()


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
    id, seats = games.create(_scenario(request.form.get("scenario", "")))
    game = games.by_token(id, seats[REFEREE])
    if game and "quick" in request.form and game.view().offer("quick_start"):
        game.play(history.Request(REFEREE, "quick_start", game.head.rev))
    return join(seats[REFEREE])


@routes.post("/import")
def import_game() -> AnyResponse:
    file = request.files.get("file")
    if not file:
        return _home("Choose a saved game's file first.")
    try:
        _, seats = games.import_file(file.read())
    except Refused as refusal:
        return _home(refusal.message)
    return join(seats[REFEREE])


@routes.post("/shelf/<id>/again")
def play_again(id: str) -> AnyResponse:
    earlier = games.by_browser(id, REFEREE, browser.identity()) or abort(403, _NOT_YOURS)
    _, seats = games.create(earlier.scenario, earlier=earlier.head.state)
    return join(seats[REFEREE])


@routes.post("/shelf/<id>/rename")
def rename(id: str) -> AnyResponse:
    typed = request.form.get("name", "")
    try:
        name = GAME_NAME.read(typed)
    except Refused as refusal:
        return _home(refusal.message, renaming=(id, typed))
    return _to_home() if shelf.rename(browser.identity(), id, name) else abort(403, _NOT_YOURS)


@routes.post("/shelf/<id>/<any(delete, restore):change>")
def delete_or_restore(id: str, change: str) -> AnyResponse:
    if not shelf.set_deleted(browser.identity(), id, change == "delete"):
        abort(403, _NOT_YOURS)
    return _to_home(f"?deleted={id}" if change == "delete" else "")


@routes.post("/shelf/<id>/leave")
def leave(id: str) -> AnyResponse:
    shelf.leave_seat(browser.identity(), id, request.form.get("seat", ""))
    return _to_home()


def _unplayed(id: str) -> View:
    """A game that is kept nowhere, for the sheets that need none."""
    scenario = _scenario(id)
    head, _ = history.start(scenario, options={}, seed=None, chance=games.CHANCE, now="")
    return View(scenario, head, REFEREE, id="", name=scenario.title)


@routes.get("/scenarios/<id>/<name>")
def print_blank(id: str, name: str) -> str:
    visit = browser.visit()
    return print_page(
        downloads.sheet(_unplayed(id), name), static=visit.static, back=visit.root, pdf=f"{name}.pdf"
    )


@routes.get("/scenarios/<id>/<name>.pdf")
def blank_pdf(id: str, name: str) -> Response:
    return downloads.pdf(_unplayed(id), name)
