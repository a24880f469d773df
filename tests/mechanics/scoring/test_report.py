"""The after-action report, as a page and on paper."""

import html
import re
from random import Random

import pytest

from companion import scenario_files
from companion.editor.starting import starting_text
from companion.engine.paper import Beside, Chart
from companion.pages.report import pages as report
from companion.printing.pdf import write_pdf
from tests.engine.seats.seated_players import page
from tests.mechanics.tiny import tiny
from tests.scenarios.causeway.positions import PLAYERS, dropped, element, jump, playing
from tests.support.paper import words
from tests.support.random_player import take_a_turn
from tests.support.table import Table


def on_paper(table, seat="referee"):
    return " ".join(words(write_pdf(table.view(seat).sheet("report"), "a4")))


def on_screen(table, seat="referee", address="report"):
    main = re.search(r"<main.*</main>", page(table, seat, address).html, re.S)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())


both_ways = pytest.mark.parametrize("read", [on_paper, on_screen])


def chart(table, title, seat="referee"):
    blocks = [each for each in table.view(seat).sheet("report").blocks if isinstance(each, Beside)]
    drawn = [each for block in blocks for each in (*block.left, *block.right) if isinstance(each, Chart)]
    (found,) = (each for each in drawn if each.title.startswith(title))
    return {series.name: dict(zip(found.labels, series.values, strict=True)) for series in found.series}


def lose(table, name, stands=1):
    for stand in element(table, name)["stands"][:stands]:
        table.do("lose_stand", stand=stand["id"])


@pytest.mark.parametrize("scenario", [*scenario_files.installed(), "bare", "a first draft"])
def test_every_scenario_has_one_from_first_to_last(scenario):
    written = {"bare": tiny(""), "a first draft": scenario_files.parse(starting_text(None))}
    table, chance = Table(written.get(scenario, scenario)), Random(3)
    assert "Not over yet" in on_screen(table, "table")
    for _ in range(60):
        take_a_turn(
            table,
            chance,
            rare={"end_game": 0, "call_time": 0, "set_last_turn": 0, "correct": 0, "set_flag": 0},
        )
    while not table.view().over and table.view().turn < 2:
        table.press()
    if not table.view().over:
        table.do("end_game")
    for read in (on_paper, on_screen):
        assert table.view().result["text"] in read(table, "table")


@both_ways
def test_the_result_comes_with_its_sums(read):
    table = playing()
    table.do("answer", question="exit", answer="us_clear")
    lose(table, "Schultz patrol", 2)  # 2 of 3 is over 50%
    table.do("end_game")
    text = read(table, "table")
    assert "US victory (US 20, German −2)" in text
    assert re.search(r"exit.*? \+20 .*Total 20", text)
    assert re.search(r"Schultz.*? −2 .*Total −2", text)


def test_strength_and_points_are_those_at_the_end_of_each_turn():
    table = playing()  # all 39 paratroop stands land unhurt
    lose(table, "Point 2")
    jump(table, 2, "us_start")
    lose(table, "Schultz patrol", 2)
    lose(table, "Point 3")
    table.do("undo")
    jump(table, 3, "us_start")
    table.do("answer", question="exit", answer="us_clear")
    assert chart(table, "Strength")["US"] == {"Start": 39, "1": 38, "2": 38, "3": 38}
    assert chart(table, "Losses")["German"] == {"Start": 0, "1": 0, "2": 2, "3": 2}
    assert chart(table, "Points") == {
        "US": {"Start": 0, "1": 0, "2": 0, "3": 20},
        "German": {"Start": 0, "1": 0, "2": -2, "3": -2},
    }
    jump(table, 2, "us_start")
    assert chart(table, "Points")["US"] == {"Start": 0, "1": 0, "2": 20}


def test_a_ledger_adds_up_to_the_score():
    table = Table("france_1940")
    while table.view().turn < 3:
        table.press()
    points = chart(table, "Points")
    assert [list(side.values())[-1] for side in points.values()] == list(table.facts["score"].values())
    assert [len(side) for side in points.values()] == [3, 3]
    table.do("end_game")
    high, low = re.findall(r"[\d.]+", table.view().result["text"])
    assert f"Total {high}" in on_screen(table) and f"Total {low}" in on_screen(table)


def test_a_bare_file_charts_its_counters_and_gives_its_conditions():
    table = Table(
        tiny("""
        counters = [{ id = "guns", label = "Guns silenced", most = 5 }]
        endings = [{ when = { at_least = { guns = 2 } }, winner = "red", text = "Red wins" }]
        """)
    )
    table.go_to(2, "move")
    table.do("correct", what="value:guns", guns=3)
    table.do("end_game")
    assert chart(table, "Counters") == {"Guns silenced": {"Start": 0, "1": 0, "2": 3}}
    assert re.search("Red wins.*What the result rests on Guns silenced 3", on_paper(table))


@both_ways
def test_the_story_leaves_out_what_was_undone_and_keeps_what_was_redone(read):
    table = playing()
    for text, after in (("Kept", []), ("Withdrawn", ["undo"]), ("Restored <b>é</b>", ["undo", "redo"])):
        table.do("note", text=text)
        for action in after:
            table.do(action)
    text = read(table)
    assert re.search("Dog 1 lands at point 1.*D8: 8; D20: 1.*Kept.*Restored <b>é</b>", text)
    assert not re.search("Withdrawn|Undone|Redone", text)


@both_ways
def test_ticks_are_in_the_log_and_not_in_the_story(read):
    table = playing()
    table.go_to(1, "us_maneuver")
    table.do("tick_element", element=element(table, "Point 2")["id"])
    assert "ticked off" in table.rows[-1]["entries"][0]["text"]
    assert "ticked off" not in read(table)


def with_minefields(where):
    table = Table("causeway")
    table.go_to(0, "german_plans")
    table.do("plot", by="german", minefields=where)
    table.do("seal", by="german", text=f"Wait {where}")
    table.do("note", by="german", text="Between us and the referee")
    table.go_to(0, "drop")
    table.do("disperse", dice=[8, 1] * 12)
    return jump(table, 2, "us_start")


@both_ways
def test_secrets_are_kept_until_the_end_and_then_revealed(read):
    twins = [with_minefields(where) for where in ("by the mill", "at the ford")]
    for seat in ("referee", *PLAYERS):
        one, other = (read(table, seat) for table in twins)
        assert (one != other) == (seat in ("referee", "german")), seat
    twins[0].do("end_game")
    for seat in PLAYERS:
        text = read(twins[0], seat)
        assert re.search("The secrets revealed.*inefields.*by the mill.*Plot 1.*Wait by the mill", text)
        assert ("Between us and the referee" in text) == (seat == "german")
    twins[0].do("undo")
    assert "mill" not in read(twins[0], "us")


def test_the_drop_stays_out_of_the_german_report_during_set_up():
    assert on_paper(dropped((1, 20)), "german") == on_paper(dropped((8, 3)), "german")


def test_the_hawk_roll_is_revealed_and_the_wind_to_come_is_not():
    table = Table("airborne", fate="7777-7777-7777")
    jump(table, 0, "hawks").do("roll_hawks", dice=[2])
    assert "Cannot attack" not in on_paper(table, "us")
    table.do("end_game")
    assert "Hawk battery 2: Cannot attack" in on_paper(table, "us")
    assert "7777" not in on_paper(table)


def test_a_long_story_comes_a_page_at_a_time(monkeypatch):
    monkeypatch.setattr(report, "STORY_LINES_PER_PAGE", 4)
    table = Table(tiny(""))
    for number in range(9):
        table.do("note", text=f"n{number}")
    address, told = "report", []
    while address:
        told.append(re.findall(r"n(\d)", on_screen(table, address=address)))
        onward = re.search(r'href="([^"]+)">The story goes on', page(table, "referee", address).html)
        address = onward and onward[1]
    assert told == [list("0123"), list("4567"), ["8"]]
