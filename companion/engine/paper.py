"""The parts that a printed sheet is made of. `companion.printing` turns a sheet into a page or a PDF."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal


@dataclass(frozen=True)
class Boxes:
    """A row of boxes to tick in pencil, one for each mark. An empty mark gives an empty box."""

    marks: Sequence[str]


@dataclass(frozen=True)
class Strong:
    """Text in bold."""

    text: str


@dataclass(frozen=True)
class NamedBoxes:
    """Boxes to tick, each with a name beside it, in as many columns as fit. Each is a mark and a name."""

    boxes: Sequence[tuple[str, str]]


Cell = str | Strong | Boxes | NamedBoxes


@dataclass(frozen=True)
class Column:
    title: str
    width: float = 1  # The width is relative to the other columns.
    align: Literal["left", "center"] = "left"


@dataclass(frozen=True)
class Grid:
    """A table with a title and column headings."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    roomy: bool = False  # Roomy rows are tall enough to write in.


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
    """A line chart. Each series has a value at each label."""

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
    """Small QR codes in rows, to be cut apart. Their `lines` are not printed."""

    title: str
    codes: Sequence[Code]


@dataclass(frozen=True)
class Label:
    tag: str
    name: str


@dataclass(frozen=True)
class Labels:
    """Labels for the miniatures' bases, in rows, to be cut apart."""

    title: str
    labels: Sequence[Label]


@dataclass(frozen=True)
class Illustration:
    """One of the game's pictures, which takes up to a third of a page."""

    id: str
    words: str
    file: bytes = field(repr=False)  # a JPEG


@dataclass(frozen=True)
class Beside:
    """Two stacks of blocks, side by side."""

    left: Sequence[Grid | Lines | Chart]
    right: Sequence[Grid | Lines | Chart]


Block = Grid | Lines | Chart | Code | Codes | Labels | Illustration | Beside


@dataclass(frozen=True)
class Sheet:
    """A printed sheet.

    It is set in the largest type that fits one page. If even the smallest does not fit, it takes more pages.
    """

    title: str
    subtitle: str
    blocks: Sequence[Block]
    footer: str = ""
    smallest: float = 6.5  # Type sizes are in points.
    largest: float = 10
    tent: bool = False  # A tent card is half a page. A PDF prints it twice, to be folded and stood up.
    seat: str | None = None  # Whoever prints the sheet puts this seat's QR code at its top.
    followed_by: Sequence["Sheet"] = ()  # These are printed with it, and each starts a new page.

    def one_by_one(self) -> list["Sheet"]:
        """Return this sheet alone, and then each that follows it."""
        return [replace(self, followed_by=()), *self.followed_by]
