"""Reads and writes what the cookies remember: which browser this is, its choice of dice, and its curtains."""

import secrets
from datetime import timedelta

from flask import Response, after_this_request, request, session
from flask_wtf.csrf import generate_csrf

from companion.engine.paper import Sheet
from companion.offline import libraries, release
from companion.pages.rendering import RequestContext

_CURTAIN_KEPT = timedelta(days=30)


def identity() -> str:
    """Return this browser's id, and give it one if it has none."""
    if "browser" not in session:
        session["browser"] = secrets.token_urlsafe(18)
        session.permanent = True
    id: str = session["browser"]
    return id


def remember_dice(real: bool) -> None:
    session["real_dice"] = real


def curtain(id: str) -> str:
    """Return the state of a game's curtain, as `pages/curtain.py` describes it."""
    return request.cookies.get(f"curtain_{id}", "")


def remember_curtain(id: str, state: str) -> None:
    def set_cookie(response: Response) -> Response:
        # It is kept apart from the session, since a script must read and write it when there is no server.
        path = f"{request.script_root}/"
        response.set_cookie(f"curtain_{id}", state, _CURTAIN_KEPT, path=path, samesite="Lax")
        return response

    if state != curtain(id):
        after_this_request(set_cookie)


def context() -> RequestContext:
    root, version = f"{request.script_root}/", release.version()
    return RequestContext(
        root=root,
        static=f"{root}static/{version}/",
        version=version,
        csrf=generate_csrf(),
        nonce=secrets.token_hex(8),
        real_dice=session.get("real_dice", False),
        pdf_warning=_pdf_warning,
        licences=lambda: libraries.licences().decode(),
    )


def _pdf_warning(sheet: Sheet) -> str:
    from companion.printing import font  # ReportLab is slow to import.

    return font.warning(sheet)


def game_address(id: str, seat: str) -> str:
    return f"{request.script_root}/games/{id}/{seat}/"
