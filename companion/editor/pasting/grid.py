"""The grid that a paste is shown in: its cells, what each column and line is taken for, and any doubts."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from companion.engine.errors import require

from .cells import PastedLine

HEADINGS, LEFT_OUT = "headings", "left_out"  # Every kind of paste has these roles.

_TOTAL = re.compile(r"(?:grand |sub ?)?totals?(?: .*)?|sum|.* (?:sub ?)?totals?(?: \d+)?")
PAGE_MARK = re.compile(
    r"\^[\w-]+|(?:page|p\.) ?\d+(?: of \d+)?|[-–—] ?\d+ ?[-–—]|\(?continued.{0,20}", re.IGNORECASE
)


@dataclass
class GridLine:
    number: int  # This is the line's number in the pasted text.
    cells: list[str]
    role: str = ""
    remark: str = ""  # This says why the line has its role, where that is not plain.
    doubt: str = ""  # This asks about a line that could be read in another way.

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    @property
    def is_total(self) -> bool:
        return any(_TOTAL.fullmatch(normalized(cell)) for cell in self.filled[:2])

    def leave_out(self, remark: str) -> None:
        self.role, self.remark = LEFT_OUT, remark

    def ask(self, question: str) -> None:
        if question not in self.doubt:
            self.doubt = f"{self.doubt} {question}".strip()


class Doubt(NamedTuple):
    """A question about a line. If it `must_be_mended`, the paste cannot be accepted as it stands."""

    line: GridLine
    message: str
    must_be_mended: bool = False


@dataclass
class Grid:
    lines: list[GridLine]
    columns: list[str]  # These are the columns' roles.

    @classmethod
    def of(cls, lines: Iterable[PastedLine]) -> "Grid":
        """Return a grid in which nothing has a role yet. Raises Refused if there are no lines."""
        found = [GridLine(number, list(cells)) for number, cells in lines]
        require(found, "There is nothing to read. Paste something into the box, or choose a file.")
        return cls(found, [LEFT_OUT] * len(found[0].cells))

    @property
    def headings(self) -> list[str]:
        """The cells of the first line of headings, or empty cells if there is none."""
        return next((line.cells for line in self.having(HEADINGS)), [""] * len(self.columns))

    def having(self, *roles: str) -> list[GridLine]:
        return [line for line in self.lines if line.role in roles]

    def columns_for(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.columns) if role in roles]

    def cell(self, line: GridLine, role: str) -> str:
        """Return what a line has in the columns with this role."""
        return " ".join(line.cells[column] for column in self.columns_for(role) if line.cells[column])

    def doubts(self, found_in_reading: Iterable[Doubt]) -> list[Doubt]:
        """Return the lines' own doubts and those that reading the grid raised, from top to bottom."""
        every = [*(Doubt(line, line.doubt) for line in self.lines if line.doubt), *found_in_reading]
        return sorted(every, key=lambda doubt: doubt.line.number)


def normalized(text: str) -> str:
    """Return the text in lower case, without accents or punctuation, so that it can be compared."""
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’.](?![0-9])", "", "".join(letters).casefold())))


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"


def counts_up(cells: list[str]) -> bool:
    """Return whether the cells hold numbers that rise by one, as the numbers of rows do."""
    numbers = [int(found[1]) for cell in cells if (found := re.fullmatch(r"(\d{1,9})(?:\.0*|\))?", cell))]
    return bool(numbers) and numbers == list(range(numbers[0], numbers[0] + len(cells)))
