"""What the cookie remembers: which browser this is, and whether it uses real dice."""

import secrets

from flask import g, request, session
from flask_wtf.csrf import generate_csrf

from companion.offline import release
from companion.pages.rendering import Visit


def identity() -> str:
    if "browser" not in session:
        session["browser"] = secrets.token_urlsafe(18)
        session.permanent = True
    id: str = session["browser"]
    return id


def remember_dice(real: bool) -> None:
    session["real_dice"] = real


def visit() -> Visit:
    root, version = f"{request.script_root}/", release.version()
    return Visit(
        root=root,
        static=f"{root}static/{version}/",
        version=version,
        # A form's own token has just been checked, and signing another costs a tenth of an action.
        csrf=request.form["csrf_token"]
        if g.get("csrf_valid") and "csrf_token" in request.form
        else generate_csrf(),
        nonce=secrets.token_hex(8),
        real_dice=session.get("real_dice", False),
    )


def game_address(id: str, seat: str) -> str:
    return f"{request.script_root}/games/{id}/{seat}/"
