"""Plays a scenario at random, to find dead ends and failing rules that checking its file cannot find."""

from collections import Counter
from random import Random
from typing import Any

from companion.engine import gate, offers, smoke_check
from companion.engine.dice import Dice
from companion.engine.errors import Refused
from companion.engine.fields import with_opened_fields
from companion.engine.game import Game
from companion.engine.history import recording
from companion.engine.history.rows import Head
from companion.engine.random_player import arguments_for
from companion.engine.scenario import REFEREE, Scenario, Step
from companion.engine.state import State
from companion.engine.words import count, listed
from companion.mechanics.ranges import shown

from .problems import Problem

GAMES = 6
MOST_ACTIONS = 2500  # This limit is for all of the games together.
MOST_TURNS = 40
MOST_IN_A_STEP = 400

# These actions would cut most games short, or lead to states that the scenario itself cannot reach.
_SKIPPED_ACTIONS = {
    "end_game",
    "call_time",
    "set_last_turn",
    "correct",
    "remove_element",
    "remove_stand",
    "skip",
    "quick_start",
}


class _ProblemFound(Exception):
    """A problem that play has found. Its message is for the scenario's author."""


def playtest(scenario: Scenario) -> list[Problem]:
    """Play some games and return the first problem, if any.

    The games are the same every time. The first presses only the big button, and the others mix in random
    actions.
    """
    tester = _Tester(scenario)
    for number in range(GAMES):
        try:
            tester.play(Random(number), random_share=0.4 if number else 0)
        except _ProblemFound as found:
            return [Problem(tester.place, str(found))]
        except Exception as error:
            return [Problem(tester.place, f"{tester.activity} fails. {_explain(error, scenario)}")]
    return []


def summary(scenario: Scenario) -> str:
    """Return what `companion check` prints for a scenario that has no problems."""
    turns = "turns" if scenario.open_ended else count(scenario.turns, "turn")
    setup = f"{count(len(scenario.setup), 'set-up step')}, then " if scenario.setup else ""
    table_notes = [
        f" The last row of “{table['title']}” also covers turn {shown(last + 1, scenario.turns)}."
        for table in scenario.data["tables"]
        if not (table["dice"] or scenario.open_ended)
        and (last := table["rows"][-1]["range"][1]) < scenario.turns
    ]
    return (
        f"{scenario.title} ({scenario.id}) is ready to play: {setup}"
        f"{turns} of {count(len(scenario.phases), 'phase')}.{''.join(table_notes)}"
    )


def _explain(error: Exception, scenario: Scenario) -> str:
    cause = error.message if isinstance(error, Refused) else f"{type(error).__name__}: {str(error)[:200]}."
    if own := listed(f"“{id}”" for id in scenario.data["rules"]):
        return f"The Python rules of {own} miss something in the file, perhaps under [own]. {cause}"
    return cause


def _place(scenario: Scenario, step: Step) -> str:
    kind = "setup" if step in scenario.setup else "phases"
    return "verdict" if step is scenario.verdict else f"{kind} “{step.id}”"


class _Tester:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.place, self.activity = "", "Starting a game"
        self._actions_left = MOST_ACTIONS
        self._seen: set[tuple[str, int]] = set()

    def play(self, chance: Random, random_share: float) -> None:
        scenario = self.scenario
        state = recording.start(scenario, options={}, seed=None, chance=chance, now="")[0].state
        actions, presses = (
            [name for name in scenario.rules.actions if name not in _SKIPPED_ACTIONS],
            Counter[Any](),
        )
        while self._actions_left and state["result"] is None:
            self._actions_left -= 1
            game = Game(scenario, state)
            self.place = _place(scenario, game.step)
            self._show_step(game)
            if chance.random() < random_share:
                state = self._try_random_action(state, chance.choice(actions), chance)
                continue
            if not random_share and offers.is_decided(game) and not any(turn for turn, _ in presses):
                raise _ProblemFound(
                    "A sudden ending holds from the start, so the game is over before it is played."
                )
            presses[game.turn, game.step.id] += 1
            if presses[game.turn, game.step.id] > MOST_IN_A_STEP:
                raise _ProblemFound(
                    f"A dead end: {MOST_IN_A_STEP} taps of the big button do not leave this step."
                )
            state = self._press_big_button(game, chance)
        self._show_everything(state)

    def _press_big_button(self, game: Game, chance: Random) -> State:
        out_of_time = game.turn > MOST_TURNS and game.step is not self.scenario.verdict
        name = "call_time" if out_of_time else offers.primary(game) or offers.NEXT
        self.activity = f"In turn {game.turn}, the big button"
        try:
            state = self._act(game.state, name, {}, chance)
        except Refused as refusal:
            raise _ProblemFound(
                f"A dead end in turn {game.turn}: the big button is refused. {refusal.message}"
            ) from None
        at_the_end = state["step"] == self.scenario.verdict.id and game.step is not self.scenario.verdict
        if at_the_end and state["turn"] > max(game.turn + 1, 1):
            raise _ProblemFound(
                f"A dead end: after turn {game.turn} no phase's `when` holds, so play jumps to the verdict. "
                "Leave `when` off one phase, or end the game with a sudden ending."
            )
        return state

    def _try_random_action(self, state: State, name: str, chance: Random) -> State:
        self.activity = f"In turn {state['turn']}, the action “{name}”"
        game = Game(self.scenario, state)
        try:
            action = offers.allowed(game, name)
            offers.offer(game, name, {})
            args = arguments_for(lambda given: list(with_opened_fields(action.fields(game), given)), chance)
            if action.preview:
                gate.preview(game, name, args)
            return self._act(state, name, args, chance)
        except Refused:
            return state

    def _act(self, state: State, name: str, args: dict[str, Any], chance: Random) -> State:
        return gate.act(self.scenario, state, REFEREE, name, args, Dice(lambda: chance, lambda: chance)).state

    def _show_step(self, game: Game) -> None:
        """Work out the step's reminders and panels, unless an earlier game did so in the same turn."""
        if (game.step.id, game.turn) not in self._seen:
            self._seen.add((game.step.id, game.turn))
            self.activity = f"Showing turn {game.turn}"
            view = smoke_check.as_referee(self.scenario, Head(None, "", state=game.state))
            view.reminders()
            for panel in (*game.step.panels, *game.data["top_panels"]):
                view.panel(panel)

    def _show_everything(self, state: State) -> None:
        self.activity = "Showing the game's pages and sheets"
        gate.check_state(self.scenario, state)
        smoke_check.show_everything(smoke_check.as_referee(self.scenario, Head(None, "", state=state)))
