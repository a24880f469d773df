"""Reads and writes what the cookie remembers: which browser this is, and whether it uses real dice."""

import secrets

from flask import request, session
from flask_wtf.csrf import generate_csrf

from companion.offline import release
from companion.pages.rendering import RequestContext


def identity() -> str:
    """Return this browser's id, and give it one if it has none."""
    if "browser" not in session:
        session["browser"] = secrets.token_urlsafe(18)
        session.permanent = True
    id: str = session["browser"]
    return id


def remember_dice(real: bool) -> None:
    session["real_dice"] = real


def context() -> RequestContext:
    root, version = f"{request.script_root}/", release.version()
    return RequestContext(
        root=root,
        static=f"{root}static/{version}/",
        version=version,
        csrf=generate_csrf(),
        nonce=secrets.token_hex(8),
        real_dice=session.get("real_dice", False),
    )


def game_address(id: str, seat: str) -> str:
    return f"{request.script_root}/games/{id}/{seat}/"
