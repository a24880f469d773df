"""Reads what an event tells each of its tables: the players' names, the slot's end and any notice."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import bindparam, select

from companion.engine.clock import parse_time
from companion.engine.convention_table import ConventionTable

from ..models import db
from . import time_calls
from .events import at_the_venue, players_from, zone_from
from .models import EventRow, SlotRow, TableRow

_TABLES = (
    select(
        TableRow.__table__, EventRow.name, EventRow.zone, EventRow.notice, EventRow.notice_at, SlotRow.ends
    )
    .join_from(TableRow, EventRow)
    .join(SlotRow, (SlotRow.event_id == EventRow.id) & (SlotRow.number == TableRow.slot))
    .where(~TableRow.removed, EventRow.deleted_at.is_(None))
)
# Every page of every game runs this, so it is built once.
_OF_A_GAME = _TABLES.where(TableRow.game_id == bindparam("id"))


def of_game(id: str) -> ConventionTable | None:
    """Return a game's details, or None if it is in no event."""
    found = db.session.execute(_OF_A_GAME, {"id": id}).first()
    return _details(found) if found else None


def of_event(id: str) -> dict[str, ConventionTable]:
    """Return the details of an event's tables, by the id of their game."""
    return {row.game_id: _details(row) for row in db.session.execute(_TABLES.where(EventRow.id == id))}


def _details(row: Any) -> ConventionTable:
    slot_end = parse_time(row.ends)

    def venue_time(utc: datetime | None) -> str:
        return f"{at_the_venue(utc.replace(tzinfo=UTC), zone_from(row.zone), slot_end):%H:%M}" if utc else ""

    notice, notice_at = row.notice, row.notice_at
    if row.time_calls_at and not (notice_at and notice_at > row.time_calls_at):
        notice_at = row.time_calls_at
        notice = time_calls.in_words(row.last_turn_called_at, row.time_called_at, notice_at)
    return ConventionTable(
        event_id=row.event_id,
        event=row.name,
        table=f"Table {row.number}",
        players=players_from(row.players),
        ends=row.ends if slot_end else None,
        notice=notice,
        notice_id=notice_at.isoformat() if notice_at else "",
        notice_at=venue_time(notice_at),
        called_at=venue_time(row.called_at),
        call=row.call,
    )
