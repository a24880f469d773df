"""Opens a game for a browser, and serves the game's addresses that need a server: its stream and PDFs."""

from dataclasses import replace

from flask import Blueprint, Response, abort, redirect
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as AnyResponse

from companion.pages import convention_table, curtain, game
from companion.pages.page import PLAY
from companion.pages.routes import GAME
from companion.store import games
from companion.store.conventions import table_details

from . import browser, downloads, streams
from .conventions import table_pages

routes = Blueprint("play", __name__, url_prefix=GAME)


def open_game(id: str, seat: str) -> games.OpenGame:
    """Open a game as a seat that this browser holds, or abort with 403 or 404."""
    opened = games.by_browser(id, seat, browser.identity())
    if not opened and not games.exists(id):
        abort(404, "This game is not here. If you deleted it, the home page can bring it back.")
    return opened or abort(
        403, "This browser has no seat in this game. Scan its QR code, or type its code on the home page."
    )


@routes.get("/stream")
def stream(id: str, seat: str) -> Response:
    try:
        opened = open_game(id, seat)
    except HTTPException as refusal:
        # A page's script cannot read why a stream was refused, so the reason is sent as a stream.
        return streams.refusal(refusal.description or "")
    # Several browsers get the same page, so it holds no CSRF token. Each page's script adds its own.
    identity, context = browser.identity(), replace(browser.context(), csrf="")

    def play_page() -> str | None:
        current = games.by_browser(id, seat, identity)
        if current is None:
            return None
        table_pages.add_table(context, id)
        return game.show(current, context, PLAY).html

    # In a game with no referee, the page depends on the browser's other seats and cannot be shared.
    view = opened.view()
    gets_pages = view.has_referee and not view.may_play_offline
    follower = streams.Follower((seat, context.real_dice), play_page) if gets_pages else None
    checksum = convention_table.checksum(table_details.of_game(id))
    return streams.stream(id, opened.head.rev, for_page=True, follower=follower, table_checksum=checksum)


@routes.get("/print/<name>.pdf")
def pdf(id: str, seat: str, name: str) -> AnyResponse:
    opened = open_game(id, seat)
    if curtain.hides(browser.curtain(id), seat):
        return redirect(browser.game_address(id, seat), 303)
    return downloads.pdf(opened.view(), name)
