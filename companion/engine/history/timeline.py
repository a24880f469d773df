"""Works out which actions a game consists of, once undos and mends are allowed for. It runs no rule."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..state import State, copy
from . import delta
from .rows import BEGIN, ENTER_LATE, LOG_ONLY_ACTIONS, UNDO, Played, Row

Place = tuple[int, str]  # a turn, and the id of a step


def not_undone(rows: Sequence[Row]) -> list[Row]:
    """Return the rows that Undo would take back one by one, oldest first. Mends are among them."""
    stack: list[Row] = []
    for row in rows:
        if row["action"] == UNDO:
            stack.pop()
        elif row["action"] not in (BEGIN, *LOG_ONLY_ACTIONS):
            stack.append(rows[row["about"] or row["rev"]])
    return stack


def actions(rows: Sequence[Row]) -> list[Played]:
    """Return a game's actions as its mends have left them, in the order of play, starting with row 0.

    Their deltas lead from nothing to the present state. A struck action keeps its place, with an empty delta.
    """
    order, by_rev = [0], dict[int, Played]({0: rows[0]})
    for row in not_undone(rows):
        if "revised" not in row:
            order.append(row["rev"])
            by_rev[row["rev"]] = row
            continue
        if row["action"] == ENTER_LATE:
            order.insert(order.index(row["args"]["after"]) + 1, row["rev"])
        by_rev |= {each["rev"]: each for each in row["revised"]}
    return [by_rev[rev] for rev in order]


def state_before(later: Iterable[Played], end: State) -> State:
    """Return the state before some actions, given the state after them."""
    state = copy(end)
    for played in reversed(list(later)):
        delta.change(state, delta.reverse(played["delta"]))
    return state


def place_of(state: State) -> Place:
    return state["turn"], state["step"]


def place_after(played: Played, before: Place) -> Place:
    """Return where play stood after an action, given where it stood before."""
    moved: dict[Any, Any] = {
        path[0]: new[0] for path, _, new in played["delta"] if path in (["turn"], ["step"])
    }
    return moved.get("turn", before[0]), moved.get("step", before[1])


def changes_key(played: Played, *keys: str) -> bool:
    """Return whether an action changed any of these keys of the state."""
    return any(path[0] in keys for path, _, _ in played["delta"])


def moves_on(played: Played) -> bool:
    return changes_key(played, "turn", "step")
