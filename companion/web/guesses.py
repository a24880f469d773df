"""Limits wrong guesses at short codes and at the host key. Right ones are never counted."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from flask import Response, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address

from . import browser

P = ParamSpec("P")
R = TypeVar("R")

# A whole hall shares one address, so its limit is far above what its typing errors come to. A browser
# that is stopped by its own limit uses up no more of the hall's.
PER_BROWSER, PER_ADDRESS = "10/minute", "300/minute"
_MESSAGE = "Too many wrong tries. Wait a minute, or scan the QR code, which always works."

limiter = Limiter(get_remote_address, storage_uri="memory://")


def _was_wrong(response: Response) -> bool:
    return response.status_code in (401, 403, 404)


def _guesser() -> str:
    return f"program at {get_remote_address()}" if request.path.startswith("/api/") else browser.identity()


def limited(view: Callable[P, R]) -> Callable[P, R]:
    for limit, scope, key in (
        (PER_BROWSER, "browser", _guesser),
        (PER_ADDRESS, "address", get_remote_address),
    ):
        view = limiter.shared_limit(
            limit, scope, key_func=key, deduct_when=_was_wrong, error_message=_MESSAGE
        )(view)
    return view
