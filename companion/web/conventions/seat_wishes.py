"""Works out which slots, tables and seats the words on a sign-up list ask for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from companion.editor.pasting.grid import normalized, quoted
from companion.editor.pasting.sign_ups import Person
from companion.engine.errors import require
from companion.engine.scenario import TABLE, Scenario
from companion.engine.words import listed
from companion.store.conventions.events import Slot, Table
from companion.store.conventions.seating import Seating, Spot

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


class Named(NamedTuple):
    """What a word for a seat means in one scenario."""

    sides: list[str]  # empty for the referee
    seats: list[str]  # empty for a commander


@dataclass
class Wish:
    """The places that would suit a person."""

    sides: dict[str, list[str]] = field(default_factory=dict)  # by the id of each table that would do
    seats: list[Spot] = field(default_factory=list)  # those asked for, each side's first before any second
    on_the_side: list[Spot] = field(default_factory=list)  # every seat of those sides, commanders' included


@lru_cache(maxsize=64)
def seats_by_word(scenario: Scenario) -> dict[str, Named]:
    """Return what each normalized word for a seat means. A side's name means all the seats of that side."""
    words: dict[str, Named] = {}
    for id, seat in scenario.seats.items():
        names = [id, seat.name, seat.name.removesuffix(" player")] if id != TABLE else []
        words |= {normalized(name): Named([seat.side] if seat.side else [], [id]) for name in names}
    for side, name in scenario.sides.items():
        words |= {
            normalized(each): Named([side], scenario.seats_of(side)) for each in (side, name, f"{name} side")
        }
        words.setdefault(normalized(f"{name} commander"), Named([side], []))
    return {
        f"{word}{ending}": named for word, named in words.items() for ending in ("s", " name", " player")
    } | words


def seat_names(scenario: Scenario) -> list[str]:
    """Return the names of a scenario's seats, and of any side that has none."""
    own = [seat.name for id, seat in scenario.seats.items() if id != TABLE]
    return own + [name for side, name in scenario.sides.items() if not scenario.seats_of(side)]


def slots_named(written: str, slots: Sequence[Slot]) -> list[Slot]:
    """Return the slots that a word means: by name, or else by number, part of a name, or weekday."""
    word = normalized(written)
    return (
        [each for each in slots if word == normalized(each.label)]
        or [each for each in slots if re.fullmatch(f"(slot |session |round )?0*{each.number}( 0+)?", word)]
        or [each for each in slots if f" {word} " in f" {normalized(each.label)} "]
        or [each for each in slots if word and set(word.split()) <= _words_for(each)]
    )


def _words_for(slot: Slot) -> set[str]:
    """Return the words of a slot's name, its number, and its weekday in full and for short."""
    words = {*normalized(slot.label).split(), "slot", "session", "round", str(slot.number)}
    days = {_WEEKDAYS[slot.day.weekday()]} if slot.day else words.intersection(_WEEKDAYS)
    return words | days | {day[:3] for day in days}


def plays(table: Table, written: str) -> bool:
    """Return whether a table plays a scenario with these words in its name. No words mean any."""
    words, scenario = normalized(written), table.scenario
    return words in ("", normalized(scenario.id)) or f" {words} " in f" {normalized(scenario.title)} "


def wish_of(person: Person, tables: Sequence[Table], seating: Seating) -> Wish:
    """Return the places at a slot's tables that a person asks for. Raises Refused if there are none."""
    if person.table is not None:
        tables = [table for table in tables if table.number == person.table]
        require(tables, f"There is no table {person.table} to sit at.")
    else:
        require(tables, "The slot has no table to sit at.")
        tables = [table for table in tables if plays(table, person.scenario)]
        require(tables, f"No table plays {quoted(person.scenario)}.")
    wish, word, ranked = Wish(), normalized(person.seat), []
    for table in tables:
        scenario = table.scenario
        named = seats_by_word(scenario).get(word) if word else _any_player(scenario)
        if named is None:
            continue
        wish.sides[table.id] = named.sides
        for side in [*named.sides, None]:
            seats = [seat for seat in named.seats if scenario.seats[seat].side == side]
            ranked += [(rank, Spot(table.slot.number, table.id, seat)) for rank, seat in enumerate(seats)]
        spots = (each.spot for each in seating.at(table))
        wish.on_the_side += [spot for spot in spots if seating.side_of(spot) in named.sides]
    names = listed(seat_names(tables[0].scenario))
    require(wish.sides, f"There is no seat {quoted(person.seat)}. Table {tables[0].number} has {names}.")
    wish.seats = [spot for _, spot in sorted(ranked, key=lambda pair: pair[0])]
    return wish


def _any_player(scenario: Scenario) -> Named:
    """Return the sides that have seats. Where none has, as in a solo game, players command the first side."""
    sides = [side for side in scenario.sides if scenario.seats_of(side)] or list(scenario.sides)[:1]
    return Named(sides, [seat for side in sides for seat in scenario.seats_of(side)])
