"""Describes the sheets of an event's print pack: those for each table, and the sheet of all QR codes."""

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
from .seat_codes import JoinKeys, code_block, with_codes


class Venue(NamedTuple):
    """The event's name and the server's address, which are the same for every table."""

    event: str
    address: str  # of the home page
    warning: str  # why that address may not work at the venue; may be empty


@dataclass(frozen=True)
class PackTable:
    """What the pack prints about one table."""

    label: str  # "Table 3"
    hours: str  # may be empty
    scenario: Scenario
    players: Mapping[str, str]  # by seat
    join_keys: Mapping[str, JoinKeys]  # by seat
    seat_names: Mapping[str, str]  # of every seat that the game has, commanders' included

    @property
    def player_seats(self) -> list[str]:
        return [id for id in self.seat_names if self.scenario.seats[id].side]

    def player_in(self, seat: str) -> str:
        """Return the name of whoever has a seat, which for a commander is the seat's name in the game."""
        return self.players.get(seat, "") if seat in self.scenario.seats else self.seat_names[seat]


def table_sheets(venue: Venue, table: PackTable, referee: View) -> Part:
    """Return one table's sheets: tent, force cards, referee's sheet, quick reference, records and labels."""
    sheets = referee.sheets()
    records = (
        [preroll.SHEET] if preroll.SHEET in sheets else [name for name, each in sheets.items() if each.blank]
    )
    where = _joined(table.label, venue.event)
    return Part(
        table.label,
        [
            _tent(venue, table),
            *(_force_card(venue, table, referee.for_seat(seat)) for seat in table.player_seats),
            _referee_sheet(venue, table, referee),
            referee.for_seat(TABLE).sheet("reference"),
            *(
                replace(
                    referee.sheet(name),
                    subtitle=_joined("Pre-rolled" if name == preroll.SHEET else "", where),
                )
                for name in (*records, *sheets.keys() & {"labels"})
            ),
        ],
    )


def codes_sheet(venue: Venue, tables: Sequence[PackTable]) -> Sheet:
    """Return one sheet with every seat's QR code, to replace printed codes whose address is wrong."""
    codes = [
        Code(f"{table.label}\n{'Public' if seat == TABLE else name}", *table.join_keys[seat])
        for table in tables
        for seat, name in table.seat_names.items()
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


def _tent(venue: Venue, table: PackTable) -> Sheet:
    """Return the folded sign that stands on the table, with the code of the public display."""
    seats = table.scenario.seats
    names = [f"{seats[id].name}: {name}" for id in table.seat_names if (name := table.player_in(id))]
    return Sheet(
        table.label,
        _joined(table.scenario.title, venue.event, table.hours),
        [code_block(table.join_keys[TABLE], "Scan to follow this game", *names)],
        largest=18,
        tent=True,
    )


def _force_card(venue: Venue, table: PackTable, view: View) -> Sheet:
    card = with_codes(view.sheet("forces"), table.join_keys)
    return replace(
        card, subtitle=_joined(table.players.get(view.seat, ""), table.label, venue.event, table.hours)
    )


def _referee_sheet(venue: Venue, table: PackTable, view: View) -> Sheet:
    scenario = table.scenario
    seats: list[list[Cell]] = [
        [scenario.seats[seat].name, table.player_in(seat), Strong(table.join_keys[seat].code)]
        for seat in table.player_seats
    ]
    blocks: list[Block] = [
        code_block(
            table.join_keys[REFEREE], "Your seat: Referee", "It shows every secret. Keep this sheet with you."
        ),
        *([Lines("If the codes do not work", [venue.warning])] if venue.warning else []),
    ]
    if seats:
        columns = [Column("Seat", 2), Column("Name", 5), Column("Code", 2)]
        blocks.append(Grid("The players", columns, seats, roomy=True))
    if not any(seat.side for seat in scenario.seats.values()):
        blocks += briefing(view)  # With no players' seats, only the referee has the briefing.
    if scenario.setup:
        steps: list[list[Cell]] = [
            [Boxes([""]), Strong(step.title), view.panel(f"step_text:{step.id}")] for step in scenario.setup
        ]
        blocks.append(Grid("Set-up", [Column("", 0.5), Column("", 3.5), Column("", 9)], steps))
    track = view.panel("track")
    turns = Boxes([name for _, name, _ in track["turns"]])
    blocks += [
        Grid("The turns", [Column("")], [[turns]]),
        Lines("", [*track["key"], *sequence_of_play(scenario)]),
    ]
    if choices := _organiser_choices(view):
        blocks.append(Lines("At this table", choices))
    return Sheet(
        f"{scenario.title} · referee's sheet",
        _joined(table.players.get(REFEREE, ""), table.label, venue.event, table.hours),
        blocks,
        scenario.data["credit"],
    )


def _organiser_choices(view: View) -> list[str]:
    """Return a line for what is pre-rolled, and one for each option that differs from its default."""
    chosen = view.panel("option_values")
    options = [
        f"{each['label'].rstrip('?')}: {declared(each, None).show(chosen[each['id']])}."
        for each in view.scenario.data["options"]
        if chosen[each["id"]] != each["default"]
    ]
    prerolled = view.panel("fate")
    return [
        *([f"Pre-rolled: {prerolled['what']}. The app reveals it when it is due."] if prerolled else []),
        *options,
    ]
