"""The page on which a draft's editor shows, replaces and withdraws its links."""

from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from companion.editor.draft_checks import Checker
from companion.editor.drafts import ScenarioDraft
from companion.engine.errors import require
from companion.pages import seating
from companion.pages.forms import Unreadable
from companion.pages.home import checker
from companion.pages.rendering import render
from companion.printing import qr
from companion.store import codes, worker_thread
from companion.store.draft_folder import drafts_of
from companion.store.sharing import editors, links

from .. import browser, host, reached_addresses
from ..home import BrowserGameList

routes = Blueprint("links_page", __name__)


@routes.get("/editor/<key>/share")
def show(key: str) -> str:
    checked = checker(BrowserGameList()).check(_own(key))
    own, me, kind = checked.draft, browser.identity(), _kind()
    addresses = reached_addresses.for_codes()
    address = seating.chosen_address(addresses, request.args.get("at")) or request.url_root
    code = codes.as_shown(links.code_of(me, key, kind) or "")
    link, bases = f"{address}shared/{code}", _bases(own)
    included = {each.text for each in links.included(me, key).values()}
    context = browser.context()
    context.may_create = host.may_create()
    return render(
        "sharing/links.html",
        context=context,
        own=own,
        has_problems=bool(checked.problems),
        kind=kind,
        code=code,
        link=link,
        qr_code=qr.svg_path(link) if code else None,
        addresses=addresses,
        address=address,
        bases=[each.title for each in bases],
        left_out=[each.title for each in bases if each.text not in included],
        others=len(editors.others(me, key)),
        done=request.args.get("done", ""),
    )


@routes.post("/editor/<key>/share")
def change(key: str) -> AnyResponse:
    """Do what the tapped button asks for. Taking access away needs no host key."""
    do, me, kind, own = request.form.get("do"), browser.identity(), _kind(), _own(key)
    if do == "leave":
        require(editors.others(me, key), "No other device edits it now. Delete it in the editor instead.")
        editors.leave(me, key)
        return redirect(f"{request.script_root}/editor/?deleted={key}", 303)
    if do not in ("make", "include", "replace", "withdraw"):
        raise Unreadable("That is not one of this page's buttons.")
    if do != "withdraw":
        host.require_key("Sharing a scenario")
    if do in ("replace", "withdraw"):
        if kind == "edit":
            editors.shut_others_out(me, key)
        else:
            links.withdraw(me, key, kind)
    if do != "withdraw":
        links.include(me, key, _bases(own))
    # A second tap on Make, or one on another device, must not replace a link that has been sent.
    if do in ("make", "replace") and not links.code_of(me, key, kind):
        links.issue(me, key, kind)
    query = urlencode({**request.args, "done": do})
    return redirect(f"{request.script_root}/editor/{key}/share?{query}", 303)


def _kind() -> links.Kind:
    return "edit" if request.args.get("link") == "edit" else "play"


def _own(key: str) -> ScenarioDraft:
    own = drafts_of(browser.identity()).find(key)
    if own is None or own.deleted_at:
        abort(404, "That scenario is not one of this browser’s.")
    return own


def _bases(own: ScenarioDraft) -> list[ScenarioDraft]:
    """Return what a draft's links should include. Another editor may have added what this browser lacks."""
    me = browser.identity()
    known = [*links.included(me, own.key).values(), *drafts_of(me).kept()]
    return [each for each in Checker(known, worker_thread.run).rests_on(own) if each.key != own.key]
