"""A whole event as one file."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.phone.fake_phone import FakePhone
from tests.web.clients import API, Server, error, ok
from tests.web.conventions.event_client import Event, new_event
from tests.web.forms import Browser

pytestmark = pytest.mark.both_databases


@pytest.fixture
def event(server):
    tables = [{"players": {"us": "Zoë"}}, {"scenario": "commando_raid"}]
    slots = [{"name": "Morning", "ends": "2100-01-01T13:00"}]
    event = new_event(server, tables=tables, slots=slots, zone="Europe/Paris", dice="same")
    event.seat(1).do("quick_start")
    return event


def restore(server, content):
    return server.client.post(f"{API}/events/import", data=content)


def repacked(content, change):
    with ZipFile(BytesIO(content)) as archive:
        members = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    change(members)
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, json.dumps(member))
    return file.getvalue()


def test_on_a_spare_laptop_the_printed_codes_and_the_pre_rolled_drop_still_hold(server, event, tmp_path):
    Browser(server, f"/organise/{event.token}").submit("notice", notice="Lunch")
    file, spare = ok(event.get("/export")).data, Server(tmp_path / "spare")
    again = Event(spare, restore(spare, file))

    def timeless(described):
        return {**described, "tables": [{**table, "last_activity": ""} for table in described["tables"]]}

    assert timeless(again.made) == timeless(event.get().json)
    assert sorted(spare.sql("SELECT token, code FROM seats")) == sorted(
        server.sql("SELECT token, code FROM seats")
    )
    assert spare.sql("SELECT fate FROM event_slots") == server.sql("SELECT fate FROM event_slots")
    assert again.seat(1).do("disperse")["facts"]["sticks"] == event.seat(1).do("disperse")["facts"]["sticks"]
    spare.stop()


def test_a_referees_phone_brings_in_what_was_played_after_the_file(server, event, tmp_path):
    file, id, link = event.get("/export").data, event.tables[0]["id"], f"/join/{event.seat(1).token}"
    played = event.seat(1).do("disperse")
    phone = FakePhone(Browser(server, link).client)
    phone.sync(id)
    spare = Server(tmp_path / "spare")
    again = Event(spare, restore(spare, file))
    phone.client = Browser(spare, link).client
    phone.sync(id)
    phone.sync(id)
    assert again.seat(1).view["facts"]["sticks"] == played["facts"]["sticks"] != []
    spare.stop()


def test_beside_itself_it_is_a_copy_and_in_place_of_a_deleted_one_it_takes_its_codes(server, event):
    file, saved_at = event.get("/export").data, event.seat(1).view["rev"]
    event.seat(1).do("disperse")
    copy = Event(server, restore(server, file))
    assert (copy.made["name"], copy.seat(1).view["rev"]) == ("Salute (copy)", saved_at)
    assert (copy.seat(1).token != event.seat(1).token, event.seat(1).view["rev"]) == (True, saved_at + 1)

    desk = Browser(server, f"/organise/{event.token}")
    desk.open("more")
    desk.submit("delete")
    desk.submit("events/import", file=(BytesIO(file), "Salute.companion-event"))
    assert "Its printed codes work" in desk.page.text
    referee = Browser(server, f"/join/{event.seat(1).token}")
    assert referee.page.having("data-rev")[0]["data-rev"] == str(saved_at)


@pytest.mark.parametrize("has_new_link", [False, True])
def test_the_boards_address_outlives_deleting_the_event_and_restoring_its_file(server, event, has_new_link):
    file, desk = event.get("/export").data, Browser(server, f"/organise/{event.token}")
    if has_new_link:
        desk.open("share/desk")
        desk.submit("replace")
    desk.open(f"/events/{event.id}/more")
    desk.submit("delete")
    board = Browser(server)
    assert board.open(f"/events/{event.id}/board").status_code == 404
    assert Event(server, restore(server, file)).made["name"] == "Salute"
    ok(board.open(f"/events/{event.id}/board"))
    assert "Zoë" in board.page.text
    # The deleted one can still be brought back, at an address of its own.
    desk.open("/events/")
    desk.submit("undelete")
    assert (event.id in desk.address, "Zoë" in desk.page.text) == (False, True)


def test_a_file_that_only_names_a_deleted_events_id_does_not_get_its_address(server, event):
    file = new_event(server).get("/export").data
    desk = Browser(server, f"/organise/{event.token}")
    desk.open("more")
    desk.submit("delete")

    def as_another(members):
        members["event.json"].update(id=event.id, token="x" * 24)

    assert Event(server, restore(server, repacked(file, as_another))).id != event.id


def test_a_bad_file_restores_nothing(server, event):
    file, game, before = event.get("/export").data, event.seat(1).export(), server.everything()

    def index(**changes):
        return repacked(file, lambda members: members["event.json"].update(changes))

    def last_table(**changes):
        return repacked(file, lambda members: members["event.json"]["tables"][-1].update(changes))

    for content, said in [
        (b"", "not an event"),
        (game, "not an event"),
        (file[:-40], "cut short"),
        (file[:200] + bytes(20) + file[220:], "damaged"),
        (index(version=2), "newer Companion"),
        (index(slots=[]), "damaged"),
        (index(token="short"), "damaged"),
        (index(zone="Mars/Olympus"), "time zone"),
        (last_table(slot=2), "damaged"),
        (last_table(seats={}), "damaged"),
        (last_table(players={"us": "Al"}), "seats of Commando raid"),
        (
            repacked(file, lambda members: members["slot-1-table-2.json"].update(name="x")),
            "Table 2 of slot 1",
        ),
    ]:
        assert said in error(restore(server, content), 400, 422)["message"], said
    assert server.everything() == before


def test_a_damaged_game_is_left_out_and_said_to_be(server, event):
    server.sql("UPDATE history SET body = 'spilt tea' WHERE game_id = ?", event.tables[0]["id"])
    desk = Browser(server, "/events/")
    desk.submit("events/import", file=(BytesIO(ok(event.get("/export")).data), "file"))
    assert "not in it: Table 1." in desk.page.text and "Commando raid" in desk.page.text
