"""Works out how each turn of a game ended, and what happened in it, for the report.

It follows the rows' deltas and runs no rule. What was undone or struck is left out.
"""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..game import Entry, Game
from ..scenario import REFEREE, Scenario
from ..state import State, copy
from . import delta, timeline
from .rows import Head, Played, Row


class LoggedAction(NamedTuple):
    """An action with what it logged in one turn, whoever may read that."""

    key: str
    played: Played
    entries: list[Entry]


@dataclass
class PlayedTurn:
    """A turn as it was played. If the referee goes back to an earlier turn, that is played a second time."""

    turn: int
    before: Game | None  # None for the set-up
    began: Game  # just after the action that led into it
    after: Game
    actions: list[LoggedAction] = field(default_factory=list)


def key_of(*parts: object) -> str:
    """Return a short name by which the state can refer to a line of the report."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:10]


class TurnSummaries:
    """A game's past. Its games are as one seat may see them, which after the end is with every secret."""

    def __init__(self, scenario: Scenario, head: Head, seat: str, rows: Sequence[Row]) -> None:
        self.seconds = sum(head.clock["turns"].values()) if head.clock else 0
        self._rows = rows
        self.game = Game(scenario, head.state, REFEREE if head.state["result"] else seat)

    @cached_property
    def played(self) -> list[PlayedTurn]:
        """The turns in the order of play."""
        actions = timeline.actions(self._rows) if self._rows else []
        keys = self._keys(actions)
        turns: list[PlayedTurn] = []
        state: State = {}
        for played in (each for each in actions if not each.get("struck")):
            entries = [each for each in played["entries"] if each["kind"] != "step"]
            is_turning = timeline.changes_key(played, "turn")
            before = self._as_game(state) if is_turning and turns else None
            delta.change(state, played["delta"])
            if before:
                left = turns[-1]
                left.after = before
                if earlier := [each for each in entries if each["turn"] == left.turn]:
                    left.actions.append(LoggedAction(keys[played["rev"]], played, earlier))
                entries = [each for each in entries if each["turn"] != left.turn]
            if is_turning:
                turns.append(PlayedTurn(state["turn"], before, self._as_game(state), self.game))
            if entries:
                turns[-1].actions.append(LoggedAction(keys[played["rev"]], played, entries))
        return turns

    @cached_property
    def turns(self) -> dict[int, Game]:
        """The game at the end of each turn. Set-up is secret, so turn 0 has the game as play began."""
        ends: dict[int, Game] = {}
        for each in self.played:
            # A referee who goes back to an earlier turn plays the later ones anew.
            ends = {turn: game for turn, game in ends.items() if turn < each.turn}
            if each.turn:
                ends.setdefault(0, each.began)
                ends[each.turn] = each.after
        return ends

    def _as_game(self, state: State) -> Game:
        return Game(self.game.scenario, copy(state), self.game.seat)

    def _keys(self, actions: Sequence[Played]) -> dict[int, str]:
        """Return a key for each action, by revision. A merge changes revisions, so they are no part of it."""
        seen: Counter[tuple[str, str, str]] = Counter()
        keys = {}
        for played in sorted(actions, key=lambda each: each["rev"]):
            tap = (self._rows[played["rev"]]["at"], played["seat"], played["action"])
            seen[tap] += 1
            keys[played["rev"]] = key_of(*tap, seen[tap])
        return keys
