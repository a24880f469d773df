"""Plays an unsaved game as far as the step that is being edited, for the builder to show."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from companion.engine import gate, offers
from companion.engine.dice import Dice
from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.history import recording
from companion.engine.history.rows import Head
from companion.engine.scenario import REFEREE, Scenario
from companion.engine.state import State
from companion.mechanics.formulas.syntax import first_turn
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData, as_list

from .clauses import tree_or_none
from .places import value_at

MOST_PRESSES = 60

PLAY = ""
_VICTORY = ("verdict", "score", "endings", "ledger", "victory")
# These parts of a scenario, and these sections, are seen on a page other than Play.
_PAGES = {
    **dict.fromkeys(("roster", "forces", "sides", "units"), "forces"),
    **dict.fromkeys(("tables", "reference"), "tables"),
    **{"briefings": "briefings", "rulings": "rulings"},
}


class Scene(NamedTuple):
    """Where in a game something is seen: on which page, in which step, and in which turn."""

    page: str
    step: str | None
    turn: int = 1


def scene_of(path: KeyPath, data: RawData, scenario: Scenario) -> Scene:
    """Return where the record at a path is seen in a game. A section's path is its id."""
    item = value_at(data, path[:2])
    item = item if isinstance(item, dict) else {}
    if path[0] == "tables":
        item = next((each for each in scenario.data["drops"] if each["table"] == item.get("id")), item)
    named = (
        [item.get("id")] if path[0] in ("setup", "phases") else as_list(item.get("step") or item.get("steps"))
    )
    # A rulebook's phase is played as a step whose id ends in its own.
    step = next((id for each in named for id in scenario.steps if f"_{id}".endswith(f"_{each}")), None)
    step = str(named[0]) if named and named[0] in list(scenario.steps) else step
    if path[0] in _VICTORY:
        step = scenario.verdict.id
    if step is None:
        page = _PAGES.get(str(path[0]), PLAY)
        page = page if page != "forces" or scenario.data["roster"] else PLAY
        return Scene(page, scenario.phases[0].id if path[0] in ("flags", "counters", "tracked") else None)
    when = tree_or_none(item["when"]) if item.get("when") else None
    return Scene(PLAY, step, min(max(first_turn(when), 1), scenario.turns))


@lru_cache(maxsize=8)
def head_at(scenario: Scenario, step: str | None, turn: int) -> Head:
    """Return a game at this step. It is played there if that takes few taps, and otherwise it jumps."""
    chance = Random(0)
    head = recording.start(scenario, options={}, seed=None, chance=chance, now="")[0]
    if step is None:
        return head
    turn = 0 if scenario.steps[step] in scenario.setup else turn
    turn = scenario.turns if step == scenario.verdict.id and not scenario.open_ended else turn
    state = head.state

    def after(name: str, **args: object) -> State:
        return gate.act(scenario, state, REFEREE, name, args, Dice(lambda: chance, lambda: chance)).state

    try:
        for _ in range(MOST_PRESSES):
            if state["step"] == step or state["turn"] > min(turn, 1) or state["step"] == scenario.verdict.id:
                break
            state = after(offers.primary(Game(scenario, state)) or offers.NEXT)
    except Refused:
        pass  # The jump below gets past a dead end, which the check reports.
    if (state["turn"], state["step"]) != (turn, step):
        state = after("correct", what="position", turn=turn, step=step)
    return replace(head, state=state)
