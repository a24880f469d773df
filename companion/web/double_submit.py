"""Keeps a second tap on Start from starting a second game in a browser without JavaScript."""

import time
from collections.abc import Callable
from functools import wraps

from flask import current_app, redirect, request
from werkzeug.wrappers import Response

from . import browser

# Whoever sends the same form again later than this has gone back to start another game.
SECONDS = 20


def once(view: Callable[..., Response]) -> Callable[..., Response]:
    """Wrap a view that starts a game, so that a repeat of its form is redirected to the same game."""

    @wraps(view)
    def answer(**parts: str) -> Response:
        if "_key" not in request.form:
            return view(**parts)
        now, form = time.monotonic(), hash((browser.identity(), request.path, *request.form.items()))
        recent: dict[int, tuple[float, str]] = current_app.extensions.setdefault("recent_forms", {})
        for old in [each for each, (sent_at, _) in recent.items() if sent_at + SECONDS <= now]:
            del recent[old]
        if form in recent:
            return redirect(recent[form][1], 303)
        response = view(**parts)
        if "/games/" in (response.location or ""):
            recent[form] = (now, response.location)
        return response

    return answer
