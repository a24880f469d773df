"""The desk announces the last turn and calls time."""

from datetime import UTC, datetime, timedelta

import pytest

from companion.store import games
from tests.phone.fake_phone import FakePhone
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser

pytestmark = pytest.mark.both_databases


@pytest.fixture
def event(server):
    event = new_event(server, scenario="france_1940", slots=[{"tables": 2}, {"tables": 1}])
    event.seat(1).go_to_turn(1)
    return event


@pytest.fixture
def desk(server, event):
    return Browser(server, f"/organise/{event.token}")


@pytest.fixture
def pocket(server, event):
    """Table 1's referee's phone, with its own copy of the game."""
    pocket = FakePhone(Browser(server, f"/join/{event.seat(1).token}").client)
    pocket.sync(event.tables[0]["id"])
    return pocket


def steps(event):
    return [table["step"]["id"] for table in event.tables]


def play_alone(pocket, id):
    """Move on a step and write a note, and return the step that this leads to."""
    pocket.do(id, "next")
    pocket.do(id, "note?text=Sedan")
    return next(new[0] for path, _, new in pocket.file(id)["history"][-2]["delta"] if path == ["step"])


def test_time_is_called_for_one_slot_and_taken_back(server, event, desk):
    before = steps(event)
    desk.submit("time-1", call="time")
    assert steps(event) == ["verdict", "verdict", before[2]]
    assert "You called time at 2 tables" in desk.page.text and "2 time called" in desk.page.text
    assert "Time is called" in Browser(server, f"/join/{event.seat(2, 'table').token}").page.text
    assert "Time is called" not in Browser(server, f"/join/{event.seat(3).token}").page.text
    event.seat(1).do("note", {"text": "Sedan"})
    event.seat(2).do("end_game")
    desk.submit("time-1", take_back="time")
    assert steps(event) == [before[0], "verdict", before[2]]
    log = event.seat(1).get("/log").json["entries"]
    assert [line["undone"] for line in log if "Sedan" in line["text"]] == [False]
    assert "Play on" in Browser(server, f"/join/{event.seat(1).token}").page.text


def test_the_last_turn_is_the_one_being_played_and_each_call_is_taken_back_in_turn(event, desk):
    step = steps(event)[0]
    desk.open(f"tables/{event.tables[0]['id']}")
    desk.submit("time", call="last_turn")
    assert [table["last_turn"] for table in event.tables] == [1, 4, 4]
    assert "Last turn called" in desk.page.text
    desk.submit("time", call="time")
    desk.submit("time", take_back="time")
    assert (steps(event)[0], event.tables[0]["last_turn"]) == (step, 1)
    event.seat(1).do("next")
    desk.submit("time", take_back="last_turn")
    assert (steps(event)[0] != step, event.tables[0]["last_turn"]) == (True, 4)
    for bad in ({"take_back": "time"}, {"call": "lunch"}):
        assert desk.submit("time", **bad).status_code == 422


def test_a_call_that_the_referee_undoes_stays_undone_and_their_own_is_not_the_desks(event, desk):
    desk.submit("time-1", call="time")
    event.seat(1).do("undo")
    desk.open("./")
    assert steps(event)[0] != "verdict" and "its referee plays on" in desk.page.text
    event.seat(1).do("call_time")
    desk.submit("time-1", take_back="time")
    assert steps(event)[0] == "verdict"


def test_a_phone_that_was_out_of_touch_keeps_all_it_played_and_then_lands_on_the_verdict(event, desk, pocket):
    id, rev = event.tables[0]["id"], event.seat(1).view["rev"]
    desk.submit("time-1", call="time")
    assert (event.seat(1).view["rev"], "phone has yet to hear" in desk.page.text) == (rev, True)
    stopped_in = play_alone(pocket, id)
    pocket.sync(id)
    history = pocket.file(id)["history"]
    assert [row["action"] for row in history[rev + 1 :]] == ["next", "note", "call_time"]
    assert [["stopped_in"], [None], [stopped_in]] in history[-1]["delta"]
    assert "Time is called" in pocket.page(f"games/{id}/referee/")["text"]
    desk.open("./")
    assert (steps(event)[0], "yet to hear" in desk.page.text) == ("verdict", False)


def test_a_call_that_reaches_the_game_first_is_merged_after_the_phones_play(event, desk, pocket):
    id = event.tables[0]["id"]
    stopped_in = play_alone(pocket, id)
    desk.submit("time-1", call="time")
    pocket.client.get(f"/games/{id}/referee/")  # The page is reloaded before the phone has synced.
    assert steps(event)[0] == "verdict"
    pocket.sync(id)
    pocket.sync(id)
    assert (pocket.games[id]["parted"], steps(event)[0]) == (False, "verdict")
    desk.submit("time-1", take_back="time")
    pocket.sync(id)
    assert steps(event)[0] == stopped_in
    assert pocket.file(id)["history"] == pocket.servers_file(id)["history"]


def test_a_call_is_not_taken_back_over_a_verdict_that_a_phone_declared_meanwhile(event, desk, pocket):
    id = event.tables[0]["id"]
    desk.submit("time-1", call="last_turn")
    pocket.sync(id)
    desk.submit("time-1", call="time")
    pocket.sync(id)
    pocket.do(id, "end_game")
    desk.submit("time-1", take_back="time")
    pocket.sync(id)
    assert event.tables[0]["over"]
    assert "The desk took its call back" in pocket.page(f"games/{id}/referee/")["text"]


def test_a_phone_shortens_its_game_alone(event, pocket):
    id = event.tables[0]["id"]
    assert "shortened to 2 turns" in pocket.do(id, "set_last_turn?turn=2", "clock")["text"]
    pocket.sync(id)
    assert "of 2" in pocket.page(f"games/{id}/referee/")["text"]
    assert event.tables[0]["last_turn"] == 2


def test_a_referee_who_is_behind_is_offered_the_turns_that_fit(server, monkeypatch):
    now = datetime.now(UTC)
    event = new_event(server, tables=1, slots=[{"ends": (now + timedelta(minutes=270)).isoformat()}])
    # The first turn has taken an hour, so four more fit in the four and a half that are left.
    with monkeypatch.context() as earlier:
        earlier.setattr(games, "utc_now", lambda: now - timedelta(hours=1))
        event.seat(1).go_to_turn(1)
    event.seat(1).go_to_turn(2)
    referee = Browser(server, f"/join/{event.seat(1).token}")
    assert "Time for 5 of 12 turns" in referee.page.text
    referee.open("clock")
    assert "US: reinforcements turns 7–12" in referee.page.text
    referee.submit("act", _do=referee.page.all(tag="button", text="End after turn 5")[0]["value"])
    assert (event.tables[0]["last_turn"], event.tables[0]["in_time"]) == (5, True)
    assert "Turn 2 of 5" in Browser(server, f"/events/{event.id}/board").page.text


def test_a_call_is_made_once_and_a_table_that_plays_on_can_be_given_a_last_turn(server, event, desk):
    desk.submit("time-1", call="time")
    for call in ("time", "last_turn"):
        desk.submit("time-1", call=call)
        assert "Time has been called there already" in desk.page.text
    event.seat(1).do("undo")
    desk.submit("time-1", call="last_turn")
    assert "You called the last turn at Table 1 in Slot 1." in desk.page.text
    assert [step == "verdict" for step in steps(event)] == [False, True, False]
    assert "Last turn. Finish this turn" in Browser(server, f"/join/{event.seat(1).token}").page.text
    desk.submit("time-1", call="last_turn")
    assert "The last turn has been called there already" in desk.page.text
    desk.submit("time-1", call="time")
    assert "Shortened from 4 turns to 1." in Browser(server, f"/join/{event.seat(1).token}").page.text


def test_calls_at_the_wrong_slot_leave_its_games_not_started_once_taken_back(desk):
    for call in ("last_turn", "time"):
        desk.submit("time-2", call=call)
    for call in ("time", "last_turn"):
        desk.submit("time-2", take_back=call)
    desk.open("?slot=2")
    assert "1 not started" in desk.page.text
