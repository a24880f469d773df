"""A rehearsal plays any scenario as the referee's big button would, and says what it assumed."""

from collections import Counter
from random import Random

import pytest

from companion import scenario_files
from companion.editor.starting import starting_text
from companion.engine import gate, offers
from companion.engine.dice import Dice
from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario import REFEREE
from companion.engine.state import copy
from companion.rehearsal import text
from companion.rehearsal.figures import Figure
from companion.rehearsal.playing import PlayedGame
from companion.rehearsal.results import NO_CHANCE, Result
from companion.rehearsal.runs import Rehearsal
from companion.rehearsal.shortcuts import Shortcuts
from companion.rehearsal.versions import Version, levers
from tests.mechanics.tiny import tiny
from tests.rehearsal.rehearsing import EXAMPLES, rehearsed

EVERY = [
    *scenario_files.installed().values(),
    *map(scenario_files.read, sorted(EXAMPLES.glob("*.toml"))),
    scenario_files.parse(starting_text(None)),
    scenario_files.parse(starting_text("causeway")),
]
EVERY_BY_ID = {each.id: each for each in EVERY}
every_scenario = pytest.mark.parametrize("scenario", EVERY, ids=lambda each: each.id)

RESERVE = """
flags = [{ id = "bridge", label = "Red holds the bridge" }]
counters = [{ id = "radios", label = "Radios", most = 9 }]
roster.elements = [{ id = "tanks", name = "Tanks", side = "red", stands = 2, reinforcement = true }]
[[arrivals]]
id = "help"
label = "the tanks"
elements = "tanks"
step = "move"
call = true
side = "red"
"""


def dice(seed):
    return Dice(lambda: Random(seed), lambda: Random(-seed))


@every_scenario
def test_a_press_comes_to_the_same_as_the_big_button(scenario):
    state = gate.begin(scenario, {}).state
    pressed = Game(scenario, copy(state))
    for seed in range(1, 150):
        if pressed.step is not scenario.verdict:
            action = offers.primary(Game(scenario, state))
            state = gate.act(scenario, state, REFEREE, action, {}, dice(seed)).state
            gate.press(pressed, dice(seed))
            assert pressed.state == state


@every_scenario
def test_batches_shortcuts_and_leaving_out_settled_turns_change_no_figure(scenario, monkeypatch):
    rehearsal = Rehearsal(Version(scenario), "7")
    in_batches = rehearsal.play([2])
    in_batches.add(rehearsal.play([0, 1]))
    monkeypatch.setattr(PlayedGame, "_is_settled", lambda self: False)
    monkeypatch.setattr(Shortcuts, "take", lambda self, state: False)
    assert Rehearsal(Version(scenario), "7").play(range(3)) == in_batches
    assert "cannot tell who wins" in "\n".join(text.lines(rehearsal, in_batches))
    figures = text.as_json(rehearsal, in_batches)["figures"]
    assert ("killed_in_drop" in figures) == ("groups_landed" in figures) == bool(scenario.data["drops"])
    assert all(each["low"] <= each["mean"] <= each["high"] for each in figures.values())


def test_a_shortcut_is_taken_only_by_a_game_that_agrees_on_what_it_read():
    scenario = tiny("""
        counters = [{ id = "alarm", label = "Alarm" }]
        endings = [{ text = "Found", when = "alarm + turn >= 5", sudden = true }]
    """)
    shortcuts, turns = Shortcuts(scenario, 6), []
    for alarm in (0, 2, 0, 2):
        state = gate.begin(scenario, {}).state
        state["values"]["alarm"] = alarm
        assert shortcuts.take(state)
        turns.append(state["turn"])
    assert turns == [5, 3, 5, 3]


def test_a_scenario_with_no_chance_says_so():
    for scenario, has_none in ((EVERY_BY_ID["france_1940"], True), (EVERY_BY_ID["drop_zone"], False)):
        rehearsal = Rehearsal(Version(scenario))
        assert (NO_CHANCE in text.lines(rehearsal, rehearsal.play(range(100)))) == has_none


def test_every_lever_of_causeway_can_be_given():
    causeway = scenario_files.installed()["causeway"]
    found = {lever: rehearsed(causeway, 1, lever=lever) for lever in levers(causeway)}
    assert len(found) == 9
    assert found["halftrack:anti_tank"]["strength:german"].counts == {38: 1}
    assert found["partisans:two"]["arrival:partisans"].in_words() == "Never."


def test_an_ending_that_only_the_turn_brings_is_not_missed():
    dusk = tiny('endings = [{ text = "Dusk", when = "turn >= 4", sudden = true }]')
    assert rehearsed(dusk, 2)["turns"].counts == {4: 2}


@pytest.mark.parametrize(
    ("needs", "assumed"),
    [
        ("bridge and turn >= 3", "“Red holds the bridge” is yes"),
        ("radios >= 2 and turn >= 3", "“Radios” is 2"),
    ],
)
def test_what_the_table_must_do_for_a_call_is_assumed_and_said(needs, assumed):
    scenario = tiny(f'{RESERVE}requires = {{ when = "{needs}", otherwise = "Not yet." }}')
    assert rehearsed(scenario, 2)["arrival:tanks"].counts == {3: 2}
    assert (
        f"From the start, so that the tanks can come: {assumed}." in Rehearsal(Version(scenario)).assumptions
    )


def test_what_would_end_the_game_is_not_assumed():
    ending = 'endings = [{ text = "Taken", when = "bridge", sudden = true }]'
    scenario = tiny(f'{ending}{RESERVE}when = "bridge"')
    found = rehearsed(scenario, 2)
    assert (found["arrival:tanks"].counts, found["turns"].counts) == ({None: 2}, {6: 2})
    assert "stays as it starts: “Red holds the bridge” is no." in Rehearsal(Version(scenario)).assumptions[-1]


def test_what_a_rolled_table_decides_is_left_to_it():
    scenario = tiny(f"""{RESERVE}when = "bridge"
        [[events]]
        id = "luck"
        label = "Luck"
        step = "fire"
        table = "luck"
        [[tables]]
        id = "luck"
        title = "Luck"
        dice = "D6"
        steps = "fire"
        rows = [{{ range = "1-6", text = "Taken", then = {{ flag = "bridge" }} }}]
    """)
    assert rehearsed(scenario, 2)["arrival:tanks"].counts == {2: 2}


def test_a_pool_is_followed_in_a_scenario_with_no_set_up():
    scenario = tiny("""
        setup = []
        arrivals = [{ id = "boats", label = "Boats", step = "fire", pool = "ship", each_turn = 1 }]
        roster.pools = [{ id = "ship", label = "Aboard", side = "red" }]
        roster.elements = [{ id = "crew", name = "Crew", side = "red", stands = 3, pool = "ship" }]
    """)
    found = rehearsed(scenario, 1)
    assert (found["first_from:ship"].counts, found["last_from:ship"].counts) == ({1: 1}, {3: 1})


def test_a_step_that_never_ends_is_reported_with_its_place():
    stuck = Rules()
    stuck.action("Wait")(lambda game: "waiting")
    scenario = tiny("", stuck)
    scenario.steps["deploy"].tasks.append("<lambda>")
    with pytest.raises(Refused, match=r"At “Deploy” \(Set-up\), 400 taps"):
        rehearsed(scenario, 1)


@pytest.mark.parametrize(
    ("kind", "counts", "words"),
    [
        (
            "number",
            {0: 1, 2: 9, 3: 9, 9: 1},
            "2.7 on average. Nine games in ten have 2 to 3; the extremes are 0 and 9.",
        ),
        ("number", {-2: 10, 1: 10}, "−0.5 on average, and from −2 to 1."),
        (
            "turn",
            {4: 5, 6: 10, None: 5},
            "In turns 4 to 6, and 5.3 on average. Never in 25% of games.",
        ),
        ("turn", {0: 20}, "In set-up of every game."),
    ],
)
def test_a_figure_in_words(kind, counts, words):
    assert Result(Figure("", "", "", kind, list), Counter(counts), 20).in_words() == words
