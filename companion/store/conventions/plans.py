"""Creates an event, and adds slots and tables to it. Each change happens whole or not at all."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import insert

from companion.engine import preroll
from companion.engine.errors import Refused, require
from companion.engine.fields import NAME_LENGTH, Text
from companion.engine.scenario import TABLE, Scenario
from companion.engine.state import State

from .. import games
from ..models import db
from . import events
from .batches import Batch, all_or_nothing
from .events import Event, Slot
from .models import EventRow, SlotRow, TableRow
from .prerolls import AT_THE_TABLE, code_for

MOST_TABLES, MOST_SLOTS = 600, 20  # enough for 200 tables in each of three slots

EVENT_NAME = Text("name", "The event's name")
SLOT_NAME = Text("slots", "A slot's name", longest=40, may_be_empty=True)
PLAYER = Text("players", "A player's name", longest=120, may_be_empty=True)


@dataclass(frozen=True)
class TablePlan:
    scenario: Scenario
    options: Mapping[str, Any] = field(default_factory=dict)
    earlier: State | None = None  # the state of a game whose options and forces the table copies
    players: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class SlotPlan:
    name: str = ""
    starts: datetime | None = None  # without an offset, it is the time at the venue
    ends: datetime | None = None
    tables: Sequence[TablePlan] = ()
    day: date | None = None  # It counts only if there are no times.


class Place(NamedTuple):
    """A game's slot, table number and players in an event."""

    game_id: str
    slot: int
    number: int
    players: Mapping[str, str]


def create(name: str, slots: Sequence[SlotPlan], *, zone: str = "", dice: str = AT_THE_TABLE) -> str:
    """Create an event with its slots and tables, and return its id. Raises Refused."""
    id, name = secrets.token_hex(6), EVENT_NAME.read(name)
    require(any(slot.tables for slot in slots), "An event needs at least one table.", "tables")
    check_size(len(slots), sum(len(slot.tables) for slot in slots))
    zone_named(zone)
    rows = [_slot_row(id, number, slot, zone) for number, slot in enumerate(slots, 1)]
    with all_or_nothing() as batch:
        places = [
            place
            for row, slot in zip(rows, slots, strict=True)
            for place in _make_games(batch, name, dice, row, slot.tables)
        ]
        event = {"id": id, "token": secrets.token_urlsafe(18), "name": name, "zone": zone, "dice": dice}
        db.session.execute(insert(EventRow).values(**event, notice="", created_at=games.utc_now()))
        db.session.execute(insert(SlotRow), rows)
        insert_places(id, places)
    return id


def add_slot(event: Event, slot: SlotPlan) -> None:
    check_size(len(event.slots) + 1, len(event.tables) + len(slot.tables))
    row = _slot_row(event.id, event.every_slot[-1].number + 1, slot, event.zone)
    with all_or_nothing() as batch:
        places = _make_games(batch, event.name, event.dice, row, slot.tables)
        _require_unchanged(event)
        db.session.execute(insert(SlotRow), [row])
        insert_places(event.id, places)


def add_tables(event: Event, slot: Slot, tables: Sequence[TablePlan]) -> None:
    check_size(len(event.slots), len(event.tables) + len(tables))
    last = max((table.number for table in event.every_table if table.slot == slot), default=0)
    with all_or_nothing() as batch:
        places = _make_games(batch, event.name, event.dice, slot._asdict(), tables, last + 1)
        _require_unchanged(event)
        insert_places(event.id, places)


def insert_places(event: str, places: Sequence[Place]) -> None:
    """Record these games as the event's tables. The caller commits."""
    common = {"event_id": event, "call": "", "removed": False}
    if rows := [{**place._asdict(), "players": json.dumps(place.players), **common} for place in places]:
        db.session.execute(insert(TableRow), rows)


def check_size(slots: int, tables: int) -> None:
    """Raise Refused if an event may not have this many slots or tables."""
    require(slots <= MOST_SLOTS, f"An event can have {MOST_SLOTS} slots at most.", "slots")
    require(
        tables <= MOST_TABLES,
        f"That makes {tables} tables. An event can have {MOST_TABLES}, counting every slot's.",
        "tables",
    )


def zone_named(name: str) -> ZoneInfo | None:
    """Return the time zone of this name. An empty name gives None, which means the server's zone."""
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        raise Refused("That is not a time zone. Give one such as Europe/London.", "zone") from None


def slot_values(slot: SlotPlan, zone: str) -> dict[str, str | None]:
    """Check a slot's name and times, and return them as they are stored."""
    starts, ends = (_in_venue_time(each, zone) for each in (slot.starts, slot.ends))
    require(not (starts and ends) or starts < ends, "A slot must end after it starts.", "slots")
    day = None if starts or ends else slot.day
    if day:
        _check_year(day)
    return {
        "name": SLOT_NAME.read(slot.name),
        "day": day.isoformat() if day else None,
        "starts": starts.isoformat(timespec="seconds") if starts else None,
        "ends": ends.isoformat(timespec="seconds") if ends else None,
    }


def checked_players(scenario: Scenario, players: Mapping[str, str]) -> dict[str, str]:
    """Check the players' names, and return those that are not empty, by seat."""
    seats = [seat for seat in scenario.seats if seat != TABLE]
    require(players.keys() <= {*seats}, f"The seats of {scenario.title} are: {', '.join(seats)}.", "players")
    return {seat: name for seat in seats if (name := PLAYER.read(players.get(seat, "")))}


def game_name(event: str, slot: str, number: int) -> str:
    """Return the default name of a table's game, such as "Table 3 · Morning · Spring Open"."""
    name = " · ".join(filter(None, (f"Table {number}", slot, event)))
    return name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 1].rstrip(' ·')}…"


def _check_year(day: date) -> None:
    require(2000 <= day.year <= 2200, "A slot's year must be from 2000 to 2200.", "slots")


def _in_venue_time(time: datetime | None, zone: str) -> datetime | None:
    """Return the time with the venue's offset from UTC."""
    if time is None:
        return None
    _check_year(time)
    venue = zone_named(zone)
    if venue is None:
        return time if time.tzinfo else time.astimezone()
    return time.astimezone(venue) if time.tzinfo else time.replace(tzinfo=venue)


def _slot_row(id: str, number: int, slot: SlotPlan, zone: str) -> dict[str, Any]:
    return {"event_id": id, "number": number, "fate": preroll.new(games.CHANCE), **slot_values(slot, zone)}


def _make_games(
    batch: Batch, event: str, dice: str, slot: Mapping[str, Any], plans: Sequence[TablePlan], first: int = 1
) -> list[Place]:
    places = []
    for number, plan in enumerate(plans, first):
        players = checked_players(plan.scenario, plan.players)
        _check_copy(plan)
        game, _ = games.create(
            plan.scenario,
            game_name(event, slot["name"], number),
            options=plan.options,
            earlier=plan.earlier,
            fate=code_for(dice, slot["fate"]),
            commit=False,
        )
        places.append(Place(batch.add(game), slot["number"], number, players))
    return places


def _check_copy(plan: TablePlan) -> None:
    """Refuse to change an option that shaped the copied game's forces, since it would have no effect."""
    for option in plan.scenario.data["options"]:
        if plan.earlier and option["at_start"] and option["id"] in plan.options:
            require(
                plan.options[option["id"]] == plan.earlier["values"][option["id"]],
                f"A copy keeps its game's forces, so “{option['label']}” cannot be changed.",
                option["id"],
            )


def _require_unchanged(event: Event) -> None:
    """Refuse if another request changed the event while the new games were being made."""

    def outline(each: Event) -> tuple[object, ...]:
        tables = [(table.id, table.removed) for table in each.every_table]
        return each.dice, each.deleted, each.every_slot, tables

    now = events.find(event.id)
    require(
        now and outline(now) == outline(event),
        "The event was changed while these tables were being made, so they were not added. Look at the desk.",
    )
