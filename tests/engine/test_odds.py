"""Exact odds."""

from fractions import Fraction

import pytest

from companion.engine import odds
from companion.engine.dice import Die

TWO_DICE = {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}


def d6(dice):
    return dice.roll(6, "a die")["face"]


def test_two_dice_rolled_together():
    assert odds.chances(lambda dice: sum(r["face"] for r in dice.roll_all([Die(6, "")] * 2))) == TWO_DICE


def test_independent_rolls_add_up_to_the_same():
    assert odds.added([odds.chances(d6)] * 2) == TWO_DICE


def test_a_roll_that_depends_on_another():
    def kills(dice):
        return d6(dice) >= 5 and dice.roll(10, "the damage")["face"] > 7

    assert odds.chances(kills) == {True: Fraction(1, 10), False: Fraction(9, 10)}


def test_no_dice_is_a_certainty():
    assert odds.chances(lambda dice: "always") == {"always": 1}
    assert odds.added([]) == {0: 1}


def test_a_rule_that_draws_blind_has_no_odds():
    with pytest.raises(TypeError, match="draws blind"):
        odds.chances(lambda dice: dice.draw(["a", "b"], "a chit"))


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        ("0", "0%"),
        ("1/1000", "less than 1%"),
        ("1/100", "1%"),
        ("1/8", "13%"),
        ("1/3", "33%"),
        ("99/100", "99%"),
        ("999/1000", "more than 99%"),
        ("1", "100%"),
    ],
)
def test_a_percentage_never_rounds_to_a_false_certainty(chance, said):
    assert odds.percent(Fraction(chance)) == said
