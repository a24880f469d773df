"""Puts text, rules and boxes on pages. The methods that place something return the y below it.

The pages are one long strip: y goes on growing, and skips what is left of a page that is too full.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from companion.engine.paper import Boxes

from .shapes import BODY, LEADING, MARK, Box, Rule, Shape, Style, Text
from .text import Measure, wrap

BOX, TRACK_BOX, BOX_GAP, BOX_PAD = 1.3, 1.9, 0.2, 0.1
BETWEEN_PAGES = 10.0  # more than any gap, so that nothing lands on the next page by drifting there


class TooLong(Exception):
    """For the one page that was allowed."""


@dataclass
class Pen:
    measure: Measure
    page: float  # its height
    may_turn: bool
    border: float = 0  # the room that a rule takes up
    shapes: list[Shape] = field(default_factory=list)

    def place_of(self, y: float) -> tuple[int, float]:
        """The page, from 0, and the y at which that page starts."""
        if y <= self.page:
            return 0, 0
        number = int((y + 1e-6) // (self.page + BETWEEN_PAGES))
        return number, number * (self.page + BETWEEN_PAGES)

    def room_for(self, y: float, height: float) -> float:
        """`y`, or the top of the next page if that height does not fit below it."""
        _, top = self.place_of(y)
        if y + height <= top + self.page:
            return y
        if not self.may_turn:
            raise TooLong
        return top + self.page + BETWEEN_PAGES if y > top else y

    def height_of(self, draw: Callable[["Pen"], float]) -> float:
        """A dry run from y 0, on an endless page."""
        return draw(Pen(self.measure, math.inf, False, self.border))

    def text(
        self, text: str, style: Style, x: float, y: float, width: float, centered: bool = False
    ) -> float:
        for line in self.wrap(text, style, width):
            y = self.room_for(y, style.size * LEADING)
            if line:
                baseline = y + style.size * (LEADING + 0.73) / 2  # centers capitals 0.73 high
                self.shapes.append(Text(x + width / 2 if centered else x, baseline, line, style, centered))
            y += style.size * LEADING
        return y

    def rule(self, x: float, y: float, width: float, weight: float) -> float:
        self.shapes.append(Rule(x, y, width, 0, weight))
        return y + self.border

    def boxes(
        self, boxes: Boxes, x: float, y: float, width: float, *, centered: bool = False, track: bool = False
    ) -> float:
        side, style = (TRACK_BOX, BODY) if track else (BOX, MARK)
        room = width - 2 * (BOX_PAD + self.border)  # for a mark, before it wraps inside its box
        rows: list[list[tuple[str, float]]] = []
        free = 0.0
        for mark in boxes.marks:
            size = min(width, self.box_width(mark, side, style))
            if not rows or size > free:
                rows.append([])
                free = width
            rows[-1].append((mark, size))
            free -= size + BOX_GAP
        for number, row in enumerate(rows):
            y += BOX_GAP if number else 0
            free = width + BOX_GAP - sum(size + BOX_GAP for _, size in row)
            stretch = free / len(row) if track and len(rows) == 1 else 0
            left = x + free / 2 if centered else x
            needs = [len(self.wrap(mark, style, room)) * style.size * LEADING for mark, _ in row]
            height = max(side, max(needs) + 2 * self.border)
            y = self.room_for(y, height)
            for (mark, size), need in zip(row, needs, strict=True):
                self.shapes.append(Box(left, y, size + stretch, height))
                middle = left + (size + stretch) / 2
                self.text(mark, style, middle - room / 2, y + (height - need) / 2, room, centered=True)
                left += size + stretch + BOX_GAP
            y += height
        return y

    def box_width(self, mark: str, side: float, style: Style) -> float:
        return max(side, self.width(mark, style) + 2 * (BOX_PAD + self.border))

    def wrap(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        return wrap(text, width / style.scale, self.measure)

    def width(self, text: str, style: Style) -> float:
        return self.measure(text) * style.scale
