"""The `Game` that every rule, check and panel is given, and the audiences that keep secrets."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, TypedDict, cast

from .dice import Dice, Roll
from .fields import turns_in
from .ids import Ids
from .scenario import REFEREE, Position, Scenario, Step
from .scenario_data import ConditionData, LedgerData, RosterData, ScoreData
from .state import State


class Entry(TypedDict):
    """One line of the log."""

    turn: int
    text: str
    rolls: list[Roll]
    audience: list[str] | None  # None is everyone. The referee reads every entry.
    kind: Literal["event", "step", "note"]


class Game:
    """A game's state and scenario, as one seat acts on them or looks at them.

    It gives access to the whole state. A rule must ask `sees` before it shows anything secret.
    """

    dice: Dice  # It is set only while an action runs.

    def __init__(self, scenario: Scenario, state: State, seat: str = REFEREE) -> None:
        self.scenario = scenario
        self.data = scenario.data
        self.state = state
        self.seat = seat
        self.side = scenario.seats[seat].side
        self.entries: list[Entry] = []
        self.has_revealed = False  # An action sets this when it shows a side something new.
        # While a roll between elements is worked out, this has their ids by the names that formulas use.
        self.roles: dict[str, Sequence[str]] = {}

    @cached_property
    def ids(self) -> Ids:
        """The source of ids for whatever this action makes."""
        return Ids()

    @property
    def roster_data(self) -> RosterData:
        """The scenario's `[roster]`, for rules that run only where there is one."""
        return cast(RosterData, self.data["roster"])

    @property
    def score_data(self) -> ScoreData:
        """The scenario's `[score]`, for rules that run only where there is one."""
        return cast(ScoreData, self.data["score"])

    @property
    def ledger_data(self) -> LedgerData:
        """The scenario's `[ledger]`, for rules that run only where there is one."""
        return cast(LedgerData, self.data["ledger"])

    @property
    def turn(self) -> int:
        turn: int = self.state["turn"]
        return turn

    @property
    def step(self) -> Step:
        return self.scenario.steps[self.state["step"]]

    @property
    def position(self) -> Position:
        return Position(self.turn, self.step)

    @property
    def over(self) -> bool:
        return self.state["result"] is not None

    @property
    def has_referee(self) -> bool:
        return bool(self.state["table"]["referee"])

    def value(self, id: str) -> Any:
        """Return the current value of an option, flag, counter or secret."""
        return self.state["values"][id]

    def is_marked(self, mark: str, turn: int) -> bool:
        return turn in self.turns_marked(mark)

    def turns_marked(self, mark: str) -> frozenset[int]:
        """Return the turns that the track marks in one way, such as night or mud."""
        declared = next(each for each in self.data["marked_turns"] if each["id"] == mark)
        return turns_in(self.value(declared["option"]) if declared["option"] else declared["turns"])

    def holds(self, condition: ConditionData | None, at: Position | None = None) -> bool:
        """Return whether a scenario file's `when` is true, now or at the position `at`."""
        return not condition or self.scenario.rules.conditions[0](self, condition, at)

    def sees(self, audience: Sequence[str] | None) -> bool:
        """Return whether this seat may see what is meant for `audience`. None is everyone."""
        return may_see(self.seat, audience)

    def is_on_side(self, side: str) -> bool:
        """Return whether this seat shares a side's secrets. The referee shares every side's."""
        return self.seat == REFEREE or self.side == side

    def log(
        self,
        text: str,
        *rolls: Roll,
        audience: Sequence[str] | None = None,
        kind: Literal["event", "step", "note"] = "event",
    ) -> None:
        """Add an entry to the log, with the dice behind it. Everyone reads it unless it has an audience."""
        readers = None if audience is None else list(audience)
        self.entries.append(Entry(turn=self.turn, text=text, rolls=list(rolls), audience=readers, kind=kind))


def may_see(seat: str, audience: Sequence[str] | None) -> bool:
    return audience is None or seat == REFEREE or seat in audience


def shared_by(audiences: Iterable[Sequence[str] | None]) -> list[str] | None:
    """Return the seats that are in every one of the audiences. None is everyone."""
    limited = [set(each) for each in audiences if each is not None]
    return sorted(set.intersection(*limited)) if limited else None
