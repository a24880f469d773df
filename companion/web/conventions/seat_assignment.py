"""Gives each person on a sign-up list a seat at one of an event's tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from companion.editor.pasting.grid import Doubt, normalized, quoted
from companion.editor.pasting.sign_ups import Person
from companion.engine.errors import Refused, require
from companion.engine.scenario import TABLE, Scenario
from companion.engine.words import listed
from companion.store.conventions.events import Event, Slot, Table
from companion.store.conventions.plans import PLAYER

TableSeat = tuple[Table, str]


@dataclass
class Seating:
    players: dict[str, dict[str, str]] = field(default_factory=dict)  # by game, then by seat
    lines: dict[tuple[str, str], int] = field(default_factory=dict)  # the line that filled each game's seat
    doubts: list[Doubt] = field(default_factory=list)  # one for each person who cannot be seated


def assign(wishes: Sequence[tuple[Person, Slot]], tables: Sequence[Table], event: Event) -> Seating:
    """Return a seat for each person in a slot, or the reason why there is none."""
    seating = Seating()
    places: dict[tuple[object, ...], list[TableSeat]] = {}
    # People who asked for a table or a seat are seated before those who can sit anywhere.
    for person, slot in sorted(wishes, key=lambda wish: (wish[0].table is None, not wish[0].seat)):
        wish = (person.seat, person.table, slot.number, person.scenario)
        in_slot = f" in {slot.label}" if len(event.slots) > 1 else ""
        try:
            if wish not in places:
                of_slot = [table for table in tables if table.slot == slot]
                places[wish] = _possible_seats(person, _tables_for(person, of_slot, in_slot))
            _seat(person, places[wish], seating, in_slot)
        except Refused as refusal:
            seating.doubts.append(Doubt(person.line, refusal.message, must_be_mended=True))
    return seating


@lru_cache(maxsize=64)
def seats_by_word(scenario: Scenario) -> dict[str, list[str]]:
    """Return the seats that each normalized word can mean. A side's name means all the seats of that side."""
    words: dict[str, list[str]] = {}
    for id, seat in scenario.seats.items():
        names = [id, seat.name, seat.name.removesuffix(" player")] if id != TABLE else []
        words |= {normalized(name): [id] for name in names}
    for side, name in scenario.sides.items():
        if seats := scenario.seats_of(side):
            words |= {normalized(each): seats for each in (side, name, f"{name} side")}
    return {
        f"{word}{ending}": seats for word, seats in words.items() for ending in ("s", " name", " player")
    } | words


def slots_named(written: str, slots: Sequence[Slot]) -> list[Slot]:
    """Return the slots that have this name, or else this number, or else these words in their name."""
    word = normalized(written)
    return (
        [each for each in slots if word == normalized(each.label)]
        or [each for each in slots if re.fullmatch(f"(slot |session |round )?0*{each.number}( 0+)?", word)]
        or [each for each in slots if f" {word} " in f" {normalized(each.label)} "]
    )


def _tables_for(person: Person, tables: list[Table], in_slot: str) -> list[Table]:
    """Return those of a slot's tables that have the number or the scenario that a person asks for."""
    if person.table is not None:
        tables = [table for table in tables if table.number == person.table]
        require(
            tables, f"There is no table {person.table}{in_slot}. Change the number, or add the table first."
        )
    elif word := normalized(person.scenario):
        tables = [
            each for each in tables if word in (normalized(each.scenario.title), normalized(each.scenario.id))
        ]
        require(tables, f"No table plays {quoted(person.scenario)}{in_slot}.")
    return tables


def _possible_seats(person: Person, tables: Sequence[Table]) -> list[TableSeat]:
    """Return the seats that a person could take, best first: each side's first seat before any second."""
    places = []
    for table in tables:
        scenario = table.scenario
        if person.seat:
            groups = [seats_by_word(scenario).get(normalized(person.seat), [])]
        else:
            groups = [scenario.seats_of(side) for side in scenario.sides]
        places += [(rank, table, seat) for group in groups for rank, seat in enumerate(group)]
    if not places and tables and person.seat:
        seats = listed(seat.name for id, seat in tables[0].scenario.seats.items() if id != TABLE)
        raise Refused(f"There is no seat {quoted(person.seat)}. {tables[0].label} has {seats}.")
    return [(table, seat) for _, table, seat in sorted(places, key=lambda place: place[0])]


def _seat(person: Person, places: Sequence[TableSeat], seating: Seating, in_slot: str) -> None:
    """Seat one person. One who names a table replaces whoever was there, and any other takes a free seat."""
    name = PLAYER.read(person.name)
    open_places = [(table, seat) for table, seat in places if (table.id, seat) not in seating.lines]
    own = [(table, seat) for table, seat in open_places if table.players.get(seat) == name]
    free = [(table, seat) for table, seat in open_places if seat not in table.players]
    if choices := own or (free if person.table is None else open_places):
        table, seat = choices[0]
        seating.players.setdefault(table.id, {})[seat] = name
        seating.lines[table.id, seat] = person.line.number
    elif person.table is not None and places and person.seat:
        table, seat = places[0]
        raise Refused(
            f"Line {seating.lines[table.id, seat]} also fills the seat “{table.scenario.seats[seat].name}” "
            f"at {table.label}. To share it, put both names in one cell."
        )
    else:
        raise Refused(
            f"There is no free seat for {quoted(name)}{in_slot}. Add a table, or leave the line out."
        )
