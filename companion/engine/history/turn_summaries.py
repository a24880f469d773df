"""Works out how each turn of a game ended, and what happened in it, for the report.

It follows the rows' deltas and runs no rule. What was undone or struck is left out.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..game import Entry, Game
from ..scenario import REFEREE, Scenario
from ..state import State, copy
from . import delta, timeline
from .rows import Head, Row


class StoryEntry(NamedTuple):
    step: str  # the step's name
    action: str
    entry: Entry


class TurnSummaries:
    """A game's past as one seat may see it. After the end every seat sees all but others' notes."""

    def __init__(self, scenario: Scenario, head: Head, seat: str, rows: Sequence[Row]) -> None:
        self._seat = seat
        self.seconds = sum(head.clock["turns"].values()) if head.clock else 0
        self._rows = [each for each in timeline.actions(rows) if not each.get("struck")] if rows else []
        self.game = Game(scenario, head.state, REFEREE if head.state["result"] else seat)

    @cached_property
    def turns(self) -> dict[int, Game]:
        """The game at the end of each turn. Set-up is secret, so turn 0 has the game as play began."""
        if not self.game.turn:
            return {}
        ends: dict[int, State] = {}
        state: State = {}
        for row in self._rows:
            turn = state.get("turn", 0)
            turning = any(path == ["turn"] for path, _, _ in row["delta"])
            if turning and turn:
                ends[turn] = copy(state)
            delta.change(state, row["delta"])
            if turning:
                # A referee who goes back to an earlier turn plays the later ones anew.
                ends = {each: then for each, then in ends.items() if each < state["turn"]}
                if state["turn"] and not turn:
                    ends[0] = copy(state)
        ends[self.game.turn] = self.game.state
        return {turn: Game(self.game.scenario, ends[turn], self.game.seat) for turn in sorted(ends)}

    @cached_property
    def story(self) -> list[StoryEntry]:
        """The log entries that the seat may read, each with the step in which it happened."""
        told, step = [], ""
        for row in self._rows:
            for entry in row["entries"]:
                if entry["kind"] == "step":
                    step = entry["text"]
                elif self.game.scenario.may_see(
                    self._seat if entry["kind"] == "note" else self.game.seat, entry["audience"]
                ):
                    told.append(StoryEntry(step, row["action"], entry))
        return told
