"""What each German unit is told to do."""

import pytest

from tests.scenarios.commando_raid.positions import GUARDS, at, on_to, orders
from tests.support.playing import choices, html, lose, stand

SHOOT = "Shoot at the closest commandos, and do not move"
STRAIGHT = "Go straight for the closest commandos"
LEAVE = "Leave the road, and go straight for the closest commandos"
FOLLOW = "Follow the road toward the closest commandos"
HOLD = "Hold fire: nobody is in range"


def off_the_road():
    """Return a game in which the gun guard left the road in turn 1."""
    table = at(1, "germans")
    table.do("give_order", situation="blocked")
    return on_to(table, 2, "germans")


@pytest.mark.parametrize(("situation", "order"), [("in_range", SHOOT), ("blocked", LEAVE), ("clear", FOLLOW)])
def test_a_unit_on_the_road(situation, order):
    table = at(1, "germans")
    table.do("give_order", situation=situation)
    assert orders(table) == {"Gun guard": order}
    assert ("as soon as it comes within range" in html(table)) == (order != SHOOT)
    assert ("contact" in table.offered()) == (order != SHOOT)


@pytest.mark.parametrize(("situation", "order"), [("in_range", SHOOT), ("clear", STRAIGHT)])
def test_a_unit_that_has_left_the_road_is_not_asked_about_it_again(situation, order):
    table = off_the_road()
    assert len(choices(table, "give_order", "situation")) == 2
    table.do("give_order", situation=situation)
    assert orders(table) == {"Gun guard": order}
    on_to(table, 3, "germans").press()
    assert orders(table) == {"Gun guard": STRAIGHT}


def test_any_unit_can_be_ordered_first_and_is_not_asked_again():
    table = off_the_road()
    table.do("give_order", unit=stand(table, "HQ guard"), situation="blocked")
    assert orders(table) == {"HQ guard": LEAVE}
    table.do("give_order", unit=stand(table, "Pillbox 2"), situation="in_range")
    assert orders(table) == {"Pillbox 2": SHOOT} and "contact" not in table.offered()
    assert choices(table, "give_order", "unit") == [*GUARDS[:4], "Pillbox 1", "Pillbox 3"]
    assert table.view().primary.label == "Gun guard: nobody in range"
    assert "never moves" in table.refusal("give_order", unit=stand(table, "Pillbox 1"), situation="blocked")
    table.do("give_order", unit=stand(table, "Pillbox 1"))
    assert orders(table) == {"Pillbox 1": HOLD}


def test_a_unit_can_be_put_back_on_the_road():
    table = off_the_road()
    table.do("correct", what=f"road:{stand(table, 'Gun guard')}", off_road=False)
    table.press()
    assert orders(table) == {"Gun guard": FOLLOW}


def test_each_living_unit_is_asked_once_and_by_default_nobody_is_in_range():
    table = on_to(lose(at(1, "commandos"), "Radar guard", "Pillbox 2"), 1, "germans")
    for name in [GUARDS[0], *GUARDS[2:]]:
        assert "next" not in table.offered()
        table.press()
        assert orders(table) == {name: FOLLOW}
    table.press()
    assert orders(table) == {"Pillbox 1 and Pillbox 3": HOLD}
    table.press()
    assert (table.state["turn"], table.state["contact"]) == (2, None)


def test_one_answer_does_for_all_the_rest():
    table = off_the_road()
    table.do("order_the_rest")
    assert orders(table) == {
        "Gun guard": STRAIGHT,
        "Radar guard, Rail shed guard, Harbour guard and HQ guard": FOLLOW,
        "Pillbox 1, Pillbox 2 and Pillbox 3": HOLD,
    }
    assert table.view().primary.name == "next"


def test_a_pillbox_with_commandos_in_range_shoots_and_makes_contact():
    table = at(1, "germans", pillboxes=2)
    table.do("fire_pillboxes", in_range=[stand(table, "Pillbox 2")])
    assert orders(table) == {"Pillbox 2": SHOOT, "Pillbox 1": HOLD}
    assert table.state["contact"] == 1


def test_with_no_pillboxes_and_no_infantry_left_nothing_is_asked():
    table = on_to(lose(at(1, "commandos", pillboxes=0), *GUARDS), 1, "germans")
    assert table.view().primary.name == "next"


@pytest.mark.parametrize(
    ("face", "actions"),
    [(2, "1 action"), (3, "1 action"), (4, "2 actions"), (5, "2 actions"), (6, "3 actions")],
)
def test_the_optional_die_less_one_gives_the_actions_and_a_1_gives_none(face, actions):
    assert "roll_actions" not in at(1, "germans").offered()
    table = at(1, "germans", action_dice=True)
    assert not {"give_order", "order_the_rest"} & table.offered()
    row = table.press(dice=[1, face, 6, 6, 6])
    assert len(row["dice"]) == 5
    assert orders(table) == {"Gun guard": "Do nothing: no action this turn"}
    table.press()
    assert orders(table) == {f"Radar guard ({actions})": FOLLOW}
