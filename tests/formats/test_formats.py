"""What each release stored still opens whole, and play goes on. `make.py` wrote the folders here."""

import json
import tomllib
from pathlib import Path

import pytest

from companion import scenario_files
from companion.store import connections
from companion.store.backup import backups
from tests.editor.writing import Writer
from tests.formats.make import as_seen
from tests.formats.releases import RELEASES, as_the_browser_of_then, unzipped, updated_phone
from tests.web.clients import API, Seat, Server, ok, primary
from tests.web.conventions.event_client import Event


def without_additions(now, then):
    """A later release may show more."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def is_whole(server, game, id=None, tokens=None):
    """Returns its seats."""
    seats = {
        name: Seat(server, id or game["id"], tokens[name] if tokens else then["token"])
        for name, then in game["seats"].items()
    }
    for name, seat in seats.items():
        then = {part: game["seats"][name][part] for part in game["seats"][name].keys() - {"token"}}
        assert without_additions(as_seen(seat), then) == then
    return seats


def play_on(seats):
    if "referee" not in seats:
        assert seats["german"].do("agree", key="later")["asked"] is None
        return
    referee = seats["referee"]
    view = before = referee.view
    for action in ("redo", "undo", "undo"):
        if any(each["name"] == action for each in view["actions"]):
            view = referee.do(action, rev=view["rev"], key=f"later-{view['rev']}")
    for _ in range(5):
        if not view["over"]:
            view = referee.do(primary(view), rev=view["rev"], key=f"later-{view['rev']}")
    assert view["rev"] > before["rev"]


def everything_is_there(server, release, expected):
    browser = as_the_browser_of_then(server, expected)
    assert browser.texts() == [(release / f"{name}.toml").read_text("utf-8") for name in ("own", "variant")]
    home = ok(browser.open("/")).text
    assert all(expected["games"][name]["id"] in home for name in ("causeway", "own", "variant"))
    ok(browser.open(f"/events/{expected['event']['id']}/"))
    assert "Lunch is at one" in browser.page.text and "Zoë" in browser.page.text
    # Release 0.1.0 had no waiting list, links or Undo in drafts.
    if "links" in expected:
        assert expected["waiting"] in ok(browser.open(f"/events/{expected['event']['id']}/players")).text
        assert all("The salt road" in ok(Writer(server).open(each)).text for each in expected["links"])
        browser.open("/editor/")
        browser.open(next(each["href"] for each in browser.page.all(tag="a") if each.get("class") == "row"))
        browser.submit("builder", do="undo")
        assert expected["undo"] in browser.texts()[0]
    for game in expected["games"].values():
        play_on(is_whole(server, game))


def test_the_last_release_has_a_folder_with_every_scenario():
    newest = json.loads(unzipped(RELEASES[-1] / "expected.json.gz"))
    assert newest["games"].keys() >= scenario_files.installed().keys()
    version = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"][
        "version"
    ]
    assert ".dev" in version or RELEASES[-1].name == version, "Run make.py for this release."


def test_the_database(server_of_then, release, expected):
    if "report" in expected:
        assert "A near thing" in ok(Writer(server_of_then).open(expected["report"])).text
    everything_is_there(server_of_then, release, expected)


@pytest.mark.both_databases
def test_the_backup(tmp_path, database_url, release, expected):
    backups.restore(release / "backup.zip", connections.locate(tmp_path, database_url), tmp_path)
    server = Server(tmp_path, database_url=database_url)
    everything_is_there(server, release, expected)
    server.stop()


def test_the_saved_games(server, release, expected):
    files = {name: release / f"{name}.json.gz" for name in expected["games"]}
    files = {name: file for name, file in files.items() if file.exists()}
    assert len(files) >= 8
    for name, file in files.items():
        reply = server.upload(unzipped(file))
        assert reply.status_code == 201, f"{name}: {reply.text}"
        play_on(is_whole(server, expected["games"][name], reply.json["id"], reply.json["seats"]))


def test_the_events_file(server, release, expected):
    file = (release / "event.companion-event").read_bytes()
    event = Event(server, server.client.post(f"{API}/events/import", data=file))
    assert (event.token, event.made["notice"]) == (expected["event"]["token"], "Lunch is at one")
    for name in ("table 1", "table 2"):
        play_on(is_whole(server, expected["games"][name]))


@pytest.mark.parametrize("name", ["own", "variant"])
def test_a_scenario_file(server, release, name):
    text, writer = (release / f"{name}.toml").read_text("utf-8"), Writer(server)
    writer.upload(text)
    ok(writer.start(scenario_files.parse(text).id))
    ok(writer.press())


def test_the_phones_storage(server_of_then, release, expected):
    phone = updated_phone(server_of_then, release, expected)
    assert "The short way" in phone.page("")["text"]
    assert phone.games.keys() == expected["phone"].keys()
    for id, history in expected["phone"].items():
        then = [{key: value for key, value in row.items() if key != "delta"} for row in history]
        assert without_additions(phone.file(id)["history"], then) == then
        assert phone.do(id, "undo")["status"] == 200
        phone.sync(id)
        assert len(phone.servers_file(id)["history"]) == len(history) + 1
        assert phone.servers_file(id).get("pictures") == phone.file(id).get("pictures")
