"""The difference between two states, which can be applied in either direction.

A delta is a list of changes, each `[path, old, new]`. `old` and `new` are lists. For a dict's key they hold
no value or one, and for a list's index they hold the items that are cut out and put in there.
"""

from collections.abc import Callable
from typing import Any

from ..errors import Damaged
from ..state import State, copy, differ

Delta = list[list[Any]]
Path = tuple[str | int, ...]
Differ = Callable[[Any, Any], bool]


def between(old: Any, new: Any, path: Path = (), differ: Differ = differ) -> Delta:
    """Return the changes that turn one dict, or one list, into another.

    `operator.ne` is a much quicker `differ`, but takes 1 and True for the same.
    """
    if isinstance(old, dict):
        return _between_dicts(old, new, path, differ)
    return _between_lists(old, new, path, differ)


def reverse(delta: Delta) -> Delta:
    return [[path, new, old] for path, old, new in reversed(delta)]


def apply(state: State, delta: Delta) -> State:
    """Return a changed copy of the state. Raises Damaged if the delta was made from another state."""
    state = copy(state)
    change(state, delta)
    return state


def change(state: State, delta: Delta) -> None:
    """Apply a delta to the state itself. Raises Damaged if it was made from another state."""
    try:
        for (*parents, last), old, new in copy(delta):
            holder: Any = state
            for key in parents:
                holder = holder[key]
            _replace(holder, last, old, new)
    except (LookupError, TypeError, ValueError) as error:
        raise Damaged("The game's history does not fit together.") from error


def _replace(holder: Any, at: Any, old: list[Any], new: list[Any]) -> None:
    if isinstance(holder, list) and type(at) is int and 0 <= at <= len(holder):
        found = holder[at : at + len(old)]
        holder[at : at + len(old)] = new
    elif isinstance(holder, dict) and isinstance(at, str):
        found = [holder.pop(at)] if at in holder else []
        if new:
            (holder[at],) = new
    else:
        raise TypeError(at)
    # The check is this strict so that whatever can be applied can also be reversed.
    if type(old) is not list or type(new) is not list or (differ(found, old) and between(found, old)):
        raise ValueError(at)


def _change(old: Any, new: Any, path: Path, differ: Differ) -> Delta:
    if type(old) is type(new) and isinstance(old, dict | list):
        return between(old, new, path, differ)
    return [[list(path), [old], [new]]]


def _between_dicts(old: State, new: State, path: Path, differ: Differ) -> Delta:
    delta: Delta = [[[*path, key], [old[key]], []] for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            delta.append([[*path, key], [], [value]])
        elif differ(old[key], value):
            delta += _change(old[key], value, (*path, key), differ)
    return delta


def _between_lists(old: list[Any], new: list[Any], path: Path, differ: Differ) -> Delta:
    if len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [
            change for at, (a, b) in pairs if differ(a, b) for change in _change(a, b, (*path, at), differ)
        ]
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if differ(old[at], new[at])), shorter)
    tail = next((at for at in range(shorter - head) if differ(old[~at], new[~at])), shorter - head)
    return [[[*path, head], old[head : len(old) - tail], new[head : len(new) - tail]]]
