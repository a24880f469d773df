"""However big a game or an event has grown, what is exported can be imported."""

import json
from io import BytesIO
from random import Random

import pytest

from companion import cli, scenario_files
from companion.engine.history import saved, sizes
from companion.phone import sync
from companion.store.conventions import files
from companion.web import limits
from tests.phone.fake_phone import FakePhone
from tests.support.table import Table
from tests.web.clients import API, error, ok
from tests.web.conventions.event_client import Event, new_event
from tests.web.forms import Browser

LONG_NOTE = {"text": "🎲" * 2000}


def until_refused(seat, action, args):
    for _ in range(200):
        if (reply := seat.send(action, args, rev=0)).status_code != 200:
            return error(reply, 422)["message"]
    raise AssertionError("It grows without limit.")


def test_a_game_of_over_16_mb_comes_back_every_way(server, tmp_path):
    table = Table("causeway")
    for _ in range(1100):
        table.do("note", **LONG_NOTE)
    file = saved.write(saved.Saved("Long", table.scenario, table.head, table.rows))
    assert len(file) > 2**24

    assert server.imported(file).referee.view["rev"] == 1100
    phone = Browser(server)
    phone.submit("import", file=(BytesIO(file), "long.json"))
    assert phone.page.having("data-rev")[0]["data-rev"] == "1100"
    offline = FakePhone(phone.client)
    offline.page("import", file=file)
    assert [each["rev"] for each in offline.games.values()] == [1100]
    (tmp_path / "long.json").write_bytes(file)
    assert cli.main(["print", f"{tmp_path}/long.json", "position", "-o", f"{tmp_path}/long.pdf"]) == 0


def test_a_full_game_takes_no_more_and_still_comes_back(server, game, referee, monkeypatch):
    monkeypatch.setattr(sizes, "LARGEST_FOR_PLAYERS", 150_000)
    monkeypatch.setattr(sizes, "LARGEST_HISTORY", 200_000)
    assert "Only the referee" in until_refused(game.us, "note", LONG_NOTE)
    referee.do("note", LONG_NOTE)
    assert "history is full" in until_refused(referee, "note", LONG_NOTE)
    until_refused(referee, "note", {"text": "[,{"})

    file = referee.export()
    assert 199_000 < sizes.of_json(sizes.as_json(json.loads(file)["history"])) <= 200_000
    copy = server.imported(file).referee
    assert copy.log == referee.log
    assert "history is full" in error(copy.send("note", LONG_NOTE), 422)["message"]


def test_play_cannot_make_a_state_too_big_to_import(server, referee, monkeypatch):
    monkeypatch.setattr(sizes, "LARGEST_STATE", 60_000)
    assert "past the limit" in until_refused(referee, "seal", {"text": "🎲" * 500})
    assert server.imported(referee.export()).referee.do("undo")["rev"] > 2


def test_the_room_left_for_a_scenario_is_ample():
    for scenario in scenario_files.installed().values():
        assert 20 * sizes.of_json(sizes.as_json(scenario.data)) < sizes.LARGEST_FILE - sizes.LARGEST_HISTORY


def test_a_file_of_countless_tiny_values_is_refused_unread(server, referee, monkeypatch):
    swarm = b'{"rows":[' + b"{}," * 4_000_000 + b"{}]}"
    assert "too much" in error(server.upload(swarm), 422)["message"]
    address = f"/games/{referee.view['id']}/referee/sync"
    assert server.client.post(address, data=swarm, content_type="application/json").status_code == 413


def test_only_a_few_large_uploads_are_taken_at_once(server, referee, monkeypatch):
    file = referee.export()
    monkeypatch.setattr(limits, "LARGE_UPLOAD", len(file))
    for _ in range(limits.MOST_LARGE_UPLOADS - 1):
        server.app.extensions["large_uploads"].acquire()
    error(server.upload(b"x" * len(file) * 2), 400)
    server.imported(file + b" ")
    assert server.app.extensions["large_uploads"].acquire(blocking=False)
    assert "other big files" in error(server.upload(file + b" "), 429)["message"]
    server.imported(file)


@pytest.mark.parametrize("began_on_the_phone", [False, True])
def test_a_phone_sends_a_long_history_in_parts(server, game, monkeypatch, began_on_the_phone):
    monkeypatch.setattr(sync, "LARGEST_PART", 10_000)
    phone = FakePhone(Browser(server, f"/join/{game.referee.token}").client)
    if began_on_the_phone:
        phone.page("import", file=game.referee.export())
    else:
        phone.sync(game.id)
    (id,) = phone.games
    for _ in range(6):
        phone.page(
            f"games/{id}/referee/", _do="note", _rev="0", _key=f"{phone.games[id]['rev']}", text="Ж" * 2000
        )
    for _ in range(6):
        assert phone.games[id]["ahead"]
        phone.sync(id)
    phone.sync(id)
    assert not phone.games[id]["ahead"]
    assert phone.servers_file(id) == phone.file(id)
    assert len(phone.file(id)["history"]) == 7


@pytest.mark.parametrize("limit", ["LARGEST_FILE", "LARGEST_UNPACKED"])
def test_an_event_is_saved_only_if_it_can_be_restored(server, monkeypatch, limit):
    event = new_event(server)
    event.seat(2).do("note", {"text": Random(1).randbytes(1000).hex()})
    file = ok(event.get("/export")).data
    size = (
        len(file) if limit == "LARGEST_FILE" else sum(each.file_size for each in files.opened(file).filelist)
    )
    monkeypatch.setattr(files, limit, size - 1)
    assert "such as Table 2" in error(event.get("/export"), 422)["message"]
    monkeypatch.setattr(files, limit, size * 1.02)
    Event(server, server.client.post(f"{API}/events/import", data=ok(event.get("/export")).data))
