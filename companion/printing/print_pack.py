"""An event's print pack: what goes on each table, and the codes alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.engine import preroll
from companion.engine.fields import declared
from companion.engine.paper import Block, Boxes, Cell, Code, Codes, Column, Grid, Lines, Sheet, Strong
from companion.engine.scenario import REFEREE, TABLE, Scenario
from companion.engine.view import View
from companion.mechanics.quick_reference import briefing, sequence_of_play

from . import Part


class Way(NamedTuple):
    """Into a seat."""

    link: str
    code: str


class Venue(NamedTuple):
    event: str
    address: str  # of the home page
    warning: str  # about that address; may be empty


@dataclass(frozen=True)
class Seating:
    label: str  # "Table 3"
    hours: str  # may be empty
    scenario: Scenario
    players: Mapping[str, str]  # by seat
    ways: Mapping[str, Way]  # by seat

    @property
    def sides(self) -> list[str]:
        """The players' seats."""
        return [id for id, seat in self.scenario.seats.items() if seat.side]


def for_a_table(venue: Venue, table: Seating, referee: View, public: View) -> Part:
    sheets = referee.sheets()
    records = (
        [preroll.SHEET] if preroll.SHEET in sheets else [name for name, each in sheets.items() if each.blank]
    )
    where = _joined(table.label, venue.event)
    return Part(
        table.label,
        [
            _tent(venue, table),
            *(_briefing(venue, table, seat) for seat in table.sides),
            _for_the_referee(venue, table, referee),
            public.sheet("reference"),
            *(
                replace(referee.sheet(name), subtitle=_joined("Pre-rolled" * (name == preroll.SHEET), where))
                for name in records
            ),
        ],
    )


def codes_alone(venue: Venue, tables: Sequence[Seating]) -> Sheet:
    codes = [
        Code(f"{table.label}\n{'Public' if seat == TABLE else each.name}", *table.ways[seat])
        for table in tables
        for seat, each in table.scenario.seats.items()
    ]
    return Sheet(
        f"{venue.event} · codes",
        f"For {venue.address}",
        [Codes("", codes)],
        "Cut them apart, and stick each over the old one. A code opens its seat, with that seat's secrets.",
        smallest=6,
    )


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _code(venue: Venue, table: Seating, seat: str, title: str, *lines: str) -> Code:
    return Code(title, *table.ways[seat], [*lines, f"Or type this at {venue.address}"])


def _tent(venue: Venue, table: Seating) -> Sheet:
    seats = table.scenario.seats
    names = [f"{seat.name}: {table.players[id]}" for id, seat in seats.items() if table.players.get(id)]
    return Sheet(
        table.label,
        _joined(table.scenario.title, venue.event, table.hours),
        [_code(venue, table, TABLE, "Scan to follow this game", *names)],
        largest=18,
        tent=True,
    )


def _briefing(venue: Venue, table: Seating, seat: str) -> Sheet:
    name = table.scenario.seats[seat].name
    way_in = _code(
        venue, table, seat, f"Your seat: {name}", "Scan this with your phone. Keep it from the other side."
    )
    return Sheet(
        f"{table.scenario.title} · {name}",
        _joined(table.players.get(seat, ""), table.label, venue.event, table.hours),
        [way_in, *briefing(table.scenario, seat)],
        table.scenario.data["credit"],
        largest=12,
    )


def _for_the_referee(venue: Venue, table: Seating, view: View) -> Sheet:
    scenario = table.scenario
    seats: list[list[Cell]] = [
        [scenario.seats[seat].name, table.players.get(seat, ""), Strong(table.ways[seat].code)]
        for seat in table.sides
    ]
    blocks: list[Block] = [
        _code(
            venue, table, REFEREE, "Your seat: Referee", "It shows every secret. Keep this sheet with you."
        ),
        *([Lines("If the codes do not work", [venue.warning])] if venue.warning else []),
    ]
    if seats:
        columns = [Column("Seat", 2), Column("Name", 5), Column("Code", 2)]
        blocks.append(Grid("The players", columns, seats, roomy=True))
    else:
        blocks += briefing(scenario, REFEREE)  # who plays alone
    if scenario.setup:
        steps: list[list[Cell]] = [[Boxes([""]), Strong(step.title), step.text] for step in scenario.setup]
        blocks.append(Grid("Set-up", [Column("", 0.5), Column("", 3.5), Column("", 9)], steps))
    track = view.panel("track")
    turns = Boxes([name for _, name, _ in track["turns"]])
    blocks += [
        Grid("The turns", [Column("")], [[turns]]),
        Lines("", [*track["key"], *sequence_of_play(scenario)]),
    ]
    if own := _settled(view):
        blocks.append(Lines("At this table", own))
    return Sheet(
        f"{scenario.title} · referee's sheet",
        _joined(table.players.get(REFEREE, ""), table.label, venue.event, table.hours),
        blocks,
        scenario.data["credit"],
    )


def _settled(view: View) -> list[str]:
    """What the organiser chose."""
    chosen = view.panel("option_values")
    options = [
        f"{each['label'].rstrip('?')}: {declared(each, None).show(chosen[each['id']])}."
        for each in view.scenario.data["options"]
        if chosen[each["id"]] != each["default"]
    ]
    fixed = view.panel("fate")
    return [
        *([f"Pre-rolled: {fixed['what']}. The app reveals it when it is due."] if fixed else []),
        *options,
    ]
