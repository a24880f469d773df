"""Runs slow work on a second thread, so that the server goes on answering requests."""

from collections.abc import Callable
from functools import cache
from typing import Any

from gevent.threadpool import ThreadPool


def run(work: Callable[[], Any]) -> Any:
    """Run `work` on the worker thread, where there is no `db.session`, and return its result."""

    def caught() -> tuple[Any, Exception | None]:
        # The pool would print any exception as a crash, even an ordinary refusal.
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
    """Return a pool of one thread. More would take time from the games, and be no quicker."""
    return ThreadPool(1)
