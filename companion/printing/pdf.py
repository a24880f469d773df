"""Writes sheets as a PDF. It draws straight on ReportLab's canvas, so no text is ever read as markup."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from companion.engine.paper import Sheet

from . import PAPERS, Part, qr
from .font import font, measure, runs, warning
from .layout import MARGIN, Layout, fit
from .shapes import HAIRLINE, Box, PlacedPicture, QrSquare, Rule, Shape, Style, Text, Trace

# ReportLab reads only the regular weight of a variable font, so bold text is drawn with an outline.
_BOLD_OUTLINE = 0.045
_BOLD_SPACING = 0.018
_FILL_AND_OUTLINE: Final = 2
_SERIES_COLORS = [(0.15, 0.35, 0.56), (0.6, 0.23, 0.16), (0.2, 0.4, 0.15), (0.3, 0.3, 0.3)]

rl_config.useA85 = False  # ASCII85 makes a PDF a quarter larger, and slower to write.


class _LaidOut(NamedTuple):
    em: float  # in points
    pages: list[list[Shape]]


def write_pdf(sheet: Sheet, paper: str) -> bytes:
    """Return one sheet as a PDF. `paper` is a key of `PAPERS`."""
    return write_parts(sheet.title, [Part("", [sheet])], paper)


def write_parts(
    title: str, parts: Sequence[Part], paper: str, progress: Callable[[int], object] = lambda done: None
) -> bytes:
    """Return one PDF in which each sheet starts a page. `progress` is told how many parts are done."""
    width, height = PAPERS[paper]
    output = BytesIO()
    # The default initial font would add Helvetica without embedding it. The stubs mistype this argument.
    canvas = Canvas(output, pagesize=(width, height), initialFontName=font().fontName)  # type: ignore[arg-type]
    canvas.setTitle(_without_surrogates(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Companion")
    parts = [Part(name, [each for sheet in sheets for each in sheet.one_by_one()]) for name, sheets in parts]
    if any(len(part.sheets) > 1 for part in parts):
        # Double-sided printing would put one side's briefing on the back of the other's.
        canvas.setViewerPreference("Duplex", "Simplex")
    if note := warning([part.sheets for part in parts]):
        # A link can lead straight to a PDF. A viewer shows this note, and leaves it off the paper.
        canvas.textAnnotation(note, Rect=(width - MARGIN, height - MARGIN, width - 4, height - 4))
    laid_out: dict[str, _LaidOut] = {}  # Many tables have the same quick reference.
    latest: dict[str, Layout] = {}  # by title: one table's sheet is much like another's
    for number, part in enumerate(parts, 1):
        if part.name:
            canvas.bookmarkPage(str(number))
            canvas.addOutlineEntry(_without_surrogates(part.name), str(number))
        for sheet in part.sheets:
            if (key := repr(sheet)) not in laid_out:
                room = (width, height / 2 if sheet.tent else height)
                layout = latest[sheet.title] = fit(sheet, room, measure, like=latest.get(sheet.title))
                laid_out[key] = _LaidOut(layout.size, layout.pages())
            em, pages = laid_out[key]
            for shapes in pages:
                if sheet.tent:
                    _draw_tent(canvas, shapes, em, width, height)
                else:
                    canvas.translate(MARGIN, height - MARGIN)
                    _draw(canvas, shapes, em)
                canvas.showPage()
        progress(number)
    canvas.save()
    return output.getvalue()


def _without_surrogates(text: str) -> str:
    """Replace lone surrogates, which a PDF's metadata cannot hold."""
    return text.encode(errors="replace").decode()


def _draw_tent(canvas: Canvas, shapes: Sequence[Shape], em: float, width: float, height: float) -> None:
    """Draw a table tent: the same half page twice, each with its top at the dashed fold."""
    canvas.translate(width / 2, height / 2)
    for angle in (0, 180):
        canvas.saveState()
        canvas.rotate(angle)
        canvas.translate(MARGIN - width / 2, -MARGIN)
        _draw(canvas, shapes, em)
        canvas.restoreState()
    canvas.setStrokeGray(0.55)
    canvas.setLineWidth(0.5)
    canvas.setDash([4, 4])
    canvas.line(MARGIN - width / 2, 0, width / 2 - MARGIN, 0)


def _draw(canvas: Canvas, shapes: Sequence[Shape], em: float) -> None:
    for shape in (each for each in shapes if not isinstance(each, Text)):
        canvas.saveState()
        match shape:
            case Rule():
                _draw_rule(canvas, shape, em)
            case Box():
                _draw_box(canvas, shape, em)
            case QrSquare():
                _draw_code(canvas, shape, em)
            case PlacedPicture():
                _draw_picture(canvas, shape, em)
            case Trace():
                _draw_trace(canvas, shape, em)
        canvas.restoreState()
    for style, lines in groupby((each for each in shapes if isinstance(each, Text)), lambda each: each.style):
        canvas.saveState()
        _draw_text(canvas, lines, style, em)
        canvas.restoreState()


def _draw_text(canvas: Canvas, lines: Iterable[Text], style: Style, em: float) -> None:
    """Draw lines that share a style. Setting it once for them all saves much of a long PDF's time."""
    size, gray = style.size * em, 0.25 if style.muted else 0
    spacing = _BOLD_SPACING * size if style.bold else 0
    canvas.setFillGray(gray)
    text, current = canvas.beginText(), None
    if style.bold:
        canvas.setStrokeGray(gray)
        canvas.setLineWidth(_BOLD_OUTLINE * size)
        text.setTextRenderMode(_FILL_AND_OUTLINE)
        text.setCharSpace(spacing)
    for line in lines:
        x = line.x * em
        if line.centered:
            x -= (measure(line.text) * size + spacing * (len(line.text) - 1)) / 2
        text.setTextOrigin(x, -line.baseline * em)
        for used, run in runs(line.text):
            if used is not current:
                text.setFont(used.fontName, size)
                current = used
            text.textOut(run)
    canvas.drawText(text)


def _draw_rule(canvas: Canvas, rule: Rule, em: float) -> None:
    canvas.setStrokeGray(0.55 if rule.weight == HAIRLINE else 0)
    canvas.setLineWidth(rule.weight * em)
    canvas.line(rule.x * em, -rule.y * em, (rule.x + rule.across) * em, -(rule.y + rule.down) * em)


def _draw_box(canvas: Canvas, box: Box, em: float) -> None:
    canvas.setLineWidth(0.065 * em)
    canvas.roundRect(box.x * em, -(box.y + box.height) * em, box.width * em, box.height * em, 0.15 * em)


def _draw_code(canvas: Canvas, square: QrSquare, em: float) -> None:
    modules, path = _qr_code(square.link)
    canvas.translate(square.x * em, -square.y * em)
    canvas.scale(square.side * em / modules, -square.side * em / modules)
    canvas.addLiteral(path)


@lru_cache(maxsize=1)  # A tent draws the same code twice.
def _qr_code(link: str) -> tuple[int, str]:
    """Return the code's width in modules, and the PDF operators that draw it.

    The dark modules form one filled path, so that no viewer shows seams between them.
    """
    rows, bars = qr.matrix(link), []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                bars.append(f"{x} {y} {length} 1 re")
            x += length
    return len(rows), " ".join([*bars, "f"])


def _draw_picture(canvas: Canvas, placed: PlacedPicture, em: float) -> None:
    """Draw a picture. The PDF holds each one once, however many sheets show it."""
    name = f"picture{placed.picture.id}"
    if not canvas.hasForm(name):
        canvas.beginForm(name, 0, 0, 1, 1)
        # ReportLab copies a JPEG file as it is. Given bytes it needs Pillow, which a phone lacks.
        with TemporaryDirectory() as folder:
            (file := Path(folder, f"{name}.jpg")).write_bytes(placed.picture.file)
            canvas.drawImage(str(file), 0, 0, 1, 1)
        canvas.endForm()
    canvas.translate(placed.x * em, -(placed.y + placed.height) * em)
    canvas.scale(placed.width * em, placed.height * em)
    canvas.doForm(name)


def _draw_trace(canvas: Canvas, trace: Trace, em: float) -> None:
    canvas.setStrokeColorRGB(*_SERIES_COLORS[trace.series % len(_SERIES_COLORS)])
    canvas.setFillColorRGB(*_SERIES_COLORS[trace.series % len(_SERIES_COLORS)])
    canvas.setLineWidth((0.1 if trace.closed else 0.15) * em)
    canvas.setLineJoin(1)
    canvas.setDash([each * em for each in trace.dashes])
    path = canvas.beginPath()
    for index, (x, y) in enumerate(trace.points):
        (path.lineTo if index else path.moveTo)(x * em, -y * em)
    if trace.closed:
        path.close()
    canvas.drawPath(path, fill=int(trace.filled))
