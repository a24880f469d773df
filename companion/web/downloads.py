"""A game's files: PDF sheets and the export."""

from io import BytesIO

from flask import Response, request, send_file

from companion.engine.errors import Refused
from companion.engine.view import View
from companion.pages import printing
from companion.sheets import PAPERS
from companion.store.games import OpenGame


def pdf(view: View, name: str) -> Response:
    # ReportLab takes a while to import, and the server should be ready at once.
    from companion.sheets.pdf import write_pdf

    described, paper = printing.sheet(view, name), request.args.get("paper", "a4").lower()
    if paper not in PAPERS:
        raise Refused(f"The paper is {' or '.join(PAPERS)}.", "paper")
    return file(write_pdf(described, paper), "application/pdf", f"{view.name} {name}", "pdf", attached=False)


def export(game: OpenGame) -> Response:
    game.view().require_leave_to_export()
    return file(game.export(), "application/json", game.name, "json", attached=True)


def file(content: bytes, mimetype: str, title: str, ending: str, *, attached: bool) -> Response:
    response = send_file(
        BytesIO(content), mimetype, attached, printing.file_name(title, ending), conditional=False
    )
    response.direct_passthrough = False  # so that it can be compressed
    response.headers["Cache-Control"] = "no-store"
    return response
