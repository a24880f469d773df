"""What a game's history is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypedDict

from ..dice import Roll
from ..game import Entry, shared_by
from ..state import State
from .delta import Delta

BEGIN, UNDO, REDO = "begin", "undo", "redo"
# With no referee, one side asks and the other answers. These rows are on neither stack.
ASK, AGREE, DECLINE = "ask", "agree", "decline"
TALK = (ASK, AGREE, DECLINE)
EXPORT = "ask_to_export"


class Mark(TypedDict):
    """A row that an undo or a redo could reverse."""

    rev: int
    label: str
    readers: list[str] | None  # who may know the label
    seat: str
    guarded: bool


class Row(TypedDict):
    rev: int
    at: str
    seat: str
    key: str | None
    action: str
    args: dict[str, Any]
    dice: list[int]
    real_dice: bool  # typed in, not rolled by the app
    draws: list[str]
    entries: list[Entry]
    delta: Delta
    label: str
    turning: bool  # screens from before this row are stale
    guarded: (
        bool  # it rolled, drew, showed a secret or was agreed: taking it back could gain a player something
    )
    below: Mark | None
    about: int | None  # for an undo or a redo: the row of the action itself


class Asked(TypedDict):
    """What one side waits for the other to agree to."""

    seat: str
    action: str
    args: dict[str, Any]
    text: str  # as the other side may read it


class Spent(TypedDict):
    """The clock, in seconds."""

    last: int  # since 1970: the time up to which it has counted
    turns: dict[str, int]
    steps: dict[str, int]  # by id, with the side after a space where they take turns within it


@dataclass(frozen=True)
class Head:
    """The game as it stands. It is JSON, and opening a game reads nothing else."""

    seed: str | None
    salt: str  # secret; fixes the blind draws while an action is run again for its dice
    rev: int = -1
    state: State = field(default_factory=dict)
    undo: Mark | None = None
    redo: Mark | None = None
    turned: int = 0  # the last turning row
    chances: int = 0  # rows that rolled or drew
    asked: Asked | None = None  # lapses with the next row
    export_agreed: bool = False  # so does this
    clock: Spent | None = None  # None until the first action


@dataclass(frozen=True)
class Request:
    seat: str
    action: str
    rev: int
    key: str | None = None
    args: Mapping[str, Any] = field(default_factory=dict)
    dice: Sequence[int] | None = None  # None: the app rolls
    draws: Sequence[str] = ()
    can_be_asked: bool = False  # for what came out of a real cup; otherwise the app draws


class LogLine(TypedDict):
    """A log entry as a seat reads it."""

    rev: int
    at: str
    turn: int
    text: str
    rolls: list[Roll]
    real_dice: bool
    kind: str
    undone: bool


def stamp(utc: datetime) -> str:
    """A row's time."""
    return f"{utc:%Y-%m-%dT%H:%M:%S}Z"


def readers_of(entries: Sequence[Entry]) -> list[str] | None:
    """Who may know an action's label: those who may read all of its entries."""
    # Everyone sees the game move on. A hidden label would say that something secret came with it.
    if any(entry["kind"] == "step" for entry in entries):
        return None
    return shared_by(entry["audience"] for entry in entries)
