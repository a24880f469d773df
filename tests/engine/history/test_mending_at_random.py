"""What holds for a mend of any action in any game."""

import json
import re
from contextlib import suppress
from copy import copy
from random import Random

import pytest

from companion import scenario_files
from companion.engine import gate
from companion.engine.errors import Refused
from companion.engine.history import saved, timeline
from companion.engine.history.mending import WouldChange
from companion.engine.history.rows import Request
from tests.support.random_player import RARE, take_a_turn
from tests.support.table import Table

PLAIN = RARE | dict.fromkeys(("undo", "redo", "amend", "strike", "end_game", "call_time"), 0)
SCENARIOS = list(scenario_files.installed())


def random_game(scenario, seed, length=45, rare=PLAIN):
    table, chance = Table(scenario, seed=seed), Random(seed)
    while len(table.rows) < length and not table.view().over:
        take_a_turn(table, chance, rare=rare)
    return table


def branch(table):
    other = copy(table)
    other.rows = list(table.rows)
    return other


def mend(table, action, of, dice=None, **args):
    return table.play(Request("referee", action, table.head.rev, args={"of": of, **args}, dice=dice))


def ids_in(state):
    return [each["id"] for key in ("stands", "elements") for each in state.get(key, ())]


def by_position(state):
    """Return a state with each stand's and element's id replaced by its place in the roster."""
    places = {id: f"#{at}" for at, id in enumerate(ids_in(state))}
    text = json.dumps({**state, "last_id": None})
    return json.loads(re.sub(r'"([es]\d+)"', lambda found: f'"{places.get(found[1], "gone")}"', text))


def played_without(table, rev, seed):
    """Return the state of a new game with the same taps and dice but for one, or None if any differs."""
    twin, then = Table(table.scenario, seed=seed), Table(table.scenario, seed=seed)
    twins_id = {}
    for row in table.rows[1:]:
        before = ids_in(then.state), ids_in(twin.state)
        then.do(row["action"], dice=row["dice"], draws=row["draws"], **row["args"])
        if row["rev"] == rev:
            continue
        args = re.sub(r"\b[es]\d+\b", lambda found: twins_id.get(found[0], found[0]), json.dumps(row["args"]))
        try:
            again = twin.do(row["action"], dice=row["dice"], draws=row["draws"], **json.loads(args))
        except Refused:
            return None
        if [(each["turn"], each["text"]) for each in again["entries"]] != [
            (each["turn"], each["text"]) for each in row["entries"]
        ]:
            return None
        made = [
            [id for id in ids_in(each.state) if id not in old]
            for each, old in zip((then, twin), before, strict=True)
        ]
        twins_id.update(zip(*made, strict=False))
    return twin.state


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_striking_an_action_gives_the_game_played_without_it(scenario, seed=3):
    table, compared = random_game(scenario, seed), 0
    for rev in Random(seed).sample(range(1, len(table.rows)), 14):
        mended = branch(table)
        mend(mended, "strike", rev, accept=True)
        gate.check_state(table.scenario, mended.state)
        if (due := played_without(table, rev, seed)) is not None:
            assert by_position(mended.state) == by_position(due), table.rows[rev]["action"]
            compared += 1
        mended.do("undo")
        assert mended.state == table.state
    assert compared >= 3


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_amending_an_action_to_itself_changes_nothing(scenario):
    table = random_game(scenario, 4)
    before = table.state
    for row in table.rows[1:]:
        mended = mend(branch(table), "amend", row["rev"], row["dice"] or None, args=row["args"])
        assert (mended["delta"], table.state) == ([], before)
        assert mended["revised"][0]["entries"] == row["entries"]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_game_with_many_mends_stays_whole(scenario):
    table, chance = random_game(scenario, 5, 25), Random(5)
    for _ in range(20):
        for _ in range(2):
            if not table.view().over:
                take_a_turn(table, chance, rare=PLAIN | {"undo": 3, "redo": 3})
        played = chance.choice(timeline.actions(table.rows)[1:])
        action, dice = chance.choice([("strike", None), ("amend", [1] * len(played["dice"]))])
        with suppress(Refused):
            try:
                mend(table, action, played["rev"], dice)
            except WouldChange as refusal:
                assert all(each.was and each.would_be for each in refusal.changes)
                mend(table, action, played["rev"], dice, accept=True)
    assert sum("revised" in row for row in table.rows) >= 10
    table.lines()
    table.view().sheet("report")
    file = saved.write(saved.Saved("A game", table.scenario, table.head, table.rows))
    assert saved.read(file, scenario_files.from_data, chance).head.state == table.state
