"""Reads and writes ranges of rolls and turns, such as "1-3", "6+" and "1 or less"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from companion.engine.words import figure

# These stand for the open ends of "1 or less" and "6+".
LOWEST, HIGHEST = -9999, 9999

Figure = TypeVar("Figure", int, float)

_NUMBER = r"([-+]?[0-9]{1,4})"
_MONTH = r"\b(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(
    rf"[0-9].*{_MONTH}|{_MONTH}.*[0-9]|[0-9]+[-/.][0-9]+[-/.][0-9]+|[0-9]/[0-9]|^[34][0-9]{{4}}$"
)
_DASHES = str.maketrans("–—−‐‑‒", "------")


@lru_cache(maxsize=256)
def read_range(written: str) -> tuple[int, int]:
    """Return a range's lowest and highest number. Raise ValueError with a message for the author."""
    text = " ".join(written[:60].lower().translate(_DASHES).split())
    if found := re.fullmatch(rf"{_NUMBER}(?: ?(?:-|to|\.\.) ?{_NUMBER})?", text):
        # Percentile dice show 100 as 00.
        high = 100 if (found[2] or found[1]) == "00" else int(found[2] or found[1])
        low = int(found[1]) if found[2] else high
        if low > high:
            raise ValueError(f'“{written[:60]}” runs downward. Put the lower number first: "{high}-{low}".')
        return low, high
    for pattern, step, rising in (
        (rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|over|above|up|later))", 0, True),
        (rf"(?:≥|>=) ?{_NUMBER}", 0, True),
        (rf"> ?{_NUMBER}", 1, True),
        (rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|under|below|fewer|earlier))", 0, False),
        (rf"(?:≤|<=|up to) ?{_NUMBER}", 0, False),
        (rf"< ?{_NUMBER}", -1, False),
    ):
        if found := re.fullmatch(pattern, text):
            return (int(found[1]) + step, HIGHEST) if rising else (LOWEST, int(found[1]) + step)
    if _DATE.search(text):
        raise ValueError(
            f"“{written[:60]}” is a date: a spreadsheet turns a range such as 1-3 into one. "
            'Format that column as text and type the range again, or write it as "1 to 3".'
        )
    raise ValueError(f'“{written[:60]}” is not a range. Write one number, or "1-3", "6+" or "1 or less".')


def shown(low: int, high: int) -> str:
    """Return a range as the players read it."""
    if low == high:
        return figure(low)
    if high >= HIGHEST:
        return "any" if low <= LOWEST else f"{figure(low)}+"
    if low <= LOWEST:
        return f"{figure(high)} or less"
    return f"{low}–{high}" if low >= 0 else f"{figure(low)} to {figure(high)}"


def in_turn(figures: Figure | Mapping[str, Figure], turn: int) -> Figure | None:
    """Return the figure for a turn, given one figure for all turns or one for each range of turns."""
    if not isinstance(figures, Mapping):
        return figures
    return next((each for turns, each in figures.items() if _covers(turns, turn)), None)


def by_turn(figures: Mapping[str, Figure]) -> list[tuple[str, Figure]]:
    """Return each range of turns in words, with its figure, earliest first."""
    return [(shown(*read_range(turns)), figures[turns]) for turns in sorted(figures, key=read_range)]


def _covers(turns: str, turn: int) -> bool:
    first, last = read_range(turns)
    return first <= turn <= last
