"""Changing an event after it is made: its dice and its slots."""

import pytest

from tests.web.clients import API, Server, error, ok
from tests.web.conventions.event_client import Event, new_event
from tests.web.forms import Browser

pytestmark = pytest.mark.both_databases


def more(event):
    desk = Browser(event.server, f"/organise/{event.token}")
    desk.open("more")
    return desk


def beginning(event, table):
    """Return the options and the first state of the table's game."""
    row = event.seat(table).get("/export").json["history"][0]
    return row["args"], {path[0]: after for path, _, after in row["delta"]}


def drop(event, table):
    event.seat(table).do("quick_start")
    return [(stick["d8"], stick["d20"]) for stick in event.seat(table).do("disperse")["facts"]["sticks"]]


def test_new_dice_keep_a_tables_codes_options_and_forces(server):
    model = server.new_game().referee
    model.do("remove_stand", {"stand": "s2"})
    tables = [{"like": model.token, "options": {"first_band": 11}}, {"scenario": "airborne"}]
    event = new_event(server, tables=tables)
    before, desk = [beginning(event, table) for table in (1, 2)], more(event)

    desk.submit("dice", dice="each")
    assert "dice of 2 tables are changed" in desk.page.text
    assert "Pre-rolled for this game" in event.seat(1, "us").get("/log").text
    assert [table["last_activity"] and table["finish"] for table in event.tables] == [None, None]
    desk.submit("dice", dice="table")
    assert [beginning(event, table) for table in (1, 2)] == before


def test_the_same_dice_reach_every_table_that_has_not_begun_and_is_on_no_phone(server):
    event = new_event(server, tables=[{}, {}, {}, {}, {"scenario": "bridgehead"}], dice="each")
    event.seat(3).do("roll_dice")
    Browser(server, f"/join/{event.seat(4).token}")
    Browser(server, f"/join/{event.seat(2, 'us').token}")
    desk = more(event)
    desk.submit("dice", dice="same")
    assert "dice of 2 tables" in desk.page.text and "phone: Table 3; Table 4." in desk.page.text
    assert event.get().json["dice"] == "same"
    first, second, third, fourth = (drop(event, table) for table in (1, 2, 3, 4))
    assert first == second and first not in (third, fourth)
    assert desk.submit("dice", dice="loaded").status_code == 422


@pytest.fixture
def day(server):
    slots = [{"name": "Morning"}, {}, {}]
    return new_event(server, scenario="commando_raid", slots=slots)


def places(event):
    return [(table["slot"], table["number"]) for table in event.tables]


def test_a_slot_goes_with_its_tables_and_comes_back_with_them(day):
    desk, rev = more(day), day.seat(1).do("roll_dice")["rev"]
    desk.open(f"tables/{day.made['tables'][1]['id']}")
    desk.submit("remove", removed="yes")
    desk.open("../more")
    desk.submit("remove-1", remove="1")
    assert places(day) == [(2, 1), (2, 2), (3, 1), (3, 2)]
    assert "Morning" not in day.get("/results.csv").text
    error(day.seat(1).get(), 401, 404)

    desk.submit("bring-back-1", bring_back="1")
    assert (places(day)[:2], day.seat(1).view["rev"]) == ([(1, 1), (2, 1)], rev)


def test_one_table_brings_its_slot_back_and_the_last_slot_stays(day):
    desk = more(day)
    for slot in "12":
        desk.submit(f"remove-{slot}", remove=slot)
    assert desk.submit("event", remove="3").status_code == 422
    desk.open(f"tables/{day.made['tables'][0]['id']}")
    desk.submit("bring-back", removed="no")
    assert [slot["number"] for slot in day.get().json["slots"]] == [1, 3]


def test_slots_keep_their_numbers_in_the_file(day, tmp_path):
    more(day).submit("remove-2", remove="2")
    spare = Server(tmp_path / "spare")
    again = Event(spare, spare.client.post(f"{API}/events/import", data=ok(day.get("/export")).data))
    assert places(again) == [(1, 1), (1, 2), (3, 1), (3, 2)]
    spare.stop()
