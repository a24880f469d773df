"""What an event tells one of its tables."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Row, bindparam, select

from companion.pages.hall import Hall

from . import direct
from .event_models import EventRow, SlotRow, TableRow
from .events import at_the_venue
from .models import Model

# Every page of every game asks, so it is built once, and on tables.
_events, _slots, _tables = (
    Model.metadata.tables[each.__tablename__] for each in (EventRow, SlotRow, TableRow)
)
_HALLS = (
    select(_tables, _slots.c.ends, *_events.c["name", "zone", "notice", "notice_at"])
    .join_from(_tables, _events)
    .join(_slots, (_slots.c.event_id == _tables.c.event_id) & (_slots.c.number == _tables.c.slot))
    .where(~_tables.c.removed, _events.c.deleted_at.is_(None))
)
_OF_A_GAME = _HALLS.where(_tables.c.game_id == bindparam("id"))
_OF_AN_EVENT = _HALLS.where(_tables.c.event_id == bindparam("id"))


def of_game(id: str) -> Hall | None:
    row = direct.connection().execute(_OF_A_GAME, {"id": id}).first()
    return _hall(row) if row else None


def of_event(id: str) -> dict[str, Hall]:
    """By game."""
    return {row.game_id: _hall(row) for row in direct.connection().execute(_OF_AN_EVENT, {"id": id})}


def _hall(row: Row[*tuple[Any, ...]]) -> Hall:
    def on_the_wall(utc: datetime | None) -> str:
        like = datetime.fromisoformat(row.ends) if row.ends else None
        return f"{at_the_venue(utc.replace(tzinfo=UTC), row.zone, like):%H:%M}" if utc else ""

    return Hall(
        event_id=row.event_id,
        event=row.name,
        table=f"Table {row.number}",
        players=json.loads(row.players),
        ends=row.ends,
        notice=row.notice,
        notice_id=row.notice_at.isoformat() if row.notice_at else "",
        notice_at=on_the_wall(row.notice_at),
        called_at=on_the_wall(row.called_at),
        call=row.call,
    )
