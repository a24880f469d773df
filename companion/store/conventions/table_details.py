"""What an event tells one of its tables."""

from datetime import UTC, datetime
from typing import Any

from companion.engine.convention_table import ConventionTable

from .. import direct
from .events import at_the_venue, players_from

# Every page of every game asks. Times come as text, which is all that SQLite has.
_HALLS = """
    SELECT game_id, events.id, events.name, tables.number, players, ends, zone,
        notice, CAST(notice_at AS TEXT), call, CAST(called_at AS TEXT)
    FROM event_tables AS tables
    JOIN events ON events.id = tables.event_id
    JOIN event_slots AS slots ON slots.event_id = events.id AND slots.number = tables.slot
    WHERE NOT removed AND deleted_at IS NULL"""
_OF_A_GAME, _OF_AN_EVENT = f"{_HALLS} AND game_id = :id", f"{_HALLS} AND events.id = :id"


def of_game(id: str) -> ConventionTable | None:
    found = direct.line().read(_OF_A_GAME, id=id)
    return _hall(found[0]) if found else None


def of_event(id: str) -> dict[str, ConventionTable]:
    """By game."""
    return {row[0]: _hall(row) for row in direct.line().read(_OF_AN_EVENT, id=id)}


def _hall(row: tuple[Any, ...]) -> ConventionTable:
    _, event_id, event, number, players, ends, zone, notice, notice_at, call, called_at = row

    def on_the_wall(utc: str | None) -> str:
        like = datetime.fromisoformat(ends) if ends else None
        return (
            f"{at_the_venue(datetime.fromisoformat(utc).replace(tzinfo=UTC), zone, like):%H:%M}"
            if utc
            else ""
        )

    return ConventionTable(
        event_id=event_id,
        event=event,
        table=f"Table {number}",
        players=players_from(players),
        ends=ends,
        notice=notice,
        notice_id=datetime.fromisoformat(notice_at).isoformat() if notice_at else "",
        notice_at=on_the_wall(notice_at),
        called_at=on_the_wall(called_at),
        call=call,
    )
