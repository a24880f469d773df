"""The report as a file to post: one HTML page, Markdown, or a ZIP of Markdown with its pictures."""

import base64
from collections.abc import Mapping
from io import BytesIO
from zipfile import ZipFile

from companion.engine import jpeg
from companion.engine.pictures import in_words
from companion.mechanics.scoring.report import story
from companion.mechanics.scoring.report.parts import Report
from companion.printing.print_page import HELPERS

from ..messages import Download, NoSuchPage, PageRequest, Reply
from ..protocols import OpenGame
from ..rendering import render
from ..sheets import file_name
from .markdown import as_markdown

ZIP = "application/zip"
_TYPES = {"html": "text/html", "md": "text/markdown", "zip": ZIP}


def save(request: PageRequest, game: OpenGame, ending: str) -> Reply:
    if ending not in _TYPES:
        raise NoSuchPage("A report can be saved as html, md or zip.")
    view = game.view()
    report = story.report(view, request.context.convention_table, to_post=True)
    files = {id: file for id in report.pictures() if ending != "md" and (file := view.picture_file(id))}
    if ending == "html":
        inline = {
            id: f"data:{jpeg.TYPE};base64,{base64.b64encode(file).decode()}" for id, file in files.items()
        }
        content = as_html(report, inline).encode()
    else:
        content = _zipped(report, files) if ending == "zip" else as_markdown(report, {}).encode()
    return Reply(200, download=Download(file_name(f"{view.name} report", ending), _TYPES[ending], content))


def as_html(report: Report, addresses: Mapping[str, str]) -> str:
    """Return a whole page with no script and its own styles. `addresses` has each picture's, by id."""
    return render("report/standalone.html", report=report, addresses=addresses, in_words=in_words, **HELPERS)


def _zipped(report: Report, files: Mapping[str, bytes]) -> bytes:
    names = {id: f"picture-{number}.jpg" for number, id in enumerate(files, 1)}
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        archive.writestr("report.md", as_markdown(report, names))
        for id, file in files.items():
            archive.writestr(names[id], file)
    return content.getvalue()
