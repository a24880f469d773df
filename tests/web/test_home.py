"""The home page, and the games that a browser holds."""

import json
import zlib
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest

from companion.web import double_submit
from tests.web.clients import Seat, error, ok, stands
from tests.web.forms import Browser


@pytest.fixture
def home(phone):
    phone.open("/")
    return phone


def listed(browser):
    ok(browser.open("/"))
    links = [tag["href"] for tag in browser.page.all(tag="a")]
    return [link.split("/")[2] for link in links if link.startswith("/games/")]


def referee_at(server, browser):
    id = browser.address.split("/")[2]
    ((token,),) = server.sql("SELECT token FROM seats WHERE game_id = ? AND seat = 'referee'", id)
    return Seat(server, id, token)


def deleted_ago(server, game, **age):
    then = datetime.now(UTC) - timedelta(**age)
    server.sql("UPDATE games SET deleted_at = ? WHERE id = ?", f"{then:%Y-%m-%d %H:%M:%S.%f}", game.id)


def test_a_quick_start_stops_at_the_drop(server):
    browser = Browser(server)
    ok(browser.submit("games", quick="1"))
    assert referee_at(server, browser).view["step"]["id"] == "drop"


def test_it_lists_only_this_browsers_games_last_played_first(server, game, home):
    other = server.new_game()
    assert listed(home) == [game.id]
    home.open(f"/join/{other.us.token}")
    assert listed(home) == [other.id, game.id]
    game.referee.do("next")
    assert listed(home) == [game.id, other.id]
    home.submit("leave", seat="us")
    assert listed(home) == [game.id]
    assert listed(Browser(server)) == []


def test_rename(home, referee):
    ok(home.submit("rename", name="  Friday  night "))
    for bad in ("x" * 61, " "):
        assert home.submit("rename", name=bad).status_code == 422
        assert home.error
        assert home.filled("rename")[1]["name"] == bad
    assert referee.view["name"] == "Friday night"


def test_play_again_keeps_the_roster_and_options_but_not_the_play(server, home, referee):
    referee.do("edit_stand", {"stand": "s1", "name": "Winters"})
    referee.do("set_options", {"first_band": 30})
    roster = referee.do("add_stands", {"element": "easy", "name": "Medic"})["facts"]["elements"]
    played = referee.do("lose_stand", {"stand": stands(referee.go_to_turn(1))[0]})
    ok(home.submit("again"))
    again = referee_at(server, home)
    view = again.view
    assert (view["rev"], view["turn"], view["facts"]["sticks"]) == (0, 0, [])
    assert view["facts"]["elements"] == roster
    assert again.get("/actions/set_options").json == referee.get("/actions/set_options").json
    assert referee.view == played


def test_a_deleted_game_is_gone_until_it_is_brought_back(server, game, home, referee):
    view = referee.do("next")
    ok(home.submit("delete"))
    assert listed(home) == []
    error(referee.get(), 404)
    assert server.client.get(f"/join/{game.us.token}").status_code == 404
    ok(home.submit("restore"))
    assert listed(home) == [game.id]
    assert referee.view == view


def test_only_the_referee_changes_a_games_place_on_the_shelf(server, game):
    for browser in (Browser(server, f"/join/{game.us.token}"), Browser(server)):
        before = server.everything()
        for change in ("rename", "again", "delete", "restore"):
            browser.open("/")
            _, data = browser.filled("games", name="Mine now")
            assert browser.send(f"/shelf/{game.id}/{change}", data).status_code == 403
        assert server.everything() == before


def test_a_deleted_game_is_kept_for_30_days(server, game, home):
    deleted_ago(server, game, days=29, hours=23)
    home.open("/")
    home.submit("restore")
    assert listed(home) == [game.id]


@pytest.mark.parametrize("occasion", ["a restart", "a visit"])
def test_after_30_days_nothing_of_it_is_left(server, game, home, occasion):
    deleted_ago(server, game, days=30, hours=1)
    server.restart() if occasion == "a restart" else home.open("/")
    assert [table for table, rows in server.everything().items() if rows] == ["alembic_version"]


def test_a_purge_spares_other_games(server, game):
    other = server.new_game()
    deleted_ago(server, game, days=31)
    server.restart()
    assert server.sql("SELECT id FROM games") == [(other.id,)]
    assert other.referee.do("next")["rev"] == 1


@pytest.mark.parametrize("damage", [b"rubbish", b"", {"state": {}}, {"state": 7}, "result"], ids=str)
def test_a_damaged_game_does_not_take_the_list_with_it(server, game, home, damage):
    sound = server.new_game()
    home.open(f"/join/{sound.us.token}")
    head = json.loads(zlib.decompress(server.sql("SELECT head FROM games WHERE id = ?", game.id)[0][0]))
    if damage == "result":
        damage = {"state": head["state"] | {"result": 7}}
    packed = damage if isinstance(damage, bytes) else zlib.compress(json.dumps(head | damage).encode())
    server.sql("UPDATE games SET head = ? WHERE id = ?", packed, game.id)
    server.sql("DELETE FROM history WHERE game_id = ?", game.id)  # or it would be rebuilt
    assert listed(home) == [sound.id]
    assert "damaged" in home.page.text
    ok(home.submit("delete"))
    assert "damaged" not in home.page.text


def test_a_saved_file_is_imported_and_opened(server, phone, referee):
    referee.do("quick_start")
    saved, browser = ok(phone.client.get(f"{phone.address}export")).data, Browser(server)
    ok(browser.submit("import", file=(BytesIO(saved + b" " * 1_000_000), "game.json")))
    assert referee_at(server, browser).log == referee.log


def test_a_bad_file_is_explained(server, home):
    before = server.everything()
    for file, status, words in [
        ([], 422, "Choose"),
        ((BytesIO(b"%PDF-1.4"), "record.pdf"), 422, "not a saved game"),
        ((BytesIO(b" " * 68_000_000), "film.mp4"), 413, "too big"),
    ]:
        assert home.submit("import", file=file).status_code == status
        assert words in home.error
    assert server.everything() == before


def test_an_import_is_told_apart_from_its_original(server, phone, referee):
    name, saved = referee.view["name"], referee.export()
    for _ in range(2):
        phone.open("/")
        ok(phone.submit("import", file=(BytesIO(saved), "game.json")))
    assert sorted(server.sql("SELECT name FROM games")) == [
        (name,),
        (f"{name} (imported 2)",),
        (f"{name} (imported)",),
    ]


def test_start_sent_twice_makes_one_game(server, monkeypatch):
    browser = Browser(server)
    sent = browser.filled("games", quick="1")
    first = browser.client.post(sent[0], data=sent[1]).location
    assert browser.client.post(sent[0], data=sent[1]).location == first
    assert server.sql("SELECT rev FROM games") == [(1,)]

    browser.open("/")
    browser.submit("games", quick="1")
    monkeypatch.setattr(double_submit, "SECONDS", 0)
    browser.send(*sent)
    assert len(server.sql("SELECT id FROM games")) == 3
