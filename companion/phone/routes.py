"""Answers the addresses of `pages/routes.py` on the phone, from the phone's own storage."""

import base64
from dataclasses import dataclass

from companion.engine import jpeg, pictures
from companion.engine.errors import Refused
from companion.pages import curtain, routes, sheets
from companion.pages.messages import Download, NoSuchPage, PageRequest, Reply, status_of
from companion.pages.rendering import RequestContext, render
from companion.pages.report.files import ZIP

from . import conflict, games, pdfs, sharing
from .game_list import PhoneGameList
from .storage import Storage

Form = list[tuple[str, str]]

_ROUTES = (
    *pdfs.ROUTES,
    *sharing.ROUTES,
    routes.Route(routes.GET + routes.POST, f"{routes.GAME}/{conflict.NAME}", conflict.respond),
    *routes.ROUTES,
)
_ALIASES = {"index.html": "", "away": "", "editor": "editor/", "manual": "manual/"}
_NEEDS_THE_SERVER = {
    "join": "Joining a game needs the server, which is out of reach.",
    **dict.fromkeys(
        ("host", "events", "organise", "shared", "reports"),
        "That page needs the server, which is out of reach.",
    ),
}


@dataclass
class Answer:
    status: int
    text: str  # a PDF, a picture or a ZIP is in Base64
    address: str  # after any redirect, relative to the home page
    file_name: str = ""  # set for a download
    mimetype: str = ""
    warning: str = ""


def answer(
    storage: Storage, context: RequestContext, address: str, form: Form | None, file: bytes | None
) -> Answer:
    """Answer a request and follow any redirect. `form` is None for a GET."""
    path, _, query = address.partition("?")
    request = PageRequest(context, PhoneGameList(storage), query, form, file, from_script=True)
    try:
        reply = _dispatch(storage, request, _ALIASES.get(path, path))
    except NoSuchPage as missing:
        return Answer(404, _problem(context, missing.message), address)
    except Refused as refusal:
        return Answer(status_of(refusal), _problem(context, refusal.message), address)
    if reply.redirect_to:
        return answer(storage, context, reply.redirect_to.removeprefix("/"), None, None)
    if reply.download:
        return _as_answer(reply.download, address)
    return Answer(reply.status, reply.html, reply.shown_at.removeprefix("/") if reply.shown_at else address)


def _as_answer(file: Download, address: str) -> Answer:
    is_binary = file.mimetype in (sheets.PDF, jpeg.TYPE, ZIP)
    content = base64.b64encode(file.content) if is_binary else file.content
    return Answer(200, content.decode(), address, file.name, file.mimetype, file.warning)


def _dispatch(storage: Storage, request: PageRequest, path: str) -> Reply:
    if excuse := _NEEDS_THE_SERVER.get(path.partition("/")[0]):
        raise NoSuchPage(excuse)
    route, parts = routes.find(_ROUTES, "GET" if request.form is None else "POST", f"/{path}")
    if "seat" not in parts:
        return route.handler(request, **parts)
    game = games.find(storage, parts.pop("id"), parts.pop("seat"))
    if game is None or game.record.deleted_at:
        raise NoSuchPage(
            "This game is not on this phone. If you deleted it, the home page can bring it back."
        )
    request.context.convention_table = game.record.hall
    if request.file:
        try:
            request.picture = pictures.cleaned(request.file)  # The page's script has shrunk it.
        except Refused as refusal:
            request.picture = refusal
    reply = curtain.guard(route.handler, request, game, **parts)
    if reply.real_dice is not None:
        games.remember_dice(storage, reply.real_dice)
        game.record.changed["real_dice"] = reply.real_dice
        game.save()
    return reply


def _problem(context: RequestContext, message: str) -> str:
    return render("problem.html", context=context, message=message)
