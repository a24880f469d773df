"""Rolls that come up in their step until they succeed."""

import pytest

from companion.engine.fields import Text
from companion.engine.rules import Rules
from companion.mechanics import recurring
from tests.mechanics.tiny import tiny
from tests.support.table import Table

rules = Rules()


@rules.action("Bog down", fields=lambda game: [Text("name", "Name"), Text("roll", "Roll", "mud")])
def bog(game, name, roll):
    recurring.owe(game, roll, name.lower(), name, ["red"])
    return "bogging down"


BOG = tiny(
    """
    phases = [{ id = "move", title = "Move", tasks = ["roll_owed"] }, { id = "fire", title = "Fire" }]
    recurring = [
    { id = "mud", step = "move", sides = 8, succeeds = "7-8", success = "is free", failure = "is stuck" },
    { id = "tow", step = "move", succeeds = 6, success = "is out", failure = "is in", only_if = "towed" },
    ]
    """,
    rules,
)


@pytest.fixture
def table():
    table = Table(BOG)
    table.do("bog", name="Tank")
    return table


def test_each_rolls_once_a_turn_in_its_step_until_it_succeeds(table):
    table.do("bog", name="Truck")
    assert "No roll is owed" in table.refusal("roll_owed")
    table.do("next")
    table.press(dice=[6, 7])
    shown = [(each["name"], each["face"], each["outcome"]) for each in table.view().panel("owed")]
    assert shown == [("Tank", 6, "is stuck"), ("Truck", 7, "is free")]
    assert table.view().primary.name == "next"
    table.go_to(2, "move")
    assert table.view().primary.label == "Roll for Tank"
    table.press(dice=[8])
    table.go_to(3, "move")
    assert table.view().panel("owed") is None and table.view().primary.name == "next"


def test_one_that_arises_during_its_step_waits_a_turn():
    table = Table(BOG)
    table.do("next")
    table.do("bog", name="Tank")
    assert table.view().panel("owed") is None and table.view().primary.name == "next"
    table.go_to(2, "move")
    assert table.view().primary.name == "roll_owed"


def test_one_with_a_condition_waits_to_be_asked_for():
    table = Table(BOG)
    table.do("bog", name="Gun", roll="tow")
    table.do("next")
    assert table.view().primary.name == "next"
    table.do("try_roll", subject="gun", dice=[5])
    assert "try_roll" not in table.offered()


def test_a_correction_settles_one(table):
    table.do("correct", what="owed:tank", succeeded=True)
    table.do("next")
    assert table.view().primary.name == "next"


def test_on_paper_it_is_for_its_audience_until_it_has_been_rolled(table):
    def readers():
        return [seat for seat in ("red", "blue") if "Tank is stuck" in repr(table.view(seat).blocks())]

    assert readers() == ["red"]
    table.do("next")
    table.press(dice=[1])
    assert readers() == ["red", "blue"]
