"""What is wrong with a scenario, and where."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from companion.engine.errors import Refused

MOST_PROBLEMS = 50
_MOST_CHOICES_SHOWN = 12

# Keys and list positions from the top of the file.
Trail = tuple[str | int, ...]


class Fault(NamedTuple):
    """A problem in the data, before its place is put into words."""

    trail: Trail
    message: str


class Doubt(Fault):
    """It cannot be what the author meant, but it plays. A stored game is never refused for one.

    So a check that is added after a release yields these, and never a Fault.
    """


class Faulty(Exception):
    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = faults[:MOST_PROBLEMS]


class Problem(NamedTuple):
    place: str
    message: str
    line: int | None = None

    def __str__(self) -> str:
        where = ", ".join(filter(None, [f"line {self.line}" if self.line else "", self.place]))
        return f"{where}: {self.message}" if where else self.message


class BadScenario(Refused):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(f"Its scenario has a fault. {problems[0]}")
        self.problems = list(problems)


def quoted(text: object) -> str:
    whole = str(text)
    return f"“{whole[:60]}{'…' * (len(whole) > 60)}”"


def nearest(word: str, known: Collection[str]) -> str | None:
    return next(iter(get_close_matches(word[:60].lower(), known, 1, 0.7)), None)


def suggestion(word: str, known: Collection[str]) -> str:
    """What to write in place of a word that is not known."""
    if near := nearest(word, known):
        return f"Did you mean “{near}”?"
    choices = list(known)
    more = ", …" * (len(choices) > _MOST_CHOICES_SHOWN)
    return (
        f"Choose from: {', '.join(choices[:_MOST_CHOICES_SHOWN])}{more}." if choices else "The file has none."
    )
