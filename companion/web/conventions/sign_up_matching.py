"""Finds which of the people on a sign-up list an event has already, so that nobody is seated twice."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches

from companion.editor.pasting.grid import normalized
from companion.editor.pasting.sign_ups import TO_SEAT, Person
from companion.store.conventions import double_bookings
from companion.store.conventions.seating import NO_SHOW, Booking, Seating

_MOST_LETTERS_MENDED = 2
_LEAST_LIKENESS = 0.7
# With more pairs of new and missing names than this, it is another list and not a mended one.
_MOST_PAIRS = 20_000


@dataclass(eq=False)
class Entry:
    """One person of the list, in one slot."""

    person: Person
    slot: int
    known: Booking | None = None  # where the event has them now


# It is given an entry, someone whom the entry may be, and the likelier answer. It returns the answer.
IsSame = Callable[[Entry, Booking, bool], bool]


def match(seating: Seating, entries: Sequence[Entry], is_same: IsSame) -> list[Booking]:
    """Set each entry's `known`, and return the people in the list's slots who are not on it."""
    by_slot: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_slot[entry.slot].append(entry)
    missing = {slot: _match_names(seating, slot, by_slot.get(slot, [])) for slot in seating.slots}
    for slot, its_entries in by_slot.items():
        _match_spellings(seating, its_entries, missing[slot], is_same)
    _match_other_slots(seating, by_slot, missing, is_same)
    return [each for slot in by_slot for each in missing[slot]]


def name_key(name: str) -> str:
    """Return what is equal for two spellings that differ only in case, accents or punctuation."""
    return normalized(name) or name


def _match_names(seating: Seating, slot: int, entries: Sequence[Entry]) -> list[Booking]:
    """Match entries to people of the same name, and return the slot's other people."""
    people: dict[str, list[Booking]] = defaultdict(list)
    for each in seating.people(slot):
        people[name_key(each.name)].append(each)
    # Of several people with one name, each entry takes the one at its own table.
    for needs_the_table in (True, False):
        for entry in (each for each in entries if not each.known):
            namesakes = people[name_key(entry.person.name)]
            fitting = [
                each for each in namesakes if not needs_the_table or _is_at_its_table(seating, entry, each)
            ]
            if fitting:
                entry.known = fitting[0]
                namesakes.remove(entry.known)
    return [each for namesakes in people.values() for each in namesakes]


def _match_spellings(
    seating: Seating, entries: Sequence[Entry], missing: list[Booking], is_same: IsSame
) -> None:
    """Match new names to missing ones that are spelt nearly alike."""
    new = [each for each in entries if not each.known]
    if not new or len(new) * len(missing) > _MOST_PAIRS:
        return
    # A late name that is like a seated one is likelier to be somebody else, unless it claims that very seat.
    is_pasted_again = 2 * len(new) <= len(entries)
    listed = {name_key(each.person.name) for each in entries}
    by_key = {key: each for each in missing if (key := name_key(each.name)) not in listed}
    for entry in new:
        if old := _other_spelling(name_key(entry.person.name), list(by_key)):
            claims_the_seat = bool(entry.person.seat) and _is_at_its_table(seating, entry, by_key[old])
            if is_same(entry, by_key[old], is_pasted_again or claims_the_seat):
                entry.known = by_key.pop(old)
                missing.remove(entry.known)


def _other_spelling(key: str, others: Sequence[str]) -> str | None:
    """Return the name with the same words in another order, or else one that differs by a letter or two."""
    words = sorted(key.split())
    for other in others:
        if len(other) == len(key) and sorted(other.split()) == words:
            return other
    for other in get_close_matches(key, others, cutoff=_LEAST_LIKENESS):
        same = sum(block.size for block in SequenceMatcher(None, key, other).get_matching_blocks())
        has_the_same_numbers = re.findall(r"\d+", key) == re.findall(r"\d+", other)
        if max(len(key), len(other)) - same <= _MOST_LETTERS_MENDED and has_the_same_numbers:
            return other
    return None


def _match_other_slots(
    seating: Seating, by_slot: dict[int, list[Entry]], missing: dict[int, list[Booking]], is_same: IsSame
) -> None:
    """Match a name that is new in one slot to one that the list no longer has in another."""
    for slot, people in missing.items():
        # A list that leaves out most of a slot says nothing about who still plays in it.
        found = sum(bool(each.known) for each in by_slot.get(slot, []))
        covers_the_slot = found >= len(people)
        by_key = {
            name_key(each.name): each
            for each in people
            if each.spot.seat != NO_SHOW and not seating.is_settled(each.spot)
        }
        for other, entries in by_slot.items():
            is_at_once = double_bookings.overlap(seating.slots[slot], seating.slots[other])
            for entry in entries if other != slot and (covers_the_slot or is_at_once) else ():
                key = name_key(entry.person.name)
                is_new = not entry.known and entry.person.line.role == TO_SEAT
                if is_new and key in by_key and is_same(entry, by_key[key], True):
                    entry.known = by_key.pop(key)
                    people.remove(entry.known)


def _is_at_its_table(seating: Seating, entry: Entry, booking: Booking) -> bool:
    table = seating.tables.get(booking.spot.table)
    return table is not None and table.number == entry.person.table
