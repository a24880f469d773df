"""Checks imported JSON against the code's own type annotations, so that no second schema is needed."""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

LARGEST_NUMBER = 2**53  # Every JSON reader holds this exactly, and it fits a database column.
DEEPEST = 32  # Lists and objects may be nested this deep.


def is_shallow(data: Any) -> bool:
    """Return whether JSON data is shallow enough to pass to code that recurses."""
    level = [data]
    for _ in range(DEEPEST + 1):
        containers = [
            each.values() if type(each) is dict else each for each in level if type(each) in (dict, list)
        ]
        if not containers:
            return True
        level = [item for container in containers for item in container]
    return False


@cache
def matcher(shape: Any) -> Callable[[Any], bool]:
    """Return a function that tests whether JSON data has a type such as `list[Stand]`."""
    origin, parts = get_origin(shape), get_args(shape)
    if shape is Any:
        return lambda value: True
    if is_typeddict(shape):
        keys = {key: matcher(part) for key, part in get_type_hints(shape).items()}
        required = shape.__required_keys__
        return lambda value: (
            type(value) is dict
            and required <= value.keys() <= keys.keys()
            and all(keys[key](part) for key, part in value.items())
        )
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
