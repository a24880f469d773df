"""What a scenario's file hides stays hidden, in ways that no built-in scenario needs."""

import pytest

from companion.engine.errors import Refused
from tests.scenario_files.writing import scenario, text, the_problem
from tests.support.table import Table


def test_asking_to_end_the_game_does_not_show_the_hidden_points():
    spy = """secrets = [{ id = "spy", label = "Spy", default = true, audience = "blue" }]
    score = { lines = [{ id = "a", side = "blue", points = 7, reason = "Spy", when = { flag = "spy" } }] }"""
    table = Table(scenario(top=spy), starter="red")
    table.do("end_game", by="red")
    assert table.view("red").asked == "Red asks: allow the verdict?"
    table.do("agree", by="blue")
    assert table.view("red").result["text"] == "Blue victory (Blue 7, Red 0)"


def test_a_hidden_cup_cannot_be_looked_into_by_editing_it():
    cup = (
        'cups = [{ id = "hand", label = "Hand", audience = "blue", kinds = [{ id = "ace", name = "Ace" }] }]'
    )
    table = Table(scenario(top=cup), starter="red")
    assert table.view("blue").offer("edit_cup", cup="hand", kind="ace").field("count").default == 1
    assert table.view("red").offer("edit_cup", cup="hand", kind="ace") is None


def test_an_element_cannot_have_a_stands_id_and_so_pass_for_the_other_sides():
    roster = '[roster]\nelements = [{ id = "s2", name = "Squad 2", side = "blue" }] # here'
    assert "keeps for itself" in the_problem(text(roster))


def test_a_hidden_element_is_neither_listed_nor_resized_by_the_other_side():
    roster = """[roster]
    elements = [
      { id = "guns", name = "Guns", side = "red", size = "size" },
      { id = "mines", name = "Mines", side = "blue", size = "size", reinforcement = true },
    ]"""
    top = """setup = [{ id = "deploy", title = "Deploy" }]
    options = [{ id = "size", label = "Size", default = 1, at_start = true }]"""
    table = Table(scenario(roster, top), starter="red")
    for _ in ("with a stand", "with none"):
        assert [each["name"] for each in table.view("red").panel("sizes")] == ["Guns"]
        assert [each["name"] for each in table.view("blue").panel("sizes")] == ["Guns", "Mines"]
        with pytest.raises(Refused):
            table.do("resize", by="red", element="mines")
        table.do(
            "resize", by="blue", element="mines", more=not table.view("blue").panel("sizes")[1]["stands"]
        )
