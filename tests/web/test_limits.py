"""The limits in docs/limits.md: a request within them works, and one beyond them is clearly refused."""

import json
import threading

import gevent
import pytest

from companion.store import games
from companion.web import limits
from tests.web.clients import API, error, ok
from tests.web.files import with_state, with_value


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def use_up(server, rate, *, leaving):
    with server.app.app_context():
        for _ in range(rate.per_minute - leaving):
            limits.count(rate, "127.0.0.1")


def test_a_request_of_256_kb_is_read_and_no_more(referee):
    body = json.dumps({"action": "next", "rev": 0, "key": "k"})
    assert "256 KB" in error(referee.post(data=body.ljust(256 * 1024 + 1)), 413)["message"]
    ok(referee.post(data=body.ljust(256 * 1024)))


def test_a_body_may_be_nested_32_deep(referee):
    assert error(referee.send("note", {"text": nested(30)}), 422)["field"] == "text"
    assert "32 deep" in error(referee.send("note", {"text": nested(31)}), 400)["message"]


def test_names_of_60_characters_and_notes_of_2000(server, referee):
    server.new_game(name="Ж" * 60)
    assert "60" in error(server.create(name="Ж" * 61), 422)["message"]
    referee.do("note", {"text": "🎲" * 2000})
    assert "2000" in error(referee.send("note", {"text": "🎲" * 2001}), 422)["message"]


@pytest.mark.both_databases
def test_a_saved_game_beyond_a_limit_is_refused_whole(server, referee, monkeypatch):
    referee.do("next")
    file, before = referee.export(), server.everything()

    def refusal(content):
        return error(server.upload(content), 422)["message"]

    assert "32 deep" in refusal(with_value(file, ["history", 1, "args"], {"a": nested(300)}))
    assert "1 MB" in refusal(with_state(file, ["stands", 0, "name"], "x" * 2**20))
    for path in (["seed"], ["history", 1, "key"], ["history", 1, "action"]):
        for value in ("x" * 9000, "a\0b"):
            assert "cannot be opened" in refusal(with_value(file, path, value))
    assert "cannot be opened" in refusal(with_value(file, ["history", 1, "args"], {"a": 2**70}))
    monkeypatch.setattr(games, "LONGEST_CHECK_SECONDS", -1)
    assert "takes longer than the limit" in refusal(file)
    assert server.everything() == before


def test_play_goes_on_while_a_saved_game_is_checked(server, referee, monkeypatch):
    file, played, read = referee.export(), threading.Event(), games.saved.read
    monkeypatch.setattr(games.saved, "read", lambda *given: played.wait(20) and read(*given))
    importing = gevent.spawn(server.app.test_client().post, f"{API}/games/import", data=file)
    gevent.sleep(0.01)
    assert referee.do("next")["rev"] == 1
    assert not importing.ready()
    played.set()
    assert importing.get().status_code == 201


@pytest.mark.parametrize(
    ("rate", "figure"), [(limits.NEW_GAMES, "3,000"), (limits.IMPORTS, "1,000"), (limits.PDFS, "1,000")]
)
def test_one_address_may_do_so_much_a_minute_and_play_on(server, referee, rate, figure):
    file = referee.export()
    send = {
        limits.NEW_GAMES: server.create,
        limits.IMPORTS: lambda: server.upload(file),
        limits.PDFS: lambda: referee.get("/sheets/position.pdf"),
    }[rate]
    use_up(server, rate, leaving=1 + (rate is limits.NEW_GAMES))  # the referee's game was one
    assert send().status_code in (200, 201)
    before, refused = server.everything(), send()
    assert f"{figure} a minute" in error(refused, 429)["message"]
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    assert server.everything() == before
    referee.do("next")
    server.client.environ_base["REMOTE_ADDR"] = "192.0.2.1"
    assert send().status_code in (200, 201)


def test_a_stream_beyond_the_limit_is_refused_until_another_closes(referee, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STREAMS", 2)
    first, second = referee.get("/stream"), referee.get("/stream")
    assert (first.status_code, second.status_code) == (200, 200)
    assert "streams" in error(referee.get("/stream"), 429)["message"]
    referee.do("next")
    first.close()
    with referee.get("/stream") as third:
        assert third.status_code == 200
    second.close()
