"""What a landing does to a stick, and how one drop compares with all that could have been."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from companion.engine import odds
from companion.engine.game import Game
from companion.engine.words import count
from companion.mechanics import tables

Status = Literal["killed", "disordered", "suppressed", "good"]
Landings = tuple[tuple[int, tuple[Status, ...]], ...]  # for each roll: the ways to roll it, and its fates

FAR_OUT = Fraction(3, 4)  # one drop in four is beyond it, at either end


class Toll(NamedTuple):
    killed: int
    jumped: int
    worse_than: Fraction  # the share of all drops that kill fewer
    better_than: Fraction
    average: Fraction

    @property
    def unlucky(self) -> str | None:
        return "US" if self.worse_than >= FAR_OUT else "Germans" if self.better_than >= FAR_OUT else None

    def __str__(self) -> str:
        night = {"US": "A bad", "Germans": "A lucky", None: "A typical"}[self.unlucky]
        return (
            f"{night} night. {self.killed} of {count(self.jumped, 'stand')} killed: "
            f"worse than {_share(self.worse_than)} of drops, "
            f"better than {_share(self.better_than)}. The average is {float(self.average):.1f}."
        )


def _share(chance: Fraction) -> str:
    """It follows a "than" of its own."""
    return odds.percent(chance).replace("more than", "over").replace("less than", "under")


def fates(game: Game, rolled: int, size: int) -> list[Status]:
    """What befalls a stick of this size, worst first."""
    row = tables.reading_of(game, "dispersal", rolled).row["gives"]
    return [*row.get("first", ()), *[row["rest"]] * size][:size]


def _chances_in_a_stick(landings: Landings, size: int) -> dict[int, Fraction]:
    """Of each number killed."""
    killed = Counter[int]()
    for ways, befalls in landings:
        killed[befalls[:size].count("killed")] += ways
    return {dead: Fraction(ways, killed.total()) for dead, ways in killed.items()}


@lru_cache(maxsize=32)
def _chances_in_all(landings: Landings, sizes: tuple[int, ...]) -> dict[int, Fraction]:
    return odds.added(_chances_in_a_stick(landings, size) for size in sizes)


@lru_cache(maxsize=256)
def _compared(killed: int, landings: Landings, sizes: tuple[int, ...]) -> Toll:
    chances = _chances_in_all(landings, sizes).items()
    return Toll(
        killed,
        jumped=sum(sizes),
        worse_than=sum((chance for dead, chance in chances if dead < killed), Fraction()),
        better_than=sum((chance for dead, chance in chances if dead > killed), Fraction()),
        average=sum((dead * chance for dead, chance in chances), Fraction()),
    )


def toll(game: Game) -> Toll:
    sizes = tuple(sorted(len(stick["stands"]) for stick in game.state["sticks"]))
    killed = sum(each["status"] == "killed" for stick in game.state["sticks"] for each in stick["stands"])
    rolls = tables.throw_of(game, "dispersal").ways().items()
    landings = tuple((ways, tuple(fates(game, rolled, max(sizes, default=0)))) for rolled, ways in rolls)
    return _compared(killed, landings, sizes)
