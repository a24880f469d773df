"""Reads and rolls dice as a scenario file writes them: D8, 2D6, D66, D100, D10 0-9."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from companion.engine.dice import Dice, Die, Roll

MOST_DICE, MOST_SIDES = 20, 100
_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_ZERO_TO_NINE = re.compile(r"(?<=D10)[ (]+0 ?[-–] ?9[ )]*$")


class Throw(NamedTuple):
    """A number of dice of one kind, which are read as one total."""

    number: int
    sides: int
    from_zero: bool = False  # These D10s run from 0 to 9, although a 0 is entered as 10.

    @property
    def is_d66(self) -> bool:
        """Whether this is two six-sided dice, read as tens and units."""
        return (self.number, self.sides) == (1, 66)

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}D{self.sides}{' 0-9' if self.from_zero else ''}"

    def dice(self, label: str) -> list[Die]:
        if self.is_d66:
            return [Die(6, f"{label}, tens"), Die(6, f"{label}, units")]
        return [Die(self.sides, f"{label}, with 0 as 10" if self.from_zero else label)] * self.number

    def total(self, rolls: list[Roll]) -> int:
        faces = [roll["face"] % 10 if self.from_zero else roll["face"] for roll in rolls]
        return faces[0] * 10 + faces[1] if self.is_d66 else sum(faces)

    def roll(self, dice: Dice, label: str) -> tuple[int, list[Roll]]:
        rolls = dice.roll_all(self.dice(label))
        return self.total(rolls), rolls

    def results(self) -> list[int]:
        """Return every possible total, lowest first."""
        return sorted(self.ways())

    def ways(self) -> Counter[int]:
        """Return the number of ways in which each total can come up."""
        return (
            Counter(_D66)
            if self.is_d66
            else _ways(self.number, self.sides, lowest=0 if self.from_zero else 1)
        )

    def modified(self, rolled: int, by: int) -> int:
        """Return a total with a modifier. On a D66 it steps through the results, so 16 plus 1 is 21."""
        return _D66[min(max(_D66.index(rolled) + by, 0), 35)] if self.is_d66 else rolled + by


@lru_cache(maxsize=64)
def read_throw(written: str) -> Throw:
    """Parse dice such as "2D6". Raise ValueError with a message for the author."""
    text, from_zero = _ZERO_TO_NINE.subn("", written[:60].upper())
    text = "".join(text.split()).replace("%", "100")
    found = re.fullmatch(r"(?:([0-9]{1,9})[X×]?)?D([0-9]{1,9})([-+–−].*)?", text)
    if not found:
        raise ValueError(f'“{written[:60]}” is not dice. Write them as "D6", "2D6", "D66" or "D100".')
    if found[3]:
        raise ValueError(f"Leave “{found[3]}” out of the dice. A table takes it as one of its modifiers.")
    throw = Throw(int(found[1] or 1), int(found[2]), bool(from_zero))
    if not (1 <= throw.number <= MOST_DICE and 2 <= throw.sides <= MOST_SIDES):
        raise ValueError(f"A roll takes 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides each.")
    return throw


@lru_cache(maxsize=64)
def _ways(number: int, sides: int, lowest: int) -> Counter[int]:
    """Count the ways to roll each total. It adds one die at a time, as twenty have too many falls to list."""
    ways = Counter({0: 1})
    for _ in range(number):
        before, ways, running = ways, Counter(), 0
        for total in range(min(before) + 1, max(before) + sides + 1):
            running += before[total - 1] - before[total - 1 - sides]
            ways[total + lowest - 1] = running
    return ways
