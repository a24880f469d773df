"""Making an event, and adding slots and tables to it. Each happens whole or not at all."""

import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import func, insert, select

from companion.engine import fate
from companion.engine.delta import State
from companion.engine.errors import Refused, require
from companion.engine.fields import NAME_LENGTH, Text
from companion.engine.scenario import TABLE, Scenario

from . import games
from .event_models import EventRow, SlotRow, TableRow
from .events import Event
from .models import db

MOST_TABLES, MOST_SLOTS = 200, 20
AT_THE_TABLE, EACH, SAME = DICE = ("table", "each", "same")

EVENT_NAME = Text("name", "The event's name")
SLOT_NAME = Text("slots", "A slot's name", longest=40, may_be_empty=True)
PLAYER = Text("players", "A player's name", longest=120, may_be_empty=True)


@dataclass(frozen=True)
class TablePlan:
    scenario: Scenario
    options: Mapping[str, Any] = field(default_factory=dict)
    earlier: State | None = None  # a game whose options and forces it copies
    players: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class SlotPlan:
    name: str = ""
    starts: datetime | None = None  # without an offset, it is the time at the venue
    ends: datetime | None = None
    tables: Sequence[TablePlan] = ()


@contextmanager
def whole() -> Iterator[None]:
    try:
        yield
        db.session.commit()
    except BaseException:
        db.session.rollback()
        raise


def create(name: str, slots: Sequence[SlotPlan], *, zone: str = "", dice: str = AT_THE_TABLE) -> str:
    """The new event's id. Raises Refused."""
    id, name = secrets.token_hex(6), EVENT_NAME.read(name)
    require(any(slot.tables for slot in slots), "An event needs at least one table.", "tables")
    check_size(len(slots), sum(len(slot.tables) for slot in slots))
    zone_named(zone)
    with whole():
        event = {"id": id, "token": secrets.token_urlsafe(18), "name": name, "zone": zone, "dice": dice}
        db.session.execute(insert(EventRow).values(**event, notice="", created_at=games.utc_now()))
        for number, slot in enumerate(slots, 1):
            _add_slot(id, number, slot, zone)
            _add_tables(id, number, slot.tables)
    return id


def add_slot(event: Event, slot: SlotPlan) -> None:
    check_size(len(event.slots) + 1, len(event.tables) + len(slot.tables))
    number = max(each.number for each in event.slots) + 1
    with whole():
        _add_slot(event.id, number, slot, event.zone)
        _add_tables(event.id, number, slot.tables)


def add_tables(event: Event, slot: int, tables: Sequence[TablePlan]) -> None:
    check_size(len(event.slots), len(event.tables) + len(tables))
    with whole():
        _add_tables(event.id, slot, tables)


def check_size(slots: int, tables: int) -> None:
    require(slots <= MOST_SLOTS, f"An event can have {MOST_SLOTS} slots at most.", "slots")
    require(
        tables <= MOST_TABLES,
        f"That makes {tables} tables. An event can have {MOST_TABLES}, counting every slot's.",
        "tables",
    )


def zone_named(name: str) -> ZoneInfo | None:
    """None is the server's own."""
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        raise Refused("That is not a time zone. Give one such as Europe/London.", "zone") from None


def slot_values(slot: SlotPlan, zone: str) -> dict[str, str | None]:
    """A slot's name and times, checked, as they are stored."""
    starts, ends = (_at_the_venue(each, zone) for each in (slot.starts, slot.ends))
    require(not (starts and ends) or starts < ends, "A slot must end after it starts.", "slots")
    return {
        "name": SLOT_NAME.read(slot.name),
        "starts": starts.isoformat(timespec="seconds") if starts else None,
        "ends": ends.isoformat(timespec="seconds") if ends else None,
    }


def checked_players(scenario: Scenario, players: Mapping[str, str]) -> dict[str, str]:
    seats = [seat for seat in scenario.seats if seat != TABLE]
    require(players.keys() <= {*seats}, f"The seats of {scenario.title} are: {', '.join(seats)}.", "players")
    return {seat: name for seat in seats if (name := PLAYER.read(players.get(seat, "")))}


def game_name(event: str, slot: str, number: int) -> str:
    name = " · ".join(filter(None, (f"Table {number}", slot, event)))
    return name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 1].rstrip(' ·')}…"


def _at_the_venue(time: datetime | None, zone: str) -> datetime | None:
    if time is None:
        return None
    require(2000 <= time.year <= 2200, "A slot's year must be from 2000 to 2200.", "slots")
    venue = zone_named(zone)
    if venue is None:
        return time if time.tzinfo else time.astimezone()
    return time.astimezone(venue) if time.tzinfo else time.replace(tzinfo=venue)


def _add_slot(id: str, number: int, slot: SlotPlan, zone: str) -> None:
    values = slot_values(slot, zone)
    db.session.execute(
        insert(SlotRow).values(event_id=id, number=number, fate=fate.new(games.CHANCE), **values)
    )


def _add_tables(id: str, slot_number: int, plans: Sequence[TablePlan]) -> None:
    event, slot = db.session.get_one(EventRow, id), db.session.get_one(SlotRow, (id, slot_number))
    last = db.session.scalar(
        select(func.max(TableRow.number)).where(TableRow.event_id == id, TableRow.slot == slot.number)
    )
    for number, plan in enumerate(plans, (last or 0) + 1):
        players = checked_players(plan.scenario, plan.players)
        game, _ = games.create(
            plan.scenario,
            game_name(event.name, slot.name, number),
            options=plan.options,
            earlier=plan.earlier,
            fate={SAME: slot.fate, EACH: fate.new(games.CHANCE)}.get(event.dice),
            commit=False,
        )
        place(id, slot.number, number, game, players)


def place(event: str, slot: int, number: int, game: str, players: Mapping[str, str]) -> None:
    """Makes a game one of the event's tables. Not committed."""
    where = {"game_id": game, "event_id": event, "slot": slot, "number": number}
    db.session.execute(
        insert(TableRow), {**where, "players": json.dumps(players), "call": "", "removed": False}
    )
