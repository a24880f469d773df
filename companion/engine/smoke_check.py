"""Plays a scenario or an imported game a little way, to see that it does not crash. Nothing is kept.

No static check can replace this, because only the rules know what they need from a state or a table.
"""

from dataclasses import replace
from random import Random

from . import gate
from .dice import Dice, NeedDice
from .errors import Refused
from .history import recording
from .history.rows import Head
from .scenario import REFEREE, Scenario
from .view import View

PRESSES_FOR_A_SCENARIO, PRESSES_FOR_A_GAME = 500, 30


def as_referee(scenario: Scenario, head: Head) -> View:
    return View(scenario, head, REFEREE, id="", name="")


def try_game(scenario: Scenario, head: Head, chance: Random) -> None:
    """Build everything that a game shows, then play on a little. Any error is passed on."""
    show_everything(as_referee(scenario, head))
    _play_on(scenario, head, PRESSES_FOR_A_GAME, chance)


def show_everything(view: View) -> None:
    """Build a view's JSON, reminders, panels and sheets, and discard them."""
    view.as_json()
    view.reminders()
    for name in view.scenario.rules.panels:
        view.panel(name)
    for name in view.sheets():
        view.sheet(name)


def try_scenario(scenario: Scenario, chance: Random) -> None:
    """Play a new game by the big button alone. Any error is passed on."""
    first, _ = recording.start(scenario, options={}, seed=None, chance=chance, now="")
    _play_on(scenario, first, PRESSES_FOR_A_SCENARIO, chance)


def _play_on(scenario: Scenario, head: Head, presses: int, chance: Random) -> None:
    """Press the big button up to `presses` times."""
    for _ in range(presses):
        view = as_referee(scenario, head)
        if view.primary is None:
            return
        try:
            outcomes = _outcomes(scenario, head, view.primary.name, chance)
        except Refused:
            return  # A refusal is not a crash, and the referee can get past it with a correction.
        if len(outcomes) > 1:
            for outcome in outcomes:
                gate.check_state(scenario, outcome.state)
        head = replace(head, state=outcomes[-1].state)
        if head.state["turn"] != view.turn:
            as_referee(scenario, head).facts()


def _outcomes(scenario: Scenario, head: Head, action: str, chance: Random) -> list[gate.Outcome]:
    """Return an action's outcomes with every die on 1, then on 2, up to the first die's highest face."""
    outcomes: list[gate.Outcome] = []
    faces: list[int] = []
    sides = 0
    while True:
        dice = Dice(lambda: chance, lambda: chance, faces)
        try:
            outcomes.append(gate.act(scenario, head.state, REFEREE, action, {}, dice))
        except NeedDice as asked:
            faces = faces + [die.numbers[min(len(outcomes), die.sides - 1)] for die in asked.need]
            sides = sides or asked.need[0].sides
            continue
        if len(outcomes) >= sides:
            return outcomes
        faces = []
