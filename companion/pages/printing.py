"""A game's sheets and files."""

import re

from companion.engine.paper import Sheet
from companion.engine.view import View
from companion.sheets.page import print_page

from .game import NoSuchPage
from .rendering import Visit


def sheet(view: View, name: str) -> Sheet:
    if name not in view.scenario.rules.sheets:
        raise NoSuchPage(
            f"{view.scenario.title} has no sheet of that name. It has: {', '.join(view.sheets())}."
        )
    return view.sheet(name)


def show(view: View, visit: Visit, name: str, *, back: str) -> str:
    # Only the server can write a PDF.
    pdf = None if visit.on_phone else f"{name}.pdf"
    return print_page(sheet(view, name), static=visit.static, back=back, pdf=pdf)


def file_name(title: str, ending: str) -> str:
    stem = re.sub(r"\W+", "-", title).strip("-") or "game"
    return f"{stem}.{ending}"
