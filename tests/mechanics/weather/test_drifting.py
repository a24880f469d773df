"""The wind and the weather in a file of a referee's own."""

import re
from pathlib import Path

import pytest

from companion import scenario_files
from companion.engine.game import Game
from companion.engine.history.rows import AMEND
from companion.mechanics.directions import rose_of
from companion.mechanics.weather.wind import foreseen_wind, wind
from tests.mechanics.tiny import BARE
from tests.support.playing import html, jump, printed
from tests.support.table import Table

PAGE = Path(__file__).parents[3] / "docs" / "parts" / "wind.md"
SAIL = re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[0]
CHECKED = """
[wind]
directions = "hex"
direction = 1
start = 3
tables = ["check", "turn"]
every = 3
when = { turns = "3+" }
[[tables]]
id = "check"
title = "Check"
dice = "D6"
rows = [{ range = "1-4", text = "Steady", gives = { stop = true } }, { range = "5-6", text = "It shifts" }]
[[tables]]
id = "turn"
title = "Shift"
dice = "D4"
rows = [{ range = "1-3", gives = { turn = 1 } }, { range = 4, gives = { to = 0 } }]
"""
TIDE = """
weather = { id = "tide", label = "Tide", levels = ["Low", "High"], tables = "tide", audience = "red" }
[[tables]]
id = "tide"
title = "Tide"
audience = "red"
rows = [{ range = "1-2", text = "Low" }, { range = "3+", text = "High" }]
"""


def playing(declared, **start):
    return Table(scenario_files.parse(BARE + declared), **start)


@pytest.mark.parametrize(
    ("written", "face", "name", "opposite", "angle"),
    [
        ("hex", 5, "5", "2", 240),
        ("compass", 2, "NE", "SW", 45),
        ("compass 16", 16, "NNW", "SSE", 337.5),
        ("clock", 3, "3 o’clock", "9 o’clock", 90),
        ("clock", 12, "12 o’clock", "6 o’clock", 0),
        (["A", "B", "C", "D"], 4, "D", "B", 270),
    ],
)
def test_directions(written, face, name, opposite, angle):
    rose = rose_of(written)
    assert (rose.name(face), rose.name(rose.opposite(face)), rose.angle(face)) == (name, opposite, angle)
    assert rose.find(name) == face


@pytest.mark.parametrize("declared", [SAIL, CHECKED, TIDE])
def test_it_passes_the_check_and_a_games_copy_loads_the_same(declared):
    scenario = scenario_files.parse(BARE + declared)
    assert scenario_files.playtest(scenario) == []
    assert scenario_files.from_data(scenario.data).data == scenario.data


def test_a_sailing_wind_is_named_by_where_it_comes_from():
    table = playing(SAIL)
    table.press(dice=[8])
    assert table.facts["wind"] == {"direction": 4, "strength": 2}
    assert "blowing from NW" in html(table) and "Close-hauled:</b> N, W" in html(table)
    table.go_to(1, "move")
    assert "does not change" in table.refusal("adjust_wind")
    jump(table, 2, "move").do("adjust_wind", dice=[6])
    assert table.lines()[-1]["text"] == "Rolled 6. The wind is now gale, from N."
    table.do("correct", what="wind", direction="SE", strength="Light")
    assert table.facts["wind"] == {"direction": 8, "strength": 1}


def test_a_table_with_columns_is_read_by_the_present_level():
    table = playing(SAIL)
    for turn, (die, sky) in enumerate([(5, "Rain"), (6, "Fog"), (1, "Rain"), (1, "Clear")], 1):
        jump(table, turn, "move").do("adjust_weather", dice=[die])
        assert table.facts["weather"] == {"sky": sky}
    assert table.view().panel("weather")[0]["forecast"]["strengths"] == [(0, "67%"), (1, "33%"), (2, "0%")]


def test_a_failed_check_leaves_the_other_tables_unrolled():
    table = playing(CHECKED)
    forecast = table.view().panel("forecast")
    assert (forecast["turn"], forecast["directions"]) == (3, [(1, "75%"), (2, "25%")])
    assert forecast["strengths"] == [(0, "8%"), (3, "92%")]
    row = jump(table, 3, "move").press(dice=[4])
    assert table.facts["wind"] == {"direction": 1, "strength": 3}
    assert jump(table, 4, "move").view().primary.name == "next"
    jump(table, 6, "move").press(dice=[5, 1])
    table.do(AMEND, of=row["rev"], dice=[6, 2], accept=True)
    assert table.facts["wind"] == {"direction": 3, "strength": 3}


def test_a_tide_follows_the_turn_with_no_tap_and_keeps_its_secret():
    table = playing(TIDE)
    table.go_to(2, "fire")
    assert table.facts["weather"] == {"tide": "Low"}
    table.press()
    assert table.view("red").facts()["weather"] == {"tide": "High"} and table.view().primary.name == "next"
    table.seat = "blue"
    assert table.facts["weather"] == {} and "High" not in html(table) + html(table, "log")


def test_the_pre_rolled_record_has_the_wind_and_the_weather_that_come():
    table = playing(SAIL, fate="ABCDEFGH")
    record = printed(table, "pre_rolled", "a4")
    last = foreseen_wind(Game(table.scenario, table.state), 6, "fire")
    for turn in range(2, 7):
        table.go_to(turn, "fire")
        shown = table.view().panel("wind")
        assert re.search(rf"Turn {turn} \d {shown['bearing'][5:]} {shown['level'].lower()}", record)
        assert re.search(rf"Turn {turn} \d {table.facts['weather']['sky']}", record)
    assert wind(Game(table.scenario, table.state)) == last
    assert "pre_rolled" not in table.view("red").sheets()


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        ('start = "Fresh"', 'start = "Fersh"', "Did you mean “Fresh”"),
        ('start = "Fresh"', 'start = "Typhoon"', "Choose from: Calm, Light"),
        ('start = "Fresh"', 'direction = "NNE"', "Choose from: N, NE, E"),
        ("turn = -1", "trun = -1", "Did you mean “turn”"),
        ("turn = -1", 'turn = "left"', "Give a whole number"),
        ('"In irons", ', "", "Give 5 names"),
        ('"compass"', '["A", "B", "C", "D", "E"]', "even number"),
        ('columns = ["Clear"', 'columns = ["Sun"', "head them: Clear, Rain, Fog"),
        ('["Rain", "Fog", "Fog"]', '["Rain", "Fog", "Mist"]', "no level “Mist”"),
    ],
)
def test_a_mistake_says_what_to_write(right, wrong, advice):
    with pytest.raises(scenario_files.BadScenario, match=advice):
        scenario_files.parse(BARE + SAIL.replace(right, wrong))


def test_a_variant_of_0_1_0_keeps_its_strongest_wind_and_can_do_without_a_step():
    variant = 'id = "v"\ntitle = "V"\nextends = "airborne"\n'
    table = Table(scenario_files.parse(variant + "own = { strongest_wind = 1 }"))
    jump(table, 0, "wind").press(dice=[3, 6])
    assert table.facts["wind"] == {"direction": 3, "strength": 1}
    steady = Table(scenario_files.parse(variant + 'phases = [{ id = "wind_adjustment", remove = true }]'))
    assert not any("adjust_wind" in step.tasks for step in steady.scenario.phases)
