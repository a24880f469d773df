"""A sheet as a web page that reads well on a phone and prints on one page."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from companion.engine.paper import Beside, Boxes, Grid, Sheet, Strong
from companion.files import TEMPLATES
from companion.sheets.layout import fit, full_rows, half, is_track
from companion.sheets.text import estimate

# In points: as narrow as A4 and a little shorter than Letter, since the paper is chosen later.
_ANY_PAPER = (595.0, 780.0)
_BORDER = 0.75  # browsers draw no border thinner than a pixel


def print_page(sheet: Sheet, *, static: str, back: str, pdf: str | None) -> str:
    """`static` is a URL prefix ending in "/"; `back` and `pdf` are the URLs of the toolbar's links."""
    layout = fit(sheet, _ANY_PAPER, estimate, border=_BORDER)
    points, tenths = divmod(round(layout.size * 10), 10)
    return _template().render(
        sheet=sheet,
        layout=layout,
        points=points,
        tenths=tenths,
        static=static,
        back=back,
        pdf=f"{pdf}{'&' if '?' in pdf else '?'}paper=" if pdf else None,
    )


def _flow(text: str) -> str:
    """The class that keeps a cell legible on a phone, where columns are as wide as their text needs."""
    if len(text) <= 8:
        return "short"
    return "unbroken" if any(len(word) > 12 for word in text.split(" ")) else "prose"


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(full_rows=full_rows, half=half, flow=_flow)
    environment.tests.update(
        beside=lambda block: isinstance(block, Beside),
        grid=lambda block: isinstance(block, Grid),
        track=is_track,
        boxes=lambda cell: isinstance(cell, Boxes),
        strong=lambda cell: isinstance(cell, Strong),
    )
    return environment.get_template("print.html")
