"""A page of the SQLite file that is lost takes the games on it, and no more."""

import sqlite3
from contextlib import closing

import pytest

from companion import cli
from companion.store import connections
from companion.web.host import own_key
from tests.web.clients import error, ok
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser

pytestmark = pytest.mark.sqlite_only


def wipe_the_page_of(server, id):
    """That which holds its row of `games`, and its name after its id."""
    (name,) = server.sql("SELECT name FROM games WHERE id = ?", id)[0]
    server.stop()
    file = server.data / connections.FILE_NAME
    with closing(sqlite3.connect(file)) as database:
        database.execute("VACUUM")  # leaves no earlier copy of the row
        (size,) = database.execute("PRAGMA page_size").fetchone()
    content = bytearray(file.read_bytes())
    start = content.index(f"{id}{name}".encode()) // size * size
    content[start : start + size] = bytes(size)
    file.write_bytes(content)
    server.start()


@pytest.fixture
def hall(server):
    """An event, and a phone with seats at its first and last tables. The first is on a bad page."""
    event = new_event(server, tables=8)
    lost, sound = event.seat(1), event.seat(8)
    sound.do("quick_start")
    phone = Browser(server, f"/join/{lost.token}")
    ok(phone.open(f"/join/{sound.token}"))
    wipe_the_page_of(server, event.made["tables"][0]["id"])
    return event, lost, sound, phone


def test_the_home_page_the_desk_and_other_games_go_on(server, hall):
    event, lost, sound, phone = hall
    assert "damaged" in error(lost.get(), 503)["message"]
    id = sound.do("disperse")["id"]
    home = ok(phone.open("/")).text
    assert id in home
    assert "This game is damaged" in home
    assert id in ok(phone.open(f"/host/{own_key(server.app.secret_key)}")).text
    assert len(event.tables) == 8
    ok(phone.open(f"/organise/{event.token}"))


def test_a_backup_saves_the_rest_and_restoring_it_mends_the_file(server, hall, tmp_path, capsys, monkeypatch):
    _, lost, sound, _ = hall
    view, log = sound.view, sound.log
    monkeypatch.delenv("DATABASE_URL", raising=False)
    server.stop()
    for command in ("backup", "restore"):
        assert cli.main([command, str(tmp_path / "rest.zip"), "--data", str(server.data)]) == 0
    assert "holds what could still be read" in capsys.readouterr().err
    server.start()
    assert (sound.view, sound.log) == (view, log)
    error(lost.get(), 404)
    assert server.sql("PRAGMA integrity_check") == [("ok",)]
    assert server.sql("PRAGMA foreign_key_check") == []
