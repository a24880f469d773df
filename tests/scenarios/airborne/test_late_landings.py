"""A landing that is entered after the units have been turned face up."""

import pytest

from tests.scenarios.airborne.positions import dropped, lost, playing, screen, unit, units


def moving(load=None):
    table = playing(1, "us_movement", load)
    return table, unit(table, next(iter(load or ["lgop"])))


@pytest.mark.parametrize(
    ("ground", "roll"), [("jungle", "roll_owed"), ("water", "swim"), ("boat", "board_boat")]
)
def test_in_us_movement_the_roll_comes_up_at_once_and_later_in_the_next(ground, roll):
    table, id = moving()
    assert f"form?_do=come_down&unit={id}" in screen(table)
    table.do("come_down", unit=id, ground=ground)
    assert table.view().primary.name == roll
    table.do("undo")
    table.go_to(1, "us_combat")
    table.do("come_down", unit=id, ground=ground)
    assert table.view().primary.name == "next"
    table.go_to(2, "us_movement")
    assert table.view().primary.name == roll


def test_a_fatal_landing_loses_the_unit_and_another_answer_brings_it_back():
    table, id = moving({"hmmwv": 1})
    table.do("come_down", unit=id, ground="water")
    assert lost(table) == [id]
    table.do("come_down", unit=id, ground="clear")
    assert lost(table) == []


def test_a_unit_that_has_rolled_already_does_not_roll_with_the_forgotten_one():
    table = dropped({"lgop": 2})
    first, second = units(table, "lgop")
    table.do("come_down", unit=first, ground="jungle")
    table.go_to(1, "us_movement")
    table.press(dice=[1])
    table.do("come_down", unit=second, ground="jungle")
    assert len(table.press()["dice"]) == 1


@pytest.mark.parametrize("ground", ["jungle", "water", "boat"])
@pytest.mark.parametrize("face", [1, 6])
def test_entering_a_landing_again_gives_no_second_roll(ground, face):
    table, id = moving()
    table.do("come_down", unit=id, ground=ground)
    table.press(dice=[face])
    assert "Dice have been rolled" in table.refusal("come_down", unit=id, ground=ground)


def test_a_unit_that_survived_an_attack_on_landing_can_still_be_put_in_the_trees():
    table = dropped({"lgop": 1})
    id = unit(table, "lgop")
    table.do("come_down", unit=id, koni="next")
    table.do("next")
    table.do("commit_attack", targets=[id])
    table.press(dice=[5])
    table.do("next")
    table.do("come_down", unit=id, ground="jungle")
    assert table.view().primary.name == "roll_owed"


def test_a_unit_lost_in_play_is_not_revived():
    table, id = moving()
    table.do("lose_stand", stand=id)
    assert "is lost" in table.refusal("come_down", unit=id, ground="jungle")


def test_the_play_page_offers_it_for_a_turn_after_the_drop_and_the_drops_page_for_longer():
    assert "Forgot a landing?" in screen(playing(2, "us_movement"))
    assert "Forgot a landing?" not in screen(playing(2, "us_movement"), seat="koni")
    table = playing(3, "us_movement")
    assert "Forgot a landing?" not in screen(table) and "Forgot a landing?" in screen(table, "page-drop")
