"""Slow work, on a thread of its own, so that games are answered meanwhile. It has no `db.session`."""

from collections.abc import Callable
from functools import cache
from typing import Any

from gevent.threadpool import ThreadPool


def run(work: Callable[[], Any]) -> Any:
    def caught() -> tuple[Any, Exception | None]:
        # Left to the pool, a refusal would be printed as a crash.
        try:
            return work(), None
        except Exception as error:
            return None, error

    result, error = _thread().apply(caught)
    if error:
        raise error
    return result


@cache
def _thread() -> ThreadPool:
    """Only one: more would take turns from the games and be no quicker."""
    return ThreadPool(1)
