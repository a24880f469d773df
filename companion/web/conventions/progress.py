"""How far a browser's long job has got, in tables. Its page asks while it waits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Response, jsonify, session

_jobs: dict[tuple[str, str], tuple[int, int]] = {}  # by browser and kind of job


@contextmanager
def shown(job: str) -> Iterator[Callable[[int, int], None]]:
    """Gives what to tell of the tables done, and of how many. Another thread may tell it."""
    key = _key(job)

    def tell(done: int, of: int) -> None:
        if key[0]:
            _jobs[key] = done, of

    try:
        yield tell
    finally:
        _jobs.pop(key, None)


def so_far(job: str) -> Response:
    done, of = _jobs.get(_key(job), (0, 0))
    return jsonify(done=done, of=of)


def _key(job: str) -> tuple[str, str]:
    return session.get("browser", ""), job
