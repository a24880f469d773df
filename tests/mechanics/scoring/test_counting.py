"""Score lines that are exact, priced when they are counted, earned by effects, or shown in a ledger."""

import json

import pytest

from companion import scenario_files
from tests.scenario_files.writing import text, the_problem
from tests.support.table import Table

THINGS = """
[[flags]]
id = "hill"
label = "Red holds the hill"
[[counters]]
id = "exits"
label = "Exits"
least = -9
[[counters]]
id = "fallen"
label = "Fallen"
losses_of = "blue"
[[counters]]
id = "plan"
label = "Plan"
audience = "red"
[[roster.elements]]
id = "foot"
name = "Foot"
side = "blue"
stands = 3
[[roster.elements]]
id = "gun"
name = "Gun"
side = "blue"
"""
BY_TURN = '{ "1-4" = 8, "5-6" = 5, "7+" = 3 }'


def line(points, keys="", id="it"):
    head = f'[[score.lines]] # here\nid = "{id}"\nside = "red"\nreason = "{id.title()}"'
    return f"{head}\npoints = {points}\n{keys}\n"


def playing(more):
    return Table(scenario_files.parse(text(THINGS + more).replace("turns = 4", "turns = 8")))


def red(game, seat=None):
    return game.view(seat).facts()["score"]["red"]


def terms(game):
    return [tuple(each) for each in game.view().panel("score")[0]["sum"].terms]


def count_in(game, *changes):
    for turn, number in changes:
        game.go_to(turn, "move")
        game.do("adjust", counter="exits", number=number)


def test_each_exit_keeps_the_price_of_its_turn():
    game = playing(line(BY_TURN, 'per = "exits"'))
    count_in(game, (3, 1), (3, 1), (5, 1))
    game.go_to(7, "move")
    assert red(game) == 21
    assert terms(game) == [(16, "It: 2, turn 3"), (5, "It: 1, turn 5")]


@pytest.mark.parametrize(("change", "total"), [(-1, 16), (-2, 8), (-3, 0), (-4, -3), (2, 27)])
def test_a_fall_in_the_count_takes_back_the_latest(change, total):
    game = playing(line(BY_TURN, 'per = "exits"'))
    count_in(game, (3, 2), (5, 1), (7, change))
    assert red(game) == total


def test_each_unit_keeps_the_price_of_its_turn():
    game = playing(line(BY_TURN, 'each = "blue and losses > 0"'))
    game.do("lose_stand", stand="s1")
    game.go_to(5, "move")
    game.do("lose_stand", stand="s4")
    game.go_to(7, "move")
    assert red(game) == 13
    game.do("restore_stand", stand="s1")
    assert terms(game) == [(5, "It: Gun, 1 of 1 lost, turn 5")]


def test_only_the_first_line_of_a_group_counts_for_a_unit():
    game = playing(
        line(5, 'each = "lost"\ngroup = "harm"', "destroyed")
        + line('"losses / 2"', 'each = "blue"\ngroup = "harm"')
    )
    game.do("lose_stand", stand="s1")
    game.do("lose_stand", stand="s4")
    assert terms(game) == [(5, "Destroyed: Gun"), (0.5, "It: Foot, 1 of 3 lost")]


@pytest.mark.parametrize(
    ("points", "turns", "shown"), [(0.1, 3, "0.3"), ('"1/3"', 3, "1"), ('"1/3"', 5, "1 2/3")]
)
def test_fractions_are_exact_and_any_lead_wins(points, turns, shown):
    game = playing(line(points, 'counted = "each turn"'))
    game.go_to(turns, "fire")
    game.do("end_game")
    assert game.view().result == {"winner": "red", "text": f"Red victory (Red {shown}, Blue 0)"}


RAID = """
[[events]]
id = "raid"
label = "Raid"
step = "fire"
when = "turn in (4, 5)"
then = { score = "it", by = "D3" }
"""


def test_an_effect_earns_points_at_the_price_of_its_turn():
    game = playing(line(BY_TURN, 'counted = "when earned"') + RAID)
    for turn, face in ((4, 2), (5, 1)):
        game.go_to(turn, "fire")
        game.press(dice=[face])
    assert game.lines()[-1]["text"] == "Red +5: It."
    game.go_to(7, "move")
    assert terms(game) == [(21, "It, turns 4 and 5")]
    assert scenario_files.from_data(json.loads(json.dumps(game.scenario.data))).data == game.scenario.data


@pytest.mark.parametrize(
    "when", ["{ at_least = { fallen = 2 } }", '"foot.losses >= 2 and hill and turn <= 2"']
)
def test_a_once_line_loses_its_points_with_a_loss_that_is_taken_back(when):
    game = playing(line(4, f'when = {when}\ncounted = "once"'))
    game.do("set_flag", flag="hill")
    for stand in ("s1", "s2"):
        game.do("lose_stand", stand=stand)
    game.go_to(3, "move")
    game.do("set_flag", flag="hill", done=False)
    assert red(game) == 4
    game.do("restore_stand", stand="s2")
    assert red(game) == 0
    assert game.lines()[-1]["text"] == "Red −4: It, since a loss is taken back."
    game.do("undo")
    assert red(game) == 4


def test_a_once_line_keeps_its_points_if_the_loss_did_not_matter():
    game = playing(line(4, 'when = "hill and fallen in (1, 2)"\ncounted = "once"'))
    for stand in ("s1", "s2"):
        game.do("lose_stand", stand=stand)
    game.do("set_flag", flag="hill")
    game.do("set_flag", flag="hill", done=False)
    for stand in ("s3", "s4"):
        game.do("lose_stand", stand=stand)
    game.do("restore_stand", stand="s1")
    assert red(game) == 4


def test_points_from_a_secret_formula_are_hidden_until_the_verdict():
    game = playing(line('"plan * 2 + 1"'))
    assert (red(game, "red"), red(game, "blue"), game.view("blue").panel("points")) == (1, 0, [])
    game.do("call_time")
    assert red(game, "blue") == 1


def test_the_ledger_shows_the_files_lines_with_its_own():
    ledger = """[ledger]
    step = "fire"
    holdings = [{ id = "mill", label = "The mill", holder = "blue", points = 1.5 }]
    bands = [{ least = 1, winner = "red", text = "Red wins" }, { text = "A draw" }]
    """
    game = playing(ledger + line(BY_TURN, 'per = "exits"') + line(0.25, id="besides"))
    count_in(game, (2, 1))
    game.go_to(2, "fire")
    shown = game.view().panel("ledger")
    assert [[side[1] for side in turn["sides"]] for turn in shown["turns"] + shown["besides"]] == [
        [0, 1.5],
        [8, 1.5],
        [0.25, 0],
    ]
    assert ["It: 1", "", "0", "8"] in [row[:4] for row in game.view().panel("score_sheet")[0][1]]
    game.do("end_game")
    assert game.view().result["text"] == "Red wins (Red 8.25, Blue 3)"
    assert scenario_files.playtest(game.scenario) == []


@pytest.mark.parametrize(
    ("declared", "advice"),
    [
        (line(1) + RAID, 'Add counted = "when earned"'),
        (line(1, 'counted = "when earned"'), 'then = { score = "it" }'),
        (line(1, 'each = "blue"\ncounted = "once"'), "Leave `counted` out"),
        (line(1, 'each = "blue"\nper = "exits"'), "not both"),
        (line('"losses" # here').replace("]] # here", "]]"), "Write sum(losses)"),
        (
            line('"total"') + '[[counters]]\nid = "total"\nlabel = "T"\npoints_of = "red"',
            "cannot depend on “total”",
        ),
    ],
)
def test_mistakes_say_what_to_write(declared, advice):
    assert advice in the_problem(text(THINGS + declared))
