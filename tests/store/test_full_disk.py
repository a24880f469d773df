"""On a full disk the server starts, links open, and games can be read, printed and exported."""

import json
import os
from contextlib import contextmanager
from io import BytesIO

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion import scenario_files
from companion.engine.rules import Rules
from companion.store import loading
from tests.web.clients import error, ok
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser

pytestmark = [pytest.mark.sqlite_only, pytest.mark.skipif(os.name != "posix", reason="limits files' sizes")]


@contextmanager
def full_disk(server):
    """Start the server anew while no file can grow."""
    import resource

    server.stop()
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        server.start()
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_game_is_read_printed_and_exported_and_play_resumes_with_room(server, game, referee, caplog):
    view, file = referee.do("quick_start"), referee.export()
    with full_disk(server):
        assert "is full" in caplog.text
        phone = Browser(server, f"/join/{referee.token}")
        play = phone.address
        assert play == f"/games/{game.id}/referee/"
        for page in ("log", "seats", "print/position", "print/position.pdf", "export"):
            ok(phone.client.get(play + page))
        assert ok(phone.client.post(f"{play}sync", json={"has": "0"})).json["rows"]
        assert (referee.view, referee.export()) == (view, file)
        assert "disk is full" in error(referee.send("disperse"), 503)["message"]
        assert phone.press().status_code == 503
        assert "disk is full" in phone.error
        assert play in ok(phone.open("/")).text
    ok(phone.open(play))
    ok(phone.press())
    assert referee.view["rev"] == view["rev"] + 1
    assert len(server.sql("SELECT * FROM holdings")) == 1
    assert game.id in ok(phone.open("/")).text


def test_a_big_upload_is_refused_with_the_reason(server, referee):
    phone = Browser(server)
    address, fields = phone.filled("import")
    fields["file"] = FileStorage(BytesIO(referee.export() + b" " * 2**20), "long.json")
    # The test client would put so big a body in a temporary file.
    boundary, body = encode_multipart(fields)
    with full_disk(server):
        reply = phone.client.post(address, data=body, content_type=f"multipart/form-data; {boundary=!s}")
    assert reply.status_code == 503
    assert "disk is full" in reply.text


def test_a_link_opens_only_its_own_seat_and_only_until_it_is_replaced(server, game):
    other = server.new_game()
    with full_disk(server):
        phone = Browser(server, f"/join/{game.us.token}")
        ok(phone.open(f"/games/{game.id}/us/"))
        assert phone.open(f"/games/{game.id}/referee/").status_code == 403
        assert phone.open(f"/games/{other.id}/us/").status_code == 403
    server.sql("UPDATE seats SET token = 'replaced' WHERE token = ?", game.us.token)
    assert phone.open(f"/games/{game.id}/us/").status_code == 403


def test_an_organiser_gets_in_and_saves_the_event(server):
    event, other = new_event(server), new_event(server)
    with full_disk(server):
        laptop = Browser(server, f"/organise/{event.token}")
        assert laptop.address == f"/events/{event.id}/"
        file = ok(laptop.client.get(f"/events/{event.id}/export")).data
        assert laptop.open(f"/events/{other.id}/").status_code == 403
        for listing in ("/", "/events/"):
            text = ok(laptop.open(listing)).text
            assert (event.id in text, other.id in text) == (True, False)
    ok(laptop.open(f"/events/{event.id}/"))
    assert len(server.sql("SELECT * FROM organisers")) == 1
    assert len(server.client.post("/api/v1/events/import", data=file).json["tables"]) == 2


def test_a_game_that_is_due_to_be_migrated_is_exported_in_the_new_form(server, referee, monkeypatch):
    referee.do("quick_start")
    scenario, more = scenario_files.installed()["causeway"], Rules()
    more.keeps("flares", int, 3)
    monkeypatch.setitem(scenario.rules.kept, "flares", more.kept["flares"])
    monkeypatch.setattr(loading, "scenario_copy", lambda *_: scenario)
    before = server.everything()
    with full_disk(server):
        file = referee.export()
        error(referee.send("disperse"), 503)
    assert server.everything() == before
    assert [["flares"], [], [3]] in json.loads(file)["history"][0]["delta"]
    assert referee.export() == file
