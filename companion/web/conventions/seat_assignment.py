"""Gives each name on a sign-up list a seat at one of an event's tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.engine.errors import Refused
from companion.engine.scenario import TABLE
from companion.engine.words import listed
from companion.store.conventions import standings
from companion.store.conventions.events import Event, Slot, Table

from .sign_up import TABLE_NUMBER, Entry, normalized, seats_by_word

_ANY_SEAT = re.compile(r"players? ?[0-9]*|any|either|no preference|")

TableSeat = tuple[Table, str]


@dataclass
class Seating:
    players: dict[str, dict[str, str]] = field(default_factory=dict)  # by game, then by seat
    lines: dict[tuple[str, str], int] = field(default_factory=dict)  # the line that filled each game's seat


def assign(entries: Sequence[Entry], event: Event, slot: Slot) -> Seating:
    """Return a seat for each entry. `slot` is used for entries that name none. Raises Refused."""
    tables, seating = list(filter(standings.is_readable, event.tables)), Seating()
    places: dict[tuple[str, ...], list[TableSeat]] = {}
    # People who asked for a table or a seat are seated before those who can sit anywhere.
    for entry in sorted(entries, key=lambda each: (not each.table, _is_any_seat(each.seat))):
        wish = (entry.seat, entry.table, entry.slot, entry.scenario)
        if wish not in places:
            places[wish] = _possible_seats(entry, _tables_for(entry, tables, event.slots, slot))
        _seat(entry, places[wish], seating)
    return seating


def _is_any_seat(written: str) -> bool:
    return bool(_ANY_SEAT.fullmatch(normalized(written)))


def _tables_for(entry: Entry, all_tables: Sequence[Table], slots: Sequence[Slot], slot: Slot) -> list[Table]:
    """Return the tables that fit the slot, table and scenario that the entry asks for."""
    where = f"Line {entry.line}"
    if entry.slot and len(slots) > 1:
        word = normalized(entry.slot)
        named = [each for each in slots if word == normalized(each.label)]
        numbered = [
            each for each in slots if re.fullmatch(f"(slot |session |round )?0*{each.number}( 0+)?", word)
        ]
        if len(named or numbered) != 1:
            known = listed(each.label for each in slots)
            raise Refused(f"{where}: “{entry.slot[:60]}” is not one of the slots, which are {known}.")
        (slot,) = named or numbered
    tables = [table for table in all_tables if table.slot == slot]
    in_slot = f" in {slot.label}" if len(slots) > 1 else ""
    if entry.table:
        number = TABLE_NUMBER.fullmatch(normalized(entry.table))
        tables = [table for table in tables if number and table.number == int(number[1])]
        if not tables:
            raise Refused(
                f"{where}: there is no table “{entry.table[:60]}”{in_slot}. Give its number, or add it first."
            )
    elif entry.scenario:
        word = normalized(entry.scenario)
        tables = [
            each for each in tables if word in (normalized(each.scenario.title), normalized(each.scenario.id))
        ]
        if not tables:
            raise Refused(f"{where}: no table plays “{entry.scenario[:60]}”{in_slot}.")
    return tables


def _possible_seats(entry: Entry, tables: Sequence[Table]) -> list[TableSeat]:
    """Return the seats that the entry could take, best first: each side's first seat before any second."""
    places = []
    for table in tables:
        scenario = table.scenario
        if _is_any_seat(entry.seat):
            groups = [scenario.seats_of(side) for side in scenario.sides]
        else:
            groups = [seats_by_word(scenario).get(normalized(entry.seat), [])]
        places += [(rank, table, seat) for group in groups for rank, seat in enumerate(group)]
    if not places and tables and not _is_any_seat(entry.seat):
        seats = listed(seat.name for id, seat in tables[0].scenario.seats.items() if id != TABLE)
        raise Refused(
            f"Line {entry.line}: there is no seat “{entry.seat[:60]}”. {tables[0].label} has {seats}."
        )
    return [(table, seat) for _, table, seat in sorted(places, key=lambda place: place[0])]


def _seat(entry: Entry, places: Sequence[TableSeat], seating: Seating) -> None:
    """Seat one entry. If it names a table it replaces whoever was there, and otherwise takes a free seat."""
    if entry.table and any(
        seating.players.get(table.id, {}).get(seat) == entry.name for table, seat in places
    ):
        return  # The list repeats a line.
    open_places = [(table, seat) for table, seat in places if (table.id, seat) not in seating.lines]
    own = [(table, seat) for table, seat in open_places if table.players.get(seat) == entry.name]
    free = [(table, seat) for table, seat in open_places if seat not in table.players]
    choices = own or (open_places if entry.table else free)
    if choices:
        table, seat = choices[0]
        seating.players.setdefault(table.id, {})[seat] = entry.name
        seating.lines[table.id, seat] = entry.line
    elif entry.table and places and not _is_any_seat(entry.seat):
        table, seat = places[0]
        raise Refused(
            f"Lines {seating.lines[table.id, seat]} and {entry.line} both fill the seat "
            f"“{table.scenario.seats[seat].name}” at {table.label}. To share it, put both names in one cell."
        )
    else:
        raise Refused(
            f"Line {entry.line}: there is no free seat for “{entry.name}”. Add a table, or remove the line."
        )
