"""Gives the templates what they need to show a sheet, on a phone's screen and in print."""

from typing import Any

from companion.engine.paper import Chart, Sheet

from . import charts
from .layout import fit, full_rows, half, is_track
from .text import estimate

# The user chooses the paper later, so this size (in points) is as narrow as A4 and shorter than Letter.
_ANY_PAPER = (595.0, 780.0)
_BORDER = 0.75  # Browsers draw no border thinner than a pixel.


def _kind(thing: object) -> str:
    return type(thing).__name__.lower()


def _plot(chart: Chart, width: float) -> charts.Plot:
    """Lay a chart out `width` ems wide. The page scales it to fit, so a narrower one has larger text."""
    return charts.plot(chart, width, estimate)


def _flow(text: str) -> str:
    """Return the CSS class that keeps a cell legible on a phone, where a column is as wide as its text."""
    if len(text) <= 8:
        return "short"
    return "unbroken" if any(len(word) > 12 for word in text.split(" ")) else "prose"


HELPERS = {
    "kind": _kind,
    "plot": _plot,
    "flow": _flow,
    "full_rows": full_rows,
    "half": half,
    "is_track": is_track,
}


def for_print(sheet: Sheet) -> dict[str, Any]:
    """Return the variables that the print page's template needs for this sheet."""
    layouts = [fit(each, _ANY_PAPER, estimate, border=_BORDER) for each in sheet.one_by_one()]
    return {"title": sheet.title, "layouts": layouts, **HELPERS}
