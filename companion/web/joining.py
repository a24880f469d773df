"""Seats a browser that brings a link or a short code, and provides those links and codes."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from companion.pages.protocols import Invitation
from companion.pages.rendering import render
from companion.printing import qr
from companion.store import games, seats

from . import address, browser, settings, streams, wrong_guesses

routes = Blueprint("joining", __name__)


def is_local(host: str) -> bool:
    try:
        # A server bound to "::" sees IPv4 clients under this prefix.
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


class SeatInvites:
    def addresses(self) -> list[str]:
        server = settings.current()
        if server.public_url:
            return [server.public_url]
        # The addresses are looked up each time, since a laptop's change with the network.
        found = [
            address.url(each.ip, server.port, https=server.https) for each in address.for_phones(server.bound)
        ]
        # The address that this phone used is known to work, so it comes first.
        proven = [] if is_local(urlsplit(request.host_url).hostname or "") else [request.url_root]
        return list(dict.fromkeys(proven + found))

    def invitations(self, id: str, address: str | None) -> list[Invitation]:
        scenario = games.scenario_of(id)
        issued = seats.issued(id)
        return [
            Invitation(
                seat,
                f"{address or request.url_root}join/{each.token}",
                f"{each.code[:4]}-{each.code[4:]}",
                each.browsers,
            )
            for seat in scenario.seats
            if (each := issued.get(seat))
        ]

    def qr_code(self, text: str) -> tuple[int, str]:
        return qr.svg_path(text)

    def reissue(self, id: str, seat: str) -> None:
        seats.reissue(id, seat, keeping=browser.identity())
        streams.close_all(id)


def seated(token: str) -> AnyResponse:
    """Seat this browser and redirect it, so that the token leaves the address bar and is no referrer."""
    seat = seats.take(browser.identity(), token) or abort(
        404, "That link is not for any seat here. Ask for a new one."
    )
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
    error = "No seat has that code. It has 8 letters and digits, and never 0, 1, I, L, O or U."
    return Response(render("join.html", context=browser.context(), typed=typed[:40], error=error), 404)
