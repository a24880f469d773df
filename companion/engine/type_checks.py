"""Checks imported data against the type that the code was written for, so each is declared once."""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

LARGEST_NUMBER = 2**53  # exact in JSON everywhere, and fits a database column
DEEPEST = 32  # lists and objects inside one another


def is_shallow(data: Any) -> bool:
    """Whether JSON data is safe to hand to anything that recurses."""
    level = [data]
    for _ in range(DEEPEST + 1):
        holders = [
            each.values() if type(each) is dict else each for each in level if type(each) in (dict, list)
        ]
        if not holders:
            return True
        level = [item for holder in holders for item in holder]
    return False


@cache
def matcher(shape: Any) -> Callable[[Any], bool]:
    """A test for JSON data, made from a type such as `list[Stand]`."""
    origin, parts = get_origin(shape), get_args(shape)
    if shape is Any:
        return lambda value: True
    if is_typeddict(shape):
        keys = {key: matcher(part) for key, part in get_type_hints(shape).items()}
        return lambda value: (
            type(value) is dict
            and value.keys() == keys.keys()
            and all(fits(value[key]) for key, fits in keys.items())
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
