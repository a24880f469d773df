"""The log, notes and the stream."""

import gevent
import pytest

from companion.web import streams
from companion.web.api import game_routes
from tests.web.clients import error, ok


def told(seat, words):
    return any(words in entry["text"] for entry in seat.log)


def pages(seat):
    after = -1
    while entries := ok(seat.get(f"/log?after={after}")).json["entries"]:
        yield entries
        after = entries[-1]["rev"]


def test_the_log_is_oldest_first(referee):
    referee.go_to_turn(1)
    log = referee.log
    assert all(entry.keys() >= {"rev", "turn", "text", "rolls"} for entry in log)
    assert [entry["rev"] for entry in log] == sorted(entry["rev"] for entry in log)
    assert (log[0]["turn"], log[-1]["turn"]) == (0, 1)
    for after in (0, 3, log[-1]["rev"], 10**12):
        later = [entry for entry in log if entry["rev"] > after]
        assert referee.get(f"/log?after={after}").json == {"entries": later}


def test_pages_add_up_to_the_log_even_across_what_a_seat_cannot_read(game, monkeypatch):
    for audience in (["us"], [], [], [], [], [], ["us"], []):
        game.referee.do("note", {"text": "psst", "audience": audience})
    whole = {seat: seat.log for seat in (game.referee, game.us)}
    monkeypatch.setattr(game_routes, "LOG_PAGE", 2)
    for seat, log in whole.items():
        paged = list(pages(seat))
        assert len(paged) > 1
        assert [entry for page in paged for entry in page] == log


def test_after_must_be_a_revision(referee):
    for after in ("", "soon", "1.5", "9" * 5000, "%00", "%C2%B2"):
        assert error(referee.get(f"/log?after={after}"), 400)["field"] == "after"


def test_an_undone_roll_stays_in_the_log(referee):
    referee.do("roll_dice", dice=[5])
    for action, undone in (("undo", True), ("redo", False)):
        referee.do(action)
        (entry,) = (entry for entry in referee.log if entry["rolls"])
        assert (entry["rolls"][0]["face"], entry["undone"]) == (5, undone)


@pytest.mark.parametrize(
    ("author", "audience", "readers"),
    [
        ("referee", [], {"referee"}),
        ("referee", ["german"], {"referee", "german"}),
        ("us", [], {"referee", "us"}),
        ("us", ["german"], {"referee", "us", "german"}),
    ],
)
def test_a_note_is_seen_by_its_audience_its_author_and_the_referee(game, author, audience, readers):
    getattr(game, author).do("note", {"text": "at dawn", "audience": audience})
    assert {seat for seat in ("referee", "us", "german") if told(getattr(game, seat), "at dawn")} == readers


def test_a_stream_starts_at_the_present_rev_and_follows_it(game, phone):
    game.referee.do("roll_dice")
    with ok(game.us.get("/stream")) as reply:
        assert reply.mimetype == "text/event-stream"
        events = iter(reply.response)
        assert next(events).startswith(b"id: 1\ndata: ")
        waiting = gevent.spawn(next, events)
        gevent.sleep(0)
        game.german.do("note", {"text": "a secret"})
        event = waiting.get(timeout=5)
        assert event.startswith(b"id: 2\n") and event.endswith(b"\n\n") and b"secret" not in event
        phone.press()
        assert next(events).startswith(b"id: 3\n")


def test_a_stream_only_beats_while_its_game_is_unchanged(server, referee, monkeypatch):
    monkeypatch.setattr(streams, "PROGRAM_BEAT_SECONDS", 0.01)
    referee.do("roll_dice", key="k")
    with referee.get("/stream") as reply:
        events = iter(reply.response)
        next(events)
        referee.do("roll_dice", key="k")
        error(referee.send("teleport"), 422)
        server.new_game().referee.go_to_turn(1)
        assert next(events).startswith(b":")
