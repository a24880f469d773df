"""A game's sheets and files."""

import re
from collections.abc import Callable

from companion.engine.convention_table import ConventionTable
from companion.engine.paper import Sheet
from companion.engine.view import View
from companion.mechanics.scoring.report.sheet import NAME as REPORT
from companion.printing.print_page import for_print

from . import report
from .game import NoSuchPage
from .rendering import RequestContext, render


def sheet(view: View, name: str, hall: ConventionTable | None) -> Sheet:
    if name not in view.scenario.rules.sheets:
        raise NoSuchPage(
            f"{view.scenario.title} has no sheet of that name. It has: {', '.join(view.sheets())}."
        )
    paper = view.sheet(name)
    return report.at_an_event(paper, view.scenario, hall) if hall and name == REPORT else paper


def show(view: View, visit: RequestContext, name: str, *, back: str) -> str:
    # Only the server can write a PDF.
    pdf = None if visit.on_phone else f"{name}.pdf"
    return print_page(sheet(view, name, visit.hall), visit, back=back, pdf=pdf)


def print_page(
    sheet: Sheet,
    visit: RequestContext,
    *,
    back: str,
    pdf: str | None,
    qr_code: Callable[[str], tuple[int, str]] | None = None,
) -> str:
    """`back` and `pdf` are the addresses of the toolbar's links. `qr_code` is as a door's."""
    return render(
        "print.html",
        static=visit.static,
        back=back,
        pdf=f"{pdf}{'&' if '?' in pdf else '?'}paper=" if pdf else None,
        qr_code=qr_code,
        **for_print(sheet),
    )


def file_name(title: str, ending: str) -> str:
    stem = re.sub(r"\W+", "-", title).strip("-") or "game"
    return f"{stem}.{ending}"
