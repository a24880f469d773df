"""A table read by a die and a column, with modifiers."""

from fractions import Fraction
from random import Random

import pytest

from companion.engine.dice import Dice
from companion.engine.game import Game
from companion.mechanics.tables import lookup
from tests.mechanics.tiny import tiny
from tests.support.table import Table

FIRE = tiny(
    """
    [[tables]]
    id = "fire"
    title = "Fire"
    dice = "2D6"
    columns = ["far", "near"]
    rows = [
      { range = "2-6", cells = ["miss", "miss"] },
      { range = "7-10", cells = ["miss", "pin"] },
      { range = "11-12", cells = ["pin", "kill"] },
    ]
    modifiers = [
      { id = "aimed", amount = 2, reason = "Aimed" },
      { amount = -1, reason = "Dusk", when = { turns = 6 } },
    ]
    """
)


def game(turn=1):
    table = Table(FIRE)
    table.go_to(turn, "fire")
    return Game(FIRE, table.state)


def read(column, faces, claimed=(), turn=1):
    now = game(turn)
    added = lookup.modifiers(now, "fire", claimed)
    return lookup.read(now, "fire", Dice(Random, Random, faces), "the shot", column, added)


@pytest.mark.parametrize(
    ("column", "faces", "result"),
    [("near", [3, 3], "miss"), ("near", [3, 4], "pin"), ("far", [3, 4], "miss"), ("near", [5, 6], "kill")],
)
def test_the_dice_give_the_row_and_the_column_the_cell(column, faces, result):
    assert read(column, faces).result == result


def test_a_modifier_applies_by_its_condition_or_when_it_is_claimed():
    assert read("near", [3, 3]).working == "Rolled 6 in column near"
    assert read("near", [3, 3], ["aimed"], turn=6).working == "Rolled 6, Aimed +2, Dusk −1 = 7 in column near"


def test_a_modified_roll_stays_within_the_table():
    assert "= 14, read as 12" in read("far", [6, 6], ["aimed"]).working
    assert read("far", [1, 1], turn=6).total == 2


def test_the_chances_count_the_modifiers():
    aimed = lookup.modifiers(game(), "fire", ["aimed"])
    chances = lookup.chances(game(), "fire", "near", aimed)
    assert chances == {"miss": Fraction(6, 36), "pin": Fraction(20, 36), "kill": Fraction(10, 36)}
