"""Says what a pasted sign-up list would change, person by person."""

import zlib
from collections import Counter
from typing import NamedTuple

from companion.engine.words import listed
from companion.store import seats
from companion.store.conventions import double_bookings
from companion.store.conventions.moves import Move
from companion.store.conventions.seating import WAITING, Booking, Seating, Spot

from .seat_assignment import Plan

SEATED, MOVED, RENAMED = "Seated", "Moved", "Renamed"
PUT_TO_WAIT, NOT_COMING = "Put on the waiting list", "Put among the no-shows"
_CHANGES = (MOVED, RENAMED, PUT_TO_WAIT, NOT_COMING, SEATED)  # Whatever disturbs someone is shown first.


class Section(NamedTuple):
    title: str
    people: list[tuple[str, str]]  # each name, with what happens to it
    is_open: bool


def sections(seating: Seating, plan: Plan) -> list[Section]:
    """Return the people whom a plan concerns, under a title for each thing that can happen to them."""
    seen_from = next(iter(seating.slots)) if len(seating.slots) == 1 else 0

    def where(spot: Spot) -> str:
        return seating.describe(spot, seen_from)

    def unchanged(people: list[Booking]) -> list[tuple[str, str]]:
        return [(each.name, f"{'At' if each.spot.table else 'On'} {where(each.spot)}") for each in people]

    left = [spot for move in plan.moves if (spot := move.seat_left)]
    on_a_phone = {
        seat for seat, access in seats.access({spot.table for spot in left}).items() if access.browsers
    }
    changes: dict[str, list[tuple[str, str]]] = {title: [] for title in _CHANGES}
    for move in plan.moves:
        before, after = move.before, move.after
        assert after
        details = [f"Was “{before.name}”"] if before and before.name != after.name else []
        if before and before.spot != after.spot:
            details.append(f"From {where(before.spot)} to {where(after.spot)}")
        else:
            details.append(f"{'At' if after.spot.table else 'On'} {where(after.spot)}")
        details += [after.note] if after.note and not (before and before.spot.table) else []
        if move.seat_left and move.seat_left[1:] in on_a_phone:
            details.append("Their phone has joined the old seat, so they will need the new seat's code")
        changes[_kind(move)].append((after.name, ". ".join(details)))
    everyone = Counter(seating.everyone()) - Counter(move.before for move in plan.moves if move.before)
    afterwards = [*everyone.elements(), *(move.after for move in plan.moves if move.after)]
    clashes = {
        (name, listed([*map(where, spots[:4]), *(["more"] if spots[4:] else [])])): None
        for slot in seating.slots.values()
        for name, spots in double_bookings.find(seating, afterwards, slot).items()
    }
    found = [
        Section("In two places at once", list(clashes), True),
        *(Section(title, people, True) for title, people in changes.items()),
        Section("Left alone", unchanged(plan.left_alone), False),
        Section("Not on the list, and left alone", unchanged(plan.not_listed), len(plan.not_listed) <= 3),
    ]
    return [each for each in found if each.people]


def in_short(plan: Plan) -> str:
    """Return a count of a plan's changes, such as "3 seated and 1 moved"."""
    kinds = Counter(map(_kind, plan.moves))
    return listed(
        f"{kinds[kind]} {kind.lower()}" for kind in dict.fromkeys((SEATED, *_CHANGES)) if kinds[kind]
    )


def checksum(plan: Plan) -> str:
    """Return a checksum by which to tell that a plan is the one that was shown."""
    return f"{zlib.crc32(ascii(plan.moves).encode()):x}"


def _kind(move: Move) -> str:
    before, after = move.before, move.after
    assert after
    if before and before.spot == after.spot:
        return RENAMED
    if not after.spot.table:
        return PUT_TO_WAIT if after.spot.seat == WAITING else NOT_COMING
    return MOVED if before and before.spot.table else SEATED
