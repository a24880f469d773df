"""A scenario's `own` figures are free in form, so its rules say what they can work with."""

from collections.abc import Mapping
from typing import Any

from companion.engine.errors import require
from companion.engine.words import figure


def require_within(figures: Mapping[str, Any], where: str = "own", /, **limits: tuple[int, int]) -> None:
    """For `on_begin`, so that checking a variant runs it. Each is a whole number, or a list of them."""
    for key, (least, most) in limits.items():
        given = figures.get(key, least)
        numbers = given if isinstance(given, list) else [given]
        require(
            numbers and all(type(each) is int and least <= each <= most for each in numbers),
            f"{where}, {key}: give a whole number from {figure(least)} to {figure(most)}.",
        )
