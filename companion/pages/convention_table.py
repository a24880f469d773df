"""What a game has when it is one of an event's tables: news from the desk, and a way to call the desk."""

import json
import zlib
from typing import NamedTuple

from companion.engine.convention_table import ConventionTable
from companion.engine.errors import NotYourSeat, Refused
from companion.engine.fields import Text
from companion.engine.scenario import Seat
from companion.engine.view import View

from .forms import Posted
from .rendering import RequestContext

CALL = "call_desk"
ACTIONS = (CALL, "cancel_call")
WHAT_FOR = Text("text", "What it is about", "", longest=200, may_be_empty=True)


class Player(NamedTuple):
    id: str  # of their seat
    seat: Seat
    name: str


def players(view: View, table: ConventionTable | None) -> list[Player]:
    """Return the people at an event's table: those in the scenario's own seats, and then the commanders."""
    if table is None:
        return []
    seats = view.scenario.seats
    names = {id: table["players"][id] for id in seats if id in table["players"]}
    names |= {id: name for id, name in view.panel("players").items() if id not in seats}
    return [Player(id, seats[id], name) for id, name in names.items()]


def checksum(table: ConventionTable | None) -> str:
    """Return a checksum of a table's details, by which an open page can tell that it is out of date."""
    return f"{zlib.crc32(json.dumps(table, sort_keys=True).encode()):x}" if table else ""


def call(view: View, context: RequestContext, posted: Posted) -> str:
    """Call the desk or cancel the call, and return what to tell the referee. Raises Refused."""
    if not view.is_referee or context.convention_table is None:
        raise NotYourSeat("Only the referee of an event's table can call its desk.")
    if context.call_desk is None:
        raise Refused("The desk is out of reach, so it was not told. Send someone over.")
    text = WHAT_FOR.read(posted.args.get("text", "")) if posted.action == CALL else None
    context.convention_table = context.call_desk(text)
    # The page shows a call for as long as it stands. A message would outlast the desk's answer.
    return "Your call is taken back." if text is None else ""
