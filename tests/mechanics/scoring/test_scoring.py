"""A file's victory points, bands and endings."""

import pytest

from companion import scenario_files
from tests.scenario_files.writing import scenario, text
from tests.support.table import Table

THINGS = """
[[flags]]
id = "hill"
label = "Red holds the hill"
[[counters]]
id = "loot"
label = "Loot"
least = -9
[[counters]]
id = "fallen"
label = "Fallen"
losses_of = "blue"
[[secrets]]
id = "aim"
label = "Red's aim"
choices = ["Hill", "Loot"]
audience = "red"
[[roster.elements]]
id = "foot"
name = "Foot"
side = "blue"
stands = 3
"""
ON_THE_HILL = 'when = { flag = "hill" }\n'


def line(keys, points=2, side="red"):
    return f'[[score.lines]]\nid = "{side}"\nside = "{side}"\npoints = {points}\nreason = "It"\n{keys}\n'


def playing(more):
    return Table(scenario(THINGS + more))


def red_after_holding(game, *turns):
    for turn in range(1, 5):
        game.go_to(turn, "move")
        if game.state["values"]["hill"] != (turn in turns):
            game.do("set_flag", flag="hill", done=turn in turns)
    game.go_to(4, "verdict")
    return game.facts["score"]["red"]


@pytest.mark.parametrize(
    ("counted", "points", "held", "total"),
    [
        ("at the end", 2, [1, 2], 0),
        ("at the end", 2, [4], 2),
        ("once", 2, [1, 3], 2),
        ("once", '{ "1" = 9, "2-3" = 5 }', [2, 3, 4], 5),
        ("once", '{ "1" = 9 }', [2], 0),
        ("each turn", 2, [1, 2, 4], 6),
        ("each turn", '{ "1-2" = 1, "3+" = 10 }', [2, 3, 4], 21),
    ],
)
def test_points_once_in_each_turn_by_turn_and_at_the_end(counted, points, held, total):
    assert red_after_holding(playing(line(f'{ON_THE_HILL}counted = "{counted}"', points)), *held) == total


def test_a_turn_counts_from_its_last_phase_as_things_then_stand():
    game = playing(line(f'{ON_THE_HILL}counted = "each turn"'))
    game.do("set_flag", flag="hill")
    assert game.facts["score"]["red"] == 0
    game.press()
    assert game.facts["score"]["red"] == 2
    game.do("set_flag", flag="hill", done=False)
    game.go_to(2, "move")
    game.do("set_flag", flag="hill")
    game.do("call_time")
    assert game.facts["score"]["red"] == 0


def test_points_for_each_loss_follow_the_roster_and_can_end_the_game():
    game = playing(
        line('per = "fallen"')
        + '[[counters]]\nid = "red"\nlabel = "Points"\npoints_of = "red"\n'
        + '[[endings]]\nwhen = { at_least = { red = 4 } }\nsudden = true\nwinner = "red"\ntext = "First to 4"'
    )
    game.do("lose_stand", stand="s1")
    assert (game.facts["score"]["red"], game.view().primary.label) == (2, "Fire")
    assert game.view().offer("end_game").label == "End the game now: Red victory (Red 2, Blue 0)"
    assert game.refusal("adjust", counter="fallen")
    game.do("lose_stand", stand="s2")
    game.press()
    game.press()
    assert (game.view().turn, game.view().result) == (1, {"winner": "red", "text": "First to 4"})


BANDS = """[score]
bands = [
  { least = 3, winner = "red", text = "Red breaks out" },
  { least = 1, text = "Stalemate" },
  { winner = "blue", text = "Blue holds" },
]"""
MARGINS = '[score]\nmargins = [{ least = 5, text = "triumph" }, { least = 2, text = "victory" }]'


@pytest.mark.parametrize(
    ("results", "loot", "winner", "told"),
    [
        (BANDS, 3, "red", "Red breaks out (Red 3, Blue 0)"),
        (BANDS, 2, None, "Stalemate (Red 2, Blue 0)"),
        (BANDS, -1, "blue", "Blue holds (Blue 0, Red −1)"),
        (MARGINS, 5, "red", "Red triumph (Red 5, Blue 0)"),
        (MARGINS, -2, "blue", "Blue victory (Blue 0, Red −2)"),
        (MARGINS, 1, None, "A draw (Red 1, Blue 0)"),
    ],
)
def test_bands_and_margins(results, loot, winner, told):
    game = playing(line('per = "loot"', 1) + results)
    game.do("adjust", counter="loot", number=loot)
    game.do("end_game")
    assert game.view().result == {"winner": winner, "text": told}


def test_three_sides():
    lines = line("", 1) + line("", 4, "blue") + line("", 6, "green") + MARGINS
    game = Table(
        scenario_files.parse(text(lines).replace("sides = [", 'sides = [{ id = "green", name = "Green" }, '))
    )
    game.do("end_game")
    assert game.view().result == {"winner": "green", "text": "Green victory (Green 6, Blue 4, Red 1)"}


def test_points_for_a_secret_aim_are_hidden_until_the_verdict():
    game = playing(line('when = { flag = "hill", equals = { aim = "Hill" } }\ncounted = "once"'))
    game.do("set_flag", flag="hill")
    assert [game.view(seat).facts()["score"]["red"] for seat in ("red", "blue", "table")] == [2, 0, 0]
    assert "It" not in str([game.lines(seat="blue"), game.view("blue").panel("points")])
    game.do("call_time")
    assert game.view("blue").facts()["score"]["red"] == 2


def test_hidden_points_end_the_game_and_their_counter_is_hidden_too():
    game = playing(
        line('when = { equals = { aim = "Hill" } }\ncounted = "each turn"')
        + '[[counters]]\nid = "red"\nlabel = "Points"\npoints_of = "red"\n'
        + '[[endings]]\nwhen = { at_least = { red = 4 } }\nsudden = true\nby_points = true\ntext = "Enough"'
    )
    game.go_to(2, "fire")
    assert "red" not in [each.field.name for each in game.view("blue").panel("flags")]
    assert "Enough" in game.reminders()
    game.press()
    game.press()
    assert game.view().result == {"winner": "red", "text": "Red victory (Red 4, Blue 0)"}


def test_each_side_scores_as_it_leaves_its_own_phase():
    lines = [
        line(f'when = {{ side = "{side}" }}\ncounted = "each turn"', 1, side) for side in ("red", "blue")
    ]
    written = (
        text("".join(lines))
        .replace('"Move"', '"Move"\nside = "red"')
        .replace('"Fire"', '"Fire"\nside = "blue"')
    )
    game = Table(scenario_files.parse(written))
    game.go_to(4, "verdict")
    assert game.facts["score"] == {"red": 4, "blue": 4}


def test_the_referee_can_correct_the_points():
    game = playing(line(""))
    game.do("correct", what="points:blue", points=3)
    assert game.facts["score"] == {"red": 2, "blue": 3}


def test_a_ledger_finds_its_own_way_onto_the_screen():
    game = Table(
        scenario(
            """[ledger]
            step = "fire"
            holdings = [{ id = "mill", label = "The mill", holder = "red", points = 1.5 }]
            bands = [{ least = 1, winner = "red", text = "Red wins" }, { text = "A draw" }]
            """
        )
    )
    game.go_to(4, "fire")
    assert game.view().step.panels == ["holdings:places", "ledger"]
    assert game.facts["score"] == {"red": 6, "blue": 0}
    assert scenario_files.playtest(game.scenario) == []
