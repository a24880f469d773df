"""Events that units roll for until they succeed, with no Python rules."""

import re
from pathlib import Path

import pytest

from companion import scenario_files
from tests.scenario_files.writing import problems, scenario, text
from tests.support.playing import html
from tests.support.table import Table

MANUAL = Path(__file__).parents[3] / "docs" / "parts" / "triggers.md"
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


def after_the_rain(written=EXAMPLE):
    table = Table(scenario(written))
    table.go_to(2, "move")
    return table


def bogged(table):
    return [each["name"] for each in table.state["elements"] if each["traits"]]


def test_each_unit_rolls_in_every_turn_until_it_succeeds():
    assert scenario_files.playtest(scenario(EXAMPLE)) == []
    table = after_the_rain()
    assert table.view().primary.label == "Make the 2 rolls"
    table.press(dice=[5, 4])
    assert (bogged(table), table.view().primary.name) == (["Trucks"], "next")
    assert "pulls free" in html(table) and "Trucks is stuck, and needs 5–6" in repr(table.view().blocks())
    table.go_to(3, "move")
    table.press(dice=[6])
    table.go_to(4, "move")
    assert (bogged(table), table.view().primary.name) == ([], "next")


def test_a_unit_that_is_lost_owes_nothing():
    table = after_the_rain()
    table.do("lose_stand", stand="s1")
    assert table.view().primary.label == "Roll for Trucks"


def test_the_roll_keeps_to_the_events_turns():
    table = after_the_rain(EXAMPLE + 'when = { turns = "3+" }')
    assert table.view().primary.name == "next"
    table.go_to(3, "move")
    assert table.view().primary.name == "roll_owed"


def test_a_secret_roll_stays_secret():
    table = after_the_rain(EXAMPLE + 'audience = ["red"]')
    table.press(dice=[1, 1])
    for seat in ("red", "blue"):
        seen = [table.lines(seat=seat), table.view(seat).panel("owed"), table.view(seat).blocks()]
        assert ["is stuck" in str(each) for each in seen] == [seat == "red"] * 3


def test_mending_the_roll_changes_who_is_free():
    table = after_the_rain()
    roll = table.press(dice=[5, 4])
    table.do("amend", of=roll["rev"], dice=[4, 5], accept=True)
    assert bogged(table) == ["Tanks"]


def test_without_a_referee_the_side_in_turn_asks_for_a_roll():
    written = text(EXAMPLE.replace("failure =", 'only_if = "towed", failure ='))
    table = Table(scenario_files.parse(written.replace('"Move"', '"Move"\nside = "red"')), starter="red")
    while table.view().turn < 2:
        table.do(table.view("red").primary.name, by="red")
    table.do("try_roll", by="red", subject="trucks", dice=[6])
    assert bogged(table) == ["Tanks"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('each_unit = "bogged", ', "", "Say who rolls"),
        ('then = { clears = "bogged" }', "", "what a success changes"),
        ('"5-6"', '"7-8"', "A D6 cannot roll that"),
        ('step = "move"', 'step = "move"\nonce = true', "`until` or `once`"),
    ],
)
def test_the_check_says_what_to_write(old, new, told):
    (problem,) = problems(text(EXAMPLE.replace(old, new)))
    assert told in problem.message
