"""Fills in an action's fields at random, knowing only what they declare."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from .fields import Choice, Field, Several, Toggle, Whole
from .pictures import WORDS, Upload


def arguments_for(
    fields: Callable[[dict[str, Any]], Sequence[Field]], chance: Random, texts: Sequence[str] = ("3",)
) -> dict[str, Any]:
    """Return random arguments for an action.

    `fields` returns the action's fields given the arguments so far, since a choice can open more fields.
    """
    args: dict[str, Any] = {}
    visited = set()
    while field := next((each for each in fields(args) if each.name not in visited), None):
        visited.add(field.name)
        if not field.can_be_filled():
            raise field.missing()
        if isinstance(field, Upload) or field == WORDS:
            continue  # It has no file to send.
        if field.default is None or chance.random() < 0.6:
            args[field.name] = _value_for(field, chance, texts)
    return args


def _value_for(field: Field, chance: Random, texts: Sequence[str]) -> Any:
    if isinstance(field, Whole):
        least = max(field.least, min(-3, field.most))
        return chance.randint(least, min(field.most, least + 12))
    if isinstance(field, Toggle):
        return chance.random() < 0.5
    if isinstance(field, Choice):
        return chance.choice(field.offered).value
    if isinstance(field, Several):
        most = min(len(field.offered), field.most or field.least + 2)
        return [each.value for each in chance.sample(field.offered, chance.randint(field.least, most))]
    return chance.choice(texts)
