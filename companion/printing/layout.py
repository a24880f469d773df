"""Works out where everything on a sheet goes, and in what size of type.

The PDF draws this layout. The print page takes only its type size, column widths and charts, so the lengths
here and in static/css/print.css must agree. Lengths are in ems, measured from the top left.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from companion.engine import jpeg
from companion.engine.paper import (
    Beside,
    Block,
    Boxes,
    Cell,
    Chart,
    Code,
    Codes,
    Grid,
    Illustration,
    Label,
    Labels,
    Lines,
    NamedBoxes,
    Sheet,
    Strong,
)

from . import charts
from .page_writer import BOX, BOX_GAP, PageWriter, TooLong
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
    PlacedPicture,
    QrSquare,
    Rule,
    Shape,
    Style,
    Text,
    moved,
    top_of,
)
from .text import Measure

MARGIN = 34.0  # in points: 12 mm, which is enough for any printer
MULTIPAGE_TYPE_SIZE = 8.5  # in points: a sheet that takes several pages anyway need not use the smallest type

BLOCK_GAP = 1.1
GUTTER = 2.0
PAD_X, PAD_Y = 0.45, 0.22
SHORT_CELL = 10  # a cell of up to this many characters, such as "12 or more", is kept on one line
ROOMY_ROW = 2.35
CODE_SIDE, TILE_SIDE, CODE_GAP = 11.0, 9.0, 0.6  # A tile is one of the small QR codes in a row.
LABEL_WIDTH = 8.0
PICTURE_HEIGHT, LEAST_PICTURE_HEIGHT = 285.0, 225.0  # in points: 10 and 8 cm, in any size of type
LONGEST_CAPTION = 4  # in lines
PAGE_NUMBER_HEIGHT = 2.2  # the height that is kept free for the page number
BELOW_HEADING = 4.5  # a heading with less room than this below it goes to the next page


_Tile = Callable[[float, float, float, PageWriter], float]  # It places itself, given its x, y and width.


class _ColumnArea(NamedTuple):
    """The position and width of a grid's column, inside its padding."""

    x: float
    width: float
    centered: bool


def full_rows(grid: Grid) -> list[list[Cell]]:
    """Return the grid's rows, with short ones padded with empty cells."""
    return [[*row, *[""] * (len(grid.columns) - len(row))] for row in grid.rows]


def half(width: float) -> float:
    """Return the width of each of two columns that stand side by side."""
    return (width - GUTTER) / 2


def is_track(grid: Grid) -> bool:
    """Return whether the grid is one untitled column of boxes, which is set large and without rules."""
    return [column.title for column in grid.columns] == [""] and all(
        isinstance(row[0], Boxes) for row in full_rows(grid)
    )


class Layout:
    """A sheet laid out in one size of type. The methods that place something return the y below it."""

    def __init__(self, sheet: Sheet, size: float, width: float, writer: PageWriter) -> None:
        self.sheet, self.size, self.width, self._writer = sheet, size, width, writer
        self.is_multipage = writer.multipage
        y = writer.text(sheet.title, TITLE, 0, 0, width)
        if sheet.subtitle:
            y = writer.text(sheet.subtitle, SUBTITLE, 0, y, width)
        y = writer.rule(0, y + 0.5, width, THICK) + THICK
        y = self._stack(sheet.blocks, 0, y, width)
        if sheet.footer:
            y = writer.text(sheet.footer, FOOTER, 0, y + BLOCK_GAP, width)
        self.height = writer.room_for(y, 0)

    def pages(self) -> list[list[Shape]]:
        """Return each page's shapes, measured from its own top left. Several pages get page numbers."""
        writer = self._writer
        if not writer.multipage:
            return [writer.shapes]
        found: dict[int, list[Shape]] = {}
        for shape in writer.shapes:
            number, top = writer.page_at(top_of(shape))
            found.setdefault(number, []).append(moved(shape, 0, -top))
        pages = [found[number] for number in sorted(found)]
        name = writer.wrap(self.sheet.title, FOOTER, 0.7 * self.width)[0]
        for number, page in enumerate(pages if len(pages) > 1 else [], 1):
            page_label = f"{name} · page {number} of {len(pages)}"
            page.append(
                Text(
                    self.width / 2,
                    writer.page_height + PAGE_NUMBER_HEIGHT - 0.3,
                    page_label,
                    FOOTER,
                    centered=True,
                )
            )
        return pages

    def column_widths(self, grid: Grid, width: float) -> list[float]:
        """Return the grid's column widths, widened where a title's word, a short cell or boxes would wrap."""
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
        """Return the least width that keeps a column's title words, short cells and rows of boxes whole."""
        words = [self._writer.width(word, LABEL) for word in grid.columns[index].title.split()]
        runs = [
            sum(self._writer.box_width(mark, BOX, MARK) + BOX_GAP for mark in cell.marks)
            for row in grid.rows
            for cell in row[index : index + 1]
            if isinstance(cell, Boxes)
        ]
        cells = {cell for row in grid.rows for cell in row[index : index + 1] if isinstance(cell, str)}
        words += [self._writer.width(cell, BODY) for cell in cells if len(cell) <= SHORT_CELL]
        near_fits = [run for run in runs if run <= 1.15 * asked]  # longer runs wrap
        return max([0, *words, *near_fits]) + 2.5 * PAD_X

    def _stack(self, blocks: Sequence[Block], x: float, y: float, width: float) -> float:
        """Place the blocks one below the other."""
        for block, following in zip_longest(blocks, blocks[1:]):
            if isinstance(block, Lines) and isinstance(following, Illustration):
                y = self._start_of_caption(block, y, width)
            match block:
                case Beside():
                    y, side = self._start_of(block, y, width), half(width)
                    y = max(
                        self._stack(block.left, x, y, side),
                        self._stack(block.right, x + side + GUTTER, y, side),
                    )
                case Code():
                    y = self._code(block, x, y + BLOCK_GAP, width)
                case Illustration():
                    y = self._picture(block, x, y + BLOCK_GAP, width)
                case Chart():
                    plot = charts.plot(block, width, self._writer.measure)
                    y = self._writer.room_for(
                        self._heading(block.title, x, y, width, plot.height), plot.height
                    )
                    self._writer.shapes += [moved(shape, x, y) for shape in plot.shapes]
                    y += plot.height
                case Codes():
                    y = self._heading(block.title, x, y, width, 1.7 * TILE_SIDE)
                    tiles = [partial(_small_code, code) for code in block.codes]
                    y = self._tiles(tiles, TILE_SIDE + CODE_GAP, x, y, width)
                case Labels():
                    y = self._heading(block.title, x, y, width)
                    y = self._tiles(
                        [partial(_label, each) for each in block.labels], LABEL_WIDTH, x, y, width
                    )
                case Grid():
                    y = self._grid(block, x, self._heading(block.title, x, y, width), width)
                case Lines():
                    y = self._heading(block.title, x, y, width)
                    for line in block.lines:
                        y = self._writer.text(line, BODY, x, y + 0.3, width)
        return y

    def _start_of(self, block: Beside, y: float, width: float) -> float:
        """Return `y`, or the top of the next page if two columns would begin low on this one and run on."""
        writer = self._writer
        if not writer.multipage or y - writer.page_at(y)[1] < writer.page_height * 2 / 3:
            return y

        def place(endless: PageWriter) -> float:
            return Layout(Sheet("", "", [block]), self.size, width, endless).height

        return writer.room_for(y, writer.height_of(place))

    def _heading(self, title: str, x: float, y: float, width: float, below: float = BELOW_HEADING) -> float:
        """Place a heading, on the next page if this one lacks the room that is needed `below` it."""
        writer, y = self._writer, y + BLOCK_GAP
        if writer.multipage:
            height = len(writer.wrap(title, HEADING, width)) * HEADING.size * LEADING
            y = writer.room_for(y, height + 0.15 + below)
        return writer.text(title, HEADING, x, y, width) + 0.15 if title else y

    def _code(self, code: Code, x: float, y: float, width: float) -> float:
        """Place a QR code with its text beside it."""

        def place_text(writer: PageWriter, y: float = 0) -> float:
            left, room = x + CODE_SIDE + CODE_GAP, width - CODE_SIDE - CODE_GAP
            y = writer.text(code.title, HEADING, left, y, room)
            for line in code.lines:
                y = writer.text(line, BODY, left, y + 0.3, room)
            return writer.text(code.short, SHORT_CODE, left, y + 0.3, room)

        height = self._writer.height_of(place_text)
        y = self._writer.room_for(y, max(CODE_SIDE, height))
        self._writer.shapes.append(QrSquare(x, y, CODE_SIDE, code.link))
        return max(y + CODE_SIDE, place_text(self._writer, y + max(0, CODE_SIDE - height) / 2))

    def _start_of_caption(self, caption: Lines, y: float, width: float) -> float:
        """Return where a picture's short text begins: on the next page, unless both fit on this one."""
        writer = self._writer
        lines = sum(len(writer.wrap(each, BODY, width)) for each in caption.lines)
        if not writer.multipage or lines > LONGEST_CAPTION:
            return y
        # Two more lines allow for a heading and the space between paragraphs.
        return writer.room_for(y, (lines + 2) * LEADING + 2 * BLOCK_GAP + LEAST_PICTURE_HEIGHT / self.size)

    def _picture(self, picture: Illustration, x: float, y: float, width: float) -> float:
        """Place a picture in the middle. It is made a little smaller if it then fits on this page."""
        writer, (across, down) = self._writer, jpeg.size(picture.file)
        height, room = PICTURE_HEIGHT / self.size, writer.page_at(y)[1] + writer.page_height - y - PAD_Y
        if writer.multipage and room >= LEAST_PICTURE_HEIGHT / self.size:
            height = min(height, room)
        scale = min(width / across, height / down)
        y = writer.room_for(y, down * scale)
        left = x + (width - across * scale) / 2
        writer.shapes.append(PlacedPicture(left, y, across * scale, down * scale, picture))
        return y + down * scale

    def _tiles(self, tiles: Sequence[_Tile], narrowest: float, x: float, y: float, width: float) -> float:
        """Place small QR codes or labels in rows, with rules to cut along."""
        writer, per_row = self._writer, max(1, int(width // narrowest))
        stride = width / per_row
        for first in range(0, len(tiles), per_row):
            row = tiles[first : first + per_row]
            height = max(writer.height_of(partial(place, 0, 0, stride)) for place in row)
            if (top := writer.room_for(y, height)) != y or not first:
                writer.shapes.append(Rule(x, top, len(row) * stride, 0, HAIRLINE))
            for column, place in enumerate(row):
                place(x + column * stride, top, stride, writer)
            writer.shapes += [
                Rule(x + column * stride, top, 0, height, HAIRLINE) for column in range(len(row) + 1)
            ]
            y = writer.rule(x, top + height, len(row) * stride, HAIRLINE)
        return y

    def _grid(self, grid: Grid, x: float, y: float, width: float) -> float:
        writer, rows = self._writer, full_rows(grid)
        if is_track(grid):
            for (cell,) in rows:
                assert isinstance(cell, Boxes)
                y = writer.boxes(cell, x, y + PAD_Y, width, track=True)
            return y
        widths = self.column_widths(grid, width)
        lefts = [x + sum(widths[:index]) for index in range(len(widths))]
        areas = [
            _ColumnArea(left + PAD_X, room - 2 * PAD_X - writer.border, column.align == "center")
            for left, room, column in zip(lefts, widths, grid.columns, strict=True)
        ]
        titles: list[Cell] = [column.title for column in grid.columns]

        def place_titles(y: float) -> float:
            if any(titles):
                y = self._row(titles, LABEL, areas, y, self._heights(titles, LABEL, areas), 0, anchor=1)
            return writer.rule(x, y, width, THIN)

        y, least = place_titles(y), ROOMY_ROW if grid.roomy else 0
        for number, row in enumerate(rows, start=1):
            heights = self._heights(row, BODY, areas)
            height = max([least, *(each + 2 * PAD_Y for each in heights)])
            # A row moves whole to the next page. One that could waste half a page is split instead.
            keep_whole = height < writer.page_height / 2
            if keep_whole and (top := writer.room_for(y, height)) != y:
                y = place_titles(top)
            if grid.roomy and keep_whole:
                writer.shapes += [Rule(left, y, 0, height, HAIRLINE) for left in lefts[1:]]
            y = self._row(row, BODY, areas, y, heights, least, anchor=0.5 if keep_whole else 0)
            y = writer.rule(x, y, width, THIN if number == len(rows) else HAIRLINE)
        return y

    def _heights(self, cells: Sequence[Cell], style: Style, areas: Sequence[_ColumnArea]) -> list[float]:
        return [
            self._writer.height_of(partial(_cell, *each, style, 0)) for each in zip(cells, areas, strict=True)
        ]

    def _row(
        self,
        cells: Sequence[Cell],
        style: Style,
        areas: Sequence[_ColumnArea],
        y: float,
        heights: Sequence[float],
        least: float,
        *,
        anchor: float,
    ) -> float:
        """Place one row of a grid. `anchor` is the share of a cell's spare height that goes above it."""
        room = max([least - 2 * PAD_Y, *heights])
        bottoms = [
            _cell(cell, area, style, y + PAD_Y + (room - height) * anchor, self._writer)
            for cell, area, height in zip(cells, areas, heights, strict=True)
        ]
        return max([y + PAD_Y + room, *bottoms]) + PAD_Y


def _small_code(code: Code, x: float, y: float, width: float, writer: PageWriter) -> float:
    writer.shapes.append(QrSquare(x + (width - TILE_SIDE) / 2, y, TILE_SIDE, code.link))
    return _label(Label(code.short, code.title), x, y + TILE_SIDE - PAD_Y, width, writer)


def _label(label: Label, x: float, y: float, width: float, writer: PageWriter) -> float:
    y = writer.text(label.tag, STRONG, x, y + PAD_Y, width, centered=True)
    return writer.text(label.name, SMALL, x + PAD_Y, y, width - 2 * PAD_Y, centered=True) + PAD_Y


def _cell(cell: Cell, area: _ColumnArea, style: Style, y: float, writer: PageWriter) -> float:
    if isinstance(cell, Boxes):
        return writer.boxes(cell, area.x, y, area.width, centered=area.centered)
    if isinstance(cell, NamedBoxes):
        return writer.named_boxes(cell, area.x, y, area.width)
    if isinstance(cell, Strong):
        return writer.text(cell.text, STRONG, area.x, y, area.width, area.centered)
    return writer.text(cell, style, area.x, y, area.width, area.centered)


def fit(
    sheet: Sheet,
    paper: tuple[float, float],
    measure: Measure,
    *,
    border: float = 0,
    like: Layout | None = None,
) -> Layout:
    """Return the layout in the largest type, to a tenth of a point, that keeps the sheet on one page.

    If no size does, the layout has several pages. `paper` and `border` are in points. The layout of a
    sheet that is `like` this one only makes the search quicker.
    """
    width, height = (length - 2 * MARGIN for length in paper)

    def attempt(size: float, *, multipage: bool) -> Layout:
        page_height = height / size - (PAGE_NUMBER_HEIGHT if multipage else 0)
        writer = PageWriter(measure, page_height, multipage, border / size)
        return Layout(sheet, size, width / size, writer)

    best = None
    low, high = round(sheet.smallest * 10), round(sheet.largest * 10)
    guesses = [high]  # Most sheets fit in their largest type.
    if like:
        guesses = [low] if like.is_multipage else [round(like.size * 10), round(like.size * 10) + 1]
    while low <= high:
        tenths = next((each for each in guesses if low <= each <= high), (low + high) // 2)
        try:
            best, low = attempt(tenths / 10, multipage=False), tenths + 1
        except TooLong:
            high = tenths - 1
    return best or attempt(max(sheet.smallest, min(MULTIPAGE_TYPE_SIZE, sheet.largest)), multipage=True)
