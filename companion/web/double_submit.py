"""Without JavaScript nothing stops a second tap on Start. It gets the first one's answer."""

import time
from collections.abc import Callable
from functools import wraps

from flask import current_app, redirect, request
from werkzeug.wrappers import Response

from . import browser

# Later than this, whoever sends the same form again has gone back for another game.
SECONDS = 20


def counted(view: Callable[..., Response]) -> Callable[..., Response]:
    @wraps(view)
    def answer(**names: str) -> Response:
        if "_key" not in request.form:
            return view(**names)
        now, form = time.monotonic(), hash((browser.identity(), request.path, *request.form.items()))
        recent: dict[int, tuple[float, str]] = current_app.extensions.setdefault("sent", {})
        for old in [each for each, (at, _) in recent.items() if at + SECONDS <= now]:
            del recent[old]
        if form in recent:
            return redirect(recent[form][1], 303)
        response = view(**names)
        if "/games/" in (response.location or ""):
            recent[form] = (now, response.location)
        return response

    return answer
