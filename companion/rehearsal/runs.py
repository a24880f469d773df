"""Plays a version's games, and adds up their figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from companion.engine.game import Game
from companion.engine.state import copier

from .assumptions import assume
from .figures import Figure, Value, figures_of
from .playing import PlayedGame, last_turn
from .shortcuts import Shortcuts
from .versions import Version

GAMES = 1000
SEED = "1"


@dataclass
class Tally:
    """How often each value of each figure has come, by the figure's name."""

    games: int = 0
    counts: dict[str, Counter[Value]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, other: "Tally") -> None:
        self.games += other.games
        for name, counts in other.counts.items():
            self.counts[name].update(counts)


class Rehearsal:
    """A version that is ready to be played. Raises Refused for a bad option or lever.

    A game depends only on the seed and its own number, so the games can be played in any batches.
    """

    def __init__(self, version: Version, seed: str = SEED) -> None:
        self.version, self._seed = version, seed
        start = version.begin(Random(seed))
        self.differences = version.differences(start)
        self.assumptions = assume(start)
        self.figures: list[Figure] = figures_of(start)
        self._first_state = copier(start.state)
        self._shortcuts = Shortcuts(version.scenario, last_turn(version.scenario))

    def play(self, numbers: Iterable[int]) -> Tally:
        """Play the games with these numbers. Raises Refused if one cannot be played to its end."""
        tally = Tally()
        for number in numbers:
            seed = f"{self._seed} {number}"
            played = PlayedGame(self._new_game(seed), seed, self._shortcuts)
            tally.games += 1
            for figure in self.figures:
                tally.counts[figure.name].update(figure.read(played))
        return tally

    def _new_game(self, seed: str) -> Game:
        if not self.version.lever:
            return Game(self.version.scenario, self._first_state())
        # A lever may roll dice, so it is given afresh in each game.
        game = self.version.begin(Random(seed))
        assume(game)
        return game
