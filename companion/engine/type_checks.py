"""Checks imported JSON against the code's own type annotations, so that no second schema is needed."""

from collections.abc import Callable, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

LARGEST_NUMBER = 2**53  # Every JSON reader holds this exactly, and it fits a database column.
DEEPEST = 32  # Lists and objects may be nested this deep.
_CONTAINERS = {dict, list}


def is_shallow(data: Any) -> bool:
    """Return whether JSON data is shallow enough to pass to code that recurses."""
    level = [data]
    for _ in range(DEEPEST + 1):
        inside: list[Any] = []
        containers = [each for each in level if type(each) in _CONTAINERS]
        if not containers:
            return True
        for each in containers:
            inside += each.values() if type(each) is dict else each
        level = inside
    return False


@cache
def matcher(shape: Any) -> Callable[[Any], bool]:
    """Return a function that tests whether JSON data has a type such as `list[Stand]`."""
    origin, parts = get_origin(shape), get_args(shape)
    if shape is Any:
        return lambda value: True
    if is_typeddict(shape):
        return _record_matcher(shape)
    if origin is Literal:
        return lambda value: value in parts
    if origin in (Union, UnionType):
        choices = [matcher(part) for part in parts]
        return lambda value: any(fits(value) for fits in choices)
    if origin is list:
        item = matcher(parts[0])
        return lambda value: type(value) is list and all(map(item, value))
    if origin is dict:
        item = matcher(parts[1])
        return lambda value: type(value) is dict and all(map(item, value.values()))
    if shape is int:
        return lambda value: type(value) is int and abs(value) <= LARGEST_NUMBER
    return lambda value: type(value) is shape


def _record_matcher(shape: Any) -> Callable[[Any], bool]:
    hints, required = get_type_hints(shape), shape.__required_keys__
    parts = {key: matcher(part) for key, part in hints.items()}
    # Most values are settled by their type alone, which saves a call for each.
    plain = {key: {str, bool, NoneType} & {*_choices(part)} for key, part in hints.items()}

    def fits(value: Any) -> bool:
        if type(value) is not dict or not (
            value.keys() == parts.keys() or required <= value.keys() <= parts.keys()
        ):
            return False
        for key, part in value.items():  # noqa: SIM110  (a generator would take twice as long)
            if type(part) not in plain[key] and not parts[key](part):
                return False
        return True

    return fits


def _choices(shape: Any) -> tuple[Any, ...]:
    return get_args(shape) if get_origin(shape) in (Union, UnionType) else (shape,)


@cache
def change_matcher(shape: Any) -> Callable[[Sequence[Any], list[Any]], bool]:
    """Return a function that tests whether data is sure to keep its type after one change of a delta.

    It takes the change's path inside the data, and its new values.
    """
    whole, inside = matcher(shape), _matcher_inside(shape)
    return lambda path, new: inside(path, new) if path else all(map(whole, new))


def _matcher_inside(shape: Any) -> Callable[[Sequence[Any], list[Any]], bool]:
    choices = [each for each in _choices(shape) if each is not NoneType]
    only = choices[0] if len(choices) == 1 else None
    if get_origin(only) in _CONTAINERS:
        item = change_matcher(get_args(only)[-1])
        return lambda path, new: item(path[1:], new)
    if only and is_typeddict(only):
        parts = {key: change_matcher(part) for key, part in get_type_hints(only).items()}
        return lambda path, new: (
            path[0] in parts
            and bool(new or path[1:] or path[0] not in only.__required_keys__)
            and parts[path[0]](path[1:], new)
        )
    return lambda path, new: only is Any
