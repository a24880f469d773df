"""Stands that arrive from a pool."""

from tests.mechanics.tiny import tiny
from tests.support.playing import choices
from tests.support.table import Table


def moving(arrival, turn=1):
    declared = """
    options = [{ id = "needs", label = "Needs", kind = "whole", default = 7, least = 1, most = 8 }]
    phases = [{ id = "move", title = "Move", tasks = ["roll_arrivals", "bring_on"], optional = true }]
    [roster]
    statuses = [{ id = "good", label = "Good" }]
    pools = [{ id = "camp", label = "In camp" }]
    [[roster.elements]]
    id = "horse"
    name = "Horse"
    side = "red"
    pool = "camp"
    stands = [{ name = "Troop", count = 4 }]
    [[arrivals]]
    id = "relief"
    label = "Relief"
    step = "move"
    pool = "camp"
    """
    table = Table(tiny(declared + arrival))
    table.go_to(turn, "move")
    return table


def bring_all(table):
    came = 0
    while "bring_on" in table.offered():
        table.do("bring_on")
        came += 1
    return came


ROLLED = """
when = { turns = "2+" }
roll = { sides = 8, dice = 2, more_each_turn = 2, succeeds_from = "needs" }
"""


def test_with_no_limit_all_may_come():
    assert bring_all(moving("")) == 4


def test_a_limit_holds_for_each_turn_and_can_be_overruled():
    table = moving("each_turn = 1")
    assert bring_all(table) == 1
    table.do("correct", what="arriving:relief", more=2)
    assert bring_all(table) == 2
    table.press()
    assert bring_all(table) == 1


def test_the_dice_grow_each_turn_and_an_unused_success_is_lost():
    assert "roll_arrivals" not in moving(ROLLED).offered()
    table = moving(ROLLED, turn=2)
    assert table.view().panel("arrivals")[0]["chance"] == "44%"
    assert "Roll 2 dice" in table.refusal("next")
    table.press(dice=[8, 8])
    table.do("next")
    table.press(dice=[7, 6, 1, 2])
    assert bring_all(table) == 1


def test_the_ways_in_are_free_again_in_the_next_turn():
    table = moving('entries = ["Ford", "Bridge"]')
    table.do("bring_on")
    assert choices(table, "bring_on", "entry") == ["Bridge"]
    table.do("next")
    assert choices(table, "bring_on", "entry") == ["Ford", "Bridge"]
