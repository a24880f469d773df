"""The types of a game's history: its rows, its head, and the request that makes a new row.

The keys of a row and the fields of the head are stored, so changing one takes a migration.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NotRequired, TypedDict, cast

from ..dice import Roll
from ..game import Entry, shared_by
from ..pictures import Picture
from ..state import State
from .delta import Delta

BEGIN, UNDO, REDO = "begin", "undo", "redo"
# In a game with no referee, one side asks and the other answers.
ASK, AGREE, DECLINE = "ask", "agree", "decline"
AGREEMENT_ACTIONS = (ASK, AGREE, DECLINE)
EXPORT = "ask_to_export"
AMEND, STRIKE, ENTER_LATE = MENDS = ("amend", "strike", "enter_late")
TAKE_BACK = "take_back"  # It is recorded as a strike.
NOT_COUNTED, DISMISS = "not_counted", "dismiss_notice"
LOG_ONLY_ACTIONS = (*AGREEMENT_ACTIONS, NOT_COUNTED, DISMISS)  # these change no state, and cannot be undone


class StackTop(TypedDict):
    """Points to a row that an undo or a redo could reverse."""

    rev: int
    label: str
    readers: list[str] | None  # the seats that may know the label; None is everyone
    seat: str
    guarded: bool


class Played(TypedDict):
    """One action with its results."""

    rev: int  # the number of the row that recorded it, from 0
    seat: str
    action: str
    args: dict[str, Any]
    dice: list[int]
    real_dice: bool  # typed in, not rolled by the app
    draws: list[str]
    entries: list[Entry]
    delta: Delta
    label: str  # what Undo calls it
    turning: bool  # it moved play on, so a tap from an earlier screen is refused
    struck: NotRequired[bool]  # a mend has taken it out of the game


class Notice(TypedDict):
    """Word that a seat's action did not count."""

    id: str
    seat: str
    text: str
    unread: list[str]  # the seats that have yet to dismiss it


class Row(Played):
    """One entry of a game's history: an action, an undo or a redo, a mend, or only a line for the log."""

    at: str
    key: str | None  # sent with the tap, so that sending it twice counts once
    # It rolled, drew, showed a secret or was agreed, so taking it back could gain a player something.
    guarded: bool
    below: StackTop | None  # the row under this one on its stack
    about: int | None  # for an undo or a redo: the row of the action itself
    revised: NotRequired[list[Played]]  # for a mend: the earlier actions that it changed, as they now are
    notices: NotRequired[list[Notice]]


Rows = Callable[
    [int, int], Sequence[Row]
]  # returns a game's rows from one revision to another, both included


class Asked(TypedDict):
    """An action that one side has asked for, and the other has yet to agree to."""

    seat: str
    action: str
    args: dict[str, Any]
    text: str  # as the other side may read it
    dice: NotRequired[list[int]]  # for a mend, the faces as they should have been
    draws: NotRequired[list[str]]  # and what came out of a real cup


class Spent(TypedDict):
    """The time that play has taken, in seconds."""

    last: int  # the time up to which it has counted, since 1970
    turns: dict[str, int]
    steps: dict[str, int]  # by the step's id, or by its id and side where sides take turns within it


@dataclass(frozen=True)
class Head:
    """The game as it stands after its last row. It is stored as JSON, and opening a game reads no row."""

    seed: str | None
    salt: str  # a secret that keeps blind draws the same when an action is run again with typed dice
    rev: int = -1
    state: State = field(default_factory=dict)
    undo: StackTop | None = None
    redo: StackTop | None = None
    turned: int = 0  # the revision of the last row that moved play on
    chances: int = 0  # how many rows have rolled or drawn
    asked: Asked | None = None  # the next row clears this
    export_agreed: bool = False  # and this
    clock: Spent | None = None  # None until the first action
    notices: list[Notice] = field(default_factory=list)
    size: int = 0  # of all its rows, as `sizes.py` measures them


@dataclass(frozen=True)
class Request:
    """A seat's request to do an action, made from a screen that showed revision `rev`."""

    seat: str
    action: str
    rev: int
    key: str | None = None
    args: Mapping[str, Any] = field(default_factory=dict)
    dice: Sequence[int] | None = None  # the faces of real dice; with None the app rolls
    draws: Sequence[str] = ()
    can_be_asked: bool = False  # whether the user can be asked what a real cup gave; if not, the app draws
    late: bool = False  # judge it on the present state however old its `rev`, unless it moves play on
    picture: bytes | None = field(default=None, repr=False)  # a file for it, as `pictures.cleaned` returns it


class LogLine(TypedDict):
    """A log entry as a seat reads it."""

    rev: int
    at: str
    seat: str  # who did it
    turn: int
    step: str  # the name of the step, or "" if the rows at hand do not tell
    text: str
    rolls: list[Roll]
    real_dice: bool
    kind: str
    undone: bool  # an undo or a mend has taken it out of the game
    mended: str | None  # "struck" or "replaced", if a mend did so
    of: int | None  # the revision of the action that it tells of, if that can be mended
    picture: NotRequired[Picture]  # of a note, unless that is undone


def only_played(played: Played) -> Played:
    """Return an action without the keys that only a row has."""
    return cast(Played, {key: value for key, value in played.items() if key in Played.__annotations__})


def stamp(utc: datetime) -> str:
    """Return a time as a row holds it."""
    return f"{utc:%Y-%m-%dT%H:%M:%S}Z"


def readers_of(entries: Sequence[Entry]) -> list[str] | None:
    """Return the seats that may know an action's label: those that may read all of its entries."""
    # Everyone sees the game move on. A hidden label would say that something secret came with it.
    if any(entry["kind"] == "step" for entry in entries):
        return None
    return shared_by(entry["audience"] for entry in entries)
