"""Seeded and quick. `--fuzz N` runs N times as long, on seeds of its own."""

import signal
from contextlib import contextmanager
from random import Random

import pytest

from companion.web import limits

HANG_SECONDS = 30  # of processor time, so that a busy machine does not count


class Hang(BaseException):
    """Not an Exception, which the app would answer."""


@pytest.fixture
def times(request):
    return request.config.option.fuzz


@pytest.fixture
def chance(request, times):
    return Random(f"{request.node.originalname} {times}")


@pytest.fixture(autouse=True)
def no_rates(monkeypatch):
    monkeypatch.setattr(limits, "count", lambda rate, who: None)


@pytest.fixture
def no_hang():
    def hung(*_):
        raise Hang

    @contextmanager
    def watching():
        if not hasattr(signal, "setitimer"):  # Windows
            yield
            return
        signal.signal(signal.SIGPROF, hung)
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    return watching


@pytest.fixture
def tried(server, no_hang):
    """Sends a request. It must be answered, not by a crash, and a refusal must change nothing."""

    def send(client, method, address, **details):
        before = server.everything()
        with no_hang():
            reply = client.open(address, method=method, **details)
            reply.close() if reply.mimetype == "text/event-stream" else reply.get_data()
        sent = f"{method} {address} {details!a:.3000}"
        assert reply.status_code < 500, sent
        keeps_a_draft = address.startswith("/editor/") and reply.status_code in (409, 422)  # on purpose
        assert reply.status_code < 400 or keeps_a_draft or server.everything() == before, sent
        return reply

    return send
