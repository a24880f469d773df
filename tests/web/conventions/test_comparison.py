"""The results page compares the tables that have finished one scenario."""

from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser


def test_finished_tables_are_compared_and_their_winners_named(server):
    event = new_event(server, tables=[{"players": {"us": "Ann"}}, {}, {}])
    desk = Browser(server, f"/organise/{event.token}")
    first, second = event.seat(1), event.seat(2)
    first.do("answer", {"question": "exit", "answer": "us_clear"})  # 20 points
    first.do("end_game")
    desk.open("results")
    assert "compared" not in desk.page.text

    second.do("add_commander", {"side": "german", "name": "Kurt"})
    second.do("answer", {"question": "town", "answer": "yes"})  # 10 points
    second.do("end_game")
    desk.open("results")
    for finding in (
        "Causeway: 2 tables compared",
        "Wins US 1, German 1",
        "Average points US 10, German 5",
        "Table 2: 10 apart Widest margin",
        "US Ann Won 20",
        "German Kurt Won 10",
    ):
        assert finding in desk.page.text
