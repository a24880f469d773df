"""Seating, and each power's forces as its designers list them."""

import re

import pytest

from tests.scenarios.france_1940.positions import at, count, on_to, score
from tests.support.playing import missing
from tests.support.table import Table

FORCES = {
    "italy": "10 INF, 1 MTN, 2 HQ, 2 NAV, 3 TAC, 2 FTR, 3 HS, 6 LS, 2 SUB, 2 TRS, 2 CONV",
    "france": "17 INF, 1 MTN, 2 HQ, 2 ARMOR, 3 TAC, 3 FTR, 4 HS, 3 LS, 2 SUB, 1 TRS, 2 CONV",
    "commonwealth": "5 INF, 1 Canadian INF, 1 DIV, 1 ARMOR, 2 HQ, 3 FTR, 2 TAC, 3 NAV, "
    "8 HS, 3 CV, 8 LS, 1 SUB, 4 TRS, 7 CONV",
    "germany": "23 INF, 1 SS INF, 1 MTN, 4 HQ, 5 ARMOR, 1 PARA, 1 STR, 1 NAV, 1 ATR, 8 TAC, 7 FTR, "
    "1 HS, 1 LS, 2 SUB, 2 TRS, 1 CONV",
}
SHIPS_AND_LIMITS = {
    "italy": "Littorio; Giulio Cesare; Caio Duilio; Sicily; Sardinia; Libya; 3 land and 2 air; "
    "Western Mediterranean, shipping 1; nothing is removed",
    "france": "Ocean; Dunkerque; Paris; Bretagne; Algeria; Morocco; Tunisia; 3 land units and 1 air; "
    "Western Mediterranean, shipping 1; nothing is removed",
    "commonwealth": "Erebus; Barham; Revenge; Renown; Resolution; Warspite; Queen Elizabeth; Nelson; Hermes; "
    "Furious; Glorious; guest HQ; Egypt; Gibraltar; Malta; Canada; 7 land and 2 air; nothing is removed",
    "germany": "Gneisenau; 1 offensive chit; 3 or 4; rated 7; Denmark; Norway; ports in Germany; "
    "Baltic, shipping 3",
}


def test_the_powers_set_up_in_order():
    steps = [step.id for step in Table("france_1940").scenario.setup]
    assert steps == ["seating", "italy", "france", "commonwealth", "germany"]


@pytest.mark.parametrize("power", FORCES)
def test_a_checklist_has_the_powers_forces_ships_and_limits(power):
    text = " ".join(item["text"] for item in at(0, power).view().panel("checklist"))
    assert re.findall(r"\d+ (?:Canadian |SS )?[A-Z]{2,}", text) == FORCES[power].split(", ")
    assert not missing(text, "move of 6", *SHIPS_AND_LIMITS[power].split("; "))


@pytest.mark.parametrize(
    ("players", "seating"),
    [
        (2, [["France", "Commonwealth"], ["Germany", "Italy"]]),
        (3, [["France"], ["Commonwealth"], ["Germany", "Italy"]]),
        (4, [["France"], ["Commonwealth"], ["Germany"], ["Italy"]]),
    ],
)
def test_seating(players, seating):
    assert at(0, "seating", players=players).view().panel("seating")["players"] == seating


def test_who_holds_what_at_the_start():
    held = {"axis": set(), "allies": set(), "neutral": set()}
    for _, name, holder in at(1, "initiative").view().panel("holdings")["holdings"]:
        held[holder].add(name)
    assert held == {
        "axis": {"Berlin", "Dusseldorf", "Milan", "Rome", "Tripoli", "Denmark", "Norway"},
        "allies": {"London", "Birmingham", "Paris", "Gibraltar", "Suez"},
        "neutral": {"Madrid", "Belgium", "Netherlands", "Switzerland", "Spain", "Portugal", "Iceland"},
    }


def test_playing_again_keeps_the_options_and_opens_a_clean_ledger():
    table = count(at(1, "impulses", players=3), axis_land=2, cape_verde=-9)
    table.do("declare_war")
    table.do("hold", holding="paris", side="axis")
    again = on_to(Table("france_1940", earlier=table.state), 1, "scoring")
    assert score(again) == (25, 25)
    assert (again.state["values"]["players"], again.state["values"]["italy"]) == (3, "Neutral")


def test_our_reading_of_the_west_coast_is_a_ruling_and_the_designers_seating_is_not():
    rulings = " ".join(each["text"] for each in Table("france_1940").view().panel("rulings"))
    assert "American West Coast" in rulings and "both Axis powers" not in rulings
