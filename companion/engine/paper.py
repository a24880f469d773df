"""What a printed sheet holds. `companion.sheets` turns it into a print page or a PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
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
class Series:
    name: str
    values: Sequence[int | Fraction]


@dataclass(frozen=True)
class Chart:
    """A line for each series, with a value at each label."""

    title: str
    labels: Sequence[str]
    series: Sequence[Series]


@dataclass(frozen=True)
class Code:
    """A QR code, with a short code to type for those who cannot scan it."""

    title: str
    link: str
    short: str
    lines: Sequence[str] = ()


@dataclass(frozen=True)
class Codes:
    """Small codes in rows, to be cut apart. Their lines are left out."""

    title: str
    codes: Sequence[Code]


@dataclass(frozen=True)
class Beside:
    """Two stacks of blocks, side by side."""

    left: Sequence[Grid | Lines | Chart]
    right: Sequence[Grid | Lines | Chart]


Block = Grid | Lines | Chart | Code | Codes | Beside


@dataclass(frozen=True)
class Sheet:
    """Set in the largest type that keeps it on one page. If the smallest does not, it runs on."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    footer: str = ""
    smallest: float = 6.5  # points
    largest: float = 10
    tent: bool = False  # half a page, which a PDF has twice, to be folded and stood up
