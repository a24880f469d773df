"""Whichever cell of the database is damaged, no page answers 500, and the other games go on."""

import sqlite3
from contextlib import closing
from itertools import product
from urllib.parse import urlsplit

import pytest

from companion.store.models import Model
from companion.store.scenario_copies import scenario_copy
from companion.web.host import own_key
from tests.support.pictures import plain, send
from tests.web.clients import API, Seat, error, ok, stands
from tests.web.conventions.event_client import Event, new_event
from tests.web.forms import Browser

pytestmark = pytest.mark.sqlite_only

RUBBISH = [b"\xff"]  # It has the wrong type for most columns, and makes no sense in any.
GAME_PAGES = ("", "log", "seats", "print/position", "export", "print/report")
EVENT_PAGES = ("", "board", "results", "results.csv", "players", "more", "codes", "pack", "add")
SLOT = {"starts": "2100-01-01T10:00", "ends": "2100-01-01T18:00"}


class Hall:
    """An event of one table, a game outside it, and a browser that holds every kind of link."""

    def __init__(self, server):
        self.server, self.event = server, new_event(server, slots=[SLOT], tables=[{"players": {"us": "Al"}}])
        self.referee, self.other = self.event.seat(1), server.new_game(scenario="causeway").referee
        self.referee.do("quick_start")
        self.id = self.referee.do("undo")["id"]
        self.phone = Browser(server, f"/host/{own_key(server.app.secret_key)}")
        tokens = self.referee.token, self.event.seat(1, "us").token
        links = [*(f"/join/{token}" for token in tokens), f"/organise/{self.event.token}"]
        for link in (*links, "/editor/"):
            ok(self.phone.open(link))
        self.phone.submit("new")
        draft = self.phone.address
        added = self._add_links_and_a_picture(draft)
        server.sql("UPDATE events SET notice = 'Lunch', notice_at = created_at")
        server.sql("UPDATE event_tables SET called_at = '2030-01-01 10:00:00'")
        self.addresses = [
            *("/", "/host", "/events/", "/editor/", draft, *links, *added),
            *(f"/games/{self.id}/referee/{page}" for page in GAME_PAGES),
            *(f"/events/{self.event.id}/{page}" for page in (*EVENT_PAGES, f"tables/{self.id}")),
        ]
        self.forms = self._forms()

    def _add_links_and_a_picture(self, draft):
        """Share the draft, publish a game that has a photo, and return the addresses that show those."""
        token = {"csrf_token": self.phone.page.all(name="csrf_token")[0]["value"]}
        self.phone.send(share := f"{draft}/share?link=play", token | {"do": "make"})
        shared = urlsplit(self.phone.page.all(id="link")[0]["href"]).path
        finished = self.server.new_game().referee
        ok(send(finished, "note", plain(), text="The ford", audience=["table"]))
        finished.do("end_game")
        self.phone.open(f"/join/{finished.token}")
        pages = self.phone.address
        self.phone.open("report-share")
        self.phone.submit("act", _do="publish_report")
        report = urlsplit(self.phone.page.having("readonly")[0]["value"]).path
        (photo,) = (each["picture"]["id"] for each in finished.log if each.get("picture"))
        own = ("report-share", "export", "print/report.pdf", f"pictures/{photo}.jpg")
        return [share, shared, report, *(pages + each for each in own)]

    def _forms(self):
        """Return the address and fields of each kind of form that changes a game, a seat or the event."""
        event = f"/events/{self.event.id}/"
        self.phone.open(f"/games/{self.id}/referee/")
        forms = [self.phone.filled("act", _do=each) for each in ("redo", "cancel_call", "reissue?seat=us")]
        others = {
            f"/shelf/{self.id}/rename": {"name": "Ford"},
            f"/shelf/{self.id}/again": {},
            f"{event}tables/{self.id}": {"referee": "Bo"},
            event: {"answered": self.id},
            f"{event}delete": {},
        }
        token = {"csrf_token": forms[0][1]["csrf_token"]}
        return forms + [(address, token | fields) for address, fields in others.items()]

    def post_everything(self):
        return [self.phone.client.post(address, data=fields) for address, fields in self.forms]

    def visit_everything(self):
        client, referee = self.phone.client, self.referee
        replies = [*map(client.get, self.addresses), self.event.get(), referee.get(), referee.get("/log")]
        replies.append(client.post(f"/games/{self.id}/referee/sync", json={"has": "0"}))
        replies += [referee.send("redo", rev=2), file := self.event.get("/export")]
        if file.status_code == 200:
            Event(self.server, client.post(f"{API}/events/import", data=file.data))
        return replies


@pytest.mark.parametrize("table", Model.metadata.tables)
def test_no_damaged_cell_gives_a_500(server, table):
    hall = Hall(server)
    first = f"rowid = (SELECT min(rowid) FROM {table})"
    rows = f"game_id = '{hall.id}'" if table in ("seats", "history") else first
    with closing(sqlite3.connect(server.file)) as database, closing(sqlite3.connect(":memory:")) as sound:
        database.backup(sound)
        uses = hall.visit_everything, hall.post_everything
        for use in uses:
            sound.backup(database)
            assert max(reply.status_code for reply in use()) < 400
        for column in Model.metadata.tables[table].columns:
            for rubbish, use in product(RUBBISH, uses):
                sound.backup(database)
                with database:
                    change = f'UPDATE OR IGNORE {table} SET "{column.name}" = ? WHERE {rows}'
                    assert database.execute(change, [rubbish]).rowcount
                if table == "scenario_copies":
                    scenario_copy.cache_clear()
                for reply in use():
                    assert reply.status_code < 500, (column.name, rubbish, reply.request.path)
                ok(hall.other.get())


def test_a_seat_with_a_damaged_name_says_so_and_its_event_can_still_be_moved(server):
    event = new_event(server)
    server.sql("UPDATE seats SET seat = 'uz' WHERE token = ?", event.seat(1, "us").token)
    phone = Browser(server)
    assert phone.open(f"/join/{event.seat(1, 'us').token}").status_code == 422
    assert "This seat's record is damaged" in phone.page.text
    assert "damaged" in error(event.seat(1, "us").get(), 422)["message"]
    event.seat(1).do("quick_start")
    copy = Event(server, server.client.post(f"{API}/events/import", data=ok(event.get("/export")).data))
    assert copy.seat(1, "us").view["rev"] == 1


def test_the_desk_gives_a_table_a_new_referee_in_place_of_a_damaged_seat(server):
    event = new_event(server)
    referee, desk = event.seat(1), Browser(server, f"/organise/{event.token}")
    id = referee.view["id"]
    desk.open(f"tables/{id}")
    token = next(iter(desk.page.all(name="csrf_token")))["value"]
    server.sql("UPDATE seats SET seat = 'rfre' WHERE token = ?", referee.token)
    ok(desk.send(desk.address, {"csrf_token": token, "referee": "Bo"}))
    assert Seat(server, id, event.tables[0]["seats"]["referee"]).do("quick_start")["rev"] == 1


def test_a_damaged_time_of_deletion_erases_nothing(server, referee):
    server.sql("UPDATE games SET deleted_at = -7")
    server.restart()
    assert len(server.sql("SELECT id FROM games")) == 1


@pytest.mark.parametrize("path", ["$.seat", "$.delta[0][1][0]", "$.delta[0][2][0]"])
def test_a_row_that_reads_well_and_makes_no_sense(server, game, referee, path):
    loss = referee.do("lose_stand", {"stand": stands(referee.go_to_turn(1))[0]})["rev"]
    referee.do("next")
    server.sql("UPDATE history SET body = json_set(body, ?, 'teatime') WHERE rev = ?", path, loss + 1)
    phone, address = Browser(server, f"/join/{referee.token}"), f"/games/{game.id}/referee/"
    replies = [phone.client.get(address + page) for page in (*GAME_PAGES, f"mend?_of={loss + 1}")]
    replies += [referee.get("/log"), referee.send("strike", {"of": loss}), referee.send("undo")]
    refusals = [reply for reply in replies if reply.status_code != 200]
    assert refusals and all(reply.status_code == 422 for reply in refusals)
    assert any("history is damaged" in reply.text for reply in refusals)
    ok(phone.open(address))
    ok(phone.press())
