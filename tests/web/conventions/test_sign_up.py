"""Seating a pasted list. The event has two tables of Causeway in the morning, and one of Airborne! after."""

from io import BytesIO

import pytest

from companion.pages import paste_preview
from companion.store.conventions import events
from companion.web.conventions.sign_up import IntoSeats
from tests.support.workbooks import workbook
from tests.web.clients import Server
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser

MEANT = {(1, "us"): "Zoë Ál", (1, "german"): "Bo Ek", (2, "us"): "Cy Wu"}


@pytest.fixture(scope="module")
def seat(tmp_path_factory):
    """Return a function that gives the names by table and seat, or else what stands in the way."""
    server = Server(tmp_path_factory.mktemp("data"))
    later = {
        "name": "Saturday evening",
        "tables": [{"scenario": "airborne", "players": {"us": "Early Bird"}}],
    }
    id = new_event(server, slots=[{"name": "Morning"}, later]).id

    def seat(text, slot=1, **typed):
        with server.app.app_context():
            event = events.find(id)
            into = IntoSeats(event, event.slots[slot - 1])
            preview = paste_preview.prepare(
                into, {"text": text, "do": "accept", **typed}, None, lambda work: work()
            )
            if not preview.is_accepted:
                faults = [
                    f"{each.line.number}: {each.message}" for each in preview.doubts if each.must_be_mended
                ]
                return " ".join(faults) or preview.refusal.message
            numbers = {each.id: at for at, each in enumerate(event.tables, 1)}
            placed = [*into.plan.left_alone, *(move.after for move in into.plan.moves)]
            return {(numbers[spot.table], spot.seat): name for name, spot, _ in placed if spot.table}

    yield seat
    server.stop()


@pytest.mark.parametrize(
    "text",
    [
        "Table,Seat,Name\n1,US,Zoë Ál\n1,German,Bo Ek\n2,US,Cy Wu",
        "\ufeffPlayers\r\n\r\nNAME;E-mail;Side;Table no.\r\nBo Ek;;Germans;T1\r\n;;;\r\n"
        "Zoe\u0308 Ál;z@x;U.S.;01\r\nCy Wu;;us player;Table 2\r\n",
        "Morning\nTable\tReferee\tUS\tGerman player\n1\t\tZoë Ál\tBo Ek\n2.0\tTBD\tCy Wu\t-",
        "Player 1,Player 2\nZoë Ál,Bo Ek\nCy Wu,",
        "Surname,First name,Table\nÁl,Zoë,1\nEk,Bo,1\nWu,Cy,2",
        "Name,Surname\nZoë,Ál\nBo,Ek\nCy,Wu",
        "Name,Side\nBo Ek,any\nZoë Ál,US\nCy Wu,US",
        "Our list\nZoë Ál;1;US\nBo Ek;1;German\nCy Wu;2;US\nCy Wu;2;US",
        "Zoë Ál\nBo Ek\n\nCy Wu",
        "Salute sign-ups\nZoë Ál\nBo Ek\nCy Wu",
    ],
)
def test_the_same_list_as_people_keep_it(seat, text):
    assert seat(text) == MEANT


def test_a_slot_or_a_scenario_picks_the_tables(seat):
    text = 'Slot,Table,Role,Name\nevening,1,GM,"Ek, Bo"\n1,2,352nd Division,Al\n1,2,German,Cy'
    assert seat(text) == {(3, "referee"): "Ek, Bo", (2, "german_352"): "Al", (2, "german"): "Cy"}
    assert seat("Name,Game\nAl,Airborne", slot=2) == {(3, "koni"): "Al"}


@pytest.mark.parametrize("slots", ["Morning, Evening", "Both"])
def test_someone_is_seated_in_each_of_their_slots(seat, slots):
    assert seat(f"Name\tSession\nAl\t{slots}") == {(1, "us"): "Al", (3, "koni"): "Al"}


def test_the_organiser_says_what_an_unknown_seat_or_slot_means(seat):
    text = "Name,Side,Slot\nAl,Defender,Early\nBo,Defender,Sunday"
    assert seat(text) == "Which slot is “Early”? Choose one."
    answers = {"seat-Defender": "German player", "slot-Early": "1", "slot-Sunday": "-"}
    assert seat(text, **answers) == {(1, "german"): "Al"}


def test_names_alone_leave_those_who_are_seated_and_fill_second_seats_last(seat):
    assert seat("Al\nEarly Bird", slot=2) == {(3, "koni"): "Al", (3, "us"): "Early Bird"}
    assert seat("A\nB\nC\nD\nE")[1, "german_352"] == "E"


def test_a_line_that_was_left_out_can_be_seated_after_all(seat):
    text = "Name,Status\nAl,Confirmed\nBo,Waitlisted\nAl,Confirmed"
    assert seat(text) == {(1, "us"): "Al"}
    assert list(seat(text, **{"line-3": "people", "line-4": "people"}).values()) == ["Al", "Bo", "Al"]


def test_lines_that_read_differently_with_other_columns_are_shown_before_they_are_accepted(seat):
    text, columns = "Name,Alias\nStaff,Al\nStaff,Bo", {"column-0": "left_out", "column-1": "name"}
    assert "read differently" in seat(text, shown="name left_out", **columns)
    assert list(seat(text, shown="left_out name", **columns).values()) == ["Al", "Bo"]


def test_a_name_that_is_too_long_has_to_be_mended(seat):
    assert "limit is 120" in seat("W" * 121)


def test_the_organiser_alone_uploads_a_workbook(server):
    event = new_event(server)
    assert Browser(server).open(f"/events/{event.id}/sign-up").status_code == 403
    desk = Browser(server, f"/organise/{event.token}")
    desk.open("players")
    desk.submit("paste", file=(BytesIO(workbook(List=[["Name", "Table"], ["Ek, Bo", 2]])), "list.xlsx"))
    assert event.tables[1]["players"] == {}
    desk.submit_with_lists("paste-preview", do="accept")
    assert event.tables[1]["players"] == {"us": "Ek, Bo"}
