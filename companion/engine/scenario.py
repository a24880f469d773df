"""A scenario: its checked data, its rules, and the sequence of play."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from .rules import FormulaName, Rules
from .scenario_data import ChecklistItemData, ConditionData, ScenarioData, TableData

REFEREE = "referee"
TABLE = "table"
MOST_TURNS = 999
# The id tells the side, so that the log can be filtered with no state. No file's id can hold a hyphen.
_COMMANDER_SEAT = re.compile(r"side(?P<side>[1-9][0-9]?)-[1-9][0-9]?")


@dataclass(frozen=True)
class Step:
    """One screen of the sequence of play: a set-up step, a phase of the turn, or the verdict."""

    id: str
    title: str
    text: str
    side: str | None
    button: str | None  # The big button says this on the way here. With None it says the title.
    tasks: Sequence[str]  # These actions take over the big button while they are due.
    optional: bool  # The referee may move on although a task is due.
    when: ConditionData | None  # The step is skipped unless this holds.
    panels: Sequence[str]
    checklist: Sequence[ChecklistItemData]


class Position(NamedTuple):
    turn: int  # Set-up is turn 0.
    step: Step


class Seat(NamedTuple):
    name: str
    side: str | None


class _Seats(dict[str, Seat]):
    """A scenario's own seats. It can also look up a commander's, so that no rule need tell the two apart."""

    sides: dict[str, str]

    def __missing__(self, id: str) -> Seat:
        found = _COMMANDER_SEAT.fullmatch(id)
        if not found or int(found["side"]) > len(self.sides):
            raise KeyError(id)
        side, name = list(self.sides.items())[int(found["side"]) - 1]
        return Seat(f"{name} commander", side)


def formula_names(data: ScenarioData, rules: Rules) -> dict[tuple[str, bool], FormulaName]:
    """Return the names that formulas can use, by their id and whether they are a unit's."""
    names: dict[tuple[str, bool], FormulaName] = {}
    for hook in rules.formula_names:
        for each in hook(data):
            names.setdefault((each.id, each.of_unit), each)
    return names


class Scenario:
    def __init__(self, data: ScenarioData, rules: Rules, folders: tuple[Path, ...] = ()) -> None:
        self.data = data
        self.folders = folders  # The templates of its Python rules are looked up in these, in order.
        self.rules = rules
        self.id = data["id"]
        self.title = data["title"]
        self.open_ended = data["turns"] is None
        self.turns = data["turns"] or MOST_TURNS
        self.sides = {side["id"]: side["name"] for side in data["sides"]}
        own = {seat["id"]: Seat(seat["name"], seat["side"]) for seat in data["seats"]}
        self.seats = _Seats({REFEREE: Seat("Referee", None), **own, TABLE: Seat("Table", None)})
        self.seats.sides = self.sides
        self.setup = [Step(**step) for step in data["setup"]]
        self.phases = [Step(**step) for step in data["phases"]]
        self.verdict = Step(**data["verdict"])
        self.steps = {step.id: step for step in (*self.setup, *self.phases, self.verdict)}

        # This is true where each side plays all of its phases in one go, and false where phases alternate.
        self.has_side_turns = len(list(groupby(step.side for step in self.phases))) == len(self.sides) > 1

        # The key is a step's id, because comparing whole steps is slow and every page looks one up.
        self._next: dict[str, Step] = {}
        for steps in (self.setup, self.phases):
            self._next |= {step.id: after for step, after in pairwise(steps)}

    @cached_property
    def formula_names(self) -> dict[tuple[str, bool], FormulaName]:
        return formula_names(self.data, self.rules)

    @cached_property
    def tables(self) -> dict[str, TableData]:
        return {each["id"]: each for each in self.data["tables"]}

    @property
    def start(self) -> Position:
        return Position(0, self.setup[0]) if self.setup else Position(1, self.phases[0])

    def after(self, position: Position, last_turn: int) -> Position | None:
        """Return the next position, whatever its `when` says. Return None after the verdict."""
        turn, step = position
        if step is self.verdict:
            return None
        if step.id in self._next:
            return Position(turn, self._next[step.id])
        return Position(turn + 1, self.phases[0]) if turn < last_turn else Position(turn, self.verdict)

    def has(self, turn: int, step: str) -> bool:
        """Return whether this turn has this step."""
        if step == self.verdict.id:
            return 0 <= turn <= self.turns
        steps = self.phases if turn else self.setup
        return 0 <= turn <= self.turns and any(step == known.id for known in steps)

    def place_of(self, step: Step) -> tuple[int, int]:
        """Return a step's number and how many steps there are in its set-up, turn or side's turn."""
        run = [each.id for each in self.setup]
        if step.id not in run:
            run = [each.id for each in self.phases if each.side == step.side or not self.has_side_turns]
        return (run.index(step.id) + 1, len(run)) if step.id in run else (1, 1)

    def side_number(self, side: str | None) -> int:
        """Return the number that picks a side's colour: 1 for the first side, and 0 for None."""
        return [None, *self.sides].index(side)

    def turn_name(self, turn: int) -> str:
        names = self.data["turn_names"]
        if not turn:
            return "Set-up"
        return names[turn - 1] if turn <= len(names) else f"Turn {turn}"

    def seats_of(self, side: str) -> list[str]:
        return [id for id, seat in self.seats.items() if seat.side == side]

    def commander_seat(self, side: str | None, number: int) -> str:
        """Return the seat of a game's commander, given their side and their place among all commanders."""
        return f"side{self.side_number(side)}-{number}"

    def is_seat(self, id: str) -> bool:
        """Return whether a game of this scenario could have a seat, its own or a commander's."""
        try:
            return bool(self.seats[id])
        except KeyError:
            return False

    def may_see(self, seat: str, audience: Sequence[str] | None) -> bool:
        """Return whether a seat is in an audience. A commander is in any that holds their whole side."""
        if audience is None or seat == REFEREE or seat in audience:
            return True
        fellows = [] if seat in self.seats else self.seats_of(self.seats[seat].side or "")
        return bool(fellows) and all(each in audience for each in fellows)

    def name_of(self, step: Step) -> str:
        """Return a step's title with its side, such as "US: Maneuver"."""
        return f"{self.sides[step.side]}: {step.title}" if step.side else step.title
