"""Compares the plain data of two versions of a scenario."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Any


def same(one: Any, other: Any) -> bool:
    """Return whether two values are equal. Unlike `==`, this tells 1 from true."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return type(one) is type(other) and repr(one) == repr(other)


def origins(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """Return, for each item of `new`, the index of the item of `old` that it was, or None if it was added.

    Items are paired by being equal, then by their ids, and then by following the same item.
    """
    found: list[int | None] = [None] * len(new)
    unpaired = list(range(len(old)))

    def follows_the_same(at: int, was: int) -> bool:
        return not (_id(old[was]) or _id(new[at])) and (found[at - 1] == was - 1 if at else was == 0)

    tests: list[Callable[[int, int], object]] = [
        lambda at, was: at == was and len(old) == len(new) and same(old[was], new[at]),
        lambda at, was: old[was] == new[at] and same(old[was], new[at]),
        lambda at, was: _id(new[at]) and _id(new[at]) == _id(old[was]),
        follows_the_same,
    ]
    for test in tests:
        for at in (at for at, origin in enumerate(found) if origin is None):
            if (was := next((was for was in unpaired if test(at, was)), None)) is not None:
                found[at] = was
                unpaired.remove(was)
    return found


def unmoved(order: Sequence[int | None]) -> set[int]:
    """Return as many of these old indexes as can stay in place, while the others are moved around them."""
    kept = [each for each in order if each is not None]
    runs = SequenceMatcher(None, sorted(kept), kept, autojunk=False).get_matching_blocks()
    return {each for _, start, length in runs for each in kept[start : start + length]}


def _id(item: Any) -> Any:
    return item.get("id") if isinstance(item, dict) else None
