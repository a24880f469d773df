"""Lets Python rules check the figures under `[own]` in a scenario file, which the schema leaves unchecked."""

from collections.abc import Mapping
from typing import Any

from companion.engine.errors import require
from companion.engine.words import figure


def require_within(figures: Mapping[str, Any], where: str = "own", /, **limits: tuple[int, int]) -> None:
    """Raise Refused unless each named figure is a whole number within its limits, or a list of them.

    Call it from an `on_begin` hook, so that it runs when a variant is checked. `where` names the figures'
    place in the file, for the message.
    """
    for key, (least, most) in limits.items():
        given = figures.get(key, least)
        numbers = given if isinstance(given, list) else [given]
        require(
            numbers and all(type(each) is int and least <= each <= most for each in numbers),
            f"{where}, {key}: give a whole number from {figure(least)} to {figure(most)}.",
        )
