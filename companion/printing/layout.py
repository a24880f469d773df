"""Where everything on a sheet goes, and in what size of type.

The PDF draws this layout. The print page takes only its type size, column widths and charts, so the
lengths here and in static/css/print.css must agree. They are in ems, measured from the top left.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from companion.engine.paper import Beside, Block, Boxes, Cell, Chart, Code, Codes, Grid, Lines, Sheet, Strong

from . import charts
from .page_writer import BOX, BOX_GAP, Pen, TooLong
from .shapes import (
    BODY,
    FOOTER,
    HAIRLINE,
    HEADING,
    LABEL,
    LEADING,
    MARK,
    SHORT_CODE,
    SMALL,
    STRONG,
    SUBTITLE,
    THICK,
    THIN,
    TITLE,
    Rule,
    Shape,
    Square,
    Style,
    Text,
    moved,
    top_of,
)
from .text import Measure

MARGIN = 34.0  # points: 12 mm, which every printer reaches
RUNNING_ON = 8.5  # points: with more than one page there is no call for the smallest type

BLOCK_GAP = 1.1
GUTTER = 2.0
PAD_X, PAD_Y = 0.45, 0.22
SHORT_CELL = 10  # characters, such as "96–100" or "12 or more"
ROOMY_ROW = 2.35
CODE, SMALL_CODE, CODE_GAP = 11.0, 9.0, 0.6
FOLIO = 2.2  # the room for a page's number
UNDER_A_HEADING = 4.5  # a heading with less room than this below it goes to the next page


class _Place(NamedTuple):
    """A column of a grid, within its padding."""

    x: float
    width: float
    centered: bool


def full_rows(grid: Grid) -> list[list[Cell]]:
    """The grid's rows, with short ones filled up with empty cells."""
    return [[*row, *[""] * (len(grid.columns) - len(row))] for row in grid.rows]


def half(width: float) -> float:
    return (width - GUTTER) / 2


def is_track(grid: Grid) -> bool:
    """One untitled column of boxes, such as a turn track, is set large and without rules."""
    return [column.title for column in grid.columns] == [""] and all(
        isinstance(row[0], Boxes) for row in full_rows(grid)
    )


class Layout:
    """A sheet set in type of one size. The methods that place something return the y below it."""

    def __init__(self, sheet: Sheet, size: float, width: float, pen: Pen) -> None:
        self.sheet, self.size, self.width, self._pen = sheet, size, width, pen
        y = pen.text(sheet.title, TITLE, 0, 0, width)
        if sheet.subtitle:
            y = pen.text(sheet.subtitle, SUBTITLE, 0, y, width)
        y = pen.rule(0, y + 0.5, width, THICK) + THICK
        y = self._stack(sheet.blocks, 0, y, width)
        if sheet.footer:
            y = pen.text(sheet.footer, FOOTER, 0, y + BLOCK_GAP, width)
        self.height = pen.room_for(y, 0)

    def pages(self) -> list[list[Shape]]:
        """Each page's shapes, from its own top left. Where there are several, they are numbered."""
        pen = self._pen
        if not pen.may_turn:
            return [pen.shapes]
        found: dict[int, list[Shape]] = {}
        for shape in pen.shapes:
            number, top = pen.place_of(top_of(shape))
            found.setdefault(number, []).append(moved(shape, 0, -top))
        pages = [found[number] for number in sorted(found)]
        name = pen.wrap(self.sheet.title, FOOTER, 0.7 * self.width)[0]
        for number, page in enumerate(pages if pages[1:] else [], 1):
            folio = f"{name} · page {number} of {len(pages)}"
            page.append(Text(self.width / 2, pen.page + FOLIO - 0.3, folio, FOOTER, centered=True))
        return pages

    def column_widths(self, grid: Grid, width: float) -> list[float]:
        """As the grid asks, but widened to keep a title's word, a short cell or a row of boxes whole."""
        total = sum(column.width for column in grid.columns)
        asked = [width * column.width / total for column in grid.columns]
        needed = [self._narrowest(grid, index, ask) for index, ask in enumerate(asked)]
        if sum(needed) >= width:
            return asked
        spare = [max(0, ask - need) for ask, need in zip(asked, needed, strict=True)]
        return [
            need + (width - sum(needed)) * extra / sum(spare)
            for need, extra in zip(needed, spare, strict=True)
        ]

    def _narrowest(self, grid: Grid, index: int, asked: float) -> float:
        words = [self._pen.width(word, LABEL) for word in grid.columns[index].title.split()]
        runs = [
            sum(self._pen.box_width(mark, BOX, MARK) + BOX_GAP for mark in cell.marks)
            for row in grid.rows
            for cell in row[index : index + 1]
            if isinstance(cell, Boxes)
        ]
        cells = {cell for row in grid.rows for cell in row[index : index + 1] if isinstance(cell, str)}
        words += [self._pen.width(cell, BODY) for cell in cells if len(cell) <= SHORT_CELL]
        near_fits = [run for run in runs if run <= 1.15 * asked]  # longer runs wrap
        return max([0, *words, *near_fits]) + 2.5 * PAD_X

    def _stack(self, blocks: Sequence[Block], x: float, y: float, width: float) -> float:
        for block in blocks:
            match block:
                case Beside():
                    side = half(width)
                    y = max(
                        self._stack(block.left, x, y, side),
                        self._stack(block.right, x + side + GUTTER, y, side),
                    )
                case Code():
                    y = self._code(block, x, y + BLOCK_GAP, width)
                case Chart():
                    plot = charts.plot(block, width, self._pen.measure)
                    y = self._pen.room_for(self._heading(block.title, x, y, width, plot.height), plot.height)
                    self._pen.shapes += [moved(shape, x, y) for shape in plot.shapes]
                    y += plot.height
                case Codes():
                    y = self._codes(
                        block, x, self._heading(block.title, x, y, width, 1.7 * SMALL_CODE), width
                    )
                case Grid():
                    y = self._grid(block, x, self._heading(block.title, x, y, width), width)
                case Lines():
                    y = self._heading(block.title, x, y, width)
                    for line in block.lines:
                        y = self._pen.text(line, BODY, x, y + 0.3, width)
        return y

    def _heading(self, title: str, x: float, y: float, width: float, below: float = UNDER_A_HEADING) -> float:
        pen, y = self._pen, y + BLOCK_GAP
        if pen.may_turn:
            y = pen.room_for(y, len(pen.wrap(title, HEADING, width)) * HEADING.size * LEADING + 0.15 + below)
        return pen.text(title, HEADING, x, y, width) + 0.15 if title else y

    def _code(self, code: Code, x: float, y: float, width: float) -> float:
        def words(pen: Pen, y: float = 0) -> float:
            left, room = x + CODE + CODE_GAP, width - CODE - CODE_GAP
            y = pen.text(code.title, HEADING, left, y, room)
            for line in code.lines:
                y = pen.text(line, BODY, left, y + 0.3, room)
            return pen.text(code.short, SHORT_CODE, left, y + 0.3, room)

        height = self._pen.height_of(words)
        y = self._pen.room_for(y, max(CODE, height))
        self._pen.shapes.append(Square(x, y, CODE, code.link))
        return max(y + CODE, words(self._pen, y + max(0, CODE - height) / 2))

    def _codes(self, block: Codes, x: float, y: float, width: float) -> float:
        across = max(1, int(width // (SMALL_CODE + CODE_GAP)))
        each = width / across

        def tile(code: Code, left: float, y: float, pen: Pen) -> float:
            pen.shapes.append(Square(left + (each - SMALL_CODE) / 2, y, SMALL_CODE, code.link))
            y = pen.text(code.short, STRONG, left, y + SMALL_CODE, each, centered=True)
            return pen.text(code.title, SMALL, left + PAD_Y, y, each - 2 * PAD_Y, centered=True) + PAD_Y

        for first in range(0, len(block.codes), across):
            row = block.codes[first : first + across]
            height = max(self._pen.height_of(partial(tile, code, 0, 0)) for code in row)
            y = self._pen.room_for(y, height)
            for at, code in enumerate(row):
                tile(code, x + at * each, y, self._pen)
            self._pen.shapes += [Rule(x + at * each, y, 0, height, HAIRLINE) for at in range(1, len(row))]
            y = self._pen.rule(x, y + height, width, HAIRLINE)
        return y

    def _grid(self, grid: Grid, x: float, y: float, width: float) -> float:
        pen, rows = self._pen, full_rows(grid)
        if is_track(grid):
            for (cell,) in rows:
                assert isinstance(cell, Boxes)
                y = pen.boxes(cell, x, y + PAD_Y, width, track=True)
            return y
        widths = self.column_widths(grid, width)
        lefts = [x + sum(widths[:index]) for index in range(len(widths))]
        places = [
            _Place(left + PAD_X, room - 2 * PAD_X - pen.border, column.align == "center")
            for left, room, column in zip(lefts, widths, grid.columns, strict=True)
        ]
        titles: list[Cell] = [column.title for column in grid.columns]

        def head(y: float) -> float:
            if any(titles):
                y = self._row(titles, LABEL, places, y, self._heights(titles, LABEL, places), 0, anchor=1)
            return pen.rule(x, y, width, THIN)

        y, least = head(y), ROOMY_ROW if grid.roomy else 0
        for number, row in enumerate(rows, start=1):
            heights = self._heights(row, BODY, places)
            height = max([least, *(each + 2 * PAD_Y for each in heights)])
            # A row that is long enough to waste half a page is broken, like any other text.
            if height < pen.page / 2 and (top := pen.room_for(y, height)) != y:
                y = head(top)
            if grid.roomy and height < pen.page / 2:
                pen.shapes += [Rule(left, y, 0, height, HAIRLINE) for left in lefts[1:]]
            y = self._row(row, BODY, places, y, heights, least, anchor=0.5 * (height < pen.page / 2))
            y = pen.rule(x, y, width, THIN if number == len(rows) else HAIRLINE)
        return y

    def _heights(self, cells: Sequence[Cell], style: Style, places: Sequence[_Place]) -> list[float]:
        return [
            self._pen.height_of(partial(_cell, *each, style, 0)) for each in zip(cells, places, strict=True)
        ]

    def _row(
        self,
        cells: Sequence[Cell],
        style: Style,
        places: Sequence[_Place],
        y: float,
        heights: Sequence[float],
        least: float,
        *,
        anchor: float,
    ) -> float:
        """`anchor` is the share of a cell's spare height that goes above it."""
        room = max([least - 2 * PAD_Y, *heights])
        bottoms = [
            _cell(cell, place, style, y + PAD_Y + (room - height) * anchor, self._pen)
            for cell, place, height in zip(cells, places, heights, strict=True)
        ]
        return max([y + PAD_Y + room, *bottoms]) + PAD_Y


def _cell(cell: Cell, place: _Place, style: Style, y: float, pen: Pen) -> float:
    if isinstance(cell, Boxes):
        return pen.boxes(cell, place.x, y, place.width, centered=place.centered)
    if isinstance(cell, Strong):
        return pen.text(cell.text, STRONG, place.x, y, place.width, place.centered)
    return pen.text(cell, style, place.x, y, place.width, place.centered)


def fit(sheet: Sheet, paper: tuple[float, float], measure: Measure, *, border: float = 0) -> Layout:
    """The layout in the largest type, to a tenth of a point, that stays on one page, or else on several.

    `paper` and `border` are in points.
    """
    width, height = (length - 2 * MARGIN for length in paper)

    def attempt(size: float, *, may_turn: bool) -> Layout:
        pen = Pen(measure, height / size - FOLIO * may_turn, may_turn, border / size)
        return Layout(sheet, size, width / size, pen)

    best = None
    low = round(sheet.smallest * 10)
    tenths = high = round(sheet.largest * 10)  # tried first, since most sheets fit in it
    while low <= high:
        try:
            best, low = attempt(tenths / 10, may_turn=False), tenths + 1
        except TooLong:
            high = tenths - 1
        tenths = (low + high) // 2
    return best or attempt(max(sheet.smallest, min(RUNNING_ON, sheet.largest)), may_turn=True)
