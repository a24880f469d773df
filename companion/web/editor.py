"""The scenario editor's addresses."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, jsonify, request
from werkzeug.wrappers import Response as AnyResponse

from companion.editor import draft_sync, drafts
from companion.engine.errors import Refused
from companion.engine.scenario import Scenario
from companion.engine.type_checks import matcher
from companion.pages import editor
from companion.pages.forms import Unreadable
from companion.pages.home import checker
from companion.pages.rendering import RequestContext

from . import browser, host, limits, request_body
from .home import BrowserGameList, sent

routes = Blueprint("editor", __name__, url_prefix="/editor")


def offered() -> dict[str, Scenario]:
    """What this browser can start: its own scenarios that pass the check, and the installed ones."""
    return checker(BrowserGameList()).offered()


def require_playable(id: str) -> None:
    if draft := checker(BrowserGameList()).unplayable(id):
        raise Refused(f"“{draft.title}” fails when it is played at random. Mend it in the editor first.")


def _visit() -> RequestContext:
    return replace(browser.visit(), may_create=host.may_create())


@routes.get("/")
def index() -> AnyResponse:
    return sent(editor.index(BrowserGameList(), _visit(), just_deleted=request.args.get("deleted")))


@routes.post("/new")
def begin() -> AnyResponse:
    return sent(editor.begin(BrowserGameList(), _visit(), request.form))


@routes.post("/upload")
def upload() -> AnyResponse:
    file = request.files.get("file")
    return sent(editor.upload(BrowserGameList(), _visit(), file.read() if file else None))


@routes.get("/<key>")
def show(key: str) -> AnyResponse:
    return sent(editor.show(BrowserGameList(), _visit(), key, next(iter(request.args), "")))


@routes.post("/<key>")
def answer(key: str) -> AnyResponse:
    return sent(editor.answer(BrowserGameList(), _visit(), key, request.form))


@routes.post("/<key>/restore")
def restore(key: str) -> AnyResponse:
    return sent(editor.restore(BrowserGameList(), _visit(), key))


@routes.get("/<key>/file")
def file(key: str) -> Response:
    name, text = editor.file(BrowserGameList(), key)
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(text, headers=headers, content_type="application/toml; charset=utf-8")


@routes.post("/sync")
def exchange() -> Response:
    message: Any = request_body.from_a_phone()
    if (
        not matcher(draft_sync.Message)(message)
        or len(message["changed"]) > 2 * drafts.MOST
        or not all(map(drafts.KEY.fullmatch, message["changed"]))
    ):
        raise Unreadable("That is not what a phone sends to sync its scenarios.")
    if message["changed"]:
        limits.spend(limits.SCENARIOS)
    barred = "" if host.may_create() else editor.LOCKED
    return jsonify(draft_sync.answer(BrowserGameList().scenarios, message, barred))
