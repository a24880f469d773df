"""Remembers what the steps between two rolls did to one game, so that the next game need not play them.

A rule depends only on the state and its dice. So steps that rolled nothing come out the same in any game that
agrees on the keys of the state which they read. Most of a game's steps are of that kind.
"""

from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from companion.engine import gate
from companion.engine.dice import Dice
from companion.engine.game import Game
from companion.engine.scenario import Scenario
from companion.engine.state import State, copy, size

TRIES_AT_A_STEP = 4
MOST_PRESSES = 200
LARGEST_READ = 2000  # in bytes. Something bigger, such as a roster, is seldom the same in two games.


class Shortcut(NamedTuple):
    read: State
    written: State

    def fits(self, state: State) -> bool:
        return all(state[key] == value for key, value in self.read.items())


class _NotRepeatable(Exception):
    """What the rules are doing may come out otherwise in another game."""


def _give_up(*arguments: object) -> NoReturn:
    raise _NotRepeatable


class _WatchedState(dict[str, Any]):
    """Stands in for a state, and copies each key from it when a rule first reads that key."""

    def __init__(self, real: State) -> None:
        self._real = real
        self.read: State = {}

    def __missing__(self, key: str) -> Any:
        if size(self._real[key]) > LARGEST_READ:
            raise _NotRepeatable
        self.read[key], self[key] = copy(self._real[key]), copy(self._real[key])
        return self[key]

    def __contains__(self, key: object) -> bool:
        return key in self._real

    def get(self, key: str, default: Any = None, /) -> Any:
        return self[key] if key in self._real else default

    def as_shortcut(self) -> Shortcut:
        changed = {
            key: each for key, each in super().items() if key not in self.read or each != self.read[key]
        }
        return Shortcut(dict(self.read), copy(changed))

    # These would use the state without reading it key by key.
    __iter__ = __len__ = __or__ = __ror__ = copy = items = keys = values = pop = setdefault = _give_up


class Shortcuts:
    """The shortcuts that have been found in one scenario's games."""

    def __init__(self, scenario: Scenario, last_turn: int) -> None:
        self._scenario, self._last_turn = scenario, last_turn
        self._tried: dict[tuple[int, str], list[Shortcut | None]] = defaultdict(list)

    def take(self, state: State) -> bool:
        """Move a game from the start of a step to that of a later one if it can, and return whether."""
        tried = self._tried[state["turn"], state["step"]]
        found = next((each for each in tried if each and each.fits(state)), None)
        if not found and len(tried) < TRIES_AT_A_STEP:
            tried.append(found := self._find(state))
        if found:
            state.update(copy(found.written))
        return found is not None

    def _find(self, state: State) -> Shortcut | None:
        """Play on a stand-in for the state, for as long as that is repeatable."""
        watched, found = _WatchedState(state), None
        game = Game(self._scenario, watched)
        # A rule that really fails will fail again when the game itself gets there.
        with suppress(Exception):
            for _ in range(MOST_PRESSES):
                place = game.turn, game.step.id
                gate.press(game, Dice(_give_up, _give_up))
                if (game.turn, game.step.id) != place:
                    found = watched.as_shortcut()
                if game.step is self._scenario.verdict or game.turn > self._last_turn:
                    break
        return found
