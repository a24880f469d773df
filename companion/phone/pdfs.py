"""Writes a sheet as a PDF on the phone, with the same code as the server."""

from companion.engine.view import View
from companion.pages import home, routes, sheets
from companion.pages.messages import Download, PageRequest, Reply
from companion.pages.protocols import OpenGame


def _of_game(request: PageRequest, game: OpenGame, name: str) -> Reply:
    return _write(request, game.view(), name)


def _of_scenario(request: PageRequest, id: str, name: str) -> Reply:
    return _write(request, home.unplayed(request.game_list, id), name)


def _write(request: PageRequest, view: View, name: str) -> Reply:
    # The worker unpacks the libraries that these need just before the first request for a PDF.
    from companion.printing import font, pdf

    sheet = sheets.sheet(view, name, request.context.convention_table)
    content = pdf.write_pdf(sheet, sheets.paper(request.parameters))
    file_name = sheets.file_name(f"{view.name} {name}", "pdf")
    return Reply(200, download=Download(file_name, sheets.PDF, content, font.warning(sheet)))


ROUTES = (
    routes.Route(routes.GET, f"{routes.GAME}/print/<name>.pdf", _of_game),
    routes.Route(routes.GET, "/scenarios/<id>/<name>.pdf", _of_scenario),
)
