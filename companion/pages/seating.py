"""Who is at the table: the page of QR codes, the curtain between two sides, and the table's display."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from companion.engine.errors import NotYourSeat
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.view import View

from .forms import Posted

if TYPE_CHECKING:
    from .game import Table
    from .rendering import Page

REISSUE = "reissue"
ROLLS_LOOKED_AT = 40  # revisions


class Invitation(NamedTuple):
    seat: str
    link: str
    code: str
    browsers: int


class SeatInvites(Protocol):
    """The server's part. A phone that plays alone has none."""

    def addresses(self) -> list[str]:
        """At which other phones can reach the server, likeliest first. None, if they cannot."""

    def invitations(self, id: str, address: str | None) -> list[Invitation]: ...
    def qr_code(self, text: str) -> tuple[int, str]:
        """Its width in modules, and its SVG path."""

    def reissue(self, id: str, seat: str) -> None: ...


def _may_replace(view: View, seat: str) -> bool:
    """With no referee, a player looks after their own seat, their side's later ones, and the table's."""
    if view.has_referee or view.side is None:
        return view.is_referee
    later = view.seats[view.seats.index(view.seat) :]
    return seat == TABLE or (seat in later and view.scenario.seats[seat].side == view.side)


def _may_invite(view: View, seat: str, invitations: Sequence[Invitation]) -> bool:
    """With no referee, a player shows the other side's codes only until someone of that side has come."""
    if seat == view.seat or _may_replace(view, seat):
        return True
    if view.side is None or view.has_referee:
        return False
    seats = view.scenario.seats
    ours = seats[seat].side == view.side
    return not any(
        each.browsers and (each.seat == seat if ours else seats[each.seat].side == seats[seat].side)
        for each in invitations
    )


def reissue(view: View, door: SeatInvites | None, seat: str) -> str:
    if door is None or seat not in view.seats or not _may_replace(view, seat):
        raise NotYourSeat("That seat's link is not yours to replace.")
    door.reissue(view.id, seat)
    return f"{view.scenario.seats[seat].name} has a new link and code. The old ones no longer work."


def seats(table: "Table", page: "Page", asked: Posted) -> dict[str, Any]:
    view, door = page.view, page.visit.door
    if door is None:
        return {"invitations": None}
    addresses = door.addresses()
    address = next((each for each in addresses if each == asked.about.get("at")), next(iter(addresses), None))
    # The referee's comes last, so that it is not the one shown by accident.
    invitations = sorted(door.invitations(view.id, address), key=lambda each: each.seat == REFEREE)
    open_to_us = {each.seat: each for each in invitations if _may_invite(view, each.seat, invitations)}
    shown = open_to_us.get(asked.about.get("seat", ""))
    return {
        "invitations": [
            (each, each.seat in open_to_us)
            for each in invitations
            if view.is_referee or not view.has_referee or each.seat == view.seat
        ],
        "shown": shown,
        "may_replace": shown and _may_replace(view, shown.seat),
        "qr_code": shown and door.qr_code(shown.link),
        "addresses": addresses,
        "address": address,
    }


def other_sides(view: View, held: Sequence[str]) -> list[str]:
    """The seats of other sides that this phone holds too."""
    return [
        seat
        for seat in view.seats
        if seat in held and view.scenario.seats[seat].side not in (None, view.side)
    ]


def play(table: "Table", page: "Page", asked: Posted) -> dict[str, Any]:
    view = page.view
    if view.seat == TABLE:
        rolled = [
            line
            for line in table.lines(view.rev - ROLLS_LOOKED_AT, view.rev)
            if line["rolls"] and not line["undone"]
        ]
        return {
            "template": "table",
            "roll": rolled[-1] if rolled else None,
            "score": view.facts().get("score"),
        }
    waiting = (
        not view.has_referee
        and not view.over
        and (view.primary is None or (view.asked and not view.can("agree")))
    )
    pass_to = next(iter(other_sides(view, table.seats())), None) if waiting else None
    # Whoever has just ended their step has nothing more to see, and the next side must not see it.
    if pass_to and page.said_quietly:
        return {"template": "curtain", "to": pass_to}
    return {"pass_to": pass_to}


def more(table: "Table", page: "Page", asked: Posted) -> dict[str, Any]:
    held = table.seats()
    return {"other_seats": [seat for seat in page.view.seats if seat in held and seat != page.view.seat]}


def curtain(table: "Table", page: "Page", asked: Posted) -> dict[str, Any]:
    """With nobody to pass to, as when the game is opened again, it asks who has the phone."""
    held, to = table.seats(), asked.about.get("to")
    return {"to": to if to in held else None, "held": [seat for seat in page.view.seats if seat in held]}
