"""What the cookie remembers: which browser this is, and whether it uses real dice."""

import secrets
from typing import Any

from flask import Flask, Request, Response, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect, generate_csrf

from companion.offline import release
from companion.pages.rendering import RequestContext

REMEMBERED = 5000


class Cookies(SecureCookieSessionInterface):
    """Flask's own, but it checks a cookie's signature once and not with every tap."""

    def __init__(self) -> None:
        self._checked: dict[str, dict[str, Any]] = {}  # by the whole Cookie header

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        header = request.environ.get("HTTP_COOKIE", "")
        if header in self._checked:
            return self.session_class(self._checked[header])
        opened = super().open_session(app, request)
        # Flashed messages are a list, which a later request would add to in place.
        if opened and "_flashes" not in opened and len(header) < 4096:
            if len(self._checked) >= REMEMBERED:
                self._checked.clear()
            self._checked[header] = dict(opened)
        return opened

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # Otherwise it only adds "Vary: Cookie", and nothing that depends on the cookie may be cached.
        if session.modified:
            super().save_session(app, session, response)


class Tokens(CSRFProtect):  # type: ignore[misc]
    """Flask-WTF's own, likewise. A token never expires, so one that fitted a cookie always will."""

    def __init__(self, app: Flask) -> None:
        super().__init__(app)
        self._checked: set[tuple[str, str]] = set()

    def protect(self, *args: Any, **named: Any) -> None:
        # Only a game's pages, since reading the form would use up a body that the API has yet to read.
        if request.blueprint != "play":
            super().protect(*args, **named)
            return
        pair = (session.get("csrf_token", ""), request.form.get("csrf_token", ""))
        if pair in self._checked:
            g.csrf_valid = True
            return
        super().protect(*args, **named)
        if g.get("csrf_valid") and all(pair):
            if len(self._checked) >= REMEMBERED:
                self._checked.clear()
            self._checked.add(pair)


def identity() -> str:
    if "browser" not in session:
        session["browser"] = secrets.token_urlsafe(18)
        session.permanent = True
    id: str = session["browser"]
    return id


def remember_dice(real: bool) -> None:
    session["real_dice"] = real


def visit() -> RequestContext:
    root, version = f"{request.script_root}/", release.version()
    return RequestContext(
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
