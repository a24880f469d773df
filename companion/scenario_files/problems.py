"""The types that say what is wrong with a scenario, and helpers for wording their messages."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from companion.engine.errors import Refused

MOST_PROBLEMS = 50
_MOST_CHOICES_SHOWN = 12

# A path is the keys and list indexes that lead to a value, such as ("tables", 0, "dice").
KeyPath = tuple[str | int, ...]


class Fault(NamedTuple):
    """A mistake that a check found in the data. `fault_locations` turns it into a Problem for the author."""

    path: KeyPath
    message: str
    meant: str | None = None  # The path ends in a misspelling of this key.


class Blocker(Fault):
    """A mistake that keeps later checks from running, such as a key that is not valid or an unknown id."""


class Doubt(Fault):
    """A mistake that leaves the scenario playable. It stops a file, but never a stored game's copy of it.

    A check that is added after a release must yield only these, so that stored games still open.
    """


class FaultyData(Exception):
    """Carries faults to the loader, which raises them as a BadScenario."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = faults[:MOST_PROBLEMS]


class Problem(NamedTuple):
    """A mistake as its author reads it, with its place in words and its line in the file."""

    place: str
    message: str
    line: int | None = None
    path: KeyPath = ()  # This leads to it through the data. An item that has an id is given by that.

    def __str__(self) -> str:
        where = ", ".join(filter(None, [f"line {self.line}" if self.line else "", self.place]))
        return f"{where}: {self.message}" if where else self.message


class BadScenario(Refused):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(f"Its scenario has a fault. {problems[0]}")
        self.problems = list(problems)


def quoted(text: object) -> str:
    """Return the text in curly quotes, cut short if it is long."""
    whole = str(text)
    return f"“{whole[:60]}…”" if len(whole) > 60 else f"“{whole}”"


def nearest(word: str, known: Collection[str]) -> str | None:
    """Return the known word that this one is probably a misspelling of, if there is one."""
    by_lower_case = {each.lower(): each for each in known}
    near = get_close_matches(word[:60].lower(), by_lower_case, 1, 0.7)
    return by_lower_case[near[0]] if near else None


def suggestion(word: str, known: Collection[str]) -> str:
    """Return a sentence that says what to write in place of an unknown word."""
    if near := nearest(word, known):
        return f"Did you mean “{near}”?"
    choices = list(known)
    more = ", …" if len(choices) > _MOST_CHOICES_SHOWN else ""
    return (
        f"Choose from: {', '.join(choices[:_MOST_CHOICES_SHOWN])}{more}." if choices else "The file has none."
    )
