"""Gives each person on a sign-up list a seat or a place on the waiting list, moving as few as it can."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.editor.pasting import sign_ups
from companion.editor.pasting.grid import Doubt
from companion.engine.errors import Refused
from companion.engine.fields import NAME_LENGTH
from companion.engine.scenario import REFEREE
from companion.store.conventions.moves import Move
from companion.store.conventions.seating import NO_SHOW, WAITING, Booking, Seating, Spot, new_commander

from . import seat_wishes
from .seat_wishes import Wish
from .sign_up_matching import Entry

# What becomes of people who are seated and are not on the list.
KEEP, GIVE_WAY, UNSEAT = "keep", "give_way", "unseat"
USUAL_MOST_PLAYERS = 6  # at a table that the list names, or whose scenario has no players' seats
_CANCELLED_NOTE = "Not coming, says the sign-up list"


class Choices(NamedTuple):
    not_listed: str = KEEP
    most_players: int | None = None  # at each table


@dataclass
class Plan:
    moves: list[Move] = field(default_factory=list)
    left_alone: list[Booking] = field(default_factory=list)  # those on the list who stay as they are
    not_listed: list[Booking] = field(default_factory=list)  # the others who keep their seats
    doubts: list[Doubt] = field(default_factory=list)


def assign(
    seating: Seating, entries: Sequence[Entry], not_listed: Sequence[Booking], choices: Choices
) -> Plan:
    """Return the moves that bring an event into line with a list whose people have been matched to it."""
    plan = Plan()
    for slot in seating.slots:
        if its_entries := [each for each in entries if each.slot == slot]:
            seated = [each for each in not_listed if each.spot.slot == slot and each.spot.table]
            _Slot(seating, slot, choices, plan).assign(its_entries, seated)
    return plan


class _Slot:
    """One slot's seats, as they fill."""

    def __init__(self, seating: Seating, slot: int, choices: Choices, plan: Plan) -> None:
        self._seating, self._slot, self._choices, self._plan = seating, slot, choices, plan
        self._tables = [table for table in seating.tables_of(slot) if seating.takes_players(table)]
        # Only a line that names it is seated at a table whose game is over.
        self._unfinished = {table.id for table in self._tables if seating.takes_commanders(table)}
        self._sitters: dict[Spot, Entry | Booking] = {}
        self._spots: dict[Entry, Spot] = {}
        self._players: dict[str, Counter[str]] = defaultdict(Counter)  # by table, and then by side
        self._commanders: set[tuple[str, str]] = set()  # each one's table, and name in lower case
        self._wishes: dict[Entry, Wish] = {}

    def assign(self, entries: Sequence[Entry], not_listed: Sequence[Booking]) -> None:
        has_referees = any(each.person.is_referee for each in entries)
        for each in not_listed:
            may_stay = self._seating.is_settled(each.spot) or (each.spot.seat == REFEREE and not has_referees)
            if self._choices.not_listed != UNSEAT or may_stay:
                self._sit(each, each.spot)
        to_seat = [each for each in entries if not self._settle_by_status(each)]
        self._choose_tables([each for each in to_seat if each.person.is_table_counted])
        self._find_wishes([each for each in to_seat if each not in self._spots])
        self._keep_seats()
        # People who ask for a table or a seat are seated before those who can sit anywhere.
        for kind in ((True, True), (True, False), (False, True), (False, False)):
            group = [
                each
                for each in self._wishes
                if (each.person.table is not None, bool(each.person.seat)) == kind
            ]
            for place in (self._take_the_seat, self._join_the_side):
                for entry in group:
                    if entry not in self._spots:
                        place(entry)
        self._write_plan(entries, not_listed)

    def _seat_now(self, entry: Entry) -> Spot | None:
        """Return the seat that someone has in this slot, unless its table was removed."""
        spot = entry.known and entry.known.spot
        is_here = spot and spot.table and spot.slot == self._slot
        return spot if spot and is_here and not self._seating.tables[spot.table].removed else None

    def _sit(self, who: Entry | Booking, spot: Spot) -> None:
        if isinstance(who, Entry):
            self._spots[who] = spot
        if spot.table:
            self._sitters[spot] = who
        if side := self._seating.side_of(spot):
            self._players[spot.table][side] += 1
        if self._seating.is_commander(spot):
            self._commanders.add(
                (spot.table, (who.person if isinstance(who, Entry) else who).name.casefold())
            )

    def _stand_up(self, spot: Spot) -> None:
        if isinstance(who := self._sitters.pop(spot), Entry):
            del self._spots[who]
        if side := self._seating.side_of(spot):
            self._players[spot.table][side] -= 1

    def _settle_by_status(self, entry: Entry) -> bool:
        """Place someone who is not to be given a seat, and return whether they are such a person."""
        known, role = entry.known, entry.person.line.role
        is_no_show = known and known.spot.seat == NO_SHOW and known.note != _CANCELLED_NOTE
        if known and (is_no_show or self._seating.is_settled(known.spot)):
            self._sit(entry, known.spot)
        elif role == sign_ups.WAITING:
            # The organiser may have found them a seat since the list was written.
            self._sit(entry, self._seat_now(entry) or Spot(self._slot, "", WAITING))
        elif role == sign_ups.CANCELLED:
            self._sit(entry, Spot(self._slot, "", NO_SHOW))
        return entry in self._spots

    def _choose_tables(self, entries: Sequence[Entry]) -> None:
        """Give each line that has no table number the table where its people are, or else an empty one."""
        lines: dict[int, list[Entry]] = defaultdict(list)
        for each in entries:
            lines[id(each.person.line)].append(each)
        votes = Counter(
            (line, self._seating.tables[spot.table].number)
            for line, people in lines.items()
            for spot in filter(None, map(self._seat_now, people))
            if seat_wishes.plays(self._seating.tables[spot.table], people[0].person.scenario)
        )
        free = {table.number: table for table in self._tables if table.id in self._unfinished}
        chosen: dict[int, int] = {}
        for line, number in sorted(
            votes, key=lambda vote: (-votes[vote], lines[vote[0]][0].person.table != vote[1])
        ):
            if line not in chosen and number in free:
                chosen[line] = free.pop(number).number
        for line, people in lines.items():
            first, has_referee = people[0].person, any(each.person.is_referee for each in people)
            for number in () if line in chosen else (first.table or 0, *free):
                if (table := free.get(number)) and seat_wishes.plays(table, first.scenario):
                    is_refereed = has_referee and Spot(self._slot, table.id, REFEREE) in self._sitters
                    if self._choices.not_listed != KEEP or not (
                        self._players[table.id].total() or is_refereed
                    ):
                        chosen[line] = free.pop(number).number
                        break
            for each in people:
                each.person = replace(each.person, table=chosen.get(line))
                if line not in chosen:
                    self._give_up(each, "No table is left for this line.")

    def _find_wishes(self, entries: Sequence[Entry]) -> None:
        found: dict[tuple[object, ...], Wish] = {}
        unfinished = [table for table in self._tables if table.id in self._unfinished]
        for entry in entries:
            person = entry.person
            try:
                if (key := (person.table, person.seat, person.scenario)) not in found:
                    tables = unfinished if person.table is None else self._tables
                    found[key] = seat_wishes.wish_of(person, tables, self._seating)
                self._wishes[entry] = found[key]
            except Refused as refusal:
                self._give_up(entry, refusal.message)

    def _keep_seats(self) -> None:
        """Leave people where they are, if that is what their line asks for or the nearest to be had."""
        on_the_side = []
        for entry, wish in self._wishes.items():
            if (spot := self._seat_now(entry)) and spot.table in wish.sides:
                is_its_side = self._seating.side_of(spot) in wish.sides[spot.table]
                if (
                    not entry.person.seat
                    or spot in wish.seats
                    or (is_its_side and self._seating.is_commander(spot))
                ):
                    self._sit(entry, spot)
                elif is_its_side:
                    on_the_side.append((entry, spot))
        for entry, spot in on_the_side:
            if not self._best_seat(entry):
                self._sit(entry, spot)

    def _best_seat(self, entry: Entry) -> Spot | None:
        """Return a seat that someone asks for, if one is free or its sitter has to give way."""
        seats = self._wishes[entry].seats
        free = next(
            (spot for spot in seats if spot not in self._sitters and self._has_room(entry, spot)), None
        )
        if free or entry.person.table is None or not entry.person.seat:
            return free
        return next((spot for spot in seats if spot in self._sitters and self._gives_way(spot)), None)

    def _gives_way(self, spot: Spot) -> bool:
        """Return whether a seat's sitter must leave it for someone whose line names that table and seat."""
        sitter = self._sitters[spot]
        if isinstance(sitter, Booking):
            return self._choices.not_listed != KEEP
        return sitter in self._wishes and (sitter.person.table is None or not sitter.person.seat)

    def _has_room(self, entry: Entry, spot: Spot) -> bool:
        most = self._choices.most_players
        if most is not None and spot.seat != REFEREE and self._players[spot.table].total() >= most:
            return False
        name = entry.person.name
        return not self._seating.is_commander(spot) or (
            spot.table in self._unfinished
            and len(name) <= NAME_LENGTH
            and (spot.table, name.casefold()) not in self._commanders
        )

    def _take_the_seat(self, entry: Entry) -> None:
        if spot := self._best_seat(entry):
            if spot in self._sitters:
                self._stand_up(spot)
            self._sit(entry, spot)

    def _join_the_side(self, entry: Entry) -> None:
        """Seat someone in another free seat of their side, or else as a commander, or else nowhere."""
        wish = self._wishes[entry]
        free = (spot for spot in wish.on_the_side if spot not in self._sitters)
        # One who asks to be a commander leaves the scenario's own seats to others.
        free = (spot for spot in free if wish.seats or self._seating.is_commander(spot))
        for spots in (free, self._new_commanders(entry)):
            if spot := next((each for each in spots if self._has_room(entry, each)), None):
                return self._sit(entry, spot)
        return self._give_up(entry, "")

    def _new_commanders(self, entry: Entry) -> Iterable[Spot]:
        """Yield the side with the fewest players at each table that can take a commander, emptiest first."""
        sides = self._wishes[entry].sides
        for id in sorted(sides, key=lambda id: self._players[id].total()):
            table, players = self._seating.tables[id], self._players[id]
            seats = sum(bool(seat.side) for seat in table.scenario.seats.values())
            is_asked_for = entry.person.table is not None or not self._wishes[entry].seats
            most = self._choices.most_players or (
                max(seats, USUAL_MOST_PLAYERS) if is_asked_for or not seats else 0
            )
            if sides[id] and players.total() < most:
                yield new_commander(table, min(sides[id], key=players.__getitem__))

    def _give_up(self, entry: Entry, reason: str) -> None:
        """Leave someone in their seat if it is still theirs, and otherwise put them on the waiting list."""
        spot = self._seat_now(entry)
        if spot and spot not in self._sitters:
            self._sit(entry, spot)
            outcome = f"{entry.person.name} stays at {self._seating.describe(spot, self._slot)}."
            self._plan.doubts.append(
                Doubt(entry.person.line, f"{reason or 'There is no room there.'} {outcome}")
            )
            return
        self._sit(entry, Spot(self._slot, "", WAITING))
        if reason:
            in_slot = f" in {self._seating.slots[self._slot].label}" if len(self._seating.slots) > 1 else ""
            self._plan.doubts.append(
                Doubt(entry.person.line, f"{reason} That means the waiting list{in_slot}.")
            )

    def _write_plan(self, entries: Sequence[Entry], not_listed: Sequence[Booking]) -> None:
        for each in not_listed:
            if self._sitters.get(each.spot) is each:
                self._plan.not_listed.append(each)
            else:
                self._plan.moves.append(Move(each, self._seating.moved(each, Spot(self._slot, "", WAITING))))
        for entry in entries:
            known, spot, name = entry.known, self._spots[entry], entry.person.name
            if known and known.spot == spot:
                # A finished game takes no more actions, so its commanders keep their spelling.
                is_fixed = self._seating.is_settled(known.spot) and self._seating.is_commander(spot)
                if known.name == name or is_fixed:
                    self._plan.left_alone.append(known)
                else:
                    self._plan.moves.append(Move(known, known._replace(name=name)))
            elif known or spot.seat != NO_SHOW:
                self._plan.moves.append(Move(known, Booking(name, spot, _note(entry.person, spot))))


def _note(person: sign_ups.Person, spot: Spot) -> str:
    """Return why someone is on a list, or nothing if they have a seat."""
    if spot.table:
        return ""
    if spot.seat == NO_SHOW:
        return _CANCELLED_NOTE
    table = person.scenario if person.table is None else f"table {person.table}"
    wishes = ", ".join(filter(None, (table, "referee" if person.is_referee else person.seat)))
    return f"Asked for {wishes}"[: 2 * NAME_LENGTH] if wishes else ""
