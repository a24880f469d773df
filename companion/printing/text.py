"""Estimates how wide text is, and breaks it into lines. Widths are in ems."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache

Measure = Callable[[str], float]

_SPACES = re.compile(r"[ \t\r\f]+")  # str.split would also break at a no-break space.

_WIDTHS = {
    character: width
    for width, characters in (
        (0.29, " \N{NO-BREAK SPACE}.,:;!'·iIjlιії"),
        (0.40, "()[]/frt"),
        (0.58, "aceksvxyz"),
        (0.92, "mwMмжфшщыюљњωφψæœ"),
        (1.06, "W@%—…ЖФШЩЫЮЉЊМÆŒ"),
    )
    for character in characters
}


@lru_cache(maxsize=4096)
def estimate(text: str) -> float:
    """Return a generous width for the text in whichever sans-serif font a browser has."""
    return sum(_character_width(character) for character in unicodedata.normalize("NFD", text))


def _character_width(character: str) -> float:
    if character in _WIDTHS:
        return _WIDTHS[character]
    if unicodedata.combining(character):
        return 0
    if character < "\u0530":  # Latin, Greek and Cyrillic
        return 0.76 if character.isupper() else 0.63
    if character in "−–″":
        return 0.67
    return 1.06 if character < "\U0001f000" else 1.4  # Emoji are the widest.


@lru_cache(maxsize=256)  # Each cell is wrapped twice: to measure it, and to place it.
def wrap(text: str, width: float, measure: Measure) -> tuple[str, ...]:
    """Break text into lines no wider than `width`. The result always has at least one line."""
    space = measure(" ")
    lines = []
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for word in _SPACES.split(paragraph):
            for piece in _pieces(word, width, measure):
                size = measure(piece)
                if not line:
                    line, used = piece, size
                elif used + space + size <= width:
                    line, used = f"{line} {piece}", used + space + size
                else:
                    lines.append(line)
                    line, used = piece, size
        lines.append(line)
    return tuple(lines)


def _pieces(word: str, width: float, measure: Measure) -> Iterator[str]:
    """Yield the word whole, or in pieces if it is wider than a line."""
    start, used = 0, 0.0
    if measure(word) > width:
        for index, character in enumerate(word):
            size = measure(character)
            if used + size > width and index > start:
                yield word[start:index]
                start, used = index, 0.0
            used += size
    if word:
        yield word[start:]
