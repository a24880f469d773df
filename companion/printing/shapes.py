"""The shapes and text styles that a laid-out sheet is made of. Lengths are in ems, from the top left."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.engine.paper import Illustration

LEADING = 1.25  # a line's height, as a multiple of the type size
BOLD_WIDTH = 1.08  # the width of bold text, as a multiple of plain text's
HAIRLINE, THIN, THICK = 0.045, 0.09, 0.2  # the weights of rules

Point = tuple[float, float]


@dataclass(frozen=True)
class Style:
    size: float = 1
    bold: bool = False
    muted: bool = False

    @property
    def scale(self) -> float:
        """Return the width of text in this style, as a multiple of its width in the body's style."""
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
    """One line of text. `x` is its left end, or its middle if it is centered."""

    x: float
    baseline: float
    text: str
    style: Style
    centered: bool


@dataclass(frozen=True)
class Rule:
    """A straight line, which starts at `x`, `y` and runs `across` and `down` from there."""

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
class QrSquare:
    """A QR code, with its white border."""

    x: float
    y: float
    side: float
    link: str


@dataclass(frozen=True)
class PlacedPicture:
    x: float
    y: float
    width: float
    height: float
    picture: Illustration


@dataclass(frozen=True)
class Trace:
    """A chart's line, or the outline of one of its markers."""

    points: Sequence[Point]
    series: int  # counted from 0; it decides the colour
    dashes: Sequence[float] = ()
    closed: bool = False
    filled: bool = False


Shape = Text | Rule | Box | QrSquare | PlacedPicture | Trace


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
