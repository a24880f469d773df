"""The pages that depend on who holds which seat.

They invite other phones, offer to pass one phone between the sides, and serve as the table's shared display.
"""

from collections.abc import Sequence
from typing import Any

from companion.engine.errors import NotYourSeat
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.view import View

from .page import MOST_DICE_OF_ONE_RESULT, Page
from .protocols import Invitation, OpenGame, SeatInvites, ServerAddress

REISSUE = "reissue"
REVISIONS_SEARCHED_FOR_A_ROLL = 40


def _may_replace(view: View, seat: str) -> bool:
    """Return whether this seat may replace another seat's link.

    The referee may. In a game with none, a player may replace their own, those of their side's later seats,
    and the table's.
    """
    if view.has_referee or view.side is None:
        return view.is_referee
    later = view.seats[view.seats.index(view.seat) :]
    return seat == TABLE or (seat in later and view.scenario.seats[seat].side == view.side)


def _may_invite(view: View, seat: str, invitations: Sequence[Invitation]) -> bool:
    """Return whether this seat may see another seat's link and code.

    In a game with no referee, a player sees the other side's only until someone of that side has joined, and
    a team-mate's only until that seat is taken.
    """
    if seat == view.seat or _may_replace(view, seat):
        return True
    if view.side is None or view.has_referee:
        return False
    seats = view.scenario.seats
    same_side = seats[seat].side == view.side
    return not any(
        each.browsers and (each.seat == seat if same_side else seats[each.seat].side == seats[seat].side)
        for each in invitations
    )


def reissue(view: View, invites: SeatInvites | None, seat: str) -> str:
    """Replace a seat's link and code, and return what to tell the user. Raises NotYourSeat."""
    if invites is None or seat not in view.seats or not _may_replace(view, seat):
        raise NotYourSeat("That seat's link is not yours to replace.")
    invites.reissue(view.id, seat)
    return f"{view.name_of(seat)} has a new link and code. The old ones no longer work."


def chosen_address(addresses: Sequence[ServerAddress], chosen: str | None) -> str | None:
    """Return the chosen address if it is one of the server's, or else the likeliest."""
    urls = [each.url for each in addresses]
    return chosen if chosen in urls else next(iter(urls), None)


def seats_page(game: OpenGame, page: Page) -> dict[str, Any]:
    view, invites = page.view, page.context.invites
    if invites is None:
        return {"invitations": None}
    addresses = invites.addresses()
    address = chosen_address(addresses, page.asked.about.get("at"))
    # The referee's invitation comes last, so that it is not the one shown by accident.
    invitations = sorted(invites.invitations(view.id, address), key=lambda each: each.seat == REFEREE)
    allowed = {each.seat: each for each in invitations if _may_invite(view, each.seat, invitations)}
    shown = allowed.get(page.asked.about.get("seat", ""))
    return {
        "invitations": [
            (each, each.seat in allowed)
            for each in invitations
            if view.is_referee or not view.has_referee or each.seat == view.seat
        ],
        "shown": shown,
        "may_replace": shown and _may_replace(view, shown.seat),
        "qr_code": shown and invites.qr_code(shown.link),
        "addresses": addresses,
        "address": address,
    }


def next_to_hold_the_phone(game: OpenGame, view: View) -> str | None:
    """Return a seat of the other side, if play waits for that side and this phone holds the seat too."""
    if view.has_referee or view.over or (view.primary and (not view.asked or view.can("agree"))):
        return None
    held, seats = game.seats(), view.scenario.seats
    others = (seat for seat in view.seats if seat in held and seats[seat].side not in (None, view.side))
    return next(others, None)


def play_page(game: OpenGame, page: Page) -> dict[str, Any]:
    """Choose between the Play page and the table's display."""
    view = page.view
    if view.seat == TABLE:
        rolled = [
            line
            for line in game.lines(view.rev - REVISIONS_SEARCHED_FOR_A_ROLL, view.rev)
            if line["rolls"] and not line["undone"]
        ]
        roll = rolled[-1] if rolled else None
        return {
            "template": "table",
            "roll": roll,
            # The dice of many results, such as a whole drop, would mean nothing without their labels.
            "dice": roll["rolls"] if roll and len(roll["rolls"]) <= MOST_DICE_OF_ONE_RESULT else [],
            "score": view.facts().get("score"),
        }
    return {"pass_to": next_to_hold_the_phone(game, view)}


def more_page(game: OpenGame, page: Page) -> dict[str, Any]:
    held = game.seats()
    return {"other_seats": [seat for seat in page.view.seats if seat in held and seat != page.view.seat]}
