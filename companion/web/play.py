"""A game's addresses in a browser. The seat is in the address, so two seats never share a page."""

from dataclasses import replace

from flask import Blueprint, Response, abort, redirect, request
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as AnyResponse

from companion.pages import convention_table, forms, game, sheets
from companion.store import games

from . import browser, downloads, joining, streams, sync
from .conventions import table_pages

routes = Blueprint("play", __name__, url_prefix="/games/<id>/<seat>")


def _open(id: str, seat: str) -> games.OpenGame:
    opened = games.by_browser(id, seat, browser.identity())
    if not opened and not games.exists(id):
        abort(404, "This game is not here. If you deleted it, the home page can bring it back.")
    return opened or abort(
        403, "This browser has no seat in this game. Scan its QR code, or type its code on the home page."
    )


@routes.route("/", methods=["GET", "POST"], defaults={"name": game.PLAY})
@routes.route("/<name>", methods=["GET", "POST"])
def page(id: str, seat: str, name: str) -> AnyResponse:
    posted = forms.read(request.form.items(multi=True))
    opened, address = _open(id, seat), f"{name}?{request.query_string.decode(errors='replace')}"
    if (real := posted.dice_habit) is not None:
        browser.remember_dice(real)
    sent = posted if request.method == "POST" else None
    visit = table_pages.brief(browser.visit(), id)
    visit.door = joining.SeatInvites()
    reply = game.respond(opened, visit, address, sent, redirect="X-In-Page" not in request.headers)
    streams.announce(id, opened.head.rev)
    if reply.go_to:
        return redirect(browser.game_address(id, seat) + reply.go_to.removeprefix("./"), reply.status)
    return sync.with_news(opened, reply.html, reply.status)


@routes.post("/preview")
def preview(id: str, seat: str) -> str:
    posted = forms.read(request.form.items(multi=True))
    return game.preview(_open(id, seat), browser.visit(), posted)


@routes.get("/stream")
def stream(id: str, seat: str) -> Response:
    try:
        opened = _open(id, seat)
    except HTTPException as refusal:
        # A page cannot read why a stream was refused, so it is told in one.
        return streams.farewell(refusal.description or "")
    # Shared between browsers, so it holds no one's CSRF token. The page's script adds its own.
    me, visit = browser.identity(), replace(browser.visit(), csrf="")

    def play_page() -> str | None:
        now = games.by_browser(id, seat, me)
        return game.show(now, table_pages.brief(visit, id), game.PLAY).html if now else None

    # With no referee the page depends on which other seats the browser holds.
    view = opened.view()
    follows = view.has_referee and not view.may_hold
    follower = streams.Follower((seat, visit.real_dice), play_page) if follows else None
    told = convention_table.mark(table_pages.brief(visit, id).hall)
    return streams.stream(id, opened.head.rev, for_page=True, follower=follower, hall=told)


@routes.get("/print/<name>")
def print_sheet(id: str, seat: str, name: str) -> str:
    view = _open(id, seat).view()
    return sheets.show(view, table_pages.brief(browser.visit(), id), name, back="../")


@routes.get("/print/<name>.pdf")
def pdf(id: str, seat: str, name: str) -> Response:
    return downloads.pdf(_open(id, seat).view(), name)


@routes.get("/export")
def export(id: str, seat: str) -> Response:
    return downloads.export(_open(id, seat))
