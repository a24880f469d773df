"""A game's history: rows that hold results and are only ever appended, undo and redo included.

Undo and redo are two stacks threaded through the rows. The head marks the top of each, and a row
marks what lay below it, so a step costs the same at any length of game.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, TypedDict

from . import delta, gate
from .delta import Delta, State
from .dice import Dice, Roll
from .errors import Refused, Stale
from .game import Entry, may_see
from .offers import referee_only
from .scenario import REFEREE, Scenario

BEGIN, UNDO, REDO = "begin", "undo", "redo"


class Mark(TypedDict):
    rev: int
    label: str


class Row(TypedDict):
    rev: int
    at: str
    seat: str
    key: str | None
    action: str
    args: dict[str, Any]
    dice: list[int]
    draws: list[str]
    entries: list[Entry]
    delta: Delta
    label: str
    turning: bool  # screens from before this row are stale
    below: Mark | None
    about: int | None  # for an undo or a redo: the row of the action itself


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


class Line(TypedDict):
    """A log entry as a seat reads it."""

    rev: int
    turn: int
    text: str
    rolls: list[Roll]
    kind: str
    undone: bool


def new_head(seed: str | None, chance: Random) -> Head:
    return Head(seed, salt=f"{chance.getrandbits(128):032x}")


def start(
    scenario: Scenario,
    *,
    options: Mapping[str, Any],
    seed: str | None,
    chance: Random,
    now: str,
    earlier: State | None = None,
) -> tuple[Head, Row]:
    """Row 0 of a new game. Raises Refused for a bad option."""
    head = new_head(seed, chance)
    outcome = gate.begin(scenario, options, earlier)
    row = _row(head, Request(REFEREE, BEGIN, head.rev, args=options), outcome, now)
    return advanced(head, row, outcome.state), row


def play(
    scenario: Scenario,
    head: Head,
    request: Request,
    *,
    row_at: Callable[[int], Row],
    chance: Random,
    now: str,
) -> tuple[Head, Row]:
    """The next row, and the head after it. Raises Refused. The caller stores both, then shows them."""
    steps_back = request.action in (UNDO, REDO)
    if request.rev != head.rev and (steps_back or not head.turned <= request.rev < head.rev):
        raise Stale("The game has moved on since that screen, so nothing was done.")
    if steps_back:
        source = row_at(top_for(head, request.action, request.seat)["rev"])
        if request.args or request.dice or request.draws:
            raise Refused(f"{request.action.capitalize()} takes no arguments and no dice.")
        row = reversal(head, request, source, now)
        return advanced(head, row, delta.apply(head.state, row["delta"]), source), row

    dice = Dice(
        roller=lambda: chance if head.seed is None else Random(f"roll {head.chances} {head.seed}"),
        drawer=lambda: Random(f"draw {head.chances} {head.salt if head.seed is None else head.seed}"),
        faces=request.dice,
        named=request.draws,
        can_be_asked=request.can_be_asked,
    )
    outcome = gate.act(scenario, head.state, request.seat, request.action, request.args, dice)
    row = _row(head, request, outcome, now)
    row["dice"], row["draws"] = dice.rolled, dice.drawn
    return advanced(head, row, outcome.state), row


def top_for(head: Head, action: str, seat: str) -> Mark:
    """What an undo or a redo would reverse."""
    referee_only(seat)
    top = head.undo if action == UNDO else head.redo
    if top is None:
        raise Refused(f"There is nothing to {action}.")
    return top


def reversal(head: Head, request: Request, source: Row, now: str) -> Row:
    """The row that reverses `source`: an undo of an action or a redo, or a redo of an undo."""
    undoing = request.action == UNDO
    # The label may name a secret, so it goes only to those who could read all of the source.
    audiences = [set(entry["audience"]) for entry in source["entries"] if entry["audience"] is not None]
    entry = Entry(
        turn=head.state["turn"],
        text=f"{'Undone' if undoing else 'Redone'}: {source['label']}.",
        rolls=[],
        audience=sorted(set.intersection(*audiences)) if audiences else None,
        kind="event",
    )
    row = _row(head, request, gate.Outcome(head.state, [entry], source["label"], was_primary=True), now)
    row["delta"] = delta.reverse(source["delta"])
    row["below"] = head.redo if undoing else head.undo
    row["about"] = source["about"] or source["rev"]
    return row


def advanced(head: Head, row: Row, state: State, source: Row | None = None) -> Head:
    """The head after a row. `source` is the row that an undo or a redo reversed."""
    mark = Mark(rev=row["rev"], label=row["label"]) if row["rev"] else None
    uncovered = source["below"] if source else None
    undo, redo = (uncovered, mark) if row["action"] == UNDO else (mark, uncovered)
    return replace(
        head,
        rev=row["rev"],
        state=state,
        undo=undo,
        redo=redo,
        turned=row["rev"] if row["turning"] else head.turned,
        chances=head.chances + bool(row["dice"] or row["draws"]),
    )


def lines(seat: str, rows: Iterable[Row], reversals: Iterable[tuple[int, str]]) -> list[Line]:
    """The log of these rows. `reversals` is (about, action) for later undos and redos, oldest first."""
    last = dict(reversals)
    return [
        Line(
            rev=row["rev"],
            turn=entry["turn"],
            text=entry["text"],
            rolls=entry["rolls"],
            kind=entry["kind"],
            undone=last.get(row["rev"]) == UNDO,
        )
        for row in rows
        for entry in row["entries"]
        if may_see(seat, entry["audience"])
    ]


def _row(head: Head, request: Request, outcome: gate.Outcome, now: str) -> Row:
    moved = any(head.state.get(key) != outcome.state[key] for key in ("turn", "step"))
    return Row(
        rev=head.rev + 1,
        at=now,
        seat=request.seat,
        key=request.key,
        action=request.action,
        args=dict(request.args),
        dice=[],
        draws=[],
        entries=outcome.entries,
        delta=delta.between(head.state, outcome.state),
        label=outcome.label,
        turning=outcome.was_primary or moved,
        below=head.undo,
        about=None,
    )
