"""A program's own scenarios."""

import pytest

from companion.web import limits
from tests.editor.sharing import BOOK, Device
from tests.editor.writing import RAID
from tests.web.clients import API, Server, error, ok

both_databases = pytest.mark.both_databases


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Own:
    def __init__(self, server, text=RAID, **details):
        reply = server.client.post(f"{API}/scenarios", data=text, **details)
        assert reply.status_code == 201, reply.text
        self.client, self.id, self.token = server.client, reply.json["id"], reply.json["token"]

    def send(self, method, text=None, token=None):
        address = f"{API}/scenarios/{self.id}"
        return self.client.open(address, method=method, data=text, headers=bearer(token or self.token))


def saved_scenario(server, created):
    assert created.status_code == 201, created.text
    address = f"{API}/games/{created.json['id']}/export"
    return ok(server.client.get(address, headers=bearer(created.json["seats"]["referee"]))).json["scenario"]


@both_databases
def test_it_is_added_played_replaced_and_deleted_and_its_games_stay_as_they_began(server):
    own, longer = Own(server), RAID.replace("turns = 2", "turns = 3")
    first = server.create(scenario=own.id)
    assert ok(own.send("GET")).text == RAID
    assert ok(own.send("PUT", longer)).json == {"id": own.id, "token": own.token}
    server.restart()
    assert ok(own.send("GET")).text == longer
    second = server.create(scenario=own.id)
    assert own.send("DELETE").status_code == 204
    error(own.send("GET"), 404)
    assert error(server.create(scenario=own.id), 422)["field"] == "scenario"
    assert [saved_scenario(server, each)["turns"] for each in (first, second)] == [2, 3]
    assert server.sql("SELECT * FROM own_scenarios") == server.sql("SELECT * FROM shares") == []


def test_only_its_token_opens_it_and_nothing_else_names_it(server):
    own, other = Own(server), Own(server)
    for method in ("GET", "PUT", "DELETE"):
        for token in (other.token, own.id, "-"):
            error(own.send(method, RAID, token), 401)
    error(server.client.get(f"{API}/scenarios/{own.id}"), 401)
    for name in ("raid", own.token):
        error(server.create(scenario=name), 422)
    assert "Dawn raid" not in server.client.get(f"{API}/scenarios").text


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (RAID.replace("turns = 2", "turnz = 2"), 3),
        (RAID.replace('title = "Movement"', "title = "), 8),
        (RAID.replace('"raid"', '"causeway"'), 1),
        (b"PK\x03\x04", None),
        ("", None),
    ],
    ids=["misspelt", "not TOML", "an installed id", "a ZIP file", "empty"],
)
def test_problems_come_with_their_lines_and_change_nothing(server, text, line):
    own, before = Own(server), server.everything()
    for reply in (server.client.post(f"{API}/scenarios", data=text), own.send("PUT", text)):
        [problem] = error(reply, 422)["problems"]
        assert (problem["line"], bool(problem["message"])) == (line, True)
    assert server.everything() == before


def test_a_file_as_windows_saves_it_and_as_curl_sends_it(server):
    text = RAID.replace("Dawn", "Mère")
    content = text.replace("\n", "\r\n").encode("utf-16")
    assert Own(server, content, content_type="application/x-www-form-urlencoded").send("GET").text == text


def test_a_rulebooks_id_is_taken_as_the_rulebook(server):
    own, book = Own(server), Own(server, BOOK)
    assert saved_scenario(server, server.create(scenario=own.id, rulebook=book.id))["turns"] == 7
    error(server.create(scenario=book.id), 422)


def test_the_id_and_the_token_are_the_codes_of_its_links(server):
    own, device = Own(server), Device(server)
    assert "Dawn raid" in ok(device.open(f"/shared/{own.id}")).text
    key = device.take(f"/shared/{own.token}", "edit")
    device.change(key, "turns = 2", "turns = 0")
    assert "turns = 0" in own.send("GET").text
    assert "has problems" in error(server.create(scenario=own.id), 422)["message"]
    ok(own.send("PUT", RAID))
    assert device.texts() == [RAID]
    own.send("DELETE")
    assert device.texts() == []


def test_adding_takes_the_host_key(tmp_path):
    server = Server(tmp_path, host_key="open sesame")
    for headers in ({}, bearer("guess")):
        error(server.client.post(f"{API}/scenarios", data=RAID, headers=headers), 401)
    own = Own(server, headers=bearer("open sesame"))
    ok(own.send("PUT", RAID))
    error(server.create(scenario=own.id), 401)
    server.stop()


def test_the_editors_limits_hold(server):
    own = Own(server, RAID.ljust(256 * 1024))
    error(own.send("PUT", RAID.ljust(256 * 1024 + 1)), 413)
    with server.app.app_context():
        for _ in range(limits.SCENARIOS.per_minute):
            limits.count(limits.SCENARIOS, "127.0.0.1")
    error(own.send("PUT", RAID), 429)
    error(server.client.post(f"{API}/scenarios", data=RAID), 429)
