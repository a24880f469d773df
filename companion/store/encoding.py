"""Converts a game's head and rows to what the database holds, and back."""

import zlib
from collections.abc import Sequence
from typing import Any

import orjson

from companion.engine.errors import Damaged
from companion.engine.history.rows import Head, Row
from companion.engine.type_checks import matcher

DAMAGED_HISTORY = (
    "Part of this game's history is damaged, and this needs it. Play can go on from where it stands."
)
_IS_A_ROW = matcher(Row)


def pack_head(head: Head) -> bytes:
    return zlib.compress(orjson.dumps(vars(head)), 1)


def read_head(packed: bytes) -> Head | None:
    """Return the head, or None if it is damaged. The checksum of zlib shows any changed byte."""
    try:
        return Head(**orjson.loads(zlib.decompress(packed)))
    except (zlib.error, ValueError, TypeError):
        return None


def pack_row(id: str, row: Row) -> dict[str, Any]:
    """Return a row's columns in the history table."""
    return {
        "game_id": id,
        "rev": row["rev"],
        "key": row["key"],
        "action": row["action"],
        "about": row["about"],
        "body": orjson.dumps(row).decode(),
    }


def read_row(body: str) -> Row | None:
    """Return the row, or None if it is damaged."""
    try:
        row: Row = orjson.loads(body)
    except ValueError:
        return None
    return row if _IS_A_ROW(row) else None


def whole_rows(bodies: Sequence[str], first: int, last: int) -> list[Row]:
    """Return the rows of these revisions. Raises Damaged if any is missing or damaged."""
    rows = [row for body in bodies if (row := read_row(body))]
    if [row["rev"] for row in rows] != list(range(first, last + 1)):
        raise Damaged(DAMAGED_HISTORY)
    return rows
