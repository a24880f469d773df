"""Where everything on a sheet goes, and the largest type that keeps it on one page.

The PDF draws this layout. The print page takes only its type size and column widths, so the
lengths here and in static/css/print.css must agree. They are in ems, measured from the top left.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.engine.paper import Beside, Block, Boxes, Cell, Grid, Lines, Sheet, Strong
from companion.sheets.text import Measure, wrap

MARGIN = 34.0  # points: 12 mm, which every printer reaches
LARGEST = 10.0  # points

LEADING = 1.25
BOLD_WIDTH = 1.08
BLOCK_GAP = 1.1
GUTTER = 2.0
PAD_X, PAD_Y = 0.45, 0.22
ROOMY_ROW = 2.35
BOX, TRACK_BOX, BOX_GAP, BOX_PAD = 1.3, 1.9, 0.2, 0.1
HAIRLINE, THIN, THICK = 0.045, 0.09, 0.2


@dataclass(frozen=True)
class Style:
    size: float = 1
    bold: bool = False
    muted: bool = False


BODY = Style()
STRONG = Style(bold=True)
TITLE = Style(2, bold=True)
SUBTITLE = Style(1.05, muted=True)
HEADING = Style(1.15, bold=True)
LABEL = Style(0.82, bold=True, muted=True)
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


Shape = Text | Rule | Box


def full_rows(grid: Grid) -> list[list[Cell]]:
    """The grid's rows, with short ones filled up with empty cells."""
    return [[*row, *[""] * (len(grid.columns) - len(row))] for row in grid.rows]


def half(width: float) -> float:
    return (width - GUTTER) / 2


@dataclass
class Layout:
    """A sheet set in type of one size. The methods that place something return the y below it."""

    sheet: Sheet
    size: float  # points
    width: float
    measure: Measure
    border: float = 0  # the room that a rule takes up
    shapes: list[Shape] = field(init=False, default_factory=list)
    height: float = field(init=False)

    def __post_init__(self) -> None:
        y = self._text(self.sheet.title, TITLE, 0, 0, self.width)
        if self.sheet.subtitle:
            y = self._text(self.sheet.subtitle, SUBTITLE, 0, y, self.width)
        y = self._rule(0, y + 0.5, self.width, THICK) + THICK
        y = self._stack(self.sheet.blocks, 0, y, self.width)
        if self.sheet.footer:
            y = self._text(self.sheet.footer, FOOTER, 0, y + BLOCK_GAP, self.width)
        self.height = y

    def column_widths(self, grid: Grid, width: float) -> list[float]:
        """As the grid asks, but widened to keep a title's word, or a row of boxes, in one piece."""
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
        words = [self._width(word, LABEL) for word in grid.columns[index].title.split()]
        runs = [
            sum(self._box_width(mark, BOX, MARK) + BOX_GAP for mark in cell.marks)
            for row in grid.rows
            for cell in row[index : index + 1]
            if isinstance(cell, Boxes)
        ]
        near_fits = [run for run in runs if run <= 1.15 * asked]  # longer runs wrap
        return max([0, *words, *near_fits]) + 2.5 * PAD_X

    def _box_width(self, mark: str, side: float, style: Style) -> float:
        return max(side, self._width(mark, style) + 2 * (BOX_PAD + self.border))

    def _stack(self, blocks: Sequence[Block], x: float, y: float, width: float) -> float:
        for block in blocks:
            if isinstance(block, Beside):
                side = half(width)
                y = max(
                    self._stack(block.left, x, y, side),
                    self._stack(block.right, x + side + GUTTER, y, side),
                )
                continue
            y += BLOCK_GAP
            if block.title:
                y = self._text(block.title, HEADING, x, y, width) + 0.15
            y = self._grid(block, x, y, width) if isinstance(block, Grid) else self._lines(block, x, y, width)
        return y

    def _lines(self, block: Lines, x: float, y: float, width: float) -> float:
        for line in block.lines:
            y = self._text(line, BODY, x, y + 0.3, width)
        return y

    def _grid(self, grid: Grid, x: float, y: float, width: float) -> float:
        widths = self.column_widths(grid, width)
        lefts = [x + sum(widths[:index]) for index in range(len(widths))]
        places = [
            (left + PAD_X, room - 2 * PAD_X - self.border, column.align == "center")
            for left, room, column in zip(lefts, widths, grid.columns, strict=True)
        ]
        titles: list[Cell] = [column.title for column in grid.columns]
        if any(titles):
            y = self._row(titles, LABEL, places, y, least=0, anchor=1)
        elif is_track(grid):
            for (cell,) in full_rows(grid):
                assert isinstance(cell, Boxes)
                y = self._boxes(cell, x, y + PAD_Y, width, track=True)
            return y
        top = y = self._rule(x, y, width, THIN)
        for number, row in enumerate(full_rows(grid), start=1):
            y = self._row(row, BODY, places, y, least=ROOMY_ROW if grid.roomy else 0, anchor=0.5)
            y = self._rule(x, y, width, THIN if number == len(grid.rows) else HAIRLINE)
        if grid.roomy:
            self.shapes += [Rule(left, top, 0, y - top, HAIRLINE) for left in lefts[1:]]
        return y

    def _row(
        self,
        cells: Sequence[Cell],
        style: Style,
        places: Sequence[tuple[float, float, bool]],
        y: float,
        *,
        least: float,
        anchor: float,
    ) -> float:
        """`anchor` is the share of a cell's spare height that goes above it."""
        pairs = list(zip(cells, places, strict=True))
        # A dry run: no cell can be placed until the tallest is known.
        before = len(self.shapes)
        heights = [self._cell(cell, style, x, 0, width, centered) for cell, (x, width, centered) in pairs]
        del self.shapes[before:]
        room = max([least - 2 * PAD_Y, *heights])
        for (cell, (x, width, centered)), height in zip(pairs, heights, strict=True):
            self._cell(cell, style, x, y + PAD_Y + (room - height) * anchor, width, centered)
        return y + room + 2 * PAD_Y

    def _cell(self, cell: Cell, style: Style, x: float, y: float, width: float, centered: bool) -> float:
        if isinstance(cell, Boxes):
            return self._boxes(cell, x, y, width, centered=centered)
        if isinstance(cell, Strong):
            return self._text(cell.text, STRONG, x, y, width, centered)
        return self._text(cell, style, x, y, width, centered)

    def _boxes(
        self, boxes: Boxes, x: float, y: float, width: float, *, centered: bool = False, track: bool = False
    ) -> float:
        side, style = (TRACK_BOX, BODY) if track else (BOX, MARK)
        room = width - 2 * (BOX_PAD + self.border)  # for a mark, before it wraps inside its box
        rows: list[list[tuple[str, float]]] = []
        free = 0.0
        for mark in boxes.marks:
            size = min(width, self._box_width(mark, side, style))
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
            needs = [len(self._wrap(mark, style, room)) * style.size * LEADING for mark, _ in row]
            height = max(side, max(needs) + 2 * self.border)
            for (mark, size), need in zip(row, needs, strict=True):
                self.shapes.append(Box(left, y, size + stretch, height))
                middle = left + (size + stretch) / 2
                self._text(mark, style, middle - room / 2, y + (height - need) / 2, room, centered=True)
                left += size + stretch + BOX_GAP
            y += height
        return y

    def _text(
        self, text: str, style: Style, x: float, y: float, width: float, centered: bool = False
    ) -> float:
        for line in self._wrap(text, style, width):
            if line:
                baseline = y + style.size * (LEADING + 0.73) / 2  # centers capitals 0.73 high
                self.shapes.append(Text(x + width / 2 if centered else x, baseline, line, style, centered))
            y += style.size * LEADING
        return y

    def _rule(self, x: float, y: float, width: float, weight: float) -> float:
        self.shapes.append(Rule(x, y, width, 0, weight))
        return y + self.border

    def _wrap(self, text: str, style: Style, width: float) -> list[str]:
        return wrap(text, width / _scale(style), self.measure)

    def _width(self, text: str, style: Style) -> float:
        return self.measure(text) * _scale(style)


def _scale(style: Style) -> float:
    return style.size * (BOLD_WIDTH if style.bold else 1)


def is_track(grid: Grid) -> bool:
    """One untitled column of boxes, such as a turn track, is set large and without rules."""
    return [column.title for column in grid.columns] == [""] and all(
        isinstance(row[0], Boxes) for row in full_rows(grid)
    )


def fit(sheet: Sheet, paper: tuple[float, float], measure: Measure, *, border: float = 0) -> Layout:
    """The layout in the largest type, to a tenth of a point, that stays within the margins.

    `paper` and `border` are in points.
    """
    width, height = (length - 2 * MARGIN for length in paper)

    def attempt(tenths: int) -> Layout:
        size = tenths / 10
        return Layout(sheet, size, width / size, measure, border / size)

    best = None
    low, high = 1, round(LARGEST * 10)
    while low <= high:
        middle = (low + high) // 2
        layout = attempt(middle)
        if layout.height * layout.size <= height:
            best, low = layout, middle + 1
        else:
            high = middle - 1
    return best or layout
