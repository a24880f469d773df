"""Pasted sign-up lists. The event has two tables of Causeway in the morning, and one of Airborne! after."""

import pytest

from companion.engine.errors import Refused
from companion.store.conventions import events
from companion.web.conventions import seat_assignment, sign_up
from tests.web.clients import Server
from tests.web.conventions.event_client import new_event

MEANT = {(1, "us"): "Zoë Ál", (1, "german"): "Bo Ek", (2, "us"): "Cy Wu"}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"))
    later = {"name": "Evening", "tables": [{"scenario": "airborne", "players": {"us": "Early Bird"}}]}
    id = new_event(server, slots=[{"name": "Morning"}, later]).id

    def read(text, slot=1):
        with server.app.app_context():
            event = events.find(id)
            entries = sign_up.read(text, event).entries
            seated = seat_assignment.assign(entries, event, event.slots[slot - 1]).players
            tables = enumerate(event.tables, 1)
            return {(at, seat): name for at, each in tables for seat, name in seated.get(each.id, {}).items()}

    yield read
    server.stop()


@pytest.mark.parametrize(
    "text",
    [
        "Table,Seat,Name\n1,US,Zoë Ál\n1,German,Bo Ek\n2,US,Cy Wu",
        "\ufeffPlayers\r\n\r\nNAME;E-mail;Side;Table no.\r\nBo Ek;;Germans;T1\r\n;;;\r\n"
        "Zoe\u0308 Ál;z@x;U.S.;01\r\nCy Wu;;us player;Table 2\r\n",
        "Saturday\nTable\tReferee\tUS\tGerman player\n1\t\tZoë Ál\tBo Ek\n2.0\tTBD\tCy Wu\t-",
        "Player 1,Player 2\nZoë Ál,Bo Ek\nCy Wu,",
        "Surname,First name,Table\nÁl,Zoë,1\nEk,Bo,1\nWu,Cy,2",
        "Name,Surname\nZoë,Ál\nBo,Ek\nCy,Wu",
        "Name,Side\nBo Ek,any\nZoë Ál,US\nCy Wu,US",
        "Our list\nZoë Ál;1;US\nBo Ek;1;German\nCy Wu;2;US\nCy Wu;2;US",
        "Zoë Ál\nBo Ek\n\nCy Wu",
        "Salute sign-ups\nZoë Ál\nBo Ek\nCy Wu",
    ],
)
def test_the_same_list_as_people_keep_it(read, text):
    assert read(text) == MEANT


def test_a_slot_or_a_scenario_picks_the_tables(read):
    text = 'Slot,Table,Role,Name\nevening,1,GM,"Ek, Bo"\n1,2,352nd Division,Al\n1,2,German,Cy'
    assert read(text) == {(3, "referee"): "Ek, Bo", (2, "german_352"): "Al", (2, "german"): "Cy"}
    assert read("Name,Game\nAl,Airborne", slot=2) == {(3, "koni"): "Al"}


def test_names_alone_leave_those_who_are_seated_and_fill_second_seats_last(read):
    assert read("Al\nEarly Bird", slot=2) == {(3, "koni"): "Al", (3, "us"): "Early Bird"}
    assert read("A\nB\nC\nD\nE")[1, "german_352"] == "E"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" \n", "no name"),
        ("Ek, Bo\nWu, Cy", "Line 1 has “Ek” and “Bo”.*headings"),
        ("Table,Name\n1,Ek, Bo", "Line 2: “Bo” is under no heading"),
        ("Name,Player\nAl,Bo", "“Name” and “Player” could each be the name"),
        ("Name,Referee\nAl,yes", "could each hold the names"),
        ("Table,Seat,Wer\n1,US,Al", "no heading for the names"),
        ("Table,Name\n1,Al\n\n,Bo", "Line 4 gives “Bo” no table"),
        ("Table,Name\n3,Al", "Line 2: there is no table “3” in Morning"),
        ("Table,Seat,Name\n1,Koni,Al", "no seat “Koni”.*US player"),
        ("Table,Seat,Name\n1,US,Al\n1,US,Bo", "Lines 2 and 3 both fill the seat “US player” at Table 1"),
        ("Slot,Name\nNight,Al", "“Night” is not one of the slots, which are Morning and Evening"),
        ("Name,Scenario\nAl,Chess", "no table plays “Chess”"),
        ("A\nB\nC\nD\nE\nF\nG", "Line 7: there is no free seat for “G”"),
        ("W" * 121, "Line 1.*limit is 120"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(read, text, said):
    with pytest.raises(Refused, match=said):
        read(text)
