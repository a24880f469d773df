"""The stands that a landing kills, and how one drop's losses compare with those of all possible drops."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from companion.engine import odds
from companion.engine.game import Game
from companion.engine.words import count
from companion.mechanics import tables

Status = Literal["killed", "disordered", "suppressed", "good"]
# For each result of the landing dice: the number of ways to roll it, and the stands' statuses.
LandingTable = tuple[tuple[int, tuple[Status, ...]], ...]

# A drop counts as bad or lucky when it is worse or better than this share of all drops.
UNUSUAL = Fraction(3, 4)


class DropLosses(NamedTuple):
    killed: int
    jumped: int
    worse_than: Fraction  # the share of all drops that kill fewer
    better_than: Fraction  # the share that kill more
    average: Fraction

    @property
    def unlucky(self) -> str | None:
        """Return the side that an unusual drop has hurt, or None for a typical drop."""
        if self.worse_than >= UNUSUAL:
            return "US"
        return "Germans" if self.better_than >= UNUSUAL else None

    def __str__(self) -> str:
        night = {"US": "A bad", "Germans": "A lucky", None: "A typical"}[self.unlucky]
        return (
            f"{night} night. {self.killed} of {count(self.jumped, 'stand')} killed: "
            f"worse than {_percent_after_than(self.worse_than)} of drops, "
            f"better than {_percent_after_than(self.better_than)}. The average is {float(self.average):.1f}."
        )


def _percent_after_than(chance: Fraction) -> str:
    """Return a percentage worded to follow "than", which avoids "worse than less than 1%"."""
    return odds.percent(chance).replace("more than", "over").replace("less than", "under")


def landing_statuses(game: Game, rolled: int, size: int) -> list[Status]:
    """Return the status of each stand of a stick, worst first, for a roll on the dispersal table."""
    row = tables.reading_of(game, "dispersal", rolled).row["gives"]
    return [*row.get("first", ()), *[row["rest"]] * size][:size]


def _kill_chances_in_stick(table: LandingTable, size: int) -> dict[int, Fraction]:
    """Return the chance of each number of stands killed in one stick."""
    killed = Counter[int]()
    for ways, statuses in table:
        killed[statuses[:size].count("killed")] += ways
    return {dead: Fraction(ways, killed.total()) for dead, ways in killed.items()}


@lru_cache(maxsize=32)
def _kill_chances_in_drop(table: LandingTable, sizes: tuple[int, ...]) -> dict[int, Fraction]:
    return odds.added(_kill_chances_in_stick(table, size) for size in sizes)


@lru_cache(maxsize=256)
def _compare_with_all_drops(killed: int, table: LandingTable, sizes: tuple[int, ...]) -> DropLosses:
    chances = _kill_chances_in_drop(table, sizes).items()
    return DropLosses(
        killed,
        jumped=sum(sizes),
        worse_than=sum((chance for dead, chance in chances if dead < killed), Fraction()),
        better_than=sum((chance for dead, chance in chances if dead > killed), Fraction()),
        average=sum((dead * chance for dead, chance in chances), Fraction()),
    )


def drop_losses(game: Game) -> DropLosses:
    """Return the losses of this game's drop, compared with all drops by sticks of the same sizes."""
    sizes = tuple(sorted(len(stick["stands"]) for stick in game.state["sticks"]))
    killed = sum(each["status"] == "killed" for stick in game.state["sticks"] for each in stick["stands"])
    rolls = tables.throw_of(game, "dispersal").ways().items()
    table = tuple(
        (ways, tuple(landing_statuses(game, rolled, max(sizes, default=0)))) for rolled, ways in rolls
    )
    return _compare_with_all_drops(killed, table, sizes)
