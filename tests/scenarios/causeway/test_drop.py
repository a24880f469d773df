"""The dispersal table, the groups that form, and how a drop compares with all others."""

from collections import Counter
from fractions import Fraction
from math import comb, floor

import pytest

from companion.engine.dice import NeedDice
from tests.scenarios.causeway.positions import (
    before_the_drop,
    drop_dice,
    dropped,
    element,
    elements,
    jump,
    log,
    modifier,
    stand,
    strength,
)
from tests.support.table import Table

FATES = {"K": "killed", "D": "disordered", "S": "suppressed", "G": "good"}

# For each face of the D8: the statuses in a stick of three, and in a stick of two.
ROWS = {
    1: ("KKD", "KK"),
    2: ("KDD", "KD"),
    3: ("DDS", "DD"),
    4: ("DSS", "DS"),
    5: ("SSS", "SS"),
    6: ("SGG", "SG"),
    7: ("GGG", "GG"),
    8: ("GGG", "GG"),
}


def fates(stick):
    return Counter(each["status"] for each in stick["stands"])


def spelled(letters):
    return Counter(FATES[letter] for letter in letters)


@pytest.mark.parametrize("d8", ROWS)
def test_each_row_for_a_stick_of_three_and_of_two(d8):
    table = dropped((d8, 19), (d8, 20))
    sticks = table.facts["sticks"][:2]
    assert [fates(stick) for stick in sticks] == [spelled(letters) for letters in ROWS[d8]]
    for stick in sticks:
        on_the_ground = elements(table).get(f"Point {stick['d20']}", {"stands": []})
        assert {each["id"]: each["status"] for each in on_the_ground["stands"]} == {
            each["id"]: each["status"] for each in stick["stands"] if each["status"] != "killed"
        }


@pytest.mark.parametrize(("d8", "letters"), [(1, "KKDD"), (2, "KDDD"), (3, "DDSS"), (6, "SGGG")])
def test_in_a_stick_of_four_the_extra_stand_fares_like_the_third(d8, letters):
    table = Table("causeway")
    table.do("add_stands", element="dog", count=6)
    assert fates(dropped((d8, 20), table=table).facts["sticks"][0]) == spelled(letters)


@pytest.mark.parametrize(("d8", "letter"), [(1, "K"), (2, "K"), (4, "D"), (6, "S"), (7, "G")])
def test_a_stick_of_one_takes_the_worst_of_its_row(d8, letter):
    table = Table("causeway")
    for name in ("Dog para 1", "Dog para 2"):
        table.do("remove_stand", stand=stand(table, name))
    assert fates(dropped(*[(d8, 20)] * 6, table=table).facts["sticks"][5]) == spelled(letter)


def test_each_stick_rolls_a_d8_then_a_d20_and_all_are_asked_for_at_once():
    with pytest.raises(NeedDice) as asked:
        before_the_drop().do("disperse", dice=[])
    assert [die.sides for die in asked.value.need] == [8, 20] * 12
    assert len({die.label for die in asked.value.need}) == 24


def test_the_record_keeps_each_sticks_dice():
    rolls = [(number % 8 + 1, 20 - number) for number in range(12)]
    assert [(each["d8"], each["d20"]) for each in dropped(*rolls).facts["sticks"]] == rolls


@pytest.mark.parametrize(("roll", "reason"), [((9, 1), "D8 shows 1 to 8"), ((1, 21), "D20 shows 1 to 20")])
def test_a_face_that_the_die_lacks_is_refused(roll, reason):
    assert reason in before_the_drop().refusal("disperse", dice=drop_dice(roll))


def test_who_is_killed_is_random_and_commanders_are_not_spared():
    victims = set()
    for seed in range(16):
        table = dropped((2, 20), seed=seed)
        victims |= {each["id"] for each in table.facts["sticks"][0]["stands"] if each["status"] == "killed"}
    assert len(victims) == 3
    assert stand(table, "Dog leader") in victims


def test_the_table_may_draw_who_is_killed():
    table = before_the_drop()
    victim = stand(table, "Dog para 2")
    table.do("disperse", dice=drop_dice((2, 20)), draws=[victim])
    assert {"id": victim, "status": "killed"} in table.facts["sticks"][0]["stands"]


def test_survivors_at_one_point_form_one_group_across_companies():
    table = dropped((8, 20), *[(8, 19)] * 5, (2, 20), *[(8, 18)] * 5)
    assert {name: len(each["stands"]) for name, each in elements(table, "us").items()} == {
        "Easy Company": 13,
        "Point 18": 10,
        "Point 19": 10,
        "Point 20": 5,
    }
    assert element(table, "Point 20")["paratroops"]


def test_a_wiped_out_stick_forms_no_group():
    assert "Point 20" not in elements(dropped((8, 19), (1, 20)))


def test_stands_killed_in_the_drop_are_neither_losses_nor_strength():
    table = jump(dropped((1, 20), (8, 20)), 1, "us_maneuver")
    assert (strength(table, "Point 20"), modifier(table, "Point 20")) == ((3, 0), 0)
    table.do("lose_stand", stand=element(table, "Point 20")["stands"][0]["id"])
    assert "Point 20: 1 of 3 lost" in log(table)


def test_more_than_twenty_may_land_at_one_point():
    assert strength(dropped(*[(8, 20)] * 12), "Point 20") == (26, 0)


def test_the_drop_is_rolled_once_and_in_its_own_step():
    assert "own step" in Table("causeway").refusal("disperse")
    assert "rolled already" in dropped().refusal("disperse")


def test_play_cannot_start_without_the_drop():
    assert "Roll the drop" in before_the_drop().refusal("next")


def test_no_one_is_lost_before_the_drop():
    table = before_the_drop()
    assert "after the drop" in table.refusal("lose_stand", stand=stand(table, "Dog leader"))


def chance_of(killed, sticks):
    """Count the chance of so many dead: a 1 kills two, a 2 kills one, and six faces kill none."""
    ways = sum(
        comb(sticks, ones) * comb(sticks - ones, twos) * 6 ** (sticks - ones - twos)
        for ones in range(sticks + 1)
        if 0 <= (twos := killed - 2 * ones) <= sticks - ones
    )
    return Fraction(ways, 8**sticks)


def said(chance):
    if chance not in (0, 1) and not Fraction(1, 100) <= chance <= Fraction(99, 100):
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{floor(100 * chance + Fraction(1, 2))}%"


def killing(killed):
    return [(1, 20)] * (killed // 2) + [(2, 20)] * (killed % 2)


@pytest.mark.parametrize("killed", range(25))
def test_a_drop_is_compared_exactly_with_all_possible_drops(killed):
    fewer = sum(chance_of(each, 12) for each in range(killed))
    more = 1 - fewer - chance_of(killed, 12)
    assert dropped(*killing(killed)).view().panel("drop")[0]["comparison"] == (
        f"A {'bad' if fewer >= 0.75 else 'lucky' if more >= 0.75 else 'typical'} drop. "
        f"{killed} of 26 stands killed: worse than {said(fewer)} of drops, better than {said(more)}. "
        "The average is 4.5."
    )


def test_the_comparison_follows_the_sticks_that_jumped():
    table = Table("causeway")
    table.do("remove_element", element="fox")
    for each in element(table, "Dog Company")["stands"][6:]:
        table.do("remove_stand", stand=each["id"])
    before_the_drop(table).do("disperse", dice=drop_dice((1, 20), (2, 20), sticks=6))
    # Six lone stands, each killed one time in four: (729 + 1458) / 4096 of drops kill fewer than two.
    assert "2 of 6 stands killed: worse than 53% of drops" in log(table)
    assert "The average is 1.5." in log(table)


@pytest.mark.parametrize(("killed", "unlucky"), [(0, "German"), (4, None), (5, None), (9, "US")])
def test_a_lopsided_drop_suggests_whom_to_help(killed, unlucky):
    assert dropped(*killing(killed)).view().panel("drop")[0]["unlucky"] == unlucky
