"""Each entry of the log stands under the turn and step in which it was made."""

import re
from html import unescape

import pytest

from companion.pages import log_page
from tests.pages.screen import Screen
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table("causeway")
    table.do("quick_start")
    table.go_to(1, "us_start")
    return table


def note(table, text):
    """Write a note, and return the heading that it belongs under."""
    table.do("note", text=text)
    view = table.view()
    return f"{view.scenario.turn_name(view.turn)} · {view.scenario.name_of(view.step)}"


def heading_over(table, words, address="log"):
    above = Screen(table, address).html.partition("<h1>")[2].partition(words)[0]
    return unescape(re.sub("<.*?>", "", re.findall("<h2>(.*?)</h2>", above)[-1]))


def test_after_undoing_into_set_up(table):
    table.do("undo")
    expected = note(table, "Back again")
    assert heading_over(table, "Back again") == expected and "Turn 1" not in expected


def test_after_redo(table):
    table.do("undo")
    table.do("redo")
    assert note(table, "On again") == heading_over(table, "On again")


def test_after_a_corrected_position_and_its_undo(table):
    table.do("correct", what="position", turn=4, step="us_maneuver")
    jumped = note(table, "Jumped")
    table.do("undo")
    table.do("undo")
    assert (note(table, "Returned"), jumped) == (
        heading_over(table, "Returned"),
        heading_over(table, "Jumped"),
    )


def test_on_a_page_that_begins_in_the_middle_of_a_step(table, monkeypatch):
    monkeypatch.setattr(log_page, "REVISIONS_PER_PAGE", 2)
    note(table, "First")
    expected = note(table, "Second")
    assert heading_over(table, "Second") == expected
    moved = table.do("next")["rev"]
    table.go_to(2, "us_start")
    assert heading_over(table, "Second", f"log?_before={moved}") == expected


def test_a_late_entry_stands_where_it_was_entered(table):
    after = table.head.rev
    table.go_to(2, "us_maneuver")
    screen = Screen(table, f"form?_do=note&_back=past-{after}").submit(text="Forgotten")
    assert screen.said.startswith("Entered late (Turn 1")
    assert note(table, "Here") == heading_over(table, "Note: Forgotten")


def test_every_step_but_the_present_one_takes_something_forgotten(table):
    before = len(Screen(table).links("past-"))
    for _ in range(3):
        table.do("next")
    table.do("undo")
    assert len(set(Screen(table).links("past-"))) == before + 2
