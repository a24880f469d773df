"""Making an event by the API, and reading how it stands."""

import pytest

from tests.web.clients import API, Server, error
from tests.web.conventions.event_client import create, new_event

pytestmark = pytest.mark.both_databases


def test_each_table_is_a_game_of_its_own(server):
    event = new_event(server, tables=3)
    event.seat(2).go_to_turn(1)
    assert [(table["number"], table["turn"]) for table in event.tables] == [(1, 0), (2, 1), (3, 0)]
    assert event.seat(3, "us").view["name"] == "Table 3 · Salute"


def test_slots_mix_scenarios_options_rosters_and_players(server):
    model = server.new_game().referee
    model.do("set_options", {"both_wrecks": False})
    small = {"scenario": "bridgehead", "options": {"defender_units": 7}, "players": {"referee": " Zoë  Ål "}}
    slots = [{"name": "Morning"}, {"name": "Evening", "tables": [small, {"like": model.token}]}]
    event = new_event(server, tables=1, slots=slots)
    assert [(each["slot"], each["number"], each["scenario"], each["players"]) for each in event.tables] == [
        (1, 1, "causeway", {}),
        (2, 1, "bridgehead", {"referee": "Zoë Ål"}),
        (2, 2, "causeway", {}),
    ]

    def both_wrecks(seat):
        fields = seat.get("/actions/set_options").json["fields"]
        return next(field["default"] for field in fields if field["name"] == "both_wrecks")

    assert both_wrecks(event.seat(3)) is both_wrecks(model) is not both_wrecks(event.seat(1))


def test_times_are_the_venues_on_the_day(server):
    # The clocks go forward in the night between these two.
    slots = [{"ends": "2030-03-30T18:00"}, {"starts": "2030-03-31T08:00Z", "ends": "2030-03-31T18:00"}]
    made = new_event(server, tables=1, zone="Europe/Berlin", slots=slots).made["slots"]
    assert [(slot["starts"], slot["ends"]) for slot in made] == [
        (None, "2030-03-30T18:00:00+01:00"),
        ("2030-03-31T10:00:00+02:00", "2030-03-31T18:00:00+02:00"),
    ]


@pytest.mark.parametrize(("dice", "drops"), [("same", 1), ("each", 3)])
def test_fair_play(server, dice, drops):
    event, landed = new_event(server, tables=3, dice=dice), set()
    for table in (1, 2, 3):
        event.seat(table).do("quick_start")
        view = event.seat(table).do("disperse")
        landed.add(str(view["facts"]["sticks"]))
    assert len(landed) == drops


def test_a_bad_event_is_refused_and_leaves_nothing(server):
    player = server.new_game().us.token
    before = server.everything()
    for body, field, words in [
        *(({"tables": bad}, "tables", "") for bad in (0, -1, 601, 10**12, 1.5, True, "2", None, [3])),
        ({"tables": 301, "slots": [{}, {}]}, "tables", "602 tables"),
        ({"slots": [{}] * 21, "tables": 1}, "slots", "20 slots"),
        ({"name": " "}, "name", "empty"),
        ({"name": "\ud800"}, "name", "cannot be shown"),
        ({"scenario": "chess"}, "scenario", "causeway"),
        ({"tables": [{}, {"options": {"first_band": "many"}}]}, "first_band", "whole number"),
        ({"tables": [{}, {"players": {"koni": "Al"}}]}, "players", "german"),
        ({"like": player}, "like", "referee's token"),
        *(({"zone": bad}, "zone", "Europe/London") for bad in ("Mars/Olympus", "Europe", "a\0b")),
        ({"slots": [{"starts": "2030-01-01T12:00", "ends": "2030-01-01T09:00"}]}, "slots", "end after"),
        ({"slots": [{"ends": "0001-01-01T00:00+14:00"}]}, "slots", "year"),
        ({"slots": [{"ends": "teatime"}]}, "slots", "ends"),
        ({"dice": "loaded"}, "dice", "same"),
    ]:
        problem = error(create(server, **body), 400, 422)
        assert (problem["field"], words in problem["message"]) == (field, True), (body, problem)
    assert server.everything() == before


def test_only_its_own_token_opens_an_event(server):
    event, other = new_event(server), new_event(server)
    for token in (other.token, event.seat(1).token, "", "é"):
        error(
            server.client.get(f"{API}/events/{event.id}", headers={"Authorization": f"Bearer {token}"}), 401
        )
    error(server.client.get(f"{API}/events/none", headers=event.headers), 404)


def test_the_host_key_guards_it(tmp_path):
    server = Server(tmp_path, host_key="open sesame")
    error(create(server), 401)
    server.client.environ_base["HTTP_AUTHORIZATION"] = "Bearer open sesame"
    assert create(server).status_code == 201
    server.stop()


def test_a_copy_cannot_have_forces_of_another_size(server):
    model = server.create(scenario="bridgehead", options={"defender_units": 9}).json["seats"]["referee"]
    copy = {"scenario": "bridgehead", "like": model}
    assert error(create(server, **copy, options={"defender_units": 4}), 422)["field"] == "defender_units"
    assert create(server, **copy, options={"defender_units": 9}).status_code == 201
