"""Plays one game by the big button alone, and notes what the last state will not show."""

from collections import Counter, defaultdict
from functools import partial
from random import Random

from companion.engine import gate, offers
from companion.engine.dice import Dice
from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.scenario import Scenario
from companion.mechanics import weather
from companion.mechanics.forces.drops import records as drop_records

from .shortcuts import Shortcuts

LONGEST_GAME = 40  # in turns
OPEN_ENDED_GAME = 20
MOST_IN_A_STEP = 400


def last_turn(scenario: Scenario) -> int:
    """Return the turn after which a rehearsal stops, unless the game has ended."""
    return OPEN_ENDED_GAME if scenario.open_ended else min(scenario.turns, LONGEST_GAME)


def waiting_in_pools(game: Game) -> Counter[str]:
    return Counter(
        each["pool"] for each in game.state["stands"] if each["pool"] and each["element"] and not each["lost"]
    )


class PlayedGame:
    """One game, played from `game`'s state, which it changes. Raises Refused if the big button is stuck.

    Each action's dice are seeded by its place in the game. So two versions that share a seed get the same
    luck, even after one of them has rolled for something that the other lacks.
    """

    def __init__(self, game: Game, seed: str, shortcuts: Shortcuts) -> None:
        self.game, self._seed, self._shortcuts = game, seed, shortcuts
        self.turns = last_turn(game.scenario)  # It is the turn in which the game ended.
        self.weather: dict[str, dict[int, int]] = defaultdict(dict)  # each level as each turn ends
        self.pools: dict[int, Counter[str]] = {}  # how many stands wait in each as each turn ends
        self.rolled_for: dict[str, set[int]] = defaultdict(set)  # the turns in which units made each roll
        self._drifting = weather.every_state(game)
        self._has_pools = bool(game.data["roster"] and game.roster_data["pools"])
        self._has_notes = self._drifting or self._has_pools or "owed" in game.state
        if self._has_pools:
            self.pools[0] = waiting_in_pools(game)  # A scenario may have no set-up.
        self._play()

    @property
    def is_over(self) -> bool:
        """Whether play reached the verdict, and was not merely stopped."""
        return self.game.step is self.game.scenario.verdict

    def _play(self) -> None:
        game, state, verdict = self.game, self.game.state, self.game.scenario.verdict.id
        self._note()
        while state["step"] != verdict:
            turn = state["turn"]
            # A shortcut would pass over the notes.
            if self._has_notes or not self._shortcuts.take(state):
                self._play_step()
            if state["turn"] != turn and (state["turn"] > self.turns or self._is_settled()):
                return
        self.turns = game.turn

    def _play_step(self) -> None:
        game, state = self.game, self.game.state
        turn, step = state["turn"], state["step"]
        for press in range(MOST_IN_A_STEP):
            generator = partial(self._generator, turn, step, press)
            try:
                gate.press(game, Dice(partial(generator, "dice"), partial(generator, "draws")))
            except Refused as refusal:
                raise Refused(f"{self._where()}, the big button is refused. {refusal.message}") from None
            if self._has_notes and state["turn"] <= self.turns:
                self._note()
            if state["step"] != step or state["turn"] != turn:
                return
        raise Refused(f"{self._where()}, {MOST_IN_A_STEP} taps of the big button do not leave the step.")

    def _generator(self, *place: object) -> Random:
        return Random(f"{self._seed} {place}")

    def _where(self) -> str:
        return f"At “{self.game.step.title}” ({self.game.scenario.turn_name(self.game.turn)})"

    def _note(self) -> None:
        game = self.game
        for each in self._drifting if game.turn else ():
            self.weather[each.id][game.turn] = each.now.strength
        if self._has_pools:
            self.pools[game.turn] = waiting_in_pools(game)
        for each in game.state.get("owed", ()):
            if each["face"]:
                self.rolled_for[each["roll"]].add(each["turn"])

    def _is_settled(self) -> bool:
        """Return whether the later turns could change no figure, so that they need not be played."""
        game, data = self.game, self.game.data
        has_chance = data["events"] or self._drifting or any(each["steps"] for each in data["cups"])
        if has_chance or any(each["formula"] for each in data["counters"]):
            return False
        if len(drop_records.made(game)) < len(data["drops"]):
            return False
        if any(each["reinforcement"] and each["arrived"] is None for each in game.state.get("elements", ())):
            return False
        if self._has_pools and waiting_in_pools(game):
            return False
        return not game.scenario.rules.sudden_ends or not any(
            offers.is_decided(Game(game.scenario, game.state | {"turn": turn, "step": step.id}))
            for turn in range(game.turn, self.turns + 1)
            for step in game.scenario.phases
        )
