"""The stands that a drop kills, and how its losses compare with those of all possible drops."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from companion.engine import odds
from companion.engine.game import Game
from companion.engine.scenario_data import DropData

from ...tables import lookup
from ..roster import so_many_stands
from .records import KILLED, record_of, sticks_by_place, survivors
from .rolling import landing_row, statuses_in

# For one stick: each number of stands that it can lose, with the ways in which that can happen.
KillWays = tuple[tuple[int, int], ...]

# A drop counts as bad or lucky when it is worse or better than this share of all drops.
UNUSUAL = Fraction(3, 4)


class Comparison(NamedTuple):
    worse_than: Fraction  # This share of all drops kills fewer.
    better_than: Fraction  # This share kills more.
    average: Fraction

    @property
    def luck(self) -> str:
        if self.worse_than >= UNUSUAL:
            return "bad"
        return "lucky" if self.better_than >= UNUSUAL else "typical"


def jumped(game: Game, drop: DropData) -> int:
    return sum(len(stick["stands"]) for stick in record_of(game, drop)["sticks"])


def killed(game: Game, drop: DropData) -> int:
    return jumped(game, drop) - len(survivors(record_of(game, drop)["sticks"]))


def group_sizes(game: Game, drop: DropData) -> list[int]:
    """Return the size of each element that the survivors are in as they land, but for the intact ones.

    In a drop with no step, each stand comes down alone.
    """
    sticks = record_of(game, drop)["sticks"]
    groups = sticks_by_place(drop, sticks).values() if drop["step"] else ([each] for each in sticks)
    return [size for each in groups if (size := len(survivors(each)))]


def groups_landed(game: Game, drop: DropData) -> int:
    return len(group_sizes(game, drop))


def _kill_ways(game: Game, table: str, size: int, modifier: int) -> KillWays:
    found = Counter[int]()
    for rolled, ways in lookup.throw_of(game, table).ways().items():
        found[statuses_in(game, landing_row(game, table, rolled, modifier), size).count(KILLED)] += ways
    return tuple(sorted(found.items()))


@lru_cache(maxsize=256)
def _compare(dead: int, sticks: tuple[KillWays, ...]) -> Comparison:
    # Ways are counted in whole numbers, because fractions are too slow for hundreds of sticks.
    totals = Counter({0: 1})
    for stick in sticks:
        before, totals = totals, Counter()
        for total, ways in before.items():
            for more, its_ways in stick:
                totals[total + more] += ways * its_ways
    return Comparison(
        Fraction(sum(ways for total, ways in totals.items() if total < dead), totals.total()),
        Fraction(sum(ways for total, ways in totals.items() if total > dead), totals.total()),
        Fraction(sum(total * ways for total, ways in totals.items()), totals.total()),
    )


def comparison(game: Game, drop: DropData) -> Comparison | None:
    """Compare a drop with all drops by the same sticks. Return None if none of those kills anyone."""
    if not (table := drop["table"]):
        return None
    kinds = [(len(stick["stands"]), stick["modifier"]) for stick in record_of(game, drop)["sticks"]]
    ways = {kind: _kill_ways(game, table, *kind) for kind in set(kinds)}
    found = _compare(killed(game, drop), tuple(sorted(ways[kind] for kind in kinds)))
    return found if found.average else None


def summary(game: Game, drop: DropData) -> str:
    """Return how a drop went, in a few sentences."""
    if not (size := jumped(game, drop)):
        return "Nobody scatters: all land intact."
    # The odds would give away a modifier that is a secret.
    is_open = drop["table"] and lookup.who_knows_the_modifiers(game, drop["table"]) is None
    lost = f"{killed(game, drop)} of {so_many_stands(game, size)} killed"
    if not (is_open and (found := comparison(game, drop))):
        return f"{lost}." if killed(game, drop) else f"{so_many_stands(game, size)} landed."
    return (
        f"A {found.luck} drop. {lost}: worse than {_percent_after_than(found.worse_than)} of drops, "
        f"better than {_percent_after_than(found.better_than)}. The average is {float(found.average):.1f}."
    )


def _percent_after_than(chance: Fraction) -> str:
    """Return a percentage worded to follow "than", which avoids "worse than less than 1%"."""
    return odds.percent(chance).replace("more than", "over").replace("less than", "under")
