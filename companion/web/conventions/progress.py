"""Tracks how many tables a browser's long job has done, so that its page can show progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Response, jsonify, session

_jobs: dict[tuple[str, str], tuple[int, int]] = {}  # by browser and kind of job


@contextmanager
def tracked(job: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that records the tables done and their total. Any thread may call it."""
    key = _key(job)
    browser = key[0]

    def report(done: int, total: int) -> None:
        if browser:
            _jobs[key] = done, total

    try:
        yield report
    finally:
        _jobs.pop(key, None)


def as_json(job: str) -> Response:
    done, total = _jobs.get(_key(job), (0, 0))
    return jsonify(done=done, of=total)


def _key(job: str) -> tuple[str, str]:
    return session.get("browser", ""), job
