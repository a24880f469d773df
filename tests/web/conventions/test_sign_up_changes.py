"""What a pasted list changes in an event that has people already. Airborne! has a US and a Koni seat."""

import random
from collections import Counter

import pytest

from companion.pages import paste_preview
from companion.store.conventions import events, moves
from companion.store.conventions.seating import Seating
from companion.web.conventions.sign_up import IntoSeats
from tests.web.conventions.event_client import new_event
from tests.web.conventions.organiser import Organiser

LIST = "Table,Name\n1,Ada One\n1,Jon Smith\n2,Cal Three"
SEATED = [{"us": "Ada One", "koni": "Jon Smith"}, {"us": "Cal Three"}]
WEEKEND = [{"name": "Saturday"}, {"name": "Sunday"}]


@pytest.fixture
def desk(server):
    return Organiser(server, scenario="airborne", tables=[{"players": each} for each in SEATED])


@pytest.mark.parametrize("text", [LIST, "Cal Three\nJon Smith\nAda One"])
def test_the_same_list_again_changes_nothing(desk, text):
    assert list(desk.paste(text)) == ["Left alone"]
    assert (desk.players, "The list changed nothing." in desk.page.text) == (SEATED, True)


@pytest.mark.parametrize("text", [LIST, "Ada One\nJon Smith\nCal Three"])
@pytest.mark.parametrize("mended", ["John Smith", "Jon Smiht", "Smith Jon", "Jón SMITH"])
def test_a_mended_spelling_keeps_its_one_seat(desk, text, mended):
    said = desk.paste(text.replace("Jon Smith", mended))
    assert said["Renamed"] == [f"{mended} Was “Jon Smith”. At Table 1 (Koni player)."]
    assert desk.players == [SEATED[0] | {"koni": mended}, SEATED[1]]


def test_a_late_name_that_is_like_a_seated_one_is_somebody_else_unless_the_organiser_says(desk):
    assert desk.preview("Jan Smith")["Seated"] == ["Jan Smith At Table 2 (Koni player)."]
    assert "Is “Jan Smith” a new spelling of “Jon Smith”?" in desk.page.text
    assert "Renamed" in desk.preview("Jan Smith", **{"same-Jon Smith-Jan Smith": "yes"})


def test_a_moved_player_has_one_seat_and_nothing_changes_before_it_is_accepted(desk):
    said = desk.preview(LIST.replace("1,Jon", "2,Jon"))
    assert said["Moved"] == ["Jon Smith From Table 1 (Koni player) to Table 2 (Koni player)."]
    assert desk.players == SEATED
    desk.accept()
    assert desk.players == [{"us": "Ada One"}, {"us": "Cal Three", "koni": "Jon Smith"}]
    desk.undo()
    assert desk.players == SEATED


def test_a_player_who_is_moved_to_another_slot_leaves_the_first(server):
    desk, text = (
        Organiser(server, scenario="airborne", tables=1, slots=WEEKEND),
        "Slot,Name\nSaturday,Al\n{},Bo",
    )
    desk.paste(text.format("Saturday"))
    desk.paste(text.format("Sunday"))
    assert desk.players == [{"us": "Al"}, {"us": "Bo"}]
    desk.paste("Al", slot=2)  # A list for Sunday alone says nothing about Saturday.
    assert desk.players == [{"us": "Al"}, {"us": "Bo", "koni": "Al"}]


def test_lines_without_table_numbers_take_the_tables_of_their_own_slot(server):
    desk, headings = Organiser(server, scenario="airborne", slots=WEEKEND), "Slot,Referee,Player 1,Player 2\n"
    desk.paste(headings + "Saturday,Rae,Al,Bo\nSunday,Sam,Cy,Di")
    first, second = {"referee": "Rae", "us": "Al", "koni": "Bo"}, {"referee": "Sam", "us": "Cy", "koni": "Di"}
    assert desk.players == [first, {}, second, {}]
    desk.paste(headings + "Sunday,Tom,Ed,Flo\nSunday,Una,Gus,Hal", slot=2)
    assert desk.players == [first, {}, second, {"referee": "Tom", "us": "Ed", "koni": "Flo"}]
    assert desk.listed() == ["Una Asked for referee", "Gus", "Hal"]
    assert "Moved" not in desk.preview(headings + "Sunday,Tom,Ed,Flo\nSunday,Sam,Cy,Di")


@pytest.mark.parametrize(
    ("line", "gets", "waiting"),
    [
        ("2,,Late", {"koni": "Late"}, []),
        ("2,US,Late", {"side1-1": "Late"}, []),
        ("2,Koni commander,Late", {"side2-1": "Late"}, []),
        ("9,,Late", {}, ["Late Asked for table 9"]),
        (",US,Late", {}, ["Late Asked for US"]),
    ],
)
def test_one_late_name_evicts_nobody(desk, line, gets, waiting):
    desk.paste(f"Table,Seat,Name\n{line}")
    assert (desk.players, desk.listed()) == ([SEATED[0], SEATED[1] | gets], waiting)


@pytest.mark.parametrize(
    ("choice", "first", "waiting"),
    [("give_way", SEATED[0], ["Cal Three"]), ("unseat", {}, ["Ada One", "Jon Smith", "Cal Three"])],
)
def test_whoever_the_organiser_lets_a_list_replace_goes_to_the_waiting_list(desk, choice, first, waiting):
    said = desk.paste("Table,Seat,Name\n2,US,Late", **{"not-listed": choice})
    assert desk.players == [first, {"us": "Late"}]
    for lines in (said["Put on the waiting list"], desk.listed()):
        assert [" ".join(each.split()[:2]) for each in lines] == waiting


def test_a_table_takes_six_and_the_rest_wait(server):
    desk = Organiser(server, scenario="airborne", tables=1)
    text = "Table,Name\n" + "\n".join(f"1,{name}" for name in ["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"])
    desk.paste(text)
    own, commanders = (
        {"us": "Al", "koni": "Bo"},
        {"side1-1": "Cy", "side2-2": "Di", "side1-3": "Ed", "side2-4": "Flo"},
    )
    assert (desk.players, desk.listed()) == ([own | commanders], ["Gus Asked for table 1"])
    tokens = desk.event.tables[0]["seats"]
    desk.paste(text.replace("Flo", "Floe"), **{"most-players": "7"})
    assert (desk.players, desk.listed()) == ([own | commanders | {"side2-4": "Floe", "side1-5": "Gus"}], [])
    assert tokens.items() <= desk.event.tables[0]["seats"].items()


@pytest.mark.parametrize(
    "text", ["Al", "Table,Name\n1,Al", "Referee,Player 1\n,Al", "Name,Side\nAl,Commandos"]
)
def test_a_commando_raids_player_is_seated(server, text):
    desk = Organiser(server, scenario="commando_raid", tables=1)
    assert desk.paste(text) == {"Seated": ["Al At Table 1 (Commando commander)."]}
    assert desk.players == [{"side1-1": "Al"}]


def test_a_line_that_cannot_be_seated_stops_no_other(server):
    desk = Organiser(server, tables=[{"scenario": "airborne"}, {}])
    desk.preview("Table,Seat,Name,Game\n1,German,Al,\n,,Bo,Chess\n2,US,Cy,\n2,GM,Rae,\n2,GM,Sam,")
    assert "There is no seat “German”" in desk.page.text and "No table plays “Chess”" in desk.page.text
    desk.accept()
    assert desk.players == [{}, {"referee": "Rae", "us": "Cy"}]
    assert [each.split()[0] for each in desk.listed()] == ["Al", "Bo", "Sam"]


def test_a_list_says_who_waits_and_who_has_cancelled_but_brings_no_no_show_back(desk):
    desk.tap("table-1", "Ada")
    desk.choose("No-show")
    text = "Ada One\nJon Smith (cancelled)\nCal Three\nEd Five (cancelled)\nWaiting list:\nDee Four"
    desk.paste(text)
    assert (desk.players, desk.listed()) == ([{}, SEATED[1]], ["Dee Four"])
    assert [each.split()[0] for each in desk.listed("no-shows")] == ["Ada", "Jon"]
    desk.tap("waiting", "Dee")
    desk.tap("table-2", "Free Koni")
    desk.paste(text.replace("Smith (cancelled)", "Smith"))
    assert desk.players == [{"us": "Jon Smith"}, {"us": "Cal Three", "koni": "Dee Four"}]


def test_a_table_whose_game_is_over_keeps_its_people_and_takes_no_latecomer(desk):
    for action in ("call_time", "end_game"):
        desk.event.seat(2).do(action)
    desk.paste(LIST.replace("2,Cal", "1,Cal") + "\n,Late")
    assert (desk.players, desk.listed()) == (SEATED, ["Late"])
    assert desk.listed("table-2") == ["Free Referee", "Cal Three US player", "Free Koni player"]


def test_only_what_was_shown_is_done(server, desk):
    desk.preview("Late")
    Organiser(server, desk.event).paste("Other")
    assert desk.accept().status_code == 422
    assert "Put on the waiting list: 1" in desk.page.text
    desk.accept()
    assert (desk.players[1]["koni"], desk.listed()) == ("Other", ["Late"])


def test_the_preview_warns_of_two_places_at_once(desk):
    said = desk.preview("Table,Referee,Player 1\n1,,Ada One\n2,Ada One,Cal Three")
    assert said["In two places at once"] == ["Ada One Table 1 (US player) and Table 2 (Referee)."]


def test_any_list_loses_nobody_doubles_nobody_is_safe_to_repeat_and_can_be_undone(server):
    chance, names = random.Random(1), [letter * 4 for letter in "ABCDEFGHIJKLMN"]
    id = new_event(server, tables=[{}, {"scenario": "france_1940"}, {"scenario": "commando_raid"}]).id
    seats = ["", "", "", "GM", "US", "German", "German player", "France", "Allies", "US commander"]

    def plan(form):
        event = events.find(id)
        into = IntoSeats(event, event.slots[0])
        assert paste_preview.prepare(into, form, None, lambda work: work()).is_accepted
        return into.seating, into.plan.moves

    def everyone():
        seating = Seating(events.find(id))
        return [
            (name, spot.table, seating.role(spot) if spot.table else "")
            for name, spot, _ in seating.everyone()
        ]

    with server.app.app_context():
        for _ in range(30):
            listed = chance.sample(names, chance.randint(1, len(names)))
            lines = [
                f"{chance.choice(['', '', 1, 1, 2, 3, 4])},{chance.choice(seats)},{name}" for name in listed
            ]
            form = {
                "text": "\n".join(["Table,Seat,Name", *lines]),
                "do": "accept",
                "not-listed": chance.choice(["keep", "give_way", "unseat"]),
                "most-players": chance.choice(["", "", "2", "4"]),
            }
            before, done = everyone(), moves.make(*plan(form))
            assert Counter(name for name, *_ in everyone()) == Counter(
                {*listed, *(name for name, *_ in before)}
            )
            assert plan(form)[1] == [], (before, form)
            if chance.random() < 0.3:
                moves.take_back(Seating(events.find(id)), done)
                assert everyone() == before


def test_a_column_of_days_names_the_slots_and_a_word_names_the_scenario(server):
    tables = [{}, {"scenario": "commando_raid"}]
    saturday = {"name": "First", "starts": "2030-05-18T10:00+00:00", "tables": tables}
    desk = Organiser(server, slots=[saturday, {"name": "Sunday morning", "tables": tables}])
    assert desk.preview("Name,Day,Game\nWes Ton,Saturday,commando\nXi Li,Sun,Causeway")["Seated"] == [
        "Wes Ton At Table 2 (Commando commander) in First.",
        "Xi Li At Table 1 (US player) in Sunday morning.",
    ]
    pasted = "Name,Session,Day\nWes Ton,1,Sat\nXi Li,Morning,Sunday"
    assert [each.partition(" in ")[2] for each in desk.preview(pasted)["Seated"]] == [
        "First.",
        "Sunday morning.",
    ]
