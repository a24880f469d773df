"""A full disk or a locked database gives a clear error, and play resumes when it clears."""

import json
import sys
from contextlib import closing

import pytest
from sqlalchemy import event

from companion.store.models import db
from tests.cli.conftest import start
from tests.web.clients import error, ok
from tests.web.forms import Browser

__all__ = ["start"]


def test_a_locked_database(server, referee):
    phone, before = Browser(server, f"/join/{referee.token}"), server.everything()
    address, form = phone.filled(phone.big_form)
    with closing(server.connect()) as other:
        other.execute("LOCK games IN EXCLUSIVE MODE" if server.settings.database_url else "BEGIN EXCLUSIVE")
        assert "another program has locked it" in error(referee.send("next"), 503)["message"]
        error(server.create(), 503)
        refused = phone.send(address, form)
        assert (refused.status_code, refused.headers["X-Problem"]) == (503, "1")
        assert "locked" in phone.error
        assert referee.view["rev"] == 0
    assert server.everything() == before
    ok(phone.send(address, form))
    assert referee.view["rev"] == 1


def test_a_lock_is_not_waited_for_long_since_every_phone_would_wait_too(server):
    asked = (
        "SELECT setting FROM pg_settings WHERE name = 'lock_timeout'"
        if server.settings.database_url
        else "PRAGMA busy_timeout"
    )
    with server.app.app_context(), db.engine.connect() as connection:
        assert 0 < int(connection.exec_driver_sql(asked).scalar()) <= 100


@pytest.mark.sqlite_only
def test_a_lock_does_not_keep_the_home_page_from_showing(server, game, referee):
    phone = Browser(server, f"/join/{referee.token}")
    server.sql("UPDATE games SET deleted_at = '2001-01-01 00:00:00.000000'")
    with closing(server.connect()) as other:
        other.execute("BEGIN EXCLUSIVE")
        ok(phone.open("/"))


@pytest.mark.sqlite_only
def test_a_full_disk(server, referee):
    pages = [1]  # SQLite takes this as no more than it has now
    with server.app.app_context():
        event.listen(
            db.engine, "checkout", lambda line, *_: line.execute(f"PRAGMA max_page_count = {pages[0]}")
        )
    before, note = server.everything(), {"text": "Ж" * 2000}
    assert "its disk is full" in error(referee.send("note", note, key="k"), 503)["message"]
    assert server.everything() == before
    pages[0] = 10**6
    assert referee.do("note", note, key="k")["rev"] == 1


@pytest.mark.sqlite_only
@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_a_real_server_whose_files_cannot_grow(server, referee, start):
    import resource

    server.stop()
    running = start("-m", "companion", "serve", "--host", "127.0.0.1", "--port", "0", "--data", server.data)

    def note(number):
        body = json.dumps({"action": "note", "args": {"text": "x"}, "rev": 0, "key": f"{number}"})
        reply = running.request("POST", f"{referee.address}/actions", body=body, headers=referee.headers)
        return reply.status, json.load(reply)

    resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
    failed, (status, reply) = next((n, done) for n in range(100) if (done := note(n))[0] != 200)
    assert status == 503
    assert "disk is full" in reply["error"]["message"]
    assert json.load(running.request("GET", referee.address, headers=referee.headers))["rev"] == failed > 0

    resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert note(failed)[1]["rev"] == failed + 1
    assert server.sql("PRAGMA integrity_check") == [("ok",)]
