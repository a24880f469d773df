"""Finds the people who are seated in two places at once. A person is known only by their name."""

import re
from collections import defaultdict
from collections.abc import Iterable

from companion.editor.pasting.grid import normalized

from .events import Slot
from .seating import Booking, Seating, Spot

_BETWEEN_NAMES = re.compile(r" (?:and|[&+/]) ")  # Two people may share a seat.


def find(seating: Seating, bookings: Iterable[Booking], slot: Slot) -> dict[str, list[Spot]]:
    """Return each name that has a seat in a slot and another at the same time, with all of those seats."""
    at_once = {each.number for each in seating.slots.values() if each == slot or overlap(each, slot)}
    spots: dict[str, list[Spot]] = defaultdict(list)
    spelling: dict[str, str] = {}
    for names, spot, _ in bookings:
        if spot.slot in at_once and spot.table and not seating.tables[spot.table].removed:
            for key, name in {normalized(name) or name: name for name in _BETWEEN_NAMES.split(names)}.items():
                spots[key].append(spot)
                if spot.slot == slot.number:
                    spelling.setdefault(key, name)
    return {name: spots[key] for key, name in spelling.items() if len(spots[key]) > 1}


def overlap(one: Slot, other: Slot) -> bool:
    """Return whether two slots are known to share some time. One may start as the other ends."""
    if (one.starts and one.starts == other.starts) or (one.ends and one.ends == other.ends):
        return True
    return any(
        outer.starts and outer.ends and time and outer.starts < time < outer.ends
        for outer, inner in ((one, other), (other, one))
        for time in (inner.starts, inner.ends)
    )
