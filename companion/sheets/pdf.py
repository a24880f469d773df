"""A sheet as a one-page PDF. It is drawn on a bare canvas, so no text is ever read as markup."""

from io import BytesIO
from typing import Final

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from companion.engine.paper import Sheet
from companion.sheets.font import font, measure, printable
from companion.sheets.layout import HAIRLINE, MARGIN, Box, Rule, Text, fit

PAPERS: dict[str, tuple[float, float]] = {"a4": A4, "letter": LETTER}

# ReportLab reads only the regular weight of a variable font, so bold is that with an outline.
_BOLD_OUTLINE = 0.045
_BOLD_SPACING = 0.018
_FILL: Final = 0
_FILL_AND_OUTLINE: Final = 2


def write_pdf(sheet: Sheet, paper: str) -> bytes:
    """`paper` is a key of `PAPERS`."""
    page = PAPERS[paper]
    layout = fit(sheet, page, measure)
    output = BytesIO()
    # The default would add Helvetica, not embedded. The stubs mistype this argument.
    canvas = Canvas(output, pagesize=page, initialFontName=font().fontName)  # type: ignore[arg-type]
    canvas.setTitle(sheet.title.encode(errors="replace").decode())  # a lone surrogate cannot be stored
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Companion")
    canvas.translate(MARGIN, page[1] - MARGIN)
    for shape in layout.shapes:
        canvas.saveState()
        match shape:
            case Text():
                _draw_text(canvas, shape, layout.size)
            case Rule():
                _draw_rule(canvas, shape, layout.size)
            case Box():
                _draw_box(canvas, shape, layout.size)
        canvas.restoreState()
    canvas.showPage()
    canvas.save()
    return output.getvalue()


def _draw_text(canvas: Canvas, line: Text, em: float) -> None:
    size = line.style.size * em
    gray = 0.25 if line.style.muted else 0
    canvas.setFont(font().fontName, size)
    canvas.setFillGray(gray)
    canvas.setStrokeGray(gray)
    canvas.setLineWidth(_BOLD_OUTLINE * size)
    draw = canvas.drawCentredString if line.centered else canvas.drawString
    draw(
        line.x * em,
        -line.baseline * em,
        printable(line.text),
        mode=_FILL_AND_OUTLINE if line.style.bold else _FILL,
        charSpace=_BOLD_SPACING * size if line.style.bold else 0,
    )


def _draw_rule(canvas: Canvas, rule: Rule, em: float) -> None:
    canvas.setStrokeGray(0.55 if rule.weight == HAIRLINE else 0)
    canvas.setLineWidth(rule.weight * em)
    canvas.line(rule.x * em, -rule.y * em, (rule.x + rule.across) * em, -(rule.y + rule.down) * em)


def _draw_box(canvas: Canvas, box: Box, em: float) -> None:
    canvas.setLineWidth(0.065 * em)
    canvas.roundRect(box.x * em, -(box.y + box.height) * em, box.width * em, box.height * em, 0.15 * em)
