"""What a laid-out sheet is made of. Lengths are in ems, measured from the top left."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

LEADING = 1.25
BOLD_WIDTH = 1.08
HAIRLINE, THIN, THICK = 0.045, 0.09, 0.2

Point = tuple[float, float]


@dataclass(frozen=True)
class Style:
    size: float = 1
    bold: bool = False
    muted: bool = False

    @property
    def scale(self) -> float:
        """How much wider than plain text it is."""
        return self.size * (BOLD_WIDTH if self.bold else 1)


BODY = Style()
STRONG = Style(bold=True)
TITLE = Style(2, bold=True)
SUBTITLE = Style(1.05, muted=True)
HEADING = Style(1.15, bold=True)
LABEL = Style(0.82, bold=True, muted=True)
SHORT_CODE = Style(1.9, bold=True)
SMALL = Style(0.82)
MARK = Style(0.72)
FOOTER = Style(0.82, muted=True)


@dataclass(frozen=True)
class Text:
    """One line. `x` is its left end, or its middle if it is centered."""

    x: float
    baseline: float
    text: str
    style: Style
    centered: bool


@dataclass(frozen=True)
class Rule:
    x: float
    y: float
    across: float
    down: float
    weight: float


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Square:
    """A QR code, with its white border."""

    x: float
    y: float
    side: float
    link: str


@dataclass(frozen=True)
class Trace:
    """A chart's line, or the outline of one of its markers."""

    points: Sequence[Point]
    series: int  # from 0, for its colour
    dashes: Sequence[float] = ()
    closed: bool = False
    filled: bool = False


Shape = Text | Rule | Box | Square | Trace


def moved(shape: Shape, across: float, down: float) -> Shape:
    if isinstance(shape, Trace):
        return replace(shape, points=[(x + across, y + down) for x, y in shape.points])
    if isinstance(shape, Text):
        return Text(shape.x + across, shape.baseline + down, shape.text, shape.style, shape.centered)
    return replace(shape, x=shape.x + across, y=shape.y + down)


def top_of(shape: Shape) -> float:
    if isinstance(shape, Trace):
        return shape.points[0][1]
    return shape.baseline if isinstance(shape, Text) else shape.y
