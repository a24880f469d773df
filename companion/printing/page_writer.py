"""Places text, rules and boxes on pages. The methods that place something return the y below it.

The pages form one long strip: y keeps growing from page to page, and skips the rest of a page that is too
full.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from companion.engine.paper import Boxes, NamedBoxes

from .shapes import BODY, LEADING, MARK, Box, Rule, Shape, Style, Text
from .text import Measure, wrap

BOX, TRACK_BOX, BOX_GAP, BOX_PAD = 1.3, 1.9, 0.2, 0.1
NAMED_BOX_WIDTH, NAME_GAP = 11.0, 0.35  # The width is that of a box with its name, at the least.
BETWEEN_PAGES = 10.0  # This exceeds any gap between blocks, so a gap alone never reaches the next page.


class TooLong(Exception):
    """The sheet does not fit on one page, and was not allowed more."""


@dataclass
class PageWriter:
    measure: Measure
    page_height: float
    multipage: bool
    border: float = 0  # the height that a rule takes up
    shapes: list[Shape] = field(default_factory=list)

    def page_at(self, y: float) -> tuple[int, float]:
        """Return the number of the page that holds `y`, counted from 0, and the y at which it starts."""
        if y <= self.page_height:
            return 0, 0
        number = int((y + 1e-6) // (self.page_height + BETWEEN_PAGES))
        return number, number * (self.page_height + BETWEEN_PAGES)

    def room_for(self, y: float, height: float) -> float:
        """Return `y`, or the top of the next page if that height does not fit below it."""
        _, top = self.page_at(y)
        if y + height <= top + self.page_height:
            return y
        if not self.multipage:
            raise TooLong
        return top + self.page_height + BETWEEN_PAGES if y > top else y

    def height_of(self, draw: Callable[["PageWriter"], float]) -> float:
        """Return the height of what `draw` places, by running it on a separate, endless page."""
        return draw(PageWriter(self.measure, math.inf, False, self.border))

    def text(
        self, text: str, style: Style, x: float, y: float, width: float, centered: bool = False
    ) -> float:
        for line in self.wrap(text, style, width):
            y = self.room_for(y, style.size * LEADING)
            if line:
                baseline = y + style.size * (LEADING + 0.73) / 2  # Capitals are 0.73 em high.
                self.shapes.append(Text(x + width / 2 if centered else x, baseline, line, style, centered))
            y += style.size * LEADING
        return y

    def rule(self, x: float, y: float, width: float, weight: float) -> float:
        self.shapes.append(Rule(x, y, width, 0, weight))
        return y + self.border

    def boxes(
        self, boxes: Boxes, x: float, y: float, width: float, *, centered: bool = False, track: bool = False
    ) -> float:
        """Place boxes in as many rows as they need. A `track` has large boxes, which fill a single row."""
        side, style = (TRACK_BOX, BODY) if track else (BOX, MARK)
        room = width - 2 * (BOX_PAD + self.border)  # A wider mark wraps inside its box.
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
            text_heights = [len(self.wrap(mark, style, room)) * style.size * LEADING for mark, _ in row]
            height = max(side, max(text_heights) + 2 * self.border)
            y = self.room_for(y, height)
            for (mark, size), text_height in zip(row, text_heights, strict=True):
                self.shapes.append(Box(left, y, size + stretch, height))
                middle = left + (size + stretch) / 2
                self.text(mark, style, middle - room / 2, y + (height - text_height) / 2, room, centered=True)
                left += size + stretch + BOX_GAP
            y += height
        return y

    def named_boxes(self, cell: NamedBoxes, x: float, y: float, width: float) -> float:
        """Place boxes with their names, in columns of equal width."""
        across = max(1, int(width // NAMED_BOX_WIDTH))
        stride = width / across
        for first in range(0, len(cell.boxes), across):
            top = y = self.room_for(y + (BOX_GAP if first else 0), BOX)
            for column, (mark, name) in enumerate(cell.boxes[first : first + across]):
                left, box = x + column * stride, min(stride / 2, self.box_width(mark, BOX, MARK))
                y = max(
                    y,
                    self.boxes(Boxes([mark]), left, top, box),
                    self.text(name, BODY, left + box + NAME_GAP, top, stride - box - 2 * NAME_GAP),
                )
        return y

    def box_width(self, mark: str, side: float, style: Style) -> float:
        return max(side, self.width(mark, style) + 2 * (BOX_PAD + self.border))

    def wrap(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        return wrap(text, width / style.scale, self.measure)

    def width(self, text: str, style: Style) -> float:
        return self.measure(text) * style.scale
