"""The seating board. Causeway has a US seat and two German ones."""

import json
from datetime import UTC, datetime, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest

from companion.store import games
from tests.phone.fake_phone import FakePhone
from tests.support.paper import words
from tests.web.clients import API, Seat, error, ok
from tests.web.conventions.event_client import Event
from tests.web.conventions.organiser import Organiser
from tests.web.forms import Browser

FIRST, SECOND = {"referee": "Rae", "us": "Al", "german": "Bo"}, {"us": "Cy"}


@pytest.fixture
def desk(server):
    return Organiser(server, tables=[{"players": FIRST}, {"players": SECOND}])


def seat(desk, table, id="referee"):
    found = desk.event.tables[table - 1]
    return Seat(desk.event.server, found["id"], found["seats"][id])


def state(desk, table):
    id = desk.event.tables[table - 1]["id"]
    with desk.event.server.app.app_context():
        return games.as_referee(id).head.state


def phone(desk, table, id):
    joined = Browser(desk.event.server, f"/join/{seat(desk, table, id).token}")
    joined.open("./")
    return joined


def has_its_seat(joined):
    return joined.client.get(joined.address).status_code == 200


def add_commander(desk, table, side, name):
    desk.tap(f"table-{table}", f"+ {side}")
    desk.submit("name", name=name)


def commanders(desk, table):
    return {id: name for id, name in desk.players[table - 1].items() if id.startswith("side")}


def test_a_move_and_a_swap_take_two_taps_each_and_can_be_taken_back(desk):
    assert "4 seated · 4 free seats · 0 waiting" in desk.page.text
    desk.tap("table-1", "Al")
    desk.tap("table-2", "Free German")
    desk.tap("table-1", "Bo")
    desk.tap("table-2", "Cy")
    assert desk.players == [{"referee": "Rae", "german": "Cy"}, {"us": "Bo", "german": "Al"}]
    assert "Undo swapping Bo and Cy" in desk.page.text
    for id, page in (("referee", "seats"), ("us", "briefings"), ("table", "./"), ("german", "event")):
        assert "Bo" in ok(phone(desk, 2, id).open(page)).text, page
    desk.undo()
    desk.undo()
    assert desk.players == [FIRST, SECOND]
    assert "Undo " not in desk.page.text


def test_a_walk_in_takes_a_no_shows_seat_and_the_no_show_turns_up(desk):
    desk.tap("table-1", "Al")
    desk.choose("No-show")
    assert desk.listed("no-shows") == ["Al Was at Table 1 (US player)"]
    desk.submit("walk-in", **{"walk-in": "<b>Wal</b>"})
    desk.tap("table-1", "Free US")
    assert (desk.players[0]["us"], desk.listed()) == ("<b>Wal</b>", [])
    desk.tap("no-shows", "Al")
    desk.tap("table-1", "<b>Wal</b>")
    assert (desk.players[0], desk.listed("no-shows")) == (FIRST, [])
    assert desk.listed() == ["<b>Wal</b> Was at Table 1 (US player)"]


def test_the_waiting_list_keeps_its_order_through_a_renaming_and_an_undo(desk):
    for name in ("Di", "Ed", "Flo"):
        desk.submit("walk-in", **{"walk-in": name})
    desk.board()
    desk.tap("waiting", "Ed")
    desk.submit("name", name="Edd")
    desk.tap("waiting", "Di")
    desk.choose("Take off")
    desk.tap("table-2", "Free Referee")
    desk.tap("waiting", "Edd")
    assert (desk.listed(), desk.players[1]["referee"]) == (["Flo Walk-in"], "Edd")
    desk.undo()
    desk.undo()
    assert desk.listed() == ["Di Walk-in", "Edd Walk-in", "Flo Walk-in"]


def test_a_tap_on_a_stale_board_moves_nobody_and_nor_does_a_stale_undo(server, desk):
    other = Organiser(server, desk.event)
    desk.tap("table-1", "Al")
    other.tap("table-2", "Free German")
    other.submit("name", name="Di")
    assert desk.tap("table-2", "Free German").status_code == 422
    assert "has changed" in desk.error
    desk.tap("table-2", "Di")
    other.undo()
    assert "cannot be taken back" in other.error
    assert desk.players == [FIRST | {"us": "Di"}, SECOND | {"german": "Al"}]


def test_a_table_takes_six_and_each_commander_has_a_code_a_card_and_units(desk):
    desk.tap("table-2", "Cy")
    desk.tap("table-1", "+ US")
    for side, name in (("US", "Di"), ("German", "Ed"), ("German", "Flo")):
        add_commander(desk, 1, side, name)
    assert commanders(desk, 1) == {"side1-1": "Cy", "side1-2": "Di", "side2-3": "Ed", "side2-4": "Flo"}
    assert "Code for Flo" in desk.page.text
    assert "Al, Cy and Di" in phone(desk, 1, "table").page.text
    desk.open("./")
    assert "Bo, Ed and Flo" in desk.page.text and "2 not started" in desk.page.text
    tent, *pages = words(ok(desk.event.get(f"/pack.pdf?only={desk.event.tables[0]['id']}")).data)
    assert "US commander: Di" in tent and "German player: Bo" in tent
    assert all(any(f"Causeway · {name}" in page for page in pages) for name in ("US player", "Cy", "Flo"))
    seat(desk, 1).go_to_turn(1)
    referee = phone(desk, 1, "referee")
    deal = next(
        each["value"] for each in referee.page.all(name="_do") if "deal_units?side=us" in each["value"]
    )
    referee.submit("act", _do=deal)
    log = ok(seat(desk, 1).get("/log")).text
    assert all(f"{name} commands" in log for name in ("US player", "Cy", "Di"))


def test_a_table_with_commanders_can_still_be_given_other_dice(server, desk):
    add_commander(desk, 1, "US", "Di")
    token = seat(desk, 1, "side1-1").token
    desk.open("more")
    desk.submit("dice", dice="same")
    first, second = (state(desk, table)["preroll"] for table in (1, 2))
    assert first and first == second
    assert (commanders(desk, 1), seat(desk, 1, "side1-1").token) == ({"side1-1": "Di"}, token)
    assert (
        server.client.post(f"{API}/games/import", data=seat(desk, 1).get("/export").data).status_code == 201
    )


def test_two_commanders_swap_and_a_refused_one_changes_nothing(desk):
    add_commander(desk, 1, "US", "Di")
    add_commander(desk, 1, "German", "Ed")
    desk.tap("table-1", "Di")
    desk.tap("table-1", "Ed")
    assert commanders(desk, 1) == {"side1-1": "Ed", "side2-2": "Di"}
    add_commander(desk, 2, "US", "Di")
    before = desk.players
    desk.tap("table-2", "Di")
    desk.tap("table-1", "+ US")
    assert (desk.error, desk.players) == ("Table 1: There is a commander called Di. Add an initial.", before)


def test_a_moved_players_phone_leaves_the_seat_and_undo_gives_it_back(desk):
    al, rae, token = phone(desk, 1, "us"), phone(desk, 1, "referee"), seat(desk, 1, "us").token
    desk.tap("table-1", "Al")
    desk.submit("name", name="Alan")
    assert has_its_seat(al)
    desk.tap("table-1", "Alan")
    desk.tap("table-1", "Bo")
    assert not has_its_seat(al) and "Code for Alan" in desk.page.text
    assert seat(desk, 1, "us").token == token  # The printed card works for Bo.
    bo = phone(desk, 1, "us")
    desk.undo()
    assert has_its_seat(al) and not has_its_seat(bo)
    desk.tap("table-1", "Rae")
    desk.choose("Waiting list")
    assert has_its_seat(rae) and "still runs Table 1" in desk.page.text


@pytest.mark.parametrize("play_goes_on", [False, True])
def test_a_commander_who_is_moved_by_a_slip_gets_their_code_back(desk, play_goes_on):
    add_commander(desk, 1, "US", "Di")
    referee, di, as_di = seat(desk, 1), phone(desk, 1, "side1-1"), seat(desk, 1, "side1-1")
    referee.go_to_turn(1)
    referee.do("deal_units", {"side": "us"})
    dealt = state(desk, 1)["elements"]
    desk.tap("table-1", "Di")
    desk.choose("No-show")
    error(as_di.get(), 401)
    if play_goes_on:
        seat(desk, 1).do("next")
    desk.undo()
    ((id, name),) = commanders(desk, 1).items()
    assert (name, seat(desk, 1, id).token) == ("Di", as_di.token)
    ok(di.open(f"../{id}/"))
    assert (state(desk, 1)["elements"] == dealt) is not play_goes_on


def test_a_commander_who_is_seated_while_the_referee_has_no_signal_is_kept(desk):
    id, pocket = desk.event.tables[0]["id"], FakePhone(phone(desk, 1, "referee").client)
    pocket.sync(id)
    pocket.do(id, "quick_start")
    add_commander(desk, 1, "US", "Di")
    pocket.sync(id)
    pocket.sync(id)  # The phone sends what it has merged.
    assert commanders(desk, 1) == {"side1-1": "Di"}
    assert state(desk, 2)["step"] != state(desk, 1)["step"]
    seat(desk, 2).do("quick_start")
    assert state(desk, 2)["step"] == state(desk, 1)["step"]


def test_whoever_is_in_two_places_at_once_is_flagged(server):
    def slot(name, starts, ends, *tables):
        times = {"starts": f"2100-01-01T{starts}", "ends": f"2100-01-01T{ends}"}
        return {"name": name, **times, "tables": [{"players": each} for each in tables]}

    slots = [
        slot("Early", "09:00", "13:00", {"referee": "Rae", "us": "Zoë", "german": "Al"}, {"us": "zoe & Bo"}),
        slot("Noon", "12:00", "14:00", {"us": "Rae", "referee": "Cy", "german": "Cy"}),
        slot("Late", "13:00", "18:00", {"us": "Al"}),
    ]
    desk = Organiser(server, slots=slots)
    assert desk.listed("table-1")[:3] == [
        "Rae Referee ⚠ Also at Table 1 (US player) in Noon",
        "Zoë US player ⚠ Also at Table 2 (US player)",
        "Al German player",
    ]
    desk.board(2)
    assert desk.listed("table-1")[0] == "Cy Referee ⚠ Also at Table 1 (German player)"
    desk.tap("table-1", "Rae")
    desk.open(next(each["href"] for each in desk.page.all(tag="a") if each["text"].strip() == "Late"))
    desk.tap("table-1", "Free Referee")
    assert desk.players[3] == {"referee": "Rae", "us": "Al"} and "two places" not in desk.page.text


def test_the_people_of_a_removed_table_stay_in_sight(desk):
    desk.open(f"tables/{desk.event.tables[1]['id']}")
    desk.submit("remove", removed="yes")
    desk.board()
    assert desk.listed("table-2") == ["Cy US player"]
    desk.tap("table-2", "Cy")
    desk.tap("table-1", "Free 352nd")
    assert (desk.players, desk.listed("table-2")) == ([FIRST | {"german_352": "Cy"}], [])
    desk.undo()
    assert desk.listed("table-2") == ["Cy US player"]


@pytest.mark.parametrize(("search", "found"), [("cy", 2), ("Table 1", 1)])
def test_a_table_is_found_by_a_name_or_its_number(desk, search, found):
    desk.open(f"?find={search}")
    assert [number for number in (1, 2) if desk.listed(f"table-{number}")] == [found]


def test_the_lists_and_commanders_travel_in_the_events_file(server, desk):
    add_commander(desk, 1, "US", "Di")
    desk.tap("table-1", "Al")
    desk.choose("No-show")
    desk.submit("walk-in", **{"walk-in": "Zoë"})
    file = ok(desk.event.get("/export")).data
    copy = Organiser(server, Event(server, server.client.post(f"{API}/events/import", data=file)))
    assert (copy.listed(), copy.listed("no-shows")) == (["Zoë Walk-in"], ["Al Was at Table 1 (US player)"])
    assert copy.players == desk.players
    with ZipFile(BytesIO(file)) as sound, ZipFile(changed := BytesIO(), "w") as archive:
        index = json.loads(sound.read("event.json"))
        index["slots"][0]["unseated"][0]["name"] = ""
        for name in sound.namelist():
            archive.writestr(name, json.dumps(index) if name == "event.json" else sound.read(name))
    error(server.client.post(f"{API}/events/import", data=changed.getvalue()), 422)


def test_an_open_page_of_0_1_0_still_saves_its_names(desk):
    id, (token, *_) = desk.event.tables[1]["id"], desk.page.all(name="csrf_token")
    fields = {f"{id}-us": "", f"was-{id}-us": "Cy", f"{id}-german": "Di", f"{id}-referee": ""}
    ok(desk.send(desk.address, {"csrf_token": token["value"], **fields}))
    assert desk.players == [FIRST, {"german": "Di"}]


def test_a_typed_name_is_not_added_twice(desk):
    desk.tap("table-1", "Al")
    desk.choose("No-show")
    for name in ("al", "Di", "Ed"):
        desk.submit("walk-in", **{"walk-in": name})
    for name, where in (("DI", "Di is on the waiting list"), ("Bo", "Bo is at Table 1 (German player)")):
        desk.submit("walk-in", **{"walk-in": name})
        assert desk.error.startswith(f"{where} already")
    assert (desk.listed("no-shows"), len(desk.listed())) == ([], 3)
    desk.tap("table-1", "Free US")
    desk.submit("name", name="Al")
    desk.open(f"tables/{desk.event.tables[0]['id']}")
    desk.submit("new-referee", referee="Ed")
    desk.board()
    assert (desk.players[0], desk.listed()) == (FIRST | {"referee": "Ed"}, ["Di Walk-in"])


def test_the_board_opens_at_the_first_slot_that_has_not_ended(server):
    ends = [datetime.now(UTC) + timedelta(hours=hours) for hours in (-1, 3, 24)]
    desk = Organiser(server, slots=[{"ends": each.isoformat(), "tables": 1} for each in ends])
    desk.open("players")
    assert desk.page.all(**{"aria-current": "true"})[0]["text"] == "Slot 2"


def test_the_referee_prints_a_force_card_for_everyone_who_is_seated(desk):
    add_commander(desk, 2, "US", "Di")
    add_commander(desk, 2, "German", "Ed")
    referee = phone(desk, 2, "referee")
    pages = words(referee.client.get(f"{referee.address}print/forces.pdf").data)
    assert [page.split()[2] for page in pages if "Force card" in page] == ["Di", "Ed", "US"]


def test_units_are_not_offered_for_dealing_at_the_verdict(desk):
    add_commander(desk, 1, "US", "Di")
    seat(desk, 1).go_to_turn(1)
    assert "Deal evenly" in phone(desk, 1, "referee").page.text
    seat(desk, 1).do("call_time")
    assert "Deal evenly" not in phone(desk, 1, "referee").page.text
