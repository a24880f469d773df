"""The page that a scenario's link opens. Opening it changes nothing: only its buttons do."""

from flask import Blueprint, Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from companion import scenario_files
from companion.editor import renaming
from companion.editor.draft_checks import Checked, Checker
from companion.engine.errors import Refused
from companion.engine.permissions import ONE_PHONE
from companion.pages import home
from companion.pages.overview import overview_of
from companion.pages.rendering import render
from companion.store import worker_thread
from companion.store.sharing import editors, links

from .. import browser, double_submit, host, page_routes
from ..home import BrowserGameList

routes = Blueprint("shared_page", __name__, url_prefix="/shared")

_GONE = "That link leads to no scenario here. It may have been withdrawn or deleted. Ask for a new one."


def checked(link: links.Link, *, play: bool) -> Checked:
    """Check a link's draft, with nothing to rest on but what the link includes."""
    return Checker(link.drafts, worker_thread.run).check(link.draft, play=play)


@routes.get("/<code>")
def show(code: str, error: str = "") -> Response:
    link, me = _link(code), browser.identity()
    found, books = checked(link, play=False), home.checker(BrowserGameList()).rulebooks()
    context = browser.context()
    context.may_create = host.may_create()
    html = render(
        "sharing/shared.html",
        context=context,
        link=link,
        checked=found,
        overview=found.scenario and overview_of(found.scenario),
        books=scenario_files.offered_for(found.scenario, books) if found.scenario else [],
        one_phone=ONE_PHONE,
        own_key=None if editors.lacking(me, link) else editors.key_in(me, link.share),
        error=error,
    )
    return Response(html, 422 if error else 200)


@routes.post("/<code>/games")
@double_submit.once
def start(code: str) -> AnyResponse:
    """Start a game of the scenario, or of one that tries the rulebook, without copying it."""
    link = _link(code)
    host.require_key("Starting a game")
    if (scenario := checked(link, play=True).to_try()) is None:
        return show(code, "No game was started. It can be played once its author has mended its problems.")
    try:
        return page_routes.as_response(home.start_game(page_routes.read_request(), scenario))
    except Refused as refusal:
        return show(code, refusal.message)


@routes.post("/<code>/copy")
def copy(code: str) -> AnyResponse:
    link = _link(code)
    host.require_key("Saving a scenario")
    try:
        own = renaming.copy_into(BrowserGameList().scenarios, link.draft, [*link.bases.values()])
    except Refused as refusal:
        return show(code, refusal.message)
    return redirect(f"{request.script_root}/editor/{own.key}", 303)


@routes.post("/<code>/edit")
def edit(code: str) -> AnyResponse:
    link, me = _link(code), browser.identity()
    if link.kind != "edit":
        abort(403, "That link is for playing or copying. Editing takes the scenario’s private link.")
    host.require_key("Saving a scenario")
    try:
        editors.admit(me, link)
    except Refused as refusal:
        return show(code, refusal.message)
    return redirect(f"{request.script_root}/editor/{editors.key_in(me, link.share)}", 303)


def _link(code: str) -> links.Link:
    return links.find(code) or abort(404, _GONE)
