"""The `Game` that every rule, check and panel is given, and the audiences that keep secrets."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, NotRequired, TypedDict, cast

from .dice import Dice, Roll
from .fields import turns_in
from .ids import Ids
from .pictures import Picture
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
    picture: NotRequired[Picture]  # only a note has one


class Commander(TypedDict):
    """A named player whom the referee has added to a side."""

    seat: str
    name: str
    briefing: str  # Only they and the referee read it.
    played_by: str | None  # the seat from whose phone they play, if they have none
    has_left: bool  # They stay in the state, since the log still names them.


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
    def last_turn(self) -> int:
        """The turn after which the verdict comes. It is the scenario's, unless the game is shortened."""
        turn: int = self.state["last_turn"] or self.scenario.turns
        return turn

    @property
    def is_open_ended(self) -> bool:
        return self.scenario.open_ended and self.state["last_turn"] is None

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

    @property
    def commanders(self) -> list[Commander]:
        """The commanders who are at the table."""
        return commanders_in(self.state)

    def commanders_of(self, side: str | None) -> list[Commander]:
        return [each for each in self.commanders if self.scenario.seats[each["seat"]].side == side]

    @property
    def player_seats(self) -> list[str]:
        """The seats that have a side: the scenario's own, and then the commanders'."""
        own = [id for id, seat in self.scenario.seats.items() if seat.side]
        return own + [each["seat"] for each in self.commanders]

    def name_of(self, seat: str) -> str:
        """Return the name of a seat, or of the commander who has it."""
        named = (each["name"] for each in self.state["commanders"] if each["seat"] == seat)
        return next(named, self.scenario.seats[seat].name)

    def plays(self, seat: str) -> bool:
        """Return whether this seat acts for another: it is that seat, lends it a phone, or is the referee."""
        return self.seat in (seat, REFEREE) or any(
            (each["seat"], each["played_by"]) == (seat, self.seat) for each in self.commanders
        )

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

    def filled(self, text: str, *, on_paper: bool = False) -> str:
        """Return a scenario file's text with its braces filled in, as this seat reads it now or on paper."""
        return self.scenario.rules.text_fillers[0](self, text, on_paper) if "{" in text else text

    def sees(self, audience: Sequence[str] | None) -> bool:
        """Return whether this seat may see what is meant for `audience`. None is everyone."""
        return self.scenario.may_see(self.seat, audience)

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


def commanders_in(state: State) -> list[Commander]:
    return [each for each in state["commanders"] if not each["has_left"]]


def shared_by(audiences: Iterable[Sequence[str] | None]) -> list[str] | None:
    """Return the seats that are in every one of the audiences. None is everyone."""
    limited = [set(each) for each in audiences if each is not None]
    return sorted(set.intersection(*limited)) if limited else None
