"""The limits on how big a game can grow and on the file that can be read, which are measured alike.

So every game that play can make fits in a file that can be imported.
"""

import json
from collections.abc import Iterable

from ..errors import require
from ..scenario import REFEREE
from ..state import size
from .rows import Head, Row

MB = 2**20
LARGEST_FILE = 64 * MB
LARGEST_HISTORY = 56 * MB  # The rest of a file is for the game's copy of its scenario.
LARGEST_FOR_PLAYERS = 48 * MB  # Players stop sooner, so that none can fill a referee's game.
LARGEST_STATE = MB
_BYTES_FOR_A_VALUE = 8

_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


def as_json(data: object) -> bytes:
    """Return data as a saved game holds it."""
    return _encode(data).encode()


def of_json(content: bytes) -> int:
    """Return the bytes of some JSON, plus a few for each value in it, since values fill memory when read."""
    return len(content) + _BYTES_FOR_A_VALUE * (
        content.count(b",") + content.count(b"[") + content.count(b"{")
    )


def of_row(row: Row) -> int:
    """Return what a row adds to the size of its game's file."""
    return of_json(as_json(row) + b",")


def of_rows(rows: Iterable[Row]) -> int:
    return sum(map(of_row, rows))


def require_room(before: Head, after: Head, seat: str = REFEREE) -> None:
    """Raise Refused if a seat's row has taken a game past a limit."""
    is_a_player = seat != REFEREE and after.state["table"]["referee"]
    largest = LARGEST_FOR_PLAYERS if is_a_player else LARGEST_HISTORY
    require(
        after.size <= largest,
        f"This game's history is full: the limit is {largest // MB} MB. "
        + ("Only the referee can add to it." if is_a_player else "It can still be read, printed and saved."),
    )
    # A state is smaller than the history that led to it, so few games need theirs measured.
    require(
        after.size <= LARGEST_STATE or size(after.state) <= max(LARGEST_STATE, size(before.state)),
        f"That would take what this game keeps track of past the limit of {LARGEST_STATE // MB} MB.",
    )
