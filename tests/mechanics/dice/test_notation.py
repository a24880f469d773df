"""Every way of writing dice is read, rolled and given exact odds."""

from fractions import Fraction
from random import Random

import pytest

from companion.engine import odds
from companion.engine.dice import Dice, NeedDice
from companion.engine.errors import Refused
from companion.mechanics.dice.notation import DICE_TERM, read_throw


def typed(*faces):
    return Dice(Random, Random, faces)


@pytest.mark.parametrize(
    ("written", "tidy", "faces", "total", "chance"),
    [
        ("1d6", "D6", [4], 4, "1/6"),
        ("2 x D6 + 1", "2D6+1", [1, 1], 3, "1/36"),
        ("3+d3", "D3+3", [2], 5, "1/3"),
        ("d6+d8", "D6+D8", [6, 1], 7, "1/8"),
        ("7−D6", "7-D6", [2], 5, "1/6"),
        ("-D3+1", "1-D3", [3], -2, "1/3"),
        ("D6X10", "D6x10", [3], 30, "1/6"),
        ("d66", "D66", [4, 5], 45, "1/36"),
        ("d666", "D666", [1, 6, 2], 162, "1/216"),
        ("d%", "D100", [0], 100, "1/100"),
        ("D10", "D10", [0], 10, "1/10"),
        ("d10 (0–9)", "D10 0-9", [0], 0, "1/10"),
        ("2D10 0-9 + 1", "2D10 0-9+1", [10, 1], 2, "1/50"),
        ("d100 (00–99)", "D100 0-99", [0], 0, "1/100"),
        ("DAV", "DAv", [3], 3, "1/3"),
        ("4DF", "4dF", [-1, 0, 1, 0], 0, "19/81"),
        ("4d6KH3", "4D6kh3", [6, 1, 6, 6], 18, "7/432"),
        ("2d6kl1", "2D6kl1", [5, 1], 1, "11/36"),
        ("5d6 ≥ 4", "5D6>=4", [4, 3, 6, 1, 2], 2, "5/16"),
        ("2D6<3", "2D6<3", [2, 1], 2, "1/9"),
        ("d[0, 0, 1, −2]", "D[0,0,1,-2]", [-2], -2, "1/4"),
        ("2d[Hit,Near miss,Near miss]=near miss", "2D[Hit,Near miss,Near miss]=Near miss", [2, 2], 2, "4/9"),
    ],
)
def test_dice_are_read_rolled_and_given_their_odds(written, tidy, faces, total, chance):
    throw = read_throw(written)
    assert (str(throw), read_throw(tidy)) == (tidy, throw)
    assert throw.roll(typed(*faces), "it")[0] == total
    assert throw.chances()[total] == Fraction(chance)
    assert throw.chances() == odds.chances(lambda dice: throw.roll(dice, "it")[0])
    assert (throw.lowest, throw.highest) == (throw.results()[0], throw.results()[-1])


@pytest.mark.parametrize("written", ["3DAvkl2-D4x2", "4dFkh2", "3D[1,5,5,9]kh1", "D2!+D3"])
def test_the_odds_are_those_of_rolling_every_face(written):
    throw = read_throw(written)
    assert throw.chances() == odds.chances(lambda dice: throw.roll(dice, "it")[0])


def test_an_open_ended_die_has_exact_odds_that_add_up():
    chances = read_throw("d6!").chances()
    assert [chances.get(total) for total in (5, 6, 7, 13)] == [
        Fraction(1, 6),
        None,
        Fraction(1, 36),
        Fraction(1, 216),
    ]
    assert (sum(chances.values()), max(chances)) == (1, 126)


def test_dice_that_are_rolled_again_are_asked_for_together():
    throw = read_throw("2D6!")
    with pytest.raises(NeedDice) as asked:
        throw.roll_each(typed(6, 1, 6, 6), ["Able", "Baker"])
    assert [die.label for die in asked.value.need] == ["Able, rolled again", *["Baker, rolled again"] * 2]
    rolled = throw.roll_each(typed(6, 1, 6, 6, 2, 6, 3, 4), ["Able", "Baker"])
    assert [total for total, _ in rolled] == [6 + 2 + 1, 6 + 6 + 4 + 6 + 3]


def test_rules_that_list_their_dice_first_refuse_an_open_ended_one():
    with pytest.raises(Refused, match="without the !"):
        read_throw("D6!").dice("it")


@pytest.mark.parametrize(
    ("written", "face", "message"),
    [("DAv", 1, "shows 2, 3, 4 or 5, not 1"), ("D6", 0, "1 to 6, not 0"), ("D[Hit,Miss]", 3, r"Hit \(1\)")],
)
def test_a_face_that_the_die_lacks_is_refused(written, face, message):
    with pytest.raises(Refused, match=message):
        read_throw(written).roll(typed(face), "it")


@pytest.mark.parametrize(
    "written",
    [
        *(
            "",
            "7",
            "D",
            "D6+",
            "D6D6",
            "D6++1",
            "2D6 1x",
            "D1",
            "0D6",
            "101D6",
            "D101",
            "D٦",
            "D6/2",
            "2D6kh3",
        ),
        *(
            "2D6>=7",
            "D66!",
            "5D6!>=4",
            "D[1,1]",
            "D[a]",
            "D[a,b]+1",
            "D[a,b]=c",
            "D6=x",
            "+".join(["D6"] * 9),
        ),
    ],
)
def test_what_is_not_dice_is_refused(written):
    with pytest.raises(ValueError, match=r"\.$"):
        read_throw(written)


@pytest.mark.parametrize("written", ["90D100", "40D20kh20", "20D100!", "9D666x9999"])
def test_dice_too_big_for_odds_say_so_and_can_still_be_rolled(written):
    throw = read_throw(written)
    with pytest.raises(ValueError, match="too big for exact odds"):
        throw.ways()
    assert throw.lowest <= throw.roll(Dice(lambda: Random(1), Random), "it")[0] <= throw.highest


def test_dice_are_found_in_a_longer_text():
    text = "2d6 + road6 - d6_bonus + 5D6>=4 * (2D6 >= 7) + D6!=3 + D6! + d% + D10 0-9 + dave + 4dF"
    assert DICE_TERM.findall(text) == ["2d6", "5D6>=4", "2D6", "D6", "D6!", "d%", "D10 0-9", "4dF"]
