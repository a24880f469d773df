"""A scenario: its checked data, its rules, and the sequence of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from .rules import Rules
from .scenario_data import ChecklistItemData, ConditionData, ScenarioData

REFEREE = "referee"
TABLE = "table"
MOST_TURNS = 999


@dataclass(frozen=True)
class Step:
    id: str
    title: str
    text: str
    side: str | None
    button: str | None  # what the big button says on the way here, if not the title
    tasks: Sequence[str]  # actions that take the big button while they are due
    optional: bool  # the referee may move on while a task is due
    when: ConditionData | None  # the step is passed over unless this holds
    panels: Sequence[str]
    checklist: Sequence[ChecklistItemData]


class Position(NamedTuple):
    turn: int  # 0 during set-up
    step: Step


class Seat(NamedTuple):
    name: str
    side: str | None


class Scenario:
    def __init__(self, data: ScenarioData, rules: Rules, folders: tuple[Path, ...] = ()) -> None:
        self.data = data
        self.folders = folders  # of its rules modules, whose templates are found in this order
        self.rules = rules
        self.id: str = data["id"]
        self.title: str = data["title"]
        self.open_ended: bool = data["turns"] is None
        self.turns: int = data["turns"] or MOST_TURNS
        self.sides: dict[str, str] = {side["id"]: side["name"] for side in data["sides"]}
        self.seats = {
            REFEREE: Seat("Referee", None),
            **{seat["id"]: Seat(seat["name"], seat["side"]) for seat in data["seats"]},
            TABLE: Seat("Table", None),
        }
        self.setup = [Step(**step) for step in data["setup"]]
        self.phases = [Step(**step) for step in data["phases"]]
        self.verdict = Step(**data["verdict"])
        self.steps = {step.id: step for step in (*self.setup, *self.phases, self.verdict)}

        # Each side plays all of its phases in one go, as against phases that alternate.
        self.has_side_turns = len(list(groupby(step.side for step in self.phases))) == len(self.sides) > 1

        # By id: comparing whole steps is slow, and every page asks.
        self._next: dict[str, Step] = {}
        for steps in (self.setup, self.phases):
            self._next |= {step.id: after for step, after in pairwise(steps)}

    @property
    def start(self) -> Position:
        return Position(0, self.setup[0]) if self.setup else Position(1, self.phases[0])

    def after(self, position: Position) -> Position | None:
        turn, step = position
        if step is self.verdict:
            return None
        if step.id in self._next:
            return Position(turn, self._next[step.id])
        return Position(turn + 1, self.phases[0]) if turn < self.turns else Position(turn, self.verdict)

    def has(self, turn: int, step: str) -> bool:
        """Whether play ever stands at this step in this turn."""
        if step == self.verdict.id:
            return 0 <= turn <= self.turns
        steps = self.phases if turn else self.setup
        return 0 <= turn <= self.turns and any(step == known.id for known in steps)

    def place_of(self, step: Step) -> tuple[int, int]:
        """Its number and how many there are: in set-up, in the turn, or in a side's part of it."""
        run = [each.id for each in self.setup]
        if step.id not in run:
            run = [each.id for each in self.phases if each.side == step.side or not self.has_side_turns]
        return (run.index(step.id) + 1, len(run)) if step.id in run else (1, 1)

    def side_number(self, side: str | None) -> int:
        """From 1, for its colour. No side is 0."""
        return [None, *self.sides].index(side)

    def turn_name(self, turn: int) -> str:
        names = self.data["turn_names"]
        return "Set-up" if not turn else names[turn - 1] if turn <= len(names) else f"Turn {turn}"

    def seats_of(self, side: str) -> list[str]:
        return [id for id, seat in self.seats.items() if seat.side == side]

    def name_of(self, step: Step) -> str:
        """A step's name where the side is not otherwise clear: "US: Maneuver"."""
        return f"{self.sides[step.side]}: {step.title}" if step.side else step.title
