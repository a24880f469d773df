"""A game that is one of an event's tables: what the desk tells it, and calling the desk."""

import json
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from companion.engine.convention_table import ConventionTable
from companion.engine.errors import NotYourSeat, Refused
from companion.engine.fields import Text

from .forms import Posted

if TYPE_CHECKING:
    from .game import Table
    from .rendering import Page

CALL = "call_desk"
ACTIONS = (CALL, "cancel_call")
WHAT_FOR = Text("text", "What it is about", "", longest=200, may_be_empty=True)


# Makes the referee's call, or with None takes it back. A phone that plays alone has none.
Desk = Callable[[str | None], ConventionTable | None]


def mark(hall: ConventionTable | None) -> str:
    """Changes when the hall does, which is how an open page knows that it is behind."""
    return f"{zlib.crc32(json.dumps(hall, sort_keys=True).encode()):x}" if hall else ""


def call(page: "Page", posted: Posted) -> str:
    """What to tell the referee. Raises Refused."""
    visit = page.visit
    if not page.view.is_referee or visit.hall is None:
        raise NotYourSeat("Only the referee of an event's table can call its desk.")
    if visit.desk is None:
        raise Refused("The desk is out of reach, so it was not told. Send someone over.")
    text = WHAT_FOR.read(posted.args.get("text", "")) if posted.action == CALL else None
    visit.hall = visit.desk(text)
    return "Your call is taken back." if text is None else "The desk has your call."


def page(table: "Table", page: "Page", asked: Posted) -> dict[str, Any]:
    return {"what_for": WHAT_FOR}
