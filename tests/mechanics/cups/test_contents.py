"""A cup that a scenario file declares."""

from collections import Counter

import pytest

from companion.engine.dice import NeedMore
from companion.engine.history.rows import Request
from companion.engine.rules import Rules
from companion.mechanics.cups import contents
from tests.mechanics.tiny import tiny
from tests.support.table import Table

rules = Rules()


@rules.action("Draw")
def draw_two(game):
    game.log(", ".join(kind["name"] for kind in contents.draw(game, "chits", ["the first", "the second"])))
    return "the draw"


CHITS = tiny(
    """
    [[cups]]
    id = "chits"
    label = "The bag"
    audience = ["red"]
    placeholder = true
    values = [{ id = "power", label = "Power", kind = "whole", default = 1, most = 9 }]
    kinds = [
      { id = "dud", name = "Dud", count = 3 },
      { id = "ace", name = "Ace", count = 1, values = { power = 5 } },
    ]
    """,
    rules,
)


@pytest.fixture
def table():
    return Table(CHITS)


def bag(table):
    return table.view().panel("cups")[0]


def left(table):
    return {kind["name"]: kind["left"] for kind in bag(table)["kinds"]}


def test_counters_never_go_back_and_an_empty_cup_is_refused(table):
    drawn = table.do("draw_two")["draws"] + table.do("draw_two")["draws"]
    assert sorted(drawn) == ["ace", "dud", "dud", "dud"]
    assert table.refusal("draw_two") == "That takes 2 counters, and the bag is empty."


def test_every_counter_is_as_likely_as_another():
    firsts = Counter(Table(CHITS, seed=seed).do("draw_two")["draws"][0] for seed in range(400))
    assert 70 <= firsts["ace"] <= 130


def test_a_real_cup_offers_only_what_is_left_in_it(table):
    table.do("use_real_cup")
    assert "cannot be drawn" in table.refusal("draw_two", draws=["ace", "ace"])
    table.do("draw_two", draws=["ace", "dud"])
    with pytest.raises(NeedMore) as asked:
        table.play(Request("referee", "draw_two", table.head.rev, can_be_asked=True))
    assert [each.names for each in asked.value.asked] == [{"dud": "Dud"}] * 2


def test_an_edit_ends_the_placeholder_and_is_kept_for_the_next_game(table):
    assert bag(table)["placeholder"]
    table.do("edit_cup", kind="new", name="Joker", count=2, power=9)
    table.do("draw_two", draws=["dud", "dud"])
    assert "out of the cup" in table.refusal("edit_cup", kind="dud", count=1)
    table.do("edit_cup", kind="dud", count=5)
    assert left(table) == {"Dud": 3, "Ace": 1, "Joker": 2}
    again = Table(CHITS, earlier=table.state)
    assert left(again) == {"Dud": 5, "Ace": 1, "Joker": 2} and not bag(again)["placeholder"]
    assert [kind["values"] for kind in bag(again)["kinds"]] == [["Power 1"], ["Power 5"], ["Power 9"]]


def test_the_contents_and_changes_to_them_are_for_its_audience(table):
    table.do("correct", what="cup:chits", left_ace=4)
    table.do("edit_cup", kind="ace", power=6)
    assert table.view("red").panel("cups")[0]["left"] == 7
    assert table.view("blue").panel("cups") is None
    assert "Ace" not in repr([table.lines(seat="blue"), table.view("blue").blocks()])
