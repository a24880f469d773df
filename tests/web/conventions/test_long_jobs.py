"""Making and restoring many tables: play goes on, and nobody sees half an event."""

from io import BytesIO

import gevent
import pytest

from companion.store.conventions import batches
from tests.web.clients import error
from tests.web.conventions.event_client import create, new_event
from tests.web.forms import Browser

pytestmark = pytest.mark.both_databases

RAIDS = {"scenario": "commando_raid", "tables": 3}


@pytest.fixture(autouse=True)
def commit_after_each_game(monkeypatch):
    monkeypatch.setattr(batches, "COMMIT_EVERY_SECONDS", 0)


def counts(server):
    """Return the numbers of hidden games, visible games and events."""
    hidden = [at is not None for (at,) in server.sql("SELECT deleted_at FROM games")]
    return hidden.count(True), hidden.count(False), len(server.sql("SELECT id FROM events"))


def meanwhile(job, look):
    """Return the job's result, and what `look` returned each time that the job let other requests run."""
    running, seen = gevent.spawn(job), set()
    while not running.ready():
        seen.add(look())
        gevent.sleep(0.0005)
    return running.get(), seen


def test_a_game_is_played_while_tables_are_made_and_they_appear_all_at_once(server):
    referee = server.new_game().referee
    made, seen = meanwhile(
        lambda: create(server, **RAIDS), lambda: referee.do("roll_dice") and counts(server)
    )
    assert made.status_code == 201
    assert any(hidden for hidden, _, _ in seen)
    assert {tuple(rest) for _, *rest in seen} <= {(1, 0), (4, 1)}
    assert counts(server) == (0, 4, 1)


def test_a_fault_in_the_last_table_leaves_none_of_them(server):
    before = server.everything()
    error(create(server, scenario="commando_raid", tables=[{}, {}, {"options": {"nonsense": 1}}]), 422)
    assert server.everything() | {"scenario_copies": []} == before | {"scenario_copies": []}


def test_of_two_additions_at_once_one_is_refused(server):
    event = new_event(server, **RAIDS)
    desk = Browser(server, f"/organise/{event.token}")
    desk.open("add?slot=1")
    address, data = desk.filled("plan", **{"g1-source": "new.commando_raid", "g1-count": "2"})
    taps = [gevent.spawn(desk.client.post, address, data=data) for _ in range(2)]
    assert sorted(tap.get().status_code for tap in taps) == [303, 422]
    assert [table["number"] for table in event.tables] == [1, 2, 3, 4, 5]
    assert counts(server) == (0, 5, 1)


def test_a_restore_tells_its_own_browser_how_far_it_is(server):
    file = new_event(server, **RAIDS).get("/export").data
    desk, stranger = Browser(server, "/events/"), Browser(server, "/events/")

    def progress():
        return tuple(
            tuple(each.client.get("/events/import/progress").json.values()) for each in (desk, stranger)
        )

    address, data = desk.filled("restore", file=(BytesIO(file), "file"))
    restored, seen = meanwhile(lambda: desk.client.post(address, data=data), progress)
    assert restored.status_code == 303 and ((3, 3), (0, 0)) in seen
    assert (progress(), counts(server)) == (((0, 0), (0, 0)), (0, 6, 2))
