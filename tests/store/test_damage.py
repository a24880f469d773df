"""A damaged game is mended where it can be, and takes nothing else with it."""

import json
import zlib

import pytest

from companion.store.scenario_copies import scenario_copy
from companion.web.host import own_key
from tests.web.clients import error, ok
from tests.web.conventions.event_client import new_event
from tests.web.files import with_value
from tests.web.forms import Browser


@pytest.fixture(autouse=True)
def nothing_remembered():
    yield
    scenario_copy.cache_clear()


def others_are_unharmed(server, damaged):
    """Returns what the home page says."""
    other, host = server.new_game(), Browser(server)
    host.open(f"/join/{damaged.referee.token}")
    ok(host.open(f"/join/{other.referee.token}"))
    ok(host.press())
    assert other.id in ok(host.open(f"/host/{own_key(server.app.secret_key)}")).text
    assert other.id in ok(host.open("/")).text
    return host.page.text


@pytest.mark.parametrize(
    "rubbish",
    [b"", b"rubbish", zlib.compress(b"[]"), zlib.compress(b'{"seed":null,"salt":""}')],
    ids=range(4),
)
def test_a_damaged_head_is_rebuilt_from_the_history(server, referee, rubbish):
    twin = server.new_game(name=referee.view["name"]).referee
    for each in (referee, twin):
        for action in ("quick_start", "disperse", "undo"):
            each.do(action)
    view = referee.view
    server.sql("UPDATE games SET head = ? WHERE id = ?", rubbish, view["id"])
    assert referee.view == view
    assert (rubbish,) not in server.sql("SELECT head FROM games")
    # It has kept its seed, and both of its stacks.
    for action in ("redo", "undo", "disperse"):
        assert referee.do(action)["facts"] == twin.do(action)["facts"]


def test_the_home_page_mends_a_head_that_reads_well_and_makes_no_sense(server, game, referee):
    view = referee.do("quick_start")
    head = json.loads(zlib.decompress(server.sql("SELECT head FROM games")[0][0]))
    head["state"]["result"] = 7
    server.sql("UPDATE games SET head = ?", zlib.compress(json.dumps(head).encode()))
    assert "damaged" not in others_are_unharmed(server, game)
    assert referee.view == view


def test_a_head_is_not_rebuilt_from_part_of_a_history(server, game, referee):
    referee.do("next")
    server.sql("UPDATE games SET head = ?", b"rubbish")
    server.sql("DELETE FROM history WHERE rev = 1")
    before = server.everything()
    assert "damaged" in error(referee.get(), 422)["message"]
    error(referee.send("next", rev=1), 422)
    assert server.everything() == before
    assert "This game is damaged" in others_are_unharmed(server, game)


@pytest.mark.parametrize("rubbish", ['{"rev": 2, "at', '{"rev": 2}'])
def test_play_goes_on_past_a_damaged_row(server, game, referee, rubbish):
    for text in ("first", "second"):
        referee.do("note", {"text": text})
    server.sql("UPDATE history SET body = ? WHERE rev = 2", rubbish)
    assert "first" in referee.log[-1]["text"]
    assert "history is damaged" in error(referee.send("undo"), 422)["message"]
    assert "history is damaged" in error(referee.get("/export"), 422)["message"]

    phone = Browser(server, f"/join/{referee.token}")
    ok(phone.client.get(phone.address, headers={"X-Phone-Has": "0"}))
    ok(phone.press())
    ok(phone.open("log"))
    others_are_unharmed(server, game)


@pytest.mark.sqlite_only
def test_bytes_that_are_no_text(server, game, referee):
    server.sql("UPDATE games SET name = CAST(x'41ff' AS TEXT)")
    server.sql("UPDATE history SET body = CAST(x'ff' AS TEXT)")
    assert referee.log == []
    others_are_unharmed(server, game)


def test_a_damaged_copy_of_an_installed_scenario_is_not_needed(server, game, referee):
    view = referee.view
    server.sql("UPDATE scenario_copies SET data = replace(data, 'Dog', 'Cat')")
    scenario_copy.cache_clear()
    assert referee.view == view
    others_are_unharmed(server, game)
    assert server.sql("SELECT digest FROM scenario_copies WHERE data LIKE ?", "%Cat 1%") == []


def test_a_damaged_copy_of_another_scenario_is_mended_by_an_import(server, referee):
    file = with_value(referee.export(), ["scenario", "title"], "Our Causeway")
    ours = server.imported(file)
    server.sql("UPDATE scenario_copies SET data = '{' WHERE data LIKE ?", "%Our Causeway%")
    scenario_copy.cache_clear()
    assert "copy of its scenario is damaged" in error(ours.referee.get(), 422)["message"]
    assert "This game is damaged" in others_are_unharmed(server, ours)
    server.imported(file)
    assert ours.referee.do("next")["rev"] == 1


@pytest.mark.sqlite_only
def test_a_time_that_is_no_time(server, game):
    server.sql("UPDATE games SET played_at = 'teatime'")
    assert "damaged" not in others_are_unharmed(server, game)


def test_damaged_names_take_neither_their_table_nor_the_desk(server):
    event = new_event(server, tables=[{"players": {"us": "Al"}}, {"players": {"us": "Bo"}}])
    server.sql("UPDATE event_tables SET players = '{' WHERE number = 1")
    assert [table["players"] for table in event.tables] == [{}, {"us": "Bo"}]
    ok(Browser(server, f"/join/{event.seat(1).token}").press())
