"""Paratroops combine and split."""

import pytest

from tests.scenarios.causeway.positions import (
    badges,
    bring_on,
    commanders,
    element,
    elements,
    group,
    ids,
    lose,
    modifier,
    playing,
    screen,
    strength,
)


@pytest.fixture
def table():
    return playing(2)


def split(table, name, **args):
    """Split a group, and return the name of the new half."""
    before = elements(table).keys()
    table.do("split", element=element(table, name)["id"], **args)
    (new,) = elements(table).keys() - before
    return new


def stands_of(table, name):
    return [each["id"] for each in element(table, name)["stands"]]


def test_one_loss_of_two_becomes_one_of_eight_with_no_band_and_no_bonus(table):
    small, large = group(table, "Small", 1, 1), group(table, "Large", 6)
    assert badges(table, "Small") == ["50% band"]
    table.do("combine", elements=[small, large])
    assert "Small" not in elements(table)
    assert (strength(table, "Large"), badges(table, "Large"), modifier(table, "Large")) == ((7, 1), [], 0)


def test_the_limit_of_twenty_counts_only_active_stands(table):
    table.do("combine", elements=[group(table, "Large", 12, 5), group(table, "Small", 8)])
    assert strength(table, "Large") == (20, 5)


def test_twenty_one_active_stands_are_refused(table):
    both = [group(table, "Large", 12, 5), group(table, "Small", 9)]
    assert table.refusal("combine", elements=both) == "That would make 21 stands; the limit is 20."


def test_several_groups_and_the_intact_company_combine_at_once(table):
    lose(table, "Point 2")
    lose(table, "Point 1")
    table.do("combine", elements=ids(table, "Point 1", "Point 2", "Point 3", "Easy Company"))
    assert strength(table, "Easy Company") == (18, 2)


def test_combining_keeps_each_stands_state(table):
    shaken = stands_of(table, "Point 2")[0]
    table.do("set_status", stand=shaken, status="disordered")
    table.do("combine", elements=ids(table, "Point 1", "Point 2"))
    assert [each["id"] for each in element(table, "Point 1")["stands"] if each["status"] != "good"] == [
        shaken
    ]


def test_the_preview_tells_what_a_combination_would_be(table):
    both = [group(table, "One", 1, 1), group(table, "Other", 2)]
    assert table.view().preview("combine", {"elements": both}) == "3 stands, 1 of 4 lost, 25% band"


def test_the_ten_inches_are_a_reminder(table):
    assert "within 10″ of one chosen stand" in screen(table)


def test_it_takes_two_different_groups_that_still_have_stands(table):
    one, other = ids(table, "Point 1", "Point 2")
    assert "at least 2" in table.refusal("combine", elements=[one])
    assert "twice" in table.refusal("combine", elements=[one, one])
    lose(table, "Point 2", 2)
    assert "wiped out" in table.refusal("combine", elements=[one, other])


@pytest.mark.parametrize(
    ("turn", "step"),
    [(0, "deploy"), (1, "us_start"), (2, "us_indirect_fire"), (2, "us_maneuver"), (2, "german_start")],
)
def test_reorganizing_is_only_at_the_start_of_a_us_turn_from_turn_two(turn, step):
    table = playing(turn, step)
    reason = "only in “US: Start of turn” (Turn 2 or later)"
    assert reason in table.refusal("combine", elements=ids(table, "Point 1", "Point 2"))
    assert reason in table.refusal("split", element="easy")


def test_paratroops_reorganize_any_number_of_times_in_one_turn(table):
    table.do("combine", elements=ids(table, "Easy Company", "Point 1"))
    half = split(table, "Easy Company")
    table.do("combine", elements=ids(table, half, "Point 2"))
    assert (strength(table, "Easy Company"), strength(table, half)) == ((8, 0), (10, 0))


def test_the_4th_infantry_never_reorganizes(table):
    bring_on(table, "us_recon")
    table.do("add_stands", element="us_recon", count=10, marks=["commander"])
    assert "Only paratroop" in table.refusal("combine", elements=["us_recon", *ids(table, "Point 2")])
    assert "Only paratroop" in table.refusal("split", element="us_recon")


@pytest.mark.parametrize(
    ("active", "losses", "halves"),
    [
        (15, 3, [(8, 2), (7, 1)]),
        (13, 0, [(7, 0), (6, 0)]),
        (14, 1, [(7, 1), (7, 0)]),
        (20, 4, [(10, 2), (10, 2)]),
    ],
)
def test_a_split_halves_stands_and_losses_with_a_commander_each(table, active, losses, halves):
    group(table, "Large", active, losses, leaders=2)
    names = ["Large", split(table, "Large")]
    assert [strength(table, name) for name in names] == halves
    assert [len(commanders(table, name)) for name in names] == [1, 1]
    assert all(element(table, name)["paratroops"] for name in names)


def test_a_split_needs_thirteen_active_stands(table):
    id = group(table, "Large", 12, 3, leaders=2)
    assert table.refusal("split", element=id) == "A split takes 13 active stands; Large has 12."


def test_a_split_needs_two_active_commanders(table):
    id = group(table, "Large", 15, leaders=2)
    table.do("lose_stand", stand=commanders(table, "Large")[0])
    assert table.refusal("split", element=id) == "A split takes 2 commanders; Large has 1."


def test_the_player_may_choose_who_goes(table):
    group(table, "Large", 15, 3, leaders=2)
    going = stands_of(table, "Large")[1:9]
    half = split(table, "Large", stands=going)
    assert stands_of(table, half) == going
    assert (strength(table, half), strength(table, "Large")) == ((8, 2), (7, 1))


@pytest.mark.parametrize(
    ("going", "reason"),
    [
        (slice(1, 7), "halves of 8 and 6"),
        (slice(0, 7), "Each half needs a commander"),
        (slice(2, 9), "Each half needs a commander"),
    ],
)
def test_a_chosen_split_must_be_even_and_led(table, going, reason):
    id = group(table, "Large", 14, leaders=2)
    assert reason in table.refusal("split", element=id, stands=stands_of(table, "Large")[going])
