"""What a report is made of. Its page, its sheet and its files all show one of these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.engine.paper import Block
from companion.engine.pictures import Picture


@dataclass(frozen=True)
class StoryLine:
    """One thing that the story tells, which may stand for many taps."""

    keys: tuple[str, ...]  # by which it is hidden
    text: str
    kind: Literal["event", "turning point", "sum", "note", "paragraph"] = "event"
    label: str = ""  # It goes before the text, in bold.
    details: Sequence[str] = ()  # what the text sums up
    picture: Picture | None = None
    is_hidden: bool = False
    is_private: bool = False  # It is a note that the table display may not read.
    own_rev: int | None = None  # the revision of a paragraph, or of a note of the referee's

    @property
    def in_full(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class Chapter(NamedTuple):
    title: str
    lines: Sequence[StoryLine]


class TurningPoint(NamedTuple):
    when: str
    text: str


@dataclass(frozen=True)
class Report:
    title: str
    occasion: str  # the game's name, or its table and event
    headline: str
    lead: Sequence[str]  # who played, how long it took, and whose secrets the report holds
    opening: Sequence[StoryLine]
    turning_points: Sequence[TurningPoint]
    chapters: Sequence[Chapter]
    figures: Sequence[Block]
    credit: str

    def lines(self) -> Iterator[StoryLine]:
        yield from self.opening
        for chapter in self.chapters:
            yield from chapter.lines

    def pictures(self) -> list[str]:
        """Return the ids of its pictures, in the order in which they first appear."""
        return list(dict.fromkeys(line.picture["id"] for line in self.lines() if line.picture))
