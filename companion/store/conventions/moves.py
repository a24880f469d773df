"""Moves people between an event's seats and lists, and takes that back. All of it is done, or none."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from sqlalchemy import update

from companion.engine.errors import Stale, require
from companion.engine.scenario import REFEREE

from .. import seats
from ..models import db
from . import events
from .batches import COMMIT_EVERY_SECONDS, all_or_nothing, let_others_run
from .commander_changes import CommanderChange
from .models import SlotRow, TableRow
from .seating import LISTS, MOST_UNSEATED, NO_SHOW, WAITING, Booking, Seating, Spot, Unseated, checked

CHANGED_MEANWHILE = "The seating has changed since that page was shown, so nothing was done."


class Move(NamedTuple):
    """A change of someone's spot or name. A newcomer has no `before`, and whoever is taken off no `after`."""

    before: Booking | None
    after: Booking | None
    position: int | None = None  # on the list that they go to. With None they go last.

    @property
    def seat_left(self) -> Spot | None:
        """The seat that this move takes someone out of."""
        old = self.before and self.before.spot
        return old if old and old.table and old != (self.after and self.after.spot) else None


@dataclass(frozen=True)
class Done:
    """Moves that were made, with what it takes to reverse them."""

    moves: list[Move]  # each new commander has their seat here
    positions: list[int | None]  # where each person was on the list that they left
    game_revs: dict[str, range]  # the actions that were added to each game
    access: dict[Spot, seats.Access]  # who could open each seat beforehand

    def had_a_phone(self, spot: Spot) -> bool:
        return spot in self.access and bool(self.access[spot].browsers)


def make(seating: Seating, moves: Sequence[Move]) -> Done:
    """Make the moves, and take each seat that a player leaves from its phones. Raises Refused."""
    return _make(seating, moves, None)


def take_back(seating: Seating, done: Done) -> Done:
    """Reverse moves, and give the seats their codes and phones back. Raises Refused."""
    moves = zip(done.moves, done.positions, strict=True)
    return _make(seating, [Move(move.after, move.before, position) for move, position in moves], done)


def _make(seating: Seating, moves: Sequence[Move], undone: Done | None) -> Done:
    _require_possible(seating, moves)
    changes = _commander_changes(seating, moves, undone.game_revs if undone else {})
    # Other requests may have run meanwhile. None does from here on.
    event = events.find(seating.event.id)
    if event is None or event.deleted:
        raise Stale(CHANGED_MEANWHILE)
    seating = Seating(event)
    _require_possible(seating, moves)
    made = [_with_its_seat(move, changes) for move in moves]
    spots = {each.spot for move in moves for each in (move.before, move.after) if each and each.spot.table}
    known = seats.access({spot.table for spot in spots})
    access = {spot: known[spot[1:]] for spot in spots if spot[1:] in known}
    with all_or_nothing():
        _write_names(seating, moves)
        positions = _write_lists(seating, moves)
        for spot in filter(None, (move.seat_left for move in moves)):
            # A referee's phone may hold actions that the server lacks, so it is never shut out from here.
            if spot.seat != REFEREE and spot in access and access[spot].browsers:
                seats.take_from_players(spot.table, access[spot].token)
        for change in changes.values():
            change.write()
        if undone:
            _give_access_back(seating, moves, made, undone)
    return Done(made, positions, {id: change.revs for id, change in changes.items()}, access)


def _require_possible(seating: Seating, moves: Sequence[Move]) -> None:
    """Raise Refused unless everyone is where the moves expect, and each goes to a spot with room."""
    leaving = Counter(move.before for move in moves if move.before)
    if leaving - Counter(seating.everyone()):
        raise Stale(CHANGED_MEANWHILE)
    left, filled = {each.spot for each in leaving}, set()
    for spot in (move.after.spot for move in moves if move.after):
        table = seating.tables.get(spot.table)
        if table is None:
            has_room = spot.slot in seating.slots and spot.seat in LISTS and not spot.table
        elif (sitter := seating.names[table.id].get(spot.seat)) is None:
            # Taking a move back may return someone to a table that has been removed.
            has_room = seating.is_commander(spot) or not seating.takes_players(table)
        else:
            has_room = spot not in filled and (not sitter or spot in left)
            filled.add(spot)
        if not has_room:
            raise Stale(CHANGED_MEANWHILE)


def _commander_changes(
    seating: Seating, moves: Sequence[Move], to_undo: Mapping[str, range]
) -> dict[str, CommanderChange]:
    """Work out the actions in each game whose commanders change, letting other requests run meanwhile."""
    leaving: dict[str, list[Booking]] = defaultdict(list)
    arriving: dict[str, list[Booking]] = defaultdict(list)
    for before, after, _ in moves:
        for booking, by_table in ((before, leaving), (after, arriving)):
            if booking and seating.is_commander(booking.spot):
                by_table[booking.spot.table].append(booking)
    changes, since = {}, monotonic()
    for id in {**leaving, **arriving}:
        changes[id] = CommanderChange(seating, seating.tables[id], leaving[id], arriving[id], to_undo.get(id))
        if monotonic() - since >= COMMIT_EVERY_SECONDS:
            let_others_run()
            since = monotonic()
    return changes


def _with_its_seat(move: Move, changes: Mapping[str, CommanderChange]) -> Move:
    after = move.after
    if after and after.spot.table in changes and (seat := changes[after.spot.table].added.get(after)):
        return move._replace(after=after._replace(spot=after.spot._replace(seat=seat)))
    return move


def _write_names(seating: Seating, moves: Sequence[Move]) -> None:
    """Store the names on the scenarios' own seats."""
    names: dict[str, dict[str, str]] = {}
    freed = [move.before._replace(name="") for move in moves if move.before]
    for name, spot, _ in (*freed, *(move.after for move in moves if move.after)):
        if spot.table and not seating.is_commander(spot):
            names.setdefault(spot.table, dict(seating.tables[spot.table].players))[spot.seat] = name
    for id, by_seat in names.items():
        in_order = dict.fromkeys(seating.names[id], "") | by_seat
        players = json.dumps({seat: name for seat, name in in_order.items() if name})
        db.session.execute(update(TableRow).where(TableRow.game_id == id).values(players=players))


def _write_lists(seating: Seating, moves: Sequence[Move]) -> list[int | None]:
    """Store the waiting lists and no-shows. Return the position that each move takes someone from."""
    slots = {
        each.spot.slot for move in moves for each in (move.before, move.after) if each and not each.spot.table
    }
    lists: dict[int, list[Booking | None]] = {slot: [*seating.on_lists(slot)] for slot in slots}
    positions: list[int | None] = []
    arrivals: list[tuple[int, Booking]] = []
    for before, after, position in moves:
        old = None
        if before and not before.spot.table:
            old = lists[before.spot.slot].index(before)
            lists[before.spot.slot][old] = None
        positions.append(old)
        if after and not after.spot.table:
            position = old if before and before.spot == after.spot else position
            arrivals.append((sys.maxsize if position is None else position, after))
    for slot in slots:
        people = [each for each in lists[slot] if each]
        for position, each in sorted(arrivals, key=lambda arrival: arrival[0]):
            if each.spot.slot == slot:
                people.insert(position, each)
        require(
            len(people) <= MOST_UNSEATED,
            f"A slot's waiting list and no-shows can hold {MOST_UNSEATED:,} names between them.",
        )
        stored = [
            checked(Unseated(name=name, status=WAITING if spot.seat == WAITING else NO_SHOW, note=note))
            for name, spot, note in people
        ]
        is_this_slot = (SlotRow.event_id == seating.event.id) & (SlotRow.number == slot)
        db.session.execute(update(SlotRow).where(is_this_slot).values(unseated=json.dumps(stored)))
    return positions


def _give_access_back(seating: Seating, moves: Sequence[Move], made: Sequence[Move], undone: Done) -> None:
    """Give each seat the phones that it had, and a commander who is added again their old code."""
    for wanted, got in zip(moves, made, strict=True):
        if wanted.after and got.after and (access := undone.access.get(wanted.after.spot)):
            _, table, seat = wanted.after.spot
            if seat not in seating.names[table]:
                seats.give_keys_back(table, got.after.spot.seat, access)
    for access in undone.access.values():
        seats.give_back(access)
