"""The address of every page that both the server and the phone serve.

To add a page, write a function that takes a `PageRequest` and returns a `Reply`, and give it a line in
`ROUTES`. The parts of its path in angle brackets arrive as keyword arguments. Under `GAME`, the server or
the phone opens the game first, and passes it as `game` in the place of `id` and `seat`. It does so
through `curtain.guard`, so no page needs to mind a shared phone's curtain.

A page of a game that only shows a template takes a line in `game_pages.PAGES` instead.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from . import curtain, editor, editor_text, game, home, manual, pasting, pictures, rehearsal, sheets
from .builder import editing, overview
from .messages import NoSuchPage, Reply
from .report import files as report_files

GET, POST = ("GET",), ("POST",)
GAME = "/games/<id>/<seat>"


class Route(NamedTuple):
    methods: tuple[str, ...]
    path: str
    handler: Callable[..., Reply]


ROUTES = (
    Route(GET, "/", home.show),
    Route(GET, "/help", home.connection_help),
    Route(GET, "/licences", home.licences),
    Route(GET, "/manual/", manual.index),
    Route(GET, "/manual/<page>", manual.show),
    Route(GET, "/manual/<folder>/<page>", manual.show),
    Route(POST, "/games", home.start),
    Route(POST, "/import", home.import_game),
    Route(POST, "/shelf/<id>/again", home.play_again),
    Route(POST, "/shelf/<id>/rename", home.rename),
    Route(POST, "/shelf/<id>/delete", home.delete),
    Route(POST, "/shelf/<id>/restore", home.restore),
    Route(GET, "/scenarios/<id>/<name>", sheets.show_blank),
    Route(GET + POST, "/rehearse/<id>", rehearsal.show),
    Route(GET, "/editor/", editor.index),
    Route(POST, "/editor/new", editor.begin),
    Route(POST, "/editor/upload", editor.upload),
    Route(GET, "/editor/<key>", overview.show),
    Route(POST, "/editor/<key>", overview.answer),
    Route(GET + POST, "/editor/<key>/edit", editing.record),
    Route(GET + POST, "/editor/<key>/forces", editing.forces),
    Route(GET, "/editor/<key>/text", editor_text.show),
    Route(POST, "/editor/<key>/text", editor_text.answer),
    Route(POST, "/editor/<key>/restore", editor.restore),
    Route(GET + POST, "/editor/<key>/paste", pasting.paste),
    Route(GET, "/editor/<key>/file", editor.download),
    Route(GET, f"{GAME}/print/<name>", sheets.show),
    Route(GET, f"{GAME}/pictures/<picture>.jpg", pictures.show),
    Route(GET, f"{GAME}/export", sheets.export),
    Route(GET, f"{GAME}/export/report.<ending>", report_files.save),
    Route(GET, f"{GAME}/curtain", curtain.show),
    Route(GET, f"{GAME}/lift", curtain.lift),
    Route(POST, f"{GAME}/preview", game.preview),
    Route(GET + POST, f"{GAME}/", game.respond),
    Route(GET + POST, f"{GAME}/<name>", game.respond),
)


def find(routes: Iterable[Route], method: str, path: str) -> tuple[Route, dict[str, str]]:
    """Return the first route that fits a request, and the path's named parts. Raises NoSuchPage.

    The server uses Flask's matching instead, which prefers a fixed word to a named part. Listing fixed words
    first makes the two agree.
    """
    for route in routes:
        pattern = re.sub(r"<(\w+)>", r"(?P<\1>[^/]+)", re.escape(route.path))
        if method in route.methods and (found := re.fullmatch(pattern, path)):
            return route, found.groupdict()
    raise NoSuchPage
