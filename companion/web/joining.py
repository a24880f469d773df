"""Seats a browser that brings a link or a short code, and provides those links and codes."""

from flask import Blueprint, Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from companion.pages.protocols import Invitation, ServerAddress
from companion.pages.rendering import render
from companion.printing import qr
from companion.store import codes, games, seats
from companion.store.sharing import links

from . import browser, reached_addresses, streams, unsaved_links, wrong_guesses

routes = Blueprint("joining", __name__)


class SeatInvites:
    def addresses(self) -> list[ServerAddress]:
        return reached_addresses.for_codes()

    def invitations(self, id: str, address: str | None) -> list[Invitation]:
        issued = seats.issued(id)
        return [
            Invitation(
                seat,
                f"{address or request.url_root}join/{each.token}",
                codes.as_shown(each.code),
                each.browsers,
            )
            for seat in games.as_referee(id).view().seats
            if (each := issued.get(seat))
        ]

    def qr_code(self, text: str) -> tuple[int, str]:
        return qr.svg_path(text)

    def reissue(self, id: str, seat: str) -> None:
        seats.reissue(id, seat, keeping=browser.identity())
        streams.close_all(id)


def seated(token: str) -> AnyResponse:
    """Seat this browser and redirect it, so that the token leaves the address bar and is no referrer."""
    seat = seats.find(token) or abort(404, "That link is not for any seat here. Ask for a new one.")
    unsaved_links.take_seat(token)
    streams.announce_to_event(seat.game_id)
    game = games.by_token(seat.game_id, token)
    landing = "briefings" if game and game.view().side and game.view().panel("briefings") else ""
    return redirect(browser.game_address(seat.game_id, seat.seat) + landing, 303)


@routes.get("/join/<token>")
def by_link(token: str) -> AnyResponse:
    return seated(token)


@routes.get("/join")
def ask_for_code() -> str:
    browser.identity()
    return render("join.html", context=browser.context(), typed="", error="")


@routes.post("/join")
@wrong_guesses.limited
def by_code() -> AnyResponse:
    typed = request.form.get("code", "")
    if token := seats.token_for(typed):
        return seated(token)
    if link := links.find(typed):
        return redirect(f"{request.script_root}/shared/{link.code}", 303)
    error = "No seat has that code. It has 8 letters and digits, and never 0, 1, I, L, O or U."
    if len(codes.as_stored(typed)) > (seats.CODE_LENGTH + links.CODE_LENGTH) // 2:
        error = "No scenario has that code. It has 16 letters and digits, and never 0, 1, I, L, O or U."
    return Response(render("join.html", context=browser.context(), typed=typed[:40], error=error), 404)
