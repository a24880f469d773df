"""A game's files: PDF sheets and the export."""

import re
from io import BytesIO

from flask import Response, abort, request, send_file

from companion.engine.errors import Refused
from companion.engine.offers import referee_only
from companion.engine.paper import Sheet
from companion.engine.view import View
from companion.store.games import OpenGame


def sheet(view: View, name: str) -> Sheet:
    if name not in view.scenario.rules.sheets:
        abort(404, f"{view.scenario.title} has no sheet of that name. It has: {', '.join(view.sheets())}.")
    return view.sheet(name)


def pdf(view: View, name: str) -> Response:
    # ReportLab takes a while to import, and the server should be ready at once.
    from companion.sheets.pdf import PAPERS, write_pdf

    described, paper = sheet(view, name), request.args.get("paper", "a4").lower()
    if paper not in PAPERS:
        raise Refused(f"The paper is {' or '.join(PAPERS)}.", "paper")
    return _file(write_pdf(described, paper), "application/pdf", f"{view.name} {name}", "pdf", attached=False)


def export(game: OpenGame) -> Response:
    referee_only(game.seat)
    return _file(game.export(), "application/json", game.name, "json", attached=True)


def _file(content: bytes, mimetype: str, title: str, ending: str, *, attached: bool) -> Response:
    stem = re.sub(r"\W+", "-", title).strip("-") or "game"
    response = send_file(BytesIO(content), mimetype, attached, f"{stem}.{ending}", conditional=False)
    response.direct_passthrough = False  # so that it can be compressed
    response.headers["Cache-Control"] = "no-store"
    return response
