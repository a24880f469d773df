"""A file's cups and bags."""

from tests.scenario_files.writing import scenario
from tests.support.table import Table


def bag(keys="", red="", more=""):
    kinds = f'[{{ id = "red", name = "Red", count = 2{red} }}, {{ id = "blue", name = "Blue" }}]'
    return Table(scenario(f'[[cups]]\nid = "bag"\nlabel = "The bag"\nkinds = {kinds}\n{keys}\n{more}'))


def inside(game):
    return {kind["id"]: kind["left"] for kind in game.state["cups"]["bag"]["kinds"]}


def draws_by_the_big_button(game):
    drawn = []
    while game.view().primary.name == "draw_next":
        drawn += game.press()["draws"]
    return sorted(drawn)


def test_what_is_drawn_stays_out_until_it_is_put_back():
    game = bag()
    drawn = [game.do("draw_from_cup", cup="bag")["draws"][0] for _ in range(3)]
    assert sorted(drawn) == ["blue", "red", "red"]
    game.go_to(2, "move")
    assert "empty" in game.refusal("draw_from_cup", cup="bag")
    game.do("refill_cup", cup="bag")
    assert inside(game) == {"red": 2, "blue": 1}


def test_with_replacement_the_bag_stays_full():
    game = bag('replace = true\nsteps = "move"\ndraws = 5')
    assert len(draws_by_the_big_button(game)) == 5
    assert inside(game) == {"red": 2, "blue": 1}


def test_a_bag_is_drawn_dry_and_refilled_each_turn():
    game = bag('steps = "move"\ndraws = "all"\nrefill = "each turn"')
    assert "Draw from the bag" in game.refusal("next")
    for turn in (1, 2):
        game.go_to(turn, "move")
        assert draws_by_the_big_button(game) == ["blue", "red", "red"]


def test_a_deck_is_reshuffled_when_it_is_empty():
    game = bag('steps = "move"\ndraws = 4\nrefill = "when empty"')
    assert len(draws_by_the_big_button(game)) == 4
    assert sum(inside(game).values()) == 2


def test_an_empty_bag_does_not_stop_the_game():
    game = bag('steps = "move"\ndraws = 2')
    counts = []
    for turn in (1, 2, 3):
        game.go_to(turn, "move")
        counts.append(len(draws_by_the_big_button(game)))
    assert counts == [2, 1, 0]


def test_a_last_card_ends_the_draws():
    game = bag('steps = "move"\ndraws = "all"', red=", last = true")
    game.press(draws=["blue"])
    game.press(draws=["red"])
    assert (game.view().primary.name, inside(game)) == ("next", {"red": 1, "blue": 0})


def test_a_bag_grows_and_shrinks_for_this_game_only():
    then = '[{ cup = "bag", kind = "blue", by = 2 }, { cup = "bag", kind = "red", by = -1 }]'
    game = bag('refill = "each turn"', red=f", then = {then}")
    game.do("draw_from_cup", cup="bag", draws=["red"])
    assert inside(game) == {"red": 0, "blue": 3}
    game.go_to(2, "move")
    assert inside(game) == {"red": 1, "blue": 3}
    assert inside(Table(game.scenario, earlier=game.state)) == {"red": 2, "blue": 1}


def test_a_side_draws_in_secret():
    game = bag('audience = "red"\nsteps = "move"')
    game.do("draw_from_cup", cup="bag", draws=["blue"])
    assert game.view("red").panel("draws")[0]["drawn"] == ["Blue"]
    assert game.view("blue").panel("draws") is game.view("blue").panel("outcome") is None
    assert "bag" not in str(game.lines(seat="blue"))
