"""Exact odds, found by running the rule itself over every face."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import TypeVar

from .dice import Dice, NeedDice

T = TypeVar("T", bound=Hashable)


def chances(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    """Return each outcome of a rule that rolls dice, with its chance."""
    found: dict[T, Fraction] = defaultdict(Fraction)
    waiting: list[tuple[list[int], Fraction]] = [([], Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            outcome = rule(Dice(_no_generator, _no_generator, faces))
        except NeedDice as asked:
            die = asked.need[0]
            waiting += [([*faces, face], chance / die.sides) for face in die.numbers]
        else:
            found[outcome] += chance
    return dict(found)


def added(parts: Iterable[Mapping[int, Fraction]]) -> dict[int, Fraction]:
    """Return the chance of each sum of several independent outcomes."""
    totals = {0: Fraction(1)}
    for part in parts:
        before, totals = totals, defaultdict(Fraction)
        for total, chance in before.items():
            for outcome, its_chance in part.items():
                totals[total + outcome] += chance * its_chance
    return dict(totals)


def percent(chance: Fraction) -> str:
    """Return a chance as a rounded percentage. Only a certainty is shown as 0% or 100%."""
    if 0 < chance < Fraction(1, 100):
        return "less than 1%"
    if Fraction(99, 100) < chance < 1:
        return "more than 99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def _no_generator() -> Random:
    raise TypeError("Odds cannot be worked out for a rule that draws blind.")
