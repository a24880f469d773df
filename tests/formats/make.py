"""Writes one of everything that Companion stores, for later releases to be tested against.

    .venv/bin/python -m tests.formats.make NAME

Run it for each release that changes a format. A released folder is never written again.
"""

import gzip
import json
import re
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from companion import scenario_files
from companion.store import connections, games, schema
from companion.store.backup import backups
from tests.editor.writing import HOUSE, Writer
from tests.phone.fake_phone import FakePhone
from tests.support.pictures import plain, send
from tests.support.random_player import RARE, take_a_turn
from tests.web.clients import API, Seat, Server, ok, primary
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser

HERE = Path(__file__).parent
EVERY_MECHANIC = HERE.parents[1] / "examples" / "salt_road.toml"
NOT_TO_THE_END = RARE | {"end_game": 0, "call_time": 0, "set_last_turn": 0, "correct": 0.1}


class Stored:
    """A game on the server, as the random player wants it. Needs the app's context."""

    def __init__(self, id, tokens):
        self.id, self.tokens = id, tokens

    @property
    def head(self):
        return games.by_token(self.id, self.tokens["table"]).head

    def view(self, seat):
        return games.by_token(self.id, self.tokens[seat]).view()

    def play(self, request):
        keyed = replace(request, key=f"tap-{request.rev}")
        return games.by_token(self.id, self.tokens[request.seat]).play(keyed)


def play_well_in(server, id, tokens):
    """Into turn 3, with real dice, notes and corrections, and something left to redo."""
    game, chance = Stored(id, tokens), Random(1)
    with server.app.app_context():
        while game.head.state["turn"] < 3 and not game.head.state["result"]:
            assert game.head.rev < 1000, "The random player is stuck."
            take_a_turn(game, chance, rare=NOT_TO_THE_END)
    referee = Seat(server, id, tokens["referee"])
    referee.do("note", {"text": "Åsa’s note: «до свидания»"})
    referee.do(primary(referee.view) if not referee.view["over"] else "undo")
    referee.do("undo")


def tokens_of(server, id):
    return dict(server.sql("SELECT seat, token FROM seats WHERE game_id = ?", id))


def as_seen(seat):
    """What a later release must still show this seat."""
    kept = ("name", "scenario", "rev", "turn", "over", "result", "asked", "facts")
    view = seat.view
    pictures = [each["picture"]["id"] for each in seat.log if each.get("picture")]
    sizes = [len(ok(seat.get(f"/pictures/{id}.jpg")).data) for id in pictures]
    return {"view": {key: view[key] for key in kept}, "log": seat.log, "pictures": sizes}


def with_commanders(server):
    """Return the id of a game with a rulebook, a commander, pictures, a mend and fewer turns."""
    game = server.new_game(rulebook="companion_rules")
    referee = game.referee
    referee.go_to_turn(1)
    headers, person = {"Authorization": f"Bearer {referee.token}"}, {"side": "us", "name": "Ines"}
    seat = server.client.post(f"{API}/games/{game.id}/seats", json=person, headers=headers).json["seat"]
    referee.do("assign", {"seat": seat, "elements": ["easy"]})
    ok(send(referee, "add_briefing_picture", plain(1), briefing="1", words="Drop points"))
    ok(send(referee, "note", plain(2), text="The frod", audience=["us"]))
    referee.do("amend", {"of": referee.view["rev"], "args": {"text": "The ford"}})
    referee.do("set_last_turn", {"turn": 8})
    return game.id


def publish(server, id):
    """Add a paragraph to a finished game's report, and return the path of its link."""
    referee = Browser(server, f"/join/{tokens_of(server, id)['referee']}")
    Seat(server, id, tokens_of(server, id)["referee"]).do(
        "add_paragraph", {"text": "A near thing", "where": "closing"}
    )
    referee.open("report-share")
    referee.submit("act", _do="publish_report")
    return re.search("/reports/.*", referee.page.having("readonly")[0]["value"])[0]


def share(writer):
    """Make both links of the writer's first scenario, and return their paths."""
    writer.open("/editor/")
    draft = next(each["href"] for each in writer.page.all(tag="a") if each.get("class") == "row")
    links = []
    for kind in ("play", "edit"):
        writer.open(f"{draft}/share?link={kind}")
        writer.send(
            writer.address, {"csrf_token": writer.page.all(name="csrf_token")[0]["value"], "do": "make"}
        )
        links.append(urlsplit(writer.page.all(id="link")[0]["href"]).path)
    return links


def fill(server, folder):
    ids, writer = {}, Writer(server)
    for scenario in scenario_files.installed():
        ids[scenario] = server.create(scenario=scenario, seed=1).json["id"]
    own = {"own": EVERY_MECHANIC.read_text("utf-8"), "variant": HOUSE}
    for name, text in own.items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
        writer.upload(f"{text}# A first draft\n")
        writer.tap("check", text)
        ok(writer.start(scenario_files.parse(text).id))
        ids[name] = re.search(r"/games/(\w+)/", writer.address)[1]
    for id in ids.values():
        play_well_in(server, id, tokens_of(server, id))

    ids["finished"] = server.create(scenario="bridgehead").json["id"]
    finishing = Seat(server, ids["finished"], tokens_of(server, ids["finished"])["referee"])
    finishing.go_to_turn(2)
    finishing.do("end_game")
    ids["commanders"], report = with_commanders(server), publish(server, ids["finished"])
    for name, id in ids.items():
        write(folder / f"{name}.json.gz", Seat(server, id, tokens_of(server, id)["referee"]).export())
    ids["unrefereed"] = server.create(referee=False).json["id"]
    Seat(server, ids["unrefereed"], tokens_of(server, ids["unrefereed"])["us"]).do("ask_to_export")

    tables = [{"players": {"us": "Zoë"}}, {"scenario": "commando_raid"}]
    slots = [{"name": "Morning", "starts": "2030-05-18T09:00", "ends": "2030-05-18T13:00"}]
    event = new_event(server, tables=tables, slots=slots, zone="Europe/Paris", dice="same")
    writer.open(f"/organise/{event.token}")
    ok(writer.submit("notice", notice="Lunch is at one"))
    event.seat(1).go_to_turn(1)
    ok(writer.submit("time-1", call="time"))
    writer.open(f"/events/{event.id}/players")
    ok(writer.submit("walk-in", **{"walk-in": "Walter"}))
    ids |= {f"table {table['number']}": table["id"] for table in event.tables}
    (folder / "event.companion-event").write_bytes(ok(event.get("/export")).data)

    # A phone with a scenario, a game that the server has not seen, and two actions that it has not either.
    phone = FakePhone(writer.client)
    writer.open(f"/join/{tokens_of(server, ids['causeway'])['referee']}")
    phone.sync(ids["causeway"])
    for request in ("redo", "note?text=Written+offline"):
        phone.do(ids["causeway"], request)
    phone.page("editor/upload", file=HOUSE.replace("long", "short").encode())
    address = phone.page("games", scenario="airborne", quick="1")["address"]
    rev = str(phone.games[address.split("/")[1]]["rev"])
    phone.page(f"{address}log", plain(3), _do="note", _rev=rev, _key="photo", text="Taken offline")
    write(folder / "phone.json.gz", json.dumps(phone.disk).encode())

    with writer.client.session_transaction() as cookie:
        browser = cookie["browser"]
    return {
        "migration": schema.known()[-1],
        "browser": browser,
        "links": share(writer),
        "report": report,
        "waiting": "Walter",
        "undo": "A first draft",
        "event": {"id": event.id, "token": event.token},
        "phone": {id: phone.file(id)["history"] for id in phone.games},
        "games": {
            name: {
                "id": id,
                "seats": {
                    seat: {"token": token, **as_seen(Seat(server, id, token))}
                    for seat, token in tokens_of(server, id).items()
                },
            }
            for name, id in ids.items()
        },
    }


def write(file, content):
    file.write_bytes(gzip.compress(content, mtime=0))


def main(name):
    folder = HERE / name
    if folder.exists():
        sys.exit(f"{folder} is there already. If it has never been released, delete it first.")
    with tempfile.TemporaryDirectory() as scratch:
        server, draft = Server(Path(scratch, "data")), Path(scratch, "draft")
        draft.mkdir()
        write(draft / "expected.json.gz", json.dumps(fill(server, draft)).encode())
        server.stop()
        write(draft / f"{connections.FILE_NAME}.gz", server.file.read_bytes())
        backups.write(connections.locate(server.data), server.data, draft / "backup.zip")
        shutil.move(draft, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
