"""The API's routes for scenarios and games. `openapi.py` describes them."""

import json
import re
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, request

from companion import scenario_files
from companion.engine import commanders
from companion.engine.errors import Refused, require
from companion.engine.fields import declared
from companion.engine.history.rows import LogLine, Request
from companion.engine.history.saved import GAME_NAME, NotAGame
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.type_checks import matcher
from companion.mechanics.dice.notation import read_throw
from companion.pages import pictures
from companion.pages.forms import Unreadable
from companion.store import games, seats

from .. import downloads, host, joining, picture_uploads, referee_contact, streams, wrong_guesses
from ..request_body import bearer, body_of, raw_body
from . import bodies, scenario_routes

routes = Blueprint("api", __name__, url_prefix="/api/v1")

LOG_PAGE = 1000  # the revisions in one page of the log
_ONLY_FOR_PAGES = ("seat", "step")  # of a log line
_IS_WHOLE = matcher(int)
_NEW_GAME, _NEW_SEAT, _ACTION = bodies.NewGame(), bodies.NewSeat(), bodies.ActionRequest()


def _json(content: Any, status: int = 200) -> Response:
    return Response(
        json.dumps(content, separators=(",", ":"), check_circular=False), status, mimetype="application/json"
    )


def _open(id: str) -> games.OpenGame:
    """Return the game, opened for the seat whose token the request carries."""
    if (token := bearer()) is None:
        abort(401, "Send a seat's token, as “Authorization: Bearer TOKEN”.")
    game = games.by_token(id, token)
    if not game and not games.exists(id):
        abort(404, "There is no such game.")
    return game or abort(401, "That token is not for a seat of this game.")


@routes.get("/scenarios")
def scenarios() -> Response:
    described = [
        {
            **{key: scenario.data[key] for key in ("id", "title", "summary", "credit")},
            "seats": list(scenario.seats),
            "options": [
                declared(option, option["default"]).describe() for option in scenario.data["options"]
            ],
        }
        for scenario in scenario_files.installed().values()
    ]
    return _json({"scenarios": described})


@routes.get("/rulebooks")
def rulebooks() -> Response:
    books = scenario_files.installed_rulebooks().values()
    return _json({"rulebooks": [{"id": each.id, "title": each.title} for each in books]})


@routes.get("/dice")
def dice_odds() -> Response:
    try:
        throw = read_throw(request.args.get("roll", ""))
        chances = throw.chances()
    except ValueError as error:
        raise Refused(str(error), "roll") from None
    words = throw.words
    return _json({"odds": {words.get(total, total): str(chance) for total, chance in chances.items()}})


@routes.post("/games")
@wrong_guesses.limited
def create_game() -> Response:
    host.require_permission_to_create()
    body, known = body_of(_NEW_GAME), scenario_files.installed()
    id, book, books = body["scenario"], body["rulebook"], scenario_files.installed_rulebooks()
    if id not in known and (shared := scenario_routes.playable(id, "scenario")) and shared.scenario:
        known = {id: shared.scenario}
    if book not in books and (shared := scenario_routes.playable(book, "rulebook")) and shared.rulebook:
        books = {book: shared.rulebook}
    require(id in known, f"There is no such scenario. There is: {', '.join(known)}.", "scenario")
    name = None if body["name"] is None else GAME_NAME.read(body["name"])
    seed = None if body["seed"] is None else str(body["seed"])
    scenario = scenario_files.played_with(known[id], book, books)
    starter = (
        REFEREE if body["referee"] else next((id for id, seat in scenario.seats.items() if seat.side), TABLE)
    )
    id, tokens = games.create(scenario, name, options=body["options"], seed=seed, starter=starter)
    return _json({"id": id, "seats": tokens}, 201)


@routes.post("/games/import")
@wrong_guesses.limited
def import_game() -> Response:
    host.require_permission_to_create()
    try:
        id, tokens = games.import_file(raw_body())
    except NotAGame as refusal:
        raise Unreadable(refusal.message) from None
    return _json({"id": id, "seats": tokens}, 201)


@routes.get("/games/<id>")
def view(id: str) -> Response:
    return _json(_open(id).view().as_json())


@routes.post("/games/<id>/actions")
def act(id: str) -> Response:
    # The body is read before the game, or a slow sender could act on an old state.
    if request.mimetype == "multipart/form-data":
        picture, text = _picture(id), request.form.get("request", "")
    else:
        picture, text = None, None
        request.get_data()
    game, body = _open(id), body_of(_ACTION, text)
    if game.seat == REFEREE:
        referee_contact.current().heard(id, checks_in=False)
    dice = body["dice"]
    require(all(map(_IS_WHOLE, dice or ())), "A die's face is a whole number that the die can show.", "dice")
    args, draws = body["args"] or {}, body["draws"] or ()
    asked = Request(game.seat, body["action"], body["rev"], body["key"], args, dice, draws, late=body["late"])
    game.play(replace(asked, picture=picture))
    streams.announce(id, game.head.rev)
    return _json(game.view().as_json())


def _picture(id: str) -> bytes:
    """Return the shrunk picture of an action that is sent in parts. Raises Refused."""
    _open(id)  # Only a seat may have the server work on a picture.
    if "picture" not in request.files or "request" not in request.form:
        raise Unreadable("Send the action's JSON as the part “request”, and a file as the part “picture”.")
    picture = picture_uploads.read("picture")
    if isinstance(picture, Refused):
        raise picture
    return picture


@routes.post("/games/<id>/seats")
def add_seat(id: str) -> Response:
    request.get_data()
    game = _open(id)
    game.play(Request(game.seat, commanders.ADD, game.head.rev, args=body_of(_NEW_SEAT)))
    streams.announce(id, game.head.rev)
    seat = game.view().commanders[-1]["seat"]
    return _json({"seat": seat, "token": seats.issued(id)[seat].token}, 201)


@routes.get("/games/<id>/actions/<name>")
def action(id: str, name: str) -> Response:
    view = _open(id).view()
    return _json(view.describe(view.require_offer(name, request.args.to_dict())))


@routes.get("/games/<id>/log")
def log(id: str) -> Response:
    game, after = _open(id), request.args.get("after", "-1")
    if not re.fullmatch(r"-?[0-9]{1,15}", after):
        raise Unreadable("“after” is a revision: a whole number.", "after")
    entries: list[LogLine] = []
    first = max(0, int(after) + 1)
    # An empty reply means the end of the log, so skip pages that hold nothing for this seat.
    while not entries and first <= game.head.rev:
        entries = game.lines(first, first + LOG_PAGE - 1)
        first += LOG_PAGE
    shown = [{key: value for key, value in line.items() if key not in _ONLY_FOR_PAGES} for line in entries]
    return _json({"entries": shown})


@routes.get("/games/<id>/stream")
def stream(id: str) -> Response:
    return streams.stream(id, _open(id).head.rev, for_page=False)


@routes.get("/games/<id>/sheets/<name>.pdf")
def sheet(id: str, name: str) -> Response:
    return downloads.pdf(_open(id).view(), name, joining.SeatInvites())


@routes.get("/games/<id>/pictures/<picture>.jpg")
def picture(id: str, picture: str) -> Response:
    return downloads.send(pictures.download(_open(id), picture))


@routes.get("/games/<id>/export")
def export(id: str) -> Response:
    return downloads.export(_open(id))
