"""A game's head and rows as the database holds them, and what is done when they are damaged."""

import logging
import zlib
from collections.abc import Sequence
from contextlib import suppress
from random import SystemRandom
from typing import Any

import orjson
from sqlalchemy import select, update
from sqlalchemy.exc import OperationalError

from companion.engine import gate
from companion.engine.errors import Damaged
from companion.engine.history import forks, recording
from companion.engine.history.rows import Head, Row
from companion.engine.scenario import Scenario
from companion.engine.type_checks import matcher

from .models import Game, HistoryRow, db

_DAMAGED = "This game is damaged and cannot be opened. Import its saved file, or restore a backup."
_IS_A_ROW = matcher(Row)

_log = logging.getLogger(__name__)


def pack_head(head: Head) -> bytes:
    return zlib.compress(orjson.dumps(vars(head)), 1)


def read_head(id: str, scenario: Scenario, packed: bytes) -> Head:
    """Raises Damaged, if the history is damaged too."""
    with suppress(zlib.error, ValueError, TypeError, AttributeError):
        head = Head(**orjson.loads(zlib.decompress(packed)))  # zlib has a checksum
        if head.state.keys() == scenario.rules.kept.keys():
            return head
    return rebuild_head(id, scenario)


def rebuild_head(id: str, scenario: Scenario) -> Head:
    """From the history's results, with no rule run again. Raises Damaged."""
    rev, seed = db.session.execute(select(Game.rev, Game.seed).where(Game.id == id)).one()
    query = select(HistoryRow.body).where(HistoryRow.game_id == id).order_by(HistoryRow.rev)
    bodies = db.session.scalars(query).all()
    try:
        head = forks.follow(recording.new_head(seed, SystemRandom()), whole_rows(bodies, 0, rev))
        gate.check_state(scenario, head.state)
    except Exception as error:
        raise Damaged(_DAMAGED) from error
    _log.warning("Game %s was damaged, and has been rebuilt from its history.", id)
    # Apart from the session, whose own work may not be ready to commit.
    with suppress(OperationalError), db.engine.begin() as connection:
        connection.execute(update(Game).where(Game.id == id).values(head=pack_head(head)))
    return head


def pack_row(id: str, row: Row) -> dict[str, Any]:
    return {
        "game_id": id,
        "rev": row["rev"],
        "key": row["key"],
        "action": row["action"],
        "about": row["about"],
        "body": orjson.dumps(row).decode(),
    }


def read_row(body: str) -> Row | None:
    """None if it is damaged."""
    try:
        row: Row = orjson.loads(body)
    except ValueError:
        return None
    return row if _IS_A_ROW(row) else None


def whole_rows(bodies: Sequence[str], first: int, last: int) -> list[Row]:
    """The rows of these revisions. Raises Damaged unless every one is there, and sound."""
    rows = [row for body in bodies if (row := read_row(body))]
    if [row["rev"] for row in rows] != list(range(first, last + 1)):
        raise Damaged(
            "Part of this game's history is damaged, and this needs it. Play can go on from where it stands."
        )
    return rows
