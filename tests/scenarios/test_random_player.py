"""Whole games at random, for every scenario there is."""

from pathlib import Path
from random import Random

import pytest

from companion import scenario_files
from companion.editor.starting import starting_text
from companion.engine import gate
from companion.engine.history import saved
from companion.pages import game as pages
from companion.pages.sheets import print_page
from tests.support.playing import CONTEXT
from tests.support.random_player import take_a_turn
from tests.support.table import Table

EXAMPLE = Path(__file__).parents[2] / "examples" / "salt_road.toml"
SCENARIOS = scenario_files.installed() | {
    "example": scenario_files.read(EXAMPLE),
    "template": scenario_files.parse(starting_text(None)),
}
SEEDS = range(1)
MOST_ACTIONS = 4000
PAGES = ["more", "tables", "briefings", "rulings", "corrections", "log", "tray", "report"]

# The only ways in which a stand comes into a game, and in which one leaves it.
BRINGS_STANDS = {
    "add_stands",
    "add_element",
    "pull_lever",
    "call_us",
    "drop",
    "bail_out",
    "unload",
    "board_boat",
    "resize",
    "resolve_event",
}
REMOVES_STANDS = {"remove_stand", "remove_element", "resize"}


def stand_ids(state):
    return {stand["id"] for stand in state.get("stands", ())}


def show_a_page(table, chance):
    table.seat = chance.choice(["referee", *table.scenario.seats])
    own = [f"page-{page['id']}" for page in table.scenario.data["pages"]]
    for name in ("", chance.choice(PAGES + own + ["forces", "roster"] * bool(table.scenario.data["roster"]))):
        reply = pages.show(table, CONTEXT, name)
        assert reply.status == 200
        assert "<script>" not in reply.html and "<b>bold" not in reply.html
    table.view().as_json()
    table.seat = "referee"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_random_game_ends_and_undoes_to_its_start(scenario, seed):
    chance, table = Random(seed), Table(SCENARIOS[scenario], seed=seed)
    states = [table.state]  # what each undo must bring back
    while not table.view().over:
        assert len(table.rows) < MOST_ACTIONS, "The game goes nowhere."
        assert sum(action["primary"] for action in table.view().as_json()["actions"]) == 1
        before = table.state
        row = take_a_turn(table, chance)
        if row is None:
            assert table.state == before
            continue
        if row["action"] == "undo":
            states.pop()
            assert table.state == states[-1]
        else:
            states.append(table.state)
        gate.check_state(table.scenario, table.state)
        if row["action"] not in ("undo", "redo", "amend", "strike"):
            assert sorted(roll["face"] for entry in row["entries"] for roll in entry["rolls"]) == sorted(
                row["dice"]
            )
            assert row["action"] in BRINGS_STANDS or stand_ids(table.state) <= stand_ids(before)
            assert row["action"] in REMOVES_STANDS or stand_ids(table.state) >= stand_ids(before)
        if chance.random() < 0.25:
            show_a_page(table, chance)

    for name in table.view().sheets():
        assert "<script>" not in print_page(table.view().sheet(name), CONTEXT, back="/", pdf="/")
    file = saved.write(saved.Saved("A game", table.scenario, table.head, table.rows))
    assert saved.read(file, scenario_files.from_data, chance).head.state == table.state

    for expected in reversed(states[:-1]):
        table.do("undo")
        assert table.state == expected
    assert "undo" not in table.offered()
    for expected in states[1:]:
        table.do("redo")
        assert table.state == expected


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_game_saved_at_any_step_can_be_imported(scenario):
    """An import renders every panel, even those that the saved step would never show."""
    table, seen = Table(SCENARIOS[scenario]), set()
    while table.view().turn < 3:
        if table.view().step.id not in seen:
            seen.add(table.view().step.id)
            file = saved.write(saved.Saved("A game", table.scenario, table.head, table.rows))
            assert saved.read(file, scenario_files.from_data, Random(0)).head.state == table.state
        table.press()
