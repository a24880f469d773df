"""Reads where everyone at an event is: in a seat, on a slot's waiting list, or among its no-shows."""

import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple, TypedDict

from sqlalchemy import select

from companion.engine.fields import Text
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.type_checks import matcher

from ..models import db
from . import standings
from .events import Event, Table
from .models import SlotRow
from .plans import PLAYER

WAITING: Literal["waiting"] = "waiting"
NO_SHOW: Literal["no_show"] = "no_show"
LISTS: dict[str, str] = {WAITING: "the waiting list", NO_SHOW: "the no-shows"}
MOST_UNSEATED = 2000  # on the two lists of one slot
NAME = Text("name", "The name", longest=PLAYER.longest)
_NOTE = Text("note", "A note on the waiting list", longest=200, may_be_empty=True)
_NEW_COMMANDER = "+"


class Unseated(TypedDict):
    """Someone on one of a slot's lists, as the database and the event's file hold them."""

    name: str
    status: Literal["waiting", "no_show"]
    note: str  # where they sat before, or what they asked for


class Spot(NamedTuple):
    """A seat at a table, or one of a slot's lists."""

    slot: int
    table: str  # its game's id, or empty for a list
    seat: str  # a seat's id, what `new_commander` gives, or a key of LISTS


class Booking(NamedTuple):
    """A name in a spot."""

    name: str
    spot: Spot
    note: str = ""


def new_commander(table: Table, side: str) -> Spot:
    """Return the spot of a commander who is still to be added to a side."""
    return Spot(table.slot.number, table.id, _NEW_COMMANDER + side)


def checked(person: Unseated) -> Unseated:
    """Return someone from an event's file, with tidy text. Raises Refused."""
    return Unseated(name=NAME.read(person["name"]), status=person["status"], note=_NOTE.read(person["note"]))


def unseated(event: Event) -> dict[int, list[Unseated]]:
    """Return each slot's waiting list and no-shows. A damaged record reads as empty."""
    found: dict[int, list[Unseated]] = defaultdict(list)
    query = select(SlotRow.number, SlotRow.unseated).where(SlotRow.event_id == event.id)
    for number, text in db.session.execute(query):
        with suppress(ValueError, TypeError):
            if matcher(list[Unseated])(people := json.loads(text)):
                found[number] = people
    return found


class Seating:
    """Everyone's place in an event's slots, as it was when this was made.

    A name on one of a scenario's own seats is kept beside the table. A commander's is in the table's game.
    """

    def __init__(self, event: Event) -> None:
        self.event = event
        self.slots = {slot.number: slot for slot in event.slots}
        self.tables = {table.id: table for table in event.every_table if table.slot.number in self.slots}
        self.unseated = unseated(event)
        # The names by table and then by seat. A free seat has an empty name.
        self.names = {id: self._names_at(table) for id, table in self.tables.items()}

    @staticmethod
    def _names_at(table: Table) -> dict[str, str]:
        seats = standings.seat_names(table)
        if not seats:
            return dict(table.players)
        own = table.scenario.seats
        names = {seat: table.players.get(seat, "") if seat in own else name for seat, name in seats.items()}
        return {seat: name for seat, name in names.items() if seat != TABLE and (name or not table.deleted)}

    def at(self, table: Table) -> list[Booking]:
        """Return a booking for each of a table's seats. A free seat's has no name."""
        names = self.names[table.id].items()
        return [Booking(name, Spot(table.slot.number, table.id, seat)) for seat, name in names]

    def on_lists(self, slot: int) -> list[Booking]:
        return [
            Booking(each["name"], Spot(slot, "", each["status"]), each["note"])
            for each in self.unseated[slot]
        ]

    def tables_of(self, slot: int) -> list[Table]:
        return [table for table in self.tables.values() if table.slot.number == slot]

    def people(self, slot: int) -> list[Booking]:
        """Return everyone in a slot: those at its tables, and then those on its lists."""
        seated = [each for table in self.tables_of(slot) for each in self.at(table) if each.name]
        return seated + self.on_lists(slot)

    def takes_players(self, table: Table) -> bool:
        return not table.deleted and standings.is_readable(table)

    def takes_commanders(self, table: Table) -> bool:
        return self.takes_players(table) and not standings.is_over(table)

    def is_settled(self, spot: Spot) -> bool:
        """Return whether a spot is at a table whose game is over, deleted by its referee or damaged."""
        table = self.tables.get(spot.table)
        return table is not None and not table.removed and not self.takes_commanders(table)

    def is_commander(self, spot: Spot) -> bool:
        table = self.tables.get(spot.table)
        return table is not None and standings.is_readable(table) and spot.seat not in table.scenario.seats

    def side_of(self, spot: Spot) -> str | None:
        """Return the side of a seat. A referee, a list and a damaged table have none."""
        table = self.tables.get(spot.table)
        if table is None or not standings.is_readable(table):
            return None
        if spot.seat.startswith(_NEW_COMMANDER):
            return spot.seat.removeprefix(_NEW_COMMANDER)
        return table.scenario.seats[spot.seat].side

    def role(self, spot: Spot) -> str:
        """Return the name of a seat, such as "US player" or "German commander"."""
        table = self.tables[spot.table]
        if not standings.is_readable(table):
            return "Referee" if spot.seat == REFEREE else "Player"
        if spot.seat in table.scenario.seats:
            return table.scenario.seats[spot.seat].name
        return f"{table.scenario.sides[self.side_of(spot) or '']} commander"

    def describe(self, spot: Spot, seen_from: int) -> str:
        """Return a spot in words, such as "Table 2 (US player)". Any slot but `seen_from` is named."""
        slot = f" in {self.slots[spot.slot].label}" if spot.slot != seen_from else ""
        if spot.table:
            return f"Table {self.tables[spot.table].number} ({self.role(spot)}){slot}"
        return LISTS[spot.seat] + slot

    def moved(self, booking: Booking, to: Spot) -> Booking:
        """Return someone's booking in another spot. On a list, its note says where they sat."""
        note = f"Was at {self.describe(booking.spot, to.slot)}" if booking.spot.table else booking.note
        return Booking(booking.name, to, "" if to.table else note)

    def everyone(self) -> Iterable[Booking]:
        return (each for slot in self.slots for each in self.people(slot))
