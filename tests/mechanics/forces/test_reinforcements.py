"""Whole elements that come by schedule or by a roll."""

from tests.scenario_files.writing import scenario
from tests.support.table import Table


def coming(keys):
    return Table(
        scenario(
            f"""
            [roster]
            elements = [
              {{ id = "a", name = "Tanks", side = "red" }}, {{ id = "b", name = "Guns", side = "red" }},
            ]
            [[reinforcements]]
            id = "help"
            label = "Help"
            elements = ["a", "b"]
            step = "move"
            {keys}
            """
        )
    )


def arrived(game):
    return [each["arrived"] for each in game.state["elements"]]


def test_by_schedule():
    game = coming('when = { turns = "3+" }')
    game.go_to(3, "move")
    assert (arrived(game), game.view().primary.label) == ([None, None], "Bring on Help")
    assert game.press()["dice"] == []
    assert arrived(game) == [3, 3]


def test_one_roll_for_all_gets_easier_and_then_sure():
    game = coming('needs = { "2" = 6, "3" = 4, "4+" = 1 }')
    assert "reinforce" not in game.offered()
    for turn, face, chance in ((2, 5, "17%"), (3, 3, "50%")):
        game.go_to(turn, "move")
        assert game.view().panel("arrivals")[0]["chance"] == chance
        game.press(dice=[face])
        assert (arrived(game), game.view().primary.name) == ([None, None], "next")
    game.go_to(4, "move")
    assert game.press()["dice"] == []
    assert arrived(game) == [4, 4]


def test_each_rolls_for_itself_and_the_enemy_learns_only_of_what_comes():
    game = coming('needs = 8\ndice = "2D6"\neach = true')
    game.press(dice=[3, 4, 4, 4])
    assert arrived(game) == [None, 1]
    seen = str([game.lines(seat="blue"), game.view("blue").panel("arrivals")])
    assert "Guns" in seen and "Tanks" not in seen
    game.go_to(2, "move")
    game.press(dice=[6, 6])
    assert arrived(game) == [2, 1]


def test_a_stand_that_is_corrected_into_a_waiting_element_does_not_name_it_to_the_enemy():
    game = coming("needs = 4\neach = true")
    game.press(dice=[1, 6])
    game.do("correct", what="stand:s2", element="a")
    assert "Tanks" in game.lines(seat="red")[-1]["text"]
    assert "Tanks" not in str(game.lines(seat="blue"))
