"""What a template needs to show a sheet's blocks, on a phone and in print."""

from typing import Any

from companion.engine.paper import Chart, Sheet

from . import charts
from .layout import fit, full_rows, half, is_track
from .text import estimate

# In points: as narrow as A4 and a little shorter than Letter, since the paper is chosen later.
_ANY_PAPER = (595.0, 780.0)
_BORDER = 0.75  # browsers draw no border thinner than a pixel


def _kind(thing: object) -> str:
    return type(thing).__name__.lower()


def _plot(chart: Chart, width: float) -> charts.Plot:
    """`width` is in ems. The drawing is scaled to its place, so a narrower one has larger words."""
    return charts.plot(chart, width, estimate)


def _flow(text: str) -> str:
    """The class that keeps a cell legible on a phone, where columns are as wide as their text needs."""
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
    layout = fit(sheet, _ANY_PAPER, estimate, border=_BORDER)
    points, tenths = divmod(round(layout.size * 10), 10)
    return {"sheet": sheet, "layout": layout, "points": points, "tenths": tenths, **HELPERS}
