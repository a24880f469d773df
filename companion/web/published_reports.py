"""Serves a published report to anyone who has its link. It sets no cookie and runs no script."""

from flask import Blueprint, Response, abort, request

from companion.engine import jpeg
from companion.mechanics.scoring.report import story
from companion.mechanics.scoring.report.parts import Report
from companion.pages.protocols import Published
from companion.pages.report import files
from companion.pages.seating import chosen_address
from companion.store import report_links
from companion.store.conventions import table_details
from companion.store.games import OpenGame

from . import joining

routes = Blueprint("published_reports", __name__, url_prefix="/reports")

# The page carries its own styles, because it is also the file that is saved.
POLICY = (
    "default-src 'none'; img-src 'self' data:; style-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_GONE = "No report is published at this link. It may have been withdrawn."
_MOST_KEPT = 32

# A page's pictures each ask whether the report shows them, and a report takes the whole history to make.
_kept: dict[tuple[object, ...], Report] = {}


class ReportLinks:
    """The link to one game's report, as its pages use it."""

    def __init__(self, game: OpenGame) -> None:
        self._game = game

    def find(self) -> Published | None:
        link = report_links.of_game(self._game.id)
        if link is None:
            return None
        address = chosen_address(joining.SeatInvites().addresses(), None) or request.url_root
        return Published(
            f"{address.rstrip('/')}/reports/{link.code}", report_links.is_paused(link, self._game)
        )

    def publish(self) -> None:
        report_links.publish(self._game)

    def withdraw(self) -> None:
        report_links.withdraw(self._game.id)


@routes.get("/<code>")
def show(code: str) -> Response:
    report = _report(_open(code))
    return Response(files.as_html(report, {id: f"{code}/{id}.jpg" for id in report.pictures()}))


@routes.get("/<code>/<id>.jpg")
def picture(code: str, id: str) -> Response:
    game = _open(code)
    file = game.view().picture_file(id) if id in _report(game).pictures() else None
    return Response(file or abort(404, "This report has no such picture."), mimetype=jpeg.TYPE)


def _open(code: str) -> OpenGame:
    return report_links.open_game(code) or abort(404, _GONE)


def _report(game: OpenGame) -> Report:
    table = table_details.of_game(game.id)
    key = (game.id, game.head.salt, game.head.rev, game.name, str(table))
    if key not in _kept:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[key] = story.report(game.view(), table, to_post=True)
    return _kept[key]
