"""Running an event from a browser with no JavaScript."""

import csv
import io
import json

import pytest

from tests.phone.fake_phone import FakePhone
from tests.web.clients import API, Server, error, ok
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser, Page

pytestmark = pytest.mark.both_databases

HOSTILE = '<b>"Zoë"</b> {{ 1 }}'


@pytest.fixture
def event(server):
    tables = [{"players": {"referee": "Rae", "us": HOSTILE}}, {}]
    return new_event(server, tables=tables, zone="Asia/Kolkata", slots=[{"ends": "2100-01-01T18:00"}])


@pytest.fixture
def desk(server, event):
    return Browser(server, f"/organise/{event.token}")


def at_table(event, table, seat="referee", page="./"):
    phone = Browser(event.server, f"/join/{event.seat(table, seat).token}")
    phone.open(page)
    return phone


def organised(server):
    ((id, token),) = server.sql("SELECT id, token FROM events")
    return ok(server.client.get(f"{API}/events/{id}", headers={"Authorization": f"Bearer {token}"})).json


def test_the_form_makes_slots_of_mixed_tables_and_copies_a_games_forces(server):
    model = server.new_game(scenario="causeway", name="My forces").referee
    model.do("set_options", {"first_band": 11})
    me = Browser(server, f"/join/{model.token}")
    me.open("/events/new")
    like = f"like.{model.view['id']}"
    night = {"s1-day": "2030-07-06", "s1-from": "20:00", "s1-until": "01:00"}
    me.submit("plan", change="add-tables 1", name="Salute", **night, **{"g1-count": "2"})
    sources = {"g1-source": like, "g2-source": "new.bridgehead"}
    me.submit("plan", change="add-slot", **sources)
    assert (
        me.submit(
            "plan", **sources, **{"g3-source": like, "g4-source": "new.airborne", "g4-count": "599"}
        ).status_code
        == 422
    )
    assert ("604 tables" in me.error, server.sql("SELECT * FROM events")) == (True, [])
    sources |= {"g3-source": like, "g4-source": "new.airborne", "g2-new.bridgehead-defender_units": "9"}
    me.submit("plan", zone="Europe/London", dice="each", **sources, **{"g4-count": "1"})

    made = organised(server)
    assert (made["name"], made["dice"]) == ("Salute", "each")
    assert [slot["ends"] for slot in made["slots"]] == ["2030-07-07T01:00:00+01:00", None]
    played = [table["scenario"] for table in made["tables"]]
    assert played == ["causeway", "causeway", "bridgehead", "causeway", "causeway", "airborne"]

    def options(table):
        headers = {"Authorization": f"Bearer {table['seats']['referee']}"}
        return server.client.get(f"{API}/games/{table['id']}/export", headers=headers).json["history"][0][
            "args"
        ]

    assert (options(made["tables"][3])["first_band"], options(made["tables"][2])["defender_units"]) == (11, 9)
    me.open("/")
    assert "Salute6 tables" in me.page.text


def test_a_players_seat_cannot_copy_a_game(server):
    player = Browser(server, f"/join/{server.new_game(name='Not mine').us.token}")
    player.open("/events/new")
    assert "Not mine" not in player.page.text


def test_tables_and_slots_are_added_changed_and_removed(event, desk):
    desk.open("add?slot=1")
    desk.submit("plan", **{"g1-source": "new.airborne"})
    desk.open("add")
    desk.submit("plan", **{"g1-source": "new.bridgehead", "s1-name": "Late"})
    desk.open("more")
    desk.submit("slot-1", **{"s1-name": "Early", "s1-until": "17:15"})
    desk.submit("event", name="Tactica", zone="America/New_York")
    assert event.get().json["slots"][0]["ends"] == "2100-01-01T17:15:00-05:00"
    assert event.seat(1).view["name"] == "Table 1 · Early · Tactica"
    desk.open(f"tables/{event.tables[1]['id']}")
    desk.submit("remove", removed="yes")
    assert [(each["slot"], each["number"]) for each in event.tables] == [(1, 1), (1, 3), (2, 1)]
    error(event.seat(2).get(), 404)
    desk.submit("bring-back", removed="no")
    ok(event.seat(2).get())


def test_the_board_shows_the_tables_and_no_secret_or_control(server, event, desk):
    event.seat(1).go_to_turn(2)
    at_table(event, 1, page="event").submit("call-desk", text="A private quarrel")
    visitor = Browser(server)
    html = visitor.open(f"/events/{event.id}/board").text
    assert all(
        each in visitor.page.text for each in ("Turn 2 of 12", HOSTILE, "On time", "Not started", "Rae")
    )
    assert visitor.page.all(tag="form") == visitor.page.all(tag="button") == []
    secrets = [
        event.token,
        "quarrel",
        *(each for row in server.sql("SELECT token, code FROM seats") for each in row),
    ]
    assert [each for each in secrets if each in html] == []
    for page in (
        "",
        "more",
        "players",
        "results",
        "results.csv",
        "export",
        "add",
        "share/desk",
        f"tables/{event.tables[0]['id']}",
    ):
        assert visitor.open(f"/events/{event.id}/{page}").status_code == 403, page
        assert desk.client.get(f"/events/{event.id}/{page}").status_code == 200, page


def test_a_notice_reaches_every_seat_and_wakes_its_stream(event, desk):
    player, before = at_table(event, 2, "german"), event.seat(2).view["rev"]
    with player.client.get(f"{player.address}stream") as stream:
        told = (
            json.loads(each.partition(b"data: ")[2])["hall"] for each in stream.response if b"id:" in each
        )
        assert next(told) == player.page.having("data-hall")[0]["data-hall"]
        desk.submit("notice", notice=HOSTILE)
        player.open("./")
        assert HOSTILE in player.page.text
        assert next(told) == player.page.having("data-hall")[0]["data-hall"]
    desk.submit("take-down", take_down="1")
    player.open("./")
    assert (HOSTILE in player.page.text, event.seat(2).view["rev"]) == (False, before)


def test_a_referee_calls_for_help_and_the_desk_clears_it(event, desk):
    referee = at_table(event, 2, page="event")
    address, form = referee.filled("call-desk", text="Rules dispute")
    player = at_table(event, 2, "us", "event")
    assert player.submit("act", _do="call_desk").status_code == 403
    referee.send(address, form)
    assert "The desk has your call" in referee.page.text
    desk.open("./")
    assert ("Table 2 needs help" in desk.page.text, event.tables[1]["help"]["text"]) == (
        True,
        "Rules dispute",
    )
    desk.submit(f"call-{event.tables[1]['id']}", answered=event.tables[1]["id"])
    referee.open("event")
    assert (event.tables[1]["help"], "Call the desk for help" in referee.page.text) == (None, True)


def test_only_the_page_says_that_the_desk_has_a_call_so_that_the_words_go_with_it(event):
    referee = at_table(event, 1, page="event")
    address, form = referee.filled("call-desk")
    page = Page(referee.client.post(address, data=form, headers={"X-In-Page": "1"}).text)
    assert "The desk has your call" in page.text
    assert page.all(id="said")[0]["text"].strip() == ""


def test_a_new_code_keeps_the_referees_name(event, desk):
    desk.open(f"tables/{event.tables[0]['id']}")
    for typed in ({}, {"referee": " "}):
        desk.submit("new-referee", **typed)
        assert event.tables[0]["players"]["referee"] == "Rae"


def test_enter_in_a_field_of_the_plan_makes_nothing_and_loses_nothing(server):
    me = Browser(server, "/events/new")
    pressed = me.page.all(tag="button")[0]
    me.submit("plan", name="Salute", **{pressed["name"]: pressed["value"]})
    assert (server.sql("SELECT * FROM events"), me.page.all(name="name")[0]["value"]) == ([], "Salute")


def test_slots_are_listed_by_time_and_keep_a_day_that_has_no_times(server, tmp_path):
    times = {"Late": "2030-05-19T14:00", "Undated": None, "Early": "2030-05-19T09:00", "Eve": None}
    event = new_event(server, tables=1, slots=[{"name": name, "starts": at} for name, at in times.items()])
    desk = Browser(server, f"/organise/{event.token}")
    desk.open("more")
    desk.submit("slot-4", **{"s4-day": "2030-05-18"})
    desk.submit("event", zone="Asia/Tokyo")
    desk.open("add")
    desk.submit("plan", **{"s1-name": "Monday", "s1-day": "2030-05-20", "g1-source": "new.causeway"})
    in_order = ["Eve", "Early", "Late", "Monday", "Undated"]
    for page in ("", "board", "results", "more", "players"):
        desk.open(f"/events/{event.id}/{page}")
        assert (
            sorted(in_order, key=desk.page.text.replace("Event", "").replace("Every", "").index) == in_order
        )
    assert [line.split(",")[0] for line in event.get("/results.csv").text.splitlines()[1:]] == in_order
    assert [table["slot"] for table in event.tables] == [1, 2, 3, 4, 5]
    copy = server.client.post(f"{API}/events/import", data=event.get("/export").data).json
    for id in (event.id, copy["id"]):
        text = Browser(server, f"/events/{id}/board").page.text
        assert "Eve · Sat 18 May" in text and "Monday · Mon 20 May" in text


def test_the_tables_display_shows_the_dice_of_one_result_but_not_of_a_whole_drop(server):
    event = new_event(server, scenario="airborne", tables=1)
    referee, display = event.seat(1), at_table(event, 1, "table")

    def dice_shown():
        display.open("./")
        return len(display.page.all(**{"class": "die"}))

    referee.do("roll_dice", {"roll": "2D6"})
    assert dice_shown() == 2
    while len((last := referee.get("/log").json["entries"][-1])["rolls"]) < 30:
        referee.do(next(each["name"] for each in referee.view["actions"] if each["primary"]))
    assert (dice_shown(), last["text"] in display.page.text) == (0, True)


def test_a_phone_alone_keeps_the_slot_the_names_and_the_clock(event):
    id, pocket = event.tables[0]["id"], FakePhone(at_table(event, 1).client)
    pocket.sync(id)
    pocket.restart()
    assert "The slot ends at 18:00" in pocket.do(id, "pause", "clock")["text"]
    refused = pocket.do(id, "call_desk", "event")["text"]
    assert "Rae" in refused and "The desk is out of reach" in refused
    pocket.sync(id)
    assert (event.tables[0]["paused"], event.tables[0]["help"]) == (True, None)


def test_a_new_referee_takes_over_and_the_old_one_is_shut_out(server, event, desk):
    old = at_table(event, 1)
    old.press()
    desk.open(f"tables/{event.tables[0]['id']}")
    desk.submit("new-referee", referee="Nia")
    assert old.open("./").status_code == 403
    error(event.seat(1).get(), 401)
    new = Browser(server, "/join")
    new.submit("/join", code=desk.page.all(**{"class": "code"})[0]["text"])
    assert new.page.having("data-rev")[0]["data-rev"] == "1"
    assert event.tables[0]["players"] == {"referee": "Nia", "us": HOSTILE}
    ok(event.seat(1, "us").get())


def test_a_damaged_game_takes_nothing_else_down(server, event, desk):
    id = event.tables[0]["id"]
    server.sql("UPDATE games SET head = ? WHERE id = ?", b"spilt tea", id)
    server.sql("UPDATE history SET body = 'spilt tea' WHERE game_id = ?", id)
    assert [table["damaged"] for table in event.tables] == [True, False]
    for page in ("", "board", "results", "results.csv", "more", f"tables/{id}"):
        assert "amaged" in ok(desk.open(f"/events/{event.id}/{page}")).text, page
    desk.open(f"/events/{event.id}/players")
    desk.submit("paste", text="Our list\nAl")
    desk.submit("paste-preview", do="accept")
    assert event.tables[1]["players"] == {"us": "Al"}


def test_results_open_cleanly_and_hold_no_formula(server):
    names = {"referee": "=1+1", "us": 'Zoë "Z", Юрий', "german": "@A1", "german_352": "x;-2+3"}
    event = new_event(server, tables=[{"players": names}, {}], slots=[{"name": "+Morning"}])
    event.seat(1).go_to_turn(1)
    end = event.seat(1).do("end_game")
    for query, separator in (("", ","), ("?separator=semicolon", ";")):
        file = ok(event.get(f"/results.csv{query}"))
        assert (file.mimetype, file.data[:3], file.data.count(b"\r\n")) == ("text/csv", b"\xef\xbb\xbf", 3)
        first, second = csv.DictReader(io.StringIO(file.data.decode("utf-8-sig")), delimiter=separator)
        assert (
            first.items()
            >= {
                "Slot": "'+Morning",
                "Status": "Over",
                "Result": end["result"]["text"],
                "Referee": "'=1+1",
                "Side 1 players": 'Zoë "Z", Юрий',
                "Side 2 players": "'@A1 and x;'-2+3",
                "Side 2 points": str(end["facts"]["score"]["german"]),
            }.items()
        )
        assert (second["Table"], second["Status"]) == ("2", "Not started")


def test_a_deleted_event_comes_back_within_30_days_and_then_goes(server, event, desk):
    desk.open("more")
    desk.submit("delete")
    error(event.get(), 404)
    error(event.seat(1).get(), 404)
    desk.submit("undelete")
    ok(event.seat(1).get())
    desk.open("more")
    desk.submit("delete")
    for table in ("events", "games"):
        server.sql(f"UPDATE {table} SET deleted_at = '2001-01-01 00:00:00.000000'")
    desk.open("/")
    assert not any(server.everything()[table] for table in ("events", "event_slots", "games", "organisers"))


def test_a_game_that_its_referee_deletes_stays_in_the_results(server, event, desk):
    event.seat(1).do("end_game")
    at_table(event, 1, page="/").submit("/delete")
    server.sql("UPDATE games SET deleted_at = '2001-01-01 00:00:00.000000' WHERE deleted_at IS NOT NULL")
    desk.open("/")
    assert [table["over"] for table in event.tables] == [True, False]


def test_replacing_the_desks_link_shuts_other_devices_out(server, event, desk):
    other = Browser(server, f"/organise/{event.token}")
    desk.open("share/desk")
    desk.submit("replace")
    assert [other.open(each).status_code for each in ("./", f"/organise/{event.token}")] == [403, 404]
    assert desk.open(f"/events/{event.id}/").status_code == 200


def test_the_host_key_guards_making_events_and_recovers_them(tmp_path):
    server = Server(tmp_path, host_key="sesame")
    server.client.environ_base["HTTP_AUTHORIZATION"] = "Bearer sesame"
    event = new_event(server)
    me = Browser(server, "/host")
    csrf = {"csrf_token": me.filled("/host")[1]["csrf_token"]}
    for address in ("/events/new", "/events/import", f"/host/events/{event.id}"):
        assert me.send(address, csrf).status_code == 403
    assert Browser(server, f"/organise/{event.token}").open("add").status_code == 403
    me.open("/host")
    me.submit("/host", key="sesame")
    me.submit(f"/host/events/{event.id}")
    assert me.address == f"/events/{event.id}/"
    server.stop()
