"""What a printed sheet holds. `companion.sheets` turns it into a print page or a PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Boxes:
    """A row of boxes for a pencil: one for each mark. An empty mark is an empty box."""

    marks: Sequence[str]


@dataclass(frozen=True)
class Strong:
    """Text that the eye should find first."""

    text: str


Cell = str | Strong | Boxes


@dataclass(frozen=True)
class Column:
    title: str
    width: float = 1  # relative to the other columns
    align: Literal["left", "center"] = "left"


@dataclass(frozen=True)
class Grid:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    roomy: bool = False  # rows tall enough to write in


@dataclass(frozen=True)
class Lines:
    """Short paragraphs under an optional title."""

    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Beside:
    """Two stacks of blocks, side by side."""

    left: Sequence[Grid | Lines]
    right: Sequence[Grid | Lines]


Block = Grid | Lines | Beside


@dataclass(frozen=True)
class Sheet:
    """One page, on A4 and on Letter."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    footer: str = ""
