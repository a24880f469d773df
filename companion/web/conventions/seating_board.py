"""What the seating board shows of one slot."""

import zlib
from collections import defaultdict
from typing import NamedTuple

from companion.engine.scenario import REFEREE
from companion.store.conventions import double_bookings, standings
from companion.store.conventions.events import Slot, Table
from companion.store.conventions.seating import LISTS, NO_SHOW, WAITING, Booking, Seating, Spot, new_commander

from .sign_up_matching import name_key


class Tile(NamedTuple):
    """A person, or a free seat."""

    key: str
    name: str  # empty for a free seat
    detail: str  # the seat's name, or the note of someone on a list
    side: int  # counted from 1, or 0 for none
    warning: str = ""


class TableCard(NamedTuple):
    table: Table
    title: str
    state: str  # such as "Over"; may be empty
    seats: list[Tile]
    new_commanders: list[Tile]


def key_of(booking: Booking) -> str:
    """Return how a page names a spot. It changes with the name in it, so a stale tap finds nothing."""
    return ".".join([*map(str, booking.spot), f"{zlib.crc32(booking.name.encode(errors='replace')):x}"])


def find(seating: Seating, key: str) -> Booking | None:
    """Return the person, free seat or list that a key names, unless it has changed since."""
    table = seating.tables.get(key.partition(".")[2].partition(".")[0])
    if table:
        found = [*seating.at(table), *_new_commanders(seating, table)]
    else:
        found = [each for slot in seating.slots for each in (*seating.on_lists(slot), *_lists(slot))]
    return next((each for each in found if key_of(each) == key), None)


def on_a_list(seating: Seating, slot: int, name: str) -> Booking | None:
    """Return whoever has this name on a slot's waiting list or among its no-shows."""
    return next((each for each in seating.on_lists(slot) if name_key(each.name) == name_key(name)), None)


def _lists(slot: int) -> list[Booking]:
    return [Booking("", Spot(slot, "", each)) for each in LISTS]


def _new_commanders(seating: Seating, table: Table) -> list[Booking]:
    sides = table.scenario.sides if seating.takes_commanders(table) else ()
    return [Booking("", new_commander(table, side)) for side in sides]


class Board:
    """One slot's tables and lists. `search` narrows the tables to a number, or to part of a name."""

    def __init__(self, seating: Seating, slot: Slot, search: str) -> None:
        self._seating, self._slot = seating, slot.number
        self._others: dict[Spot, list[Spot]] = defaultdict(list)
        self.clashes: list[tuple[str, list[str]]] = []  # each name, with its seats in words
        for name, spots in double_bookings.find(seating, seating.everyone(), slot).items():
            self.clashes.append((name, [seating.describe(spot, slot.number) for spot in spots]))
            for spot in spots:
                self._others[spot] = spots
        tables = [
            table for table in seating.tables_of(slot.number) if seating.names[table.id] or not table.removed
        ]
        cards = [self._card(table) for table in tables]
        self.table_count = len(cards)
        self.seated = sum(bool(tile.name) for card in cards if not card.table.removed for tile in card.seats)
        self.free = [
            (card.table, tile) for card in cards if not card.state for tile in card.seats if not tile.name
        ]
        self.cards = [card for card in cards if _matches(card, search)]
        lists = seating.on_lists(slot.number)
        self.waiting, self.no_shows = (
            [Tile(key_of(each), each.name, each.note, 0) for each in lists if each.spot.seat == status]
            for status in (WAITING, NO_SHOW)
        )
        self.list_keys = {each.spot.seat: key_of(each) for each in _lists(slot.number)}

    def _card(self, table: Table) -> TableCard:
        seats = [self._tile(table, each) for each in self._seating.at(table)]
        seats.sort(key=lambda tile: tile.side)
        if not standings.is_readable(table):
            return TableCard(table, "", "Damaged", seats, [])
        state = "Removed" if table.removed else "Deleted" if table.deleted else ""
        state = state or ("Over" if standings.is_over(table) else "")
        sides = table.scenario.sides.values()
        new = [
            Tile(key_of(each), "", side, number)
            for number, (each, side) in enumerate(
                zip(_new_commanders(self._seating, table), sides, strict=False), 1
            )
        ]
        return TableCard(table, table.scenario.title, state, seats, new)

    def _tile(self, table: Table, booking: Booking) -> Tile:
        spot, warning = booking.spot, ""
        side = self._seating.side_of(spot) if spot.seat != REFEREE else None
        if spots := self._others.get(spot):
            other = next((each for each in spots if each != spot), spot)
            more = f", and {len(spots) - 2} more" if len(spots) > 2 else ""
            warning = f"Also at {self._seating.describe(other, self._slot)}{more}"
        number = table.scenario.side_number(side) if side else 0
        return Tile(key_of(booking), booking.name, self._seating.role(spot), number, warning)


def _matches(card: TableCard, search: str) -> bool:
    words = name_key(search).removeprefix("table ")
    if not search or words.isdigit():
        return not search or words == str(card.table.number)
    return any(words in name_key(tile.name) for tile in card.seats)
