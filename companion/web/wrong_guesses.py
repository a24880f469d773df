"""Limits wrong guesses at short codes and at the host key. Right ones are never counted."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import Response, after_this_request, request

from . import browser, limits

P = ParamSpec("P")
R = TypeVar("R")

# Every phone at a convention may share one IP address, so that limit is far above their typing errors.
# A browser that has reached its own limit uses up no more of the address's.
_ADVICE = "Wait a minute, or scan the QR code, which always works."
PER_BROWSER = limits.Rate(10, "wrong tries", _ADVICE)
PER_ADDRESS = limits.Rate(300, "wrong tries on this network", _ADVICE)


def limited(view: Callable[P, R]) -> Callable[P, R]:
    """Decorate a route so that its 401, 403 and 404 replies count as wrong guesses."""

    @wraps(view)
    def guarded(*args: P.args, **named: P.kwargs) -> R:
        address = limits.caller_address()
        guesser = f"program at {address}" if request.path.startswith("/api/") else browser.identity()
        limits.require_within(PER_BROWSER, guesser)
        limits.require_within(PER_ADDRESS, address)

        @after_this_request
        def count_if_wrong(response: Response) -> Response:
            if response.status_code in (401, 403, 404):
                limits.count(PER_BROWSER, guesser)
                limits.count(PER_ADDRESS, address)
            return response

        return view(*args, **named)

    return guarded
