"""Sends files: PDF sheets, saved games and the like."""

from collections.abc import Callable, Sequence
from io import BytesIO
from urllib.parse import quote

import gevent
from flask import Response, request, send_file
from gevent.lock import BoundedSemaphore
from werkzeug.exceptions import TooManyRequests

from companion.engine import jpeg
from companion.engine.paper import Beside, Block, Grid, Labels, Lines
from companion.engine.view import View
from companion.pages import sheets
from companion.pages.messages import Download
from companion.pages.protocols import SeatInvites
from companion.printing import Part, pdf_process
from companion.store.conventions import table_details
from companion.store.games import OpenGame
from companion.store.models import db

# Writing a sheet of more rows and paragraphs than this would hold up every game for a tenth of a second.
LONG_SHEET = 150
# So many may be in progress or waiting. Every table of an event may want its report as the slot ends.
MOST_LONG_SHEETS, MOST_PACKS = 500, 20

_processes = BoundedSemaphore(2)
_sheets, _packs = BoundedSemaphore(MOST_LONG_SHEETS), BoundedSemaphore(MOST_PACKS)


def paper() -> str:
    """Return the paper size that the request asks for."""
    return sheets.paper(request.args)


def pdf(view: View, name: str, invites: SeatInvites | None = None) -> Response:
    # ReportLab takes a while to import, and the server should be ready at once.
    from companion.printing import font
    from companion.printing.pdf import write_pdf

    sheet, title = sheets.sheet(view, name, table_details.of_game(view.id), invites), f"{view.name} {name}"
    if sheet.followed_by or _length(sheet.blocks) > LONG_SHEET:
        return long_pdf(title, [pdf_process.packed(Part("", [sheet]))], paper())
    return _send_pdf(title, write_pdf(sheet, paper()), font.warning(sheet))


def _send_pdf(title: str, content: bytes, warning: str) -> Response:
    return send(Download(sheets.file_name(title, "pdf"), sheets.PDF, content, warning), attached=False)


def _length(blocks: Sequence[Block]) -> int:
    def length_of(block: Block) -> int:
        if isinstance(block, Beside):
            return _length([*block.left, *block.right])
        if isinstance(block, Lines):
            return len(block.lines)
        if isinstance(block, Labels):
            return len(block.labels)
        return len(block.rows) if isinstance(block, Grid) else 1

    return sum(map(length_of, blocks))


def long_pdf(
    title: str,
    parts: Sequence[pdf_process.Packed],
    paper: str,
    progress: Callable[[int], object] = lambda done: None,
) -> Response:
    """Send a PDF that another process writes, so that play goes on. `pdf_process.packed` makes a part."""
    db.session.close()
    queue = _packs if len(parts) > 1 else _sheets
    if queue.locked():
        raise TooManyRequests("The server is busy with other long PDFs. Try again shortly.", retry_after=10)
    with queue, _processes:
        content, warning = gevent.get_hub().threadpool.apply(pdf_process.run, (title, parts, paper, progress))
    return _send_pdf(title, content, warning)


def export(game: OpenGame) -> Response:
    return send(sheets.saved_file(game))


def file(content: bytes, mimetype: str, title: str, ending: str, *, attached: bool) -> Response:
    return send(Download(sheets.file_name(title, ending), mimetype, content), attached=attached)


def send(download: Download, *, attached: bool = True) -> Response:
    """Send a file. A browser saves one that is `attached`, and shows any other."""
    if download.mimetype == jpeg.TYPE:
        return _send_picture(download)
    response = send_file(
        BytesIO(download.content), download.mimetype, attached, download.name, conditional=False
    )
    response.direct_passthrough = False  # This lets the response be compressed.
    response.headers["Cache-Control"] = "no-store"
    if download.warning:
        response.headers["X-Warning"] = quote(download.warning)
    return response


def _send_picture(picture: Download) -> Response:
    """Send a picture that a browser may keep, but must ask for each time, since a seat can lose it."""
    response = send_file(
        BytesIO(picture.content), picture.mimetype, download_name=picture.name, etag=picture.name
    )
    response.headers["Cache-Control"] = "private, no-cache"
    return response
