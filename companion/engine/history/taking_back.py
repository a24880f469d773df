"""Lets a player strike their own last action, if that changes nobody else's."""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import NotYourSeat, Stale, require
from ..game import Game
from ..scenario import TABLE
from . import timeline
from .replay import Change
from .rows import STRIKE, Request, Row


def label(game: Game) -> str:
    """Return what Undo calls the action that this seat would take back. Raises Refused if there is none."""
    if game.seat == TABLE:
        raise NotYourSeat("The table's display only shows the game.")
    require(game.side and game.state["commanders"], "Use Undo. “Take back” is for commanders.")
    require(not game.over, "The game is over.")
    found: str = game.state["last_actions"].get(game.seat, "")
    require(found, "You have nothing to take back.")
    return found


def as_a_strike(request: Request, rows: Sequence[Row]) -> Request:
    """Return the strike of a seat's last action. Raises Stale if its screen showed another as the last."""
    last = max(
        each["rev"]
        for each in timeline.actions(rows)
        if each["seat"] == request.seat and not each.get("struck")
    )
    for row in rows[max(request.rev, 0) + 1 :]:
        touched = [row, rows[row["about"] or row["rev"]], *row.get("revised", ())[:1]]
        if any(each["seat"] == request.seat for each in touched):
            raise Stale("Your last action has changed since that screen, so nothing was taken back.")
    return replace(request, action=STRIKE, args={"of": last, "accept": True})


def require_others_stand(changes: Sequence[Change]) -> None:
    """Raise Refused if a later action would fall or be rolled differently. Its running totals may change."""
    require(
        not any(_is_upset(each) for each in changes),
        "Later play rests on that, so only the referee can change it.",
    )


def _is_upset(change: Change) -> bool:
    before, after = change.before, change.after
    # With another label it has become another action, as when combining becomes only asking to combine.
    if after is None or change.reason or after["label"] != before["label"]:
        return True
    return any(each["dice"] or each["draws"] for each in (before, after))
