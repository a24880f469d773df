"""A game that is made to end after an earlier turn, and what that cuts off."""

from pathlib import Path

import pytest

from companion import scenario_files
from companion.engine.errors import NotYourSeat
from tests.mechanics.tiny import tiny
from tests.support.table import Table

EXAMPLES = Path(__file__).parents[2] / "examples"


def in_play(scenario, **how):
    table = Table(scenario, **how)
    while not table.view().turn:
        table.press()
    return table


def cut_off(table, turn, seat=None):
    found = table.view(seat).preview("set_last_turn", {"turn": turn})["cut_off"]
    return {each.name: (each.turns, each.is_whole) for each in found}


def test_the_verdict_follows_the_new_last_turn_and_undo_gives_the_turns_back():
    table = in_play(tiny('reminders = [{ title = "End", text = "After {last_turn}.", steps = ["move"] }]'))
    table.do("set_last_turn", turn=2)
    track = table.view().panel("track")
    assert ([name for _, name, _ in track["turns"]], track["extent"]) == (["1", "2"], "of 2")
    assert (table.reminders(), table.view().as_json()["last_turn"]) == ("End: After 2.", 2)
    table.go_to(2, "fire")
    assert "2" in table.refusal("set_last_turn", turn=1)
    table.press()
    assert (table.state["turn"], table.state["step"]) == (2, "verdict")
    table.do("undo")
    table.do("set_last_turn", turn=6)
    table.press()
    assert (table.state["turn"], table.view().is_shortened) == (3, False)
    table.do("undo")
    table.do("undo")
    assert table.view().last_turn == 2
    assert Table(table.scenario, earlier=table.state).view().last_turn == 6
    with pytest.raises(NotYourSeat):
        table.do("set_last_turn", turn=3, by="red")


def test_a_game_with_no_turn_limit_can_be_given_one():
    table = in_play("bridgehead")
    assert table.view().last_turn is None
    # Reserves first roll in turn 3, and the portal can win the game from turn 7.
    lost = cut_off(table, 2)
    assert lost["Defender: Reserves"] == ("from turn 3", True)
    assert lost["The ending “Attacker victory, portal clear”"] == ("from turn 7", True)
    table.do("set_last_turn", turn=2)
    table.go_to(2, table.scenario.verdict.id)


def test_the_report_says_that_the_game_was_shortened():
    table = in_play(tiny(""))
    table.do("set_last_turn", turn=1)
    table.do("end_game")
    assert "It was shortened from 6 turns to 1." in str(table.view().sheet("report"))


def test_the_ledger_and_its_sheet_have_only_the_turns_that_are_played():
    table = in_play("france_1940")
    assert cut_off(table, 2)["The points of each turn"] == ("turns 3–4", False)
    assert cut_off(table, 3)["Germany: reinforcements"] == ("turn 4", False)
    table.do("set_last_turn", turn=2)
    grid = table.view().sheet("score").blocks[0]
    assert {len(grid.columns), *map(len, grid.rows)} == {4}  # the name, the price, and two turns
    assert len(table.view().panel("ledger")["chart"]["turns"]) == 2


def test_causeway_loses_the_calls_from_turn_7_and_the_germans_come_a_turn_later():
    table = in_play("causeway")
    assert cut_off(table, 6)["US: reinforcements"] == ("turns 7–12", True)
    assert cut_off(table, 7)["US: reinforcements"] == ("turns 8–12", False)
    assert cut_off(table, 7)["German: reinforcements"] == ("turns 8–12", True)
    assert cut_off(table, 12) == {}


def test_nights_and_later_waves_are_cut_off():
    assert cut_off(in_play("airborne"), 10)["Night"] == ("turns 11–12 and 17–20", False)
    table = in_play(scenario_files.read(EXAMPLES / "drop_zone.toml"))
    wave = table.scenario.data["drops"][1]["label"]  # It jumps from turn 3.
    assert cut_off(table, 2)[wave] == ("turns 3–8", True)
    assert wave not in cut_off(table, 3)


DECLARED = """
flags = [{ id = "alarm", label = "Alarm" }]
events = [
  { id = "dawn", label = "Dawn", text = "Light.", step = "move", when = "turn == 5 or (alarm and turn > 3)" },
  { id = "supply", label = "Supply", text = "Crates.", step = "move", every = 2 },
  { id = "always", label = "Morale", text = "Test.", step = "move", when = "turn >= 2" },
  { id = "finale", label = "Finale", text = "Now.", step = "move", when = "turn == last_turn" },
  { id = "trap", label = "Trap", text = "Hush.", step = "move", when = "turn == 6", audience = ["blue"] },
]
[score]
lines = [
  { id = "hold", side = "red", points = 1, reason = "The hill", counted = "each turn" },
  { id = "late", side = "blue", points = { "5+" = 3 }, reason = "Holding out" },
]
"""


def test_events_and_points_are_worked_out_from_the_file_and_secrets_stay_secret():
    assert cut_off(in_play(tiny(DECLARED)), 3) == {
        "Dawn": ("turns 4–6", True),
        "Trap": ("turn 6", True),
        "Blue points: Holding out": ("turns 5–6", True),
        "Supply": ("turn 5", False),
        "Red points: The hill": ("turns 4–6", False),
    }
    unrefereed = Table(tiny(DECLARED), starter="red")
    assert ("Trap" in cut_off(unrefereed, 3, "red"), "Trap" in cut_off(unrefereed, 3, "blue")) == (
        False,
        True,
    )
