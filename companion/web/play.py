"""Opens a game for a browser, and serves the game's addresses that need a server, such as its stream."""

from dataclasses import replace

from flask import Blueprint, Response, abort, redirect
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.wrappers import Response as AnyResponse

from companion.engine.scenario import REFEREE, TABLE
from companion.pages import convention_table, curtain, game
from companion.pages.page import PLAY
from companion.pages.rendering import render
from companion.pages.routes import GAME
from companion.store import game_list, games, seats
from companion.store.conventions import table_details

from . import browser, downloads, joining, referee_contact, streams, unsaved_links
from .conventions import table_pages

routes = Blueprint("play", __name__, url_prefix=GAME)


class GameDeleted(NotFound):
    """The game in which this browser holds a seat has been deleted. Its reply is a page that says so."""

    def __init__(self, id: str, seat: str) -> None:
        is_owner = game_list.owns(browser.identity(), id)
        html = render("deleted.html", context=browser.context(), is_owner=is_owner, is_display=seat == TABLE)
        super().__init__("This game has been deleted.", Response(html, 404))


def open_game(id: str, seat: str) -> games.OpenGame:
    """Open a game as a seat that this browser holds, or abort with 403 or 404."""
    opened = games.by_browser(id, seat, browser.identity(), unsaved_links.seat_tokens())
    if not opened and not games.exists(id):
        if seat in seats.held(browser.identity(), id):
            raise GameDeleted(id, seat)
        abort(404, "This game is not here. If you deleted it, the home page can bring it back.")
    return opened or abort(
        403, "This browser has no seat in this game. Scan its QR code, or type its code on the home page."
    )


def track_referee(opened: games.OpenGame, *, checks_in: bool | None) -> int | None:
    """Note a request if it is the referee's, and return what `RefereeContacts.silent_for` does."""
    contacts = referee_contact.current()
    if opened.seat == REFEREE:
        contacts.heard(opened.id, checks_in=checks_in)
    else:
        contacts.watch(opened.id)
    return contacts.silent_for(opened.id)


@routes.get("/here")
def check_in(id: str, seat: str) -> Response:
    if seat == REFEREE and seat in seats.held(browser.identity(), id):
        referee_contact.current().heard(id, checks_in=True)
    return Response(status=204)


@routes.get("/stream")
def stream(id: str, seat: str) -> Response:
    try:
        opened = open_game(id, seat)
    except GameDeleted as refusal:
        return streams.refusal(refusal.description or "", "deleted")
    except HTTPException as refusal:
        # A page's script cannot read why a stream was refused, so the reason is sent as a stream.
        return streams.refusal(refusal.description or "")
    track_referee(opened, checks_in=True)
    # Several browsers get the same page, so it holds no CSRF token. Each page's script adds its own.
    identity, context = browser.identity(), replace(browser.context(), csrf="")
    tokens = unsaved_links.seat_tokens()

    def play_page() -> str | None:
        current = games.by_browser(id, seat, identity, tokens)
        if current is None:
            return None
        table_pages.add_table(context, id)
        return game.show(current, context, PLAY).html

    # In a game with no referee, the page depends on the browser's other seats and cannot be shared.
    view = opened.view()
    gets_pages = view.has_referee and not view.may_play_offline
    follower = streams.Follower((seat, context.real_dice), play_page) if gets_pages else None
    checksum = convention_table.checksum(table_details.of_game(id))
    return streams.stream(
        id,
        opened.head.rev,
        for_page=True,
        follower=follower,
        table_checksum=checksum,
        watches_referee=view.has_referee and not view.is_referee,
    )


@routes.get("/print/<name>.pdf")
def pdf(id: str, seat: str, name: str) -> AnyResponse:
    opened = open_game(id, seat)
    if curtain.hides(browser.curtain(id), seat):
        return redirect(browser.game_address(id, seat), 303)
    return downloads.pdf(opened.view(), name, joining.SeatInvites())
