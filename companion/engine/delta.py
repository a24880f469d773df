"""The difference between two states, which can be applied in either direction.

A change is `[path, old, new]`. `old` and `new` are runs of values: for a key, none or one; for a
list index, the items cut out and put in there.
"""

import marshal
from collections.abc import Callable
from typing import Any, TypeVar

from .errors import Damaged

State = dict[str, Any]
Delta = list[list[Any]]
T = TypeVar("T")


# Many times faster than deepcopy. Version 2 shares no references, just as JSON does not.
_freeze: Callable[[Any], bytes] = lambda data: marshal.dumps(data, 2)  # noqa: E731
_thaw: Callable[[bytes], Any] = marshal.loads


def copy_by(freeze: Callable[[Any], bytes], thaw: Callable[[bytes], Any]) -> None:
    """For a quicker way to bytes and back than the standard library has."""
    global _freeze, _thaw
    _freeze, _thaw = freeze, thaw


def copy(data: T) -> T:
    copied: T = _thaw(_freeze(data))
    return copied


def size(data: Any) -> int:
    """In bytes, roughly."""
    return len(_freeze(data))


def _differ(old: Any, new: Any) -> bool:
    """Unlike `!=`, it tells 1 from 1.0 and True. Dicts in another order differ too, by an empty delta."""
    return _freeze(old) != _freeze(new)


def between(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Delta:
    """What turns one dict, or one list, into another."""
    if isinstance(old, dict):
        return _between_dicts(old, new, path)
    return _between_lists(old, new, path)


def reverse(delta: Delta) -> Delta:
    return [[path, new, old] for path, old, new in reversed(delta)]


def apply(state: State, delta: Delta) -> State:
    """A changed copy of the state. Raises Damaged if the delta was made from another one."""
    state = copy(state)
    change(state, delta)
    return state


def change(state: State, delta: Delta) -> None:
    """As `apply`, in place."""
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
    # So exact that whatever can be applied can also be reversed.
    if type(old) is not list or type(new) is not list or between(found, old):
        raise ValueError(at)


def _change(old: Any, new: Any, path: tuple[str | int, ...]) -> Delta:
    if type(old) is type(new) and isinstance(old, dict | list):
        return between(old, new, path)
    return [[list(path), [old], [new]]]


def _between_dicts(old: State, new: State, path: tuple[str | int, ...]) -> Delta:
    delta: Delta = [[[*path, key], [old[key]], []] for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            delta.append([[*path, key], [], [value]])
        elif _differ(old[key], value):
            delta += _change(old[key], value, (*path, key))
    return delta


def _between_lists(old: list[Any], new: list[Any], path: tuple[str | int, ...]) -> Delta:
    if len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [change for at, (a, b) in pairs if _differ(a, b) for change in _change(a, b, (*path, at))]
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if _differ(old[at], new[at])), shorter)
    tail = next((at for at in range(shorter - head) if _differ(old[~at], new[~at])), shorter - head)
    return [[[*path, head], old[head : len(old) - tail], new[head : len(new) - tail]]]
