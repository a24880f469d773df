"""The game clock: how long each turn and each side has taken, and when the game will finish.

It is worked out from the times of the history's rows, so a saved game needs nothing more for it. Time is
charged to the turn and step at which play stood, and an undo gives none of it back.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TypedDict

from .errors import Refused, require
from .fields import Text, Toggle
from .game import Game
from .history.rows import REDO, STRIKE, UNDO, Head, Row, Spent
from .rules import ANY_SIDE, Rules
from .scenario import MOST_TURNS, Scenario

# A longer gap between actions is not counted: the players left for the night with the clock running.
LONGEST_GAP = timedelta(hours=3)
# A turn of fewer seconds means that someone is only trying the buttons.
SHORTEST_REAL_TURN = 60
# The pace is estimated only after this fraction of a turn has been played.
_TURNS_NEEDED_FOR_A_PACE = 0.5
_NOT_PLAY = ("set_last_turn", "call_time", UNDO, REDO, STRIKE)  # None of these actions starts the clock.


class Settings(TypedDict):
    paused: bool
    ends: str | None  # It includes the table's offset from UTC, because a phone has no time-zone data.
    side: str | None  # Time is charged to this side, where the sides take turns within a step.


rules = Rules()
rules.keeps("clock", Settings, {"paused": False, "ends": None, "side": None})
rules.let_without_referee(ANY_SIDE, "pause", "set_end")


@rules.action(
    lambda game: "Restart the clock" if game.state["clock"]["paused"] else "Pause the clock",
    fields=lambda game: [Toggle("paused", "Paused", not game.state["clock"]["paused"])],
)
def pause(game: Game, paused: bool) -> str:
    require(
        paused != game.state["clock"]["paused"], f"The clock is {'paused' if paused else 'running'} already."
    )
    game.state["clock"]["paused"] = paused
    game.log("The clock is paused." if paused else "The clock runs again.")
    return "the pause" if paused else "restarting the clock"


@rules.on_step
def _moving_on_ends_a_pause(game: Game) -> None:
    game.state["clock"]["paused"] = False


@rules.action(
    "Set the end",
    fields=lambda game: [Text("ends", "The end, such as 2030-05-18T18:00+01:00", "", may_be_empty=True)],
)
def set_end(game: Game, ends: str) -> str:
    time = parse_time(ends)
    if ends and not time:
        raise Refused("Give the end with its day and offset, such as 2030-05-18T18:00+01:00.", "ends")
    require((ends or None) != game.state["clock"]["ends"], "Nothing was changed.")
    game.state["clock"]["ends"] = ends or None
    game.log(f"The game is to end at {local_time_text(time, ends)}." if time else "The game has no set end.")
    return "the end time"


def store_acting_side(game: Game) -> None:
    """Store which side is acting. It is in the state because the history is read without the rules."""
    for whose in game.scenario.rules.whose_time:
        game.state["clock"]["side"] = whose(game)


def parse_time(text: str | None) -> datetime | None:
    """Parse an ISO time. Return None unless it has an offset from UTC and a plausible year."""
    try:
        time = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return time if time.tzinfo and 1970 < time.year < 3000 else None


def local_time_text(time: datetime, like: str) -> str:
    """Return the time of day in the time zone of the ISO time `like`.

    A time that ends in Z does not say where the players are, so the result is then labelled UTC.
    """
    there = parse_time(like)
    text = f"{time.astimezone(there.tzinfo if there else UTC):%H:%M}"
    return f"{text} UTC" if like.endswith("Z") else text


def spent_after(head: Head, row: Row) -> Spent | None:
    """Return the time spent once `row` is added to the history.

    The clock starts with the first action, because a convention's games are created the night before.
    Seating commanders does not start it, and nor does a call that the desk makes at the wrong table.
    """
    if head.clock is None and (
        row["action"] in _NOT_PLAY or {path[0] for path, _, _ in row["delta"]} == {"commanders"}
    ):
        return None
    at = parse_time(row["at"])
    return _spent_until(head, at) if row["rev"] and at else head.clock


def _spent_until(head: Head, at: datetime) -> Spent:
    spent, state, now = head.clock, head.state, int(at.timestamp())
    if spent is None:
        return Spent(last=now, turns={}, steps={})
    gap = now - spent["last"]
    if abs(gap) > LONGEST_GAP.total_seconds() or state["result"] or state["clock"]["paused"]:
        return Spent(last=now, turns=spent["turns"], steps=spent["steps"])
    gap = max(gap, 0)  # A phone's clock can be behind the server's.
    turn, step = str(state["turn"]), state["step"]
    if side := state["clock"]["side"]:
        step = f"{step} {side}"
    return Spent(
        last=spent["last"] + gap,
        turns=spent["turns"] | {turn: spent["turns"].get(turn, 0) + gap},
        steps=spent["steps"] | {step: spent["steps"].get(step, 0) + gap},
    )


@dataclass(frozen=True)
class Reading:
    """The clock at one moment. It holds no secret. Lengths of time are in seconds."""

    now: datetime
    started: bool
    paused: bool
    turns: dict[int, int]  # Set-up is turn 0.
    sides: dict[str | None, int]  # Set-up is left out. The key None is for steps that belong to no side.
    pace: float | None  # This is the average length of a turn.
    to_go: float | None  # It is None if it is too early to say, or the game is over or has no last turn.
    ends: str | None
    turn: int
    part_of_this_turn: float  # So much of it has been played.
    last_turn: int | None  # It is None if the game has no turn limit.

    @property
    def total(self) -> int:
        return sum(self.turns.values())

    @property
    def finish(self) -> datetime | None:
        """When the game will finish at its present pace."""
        return None if self.to_go is None else self.now + timedelta(seconds=round(self.to_go))

    @property
    def left(self) -> float | None:
        """The time until the agreed end. It is negative after the end."""
        end = parse_time(self.ends)
        return (end - self.now).total_seconds() if end else None

    @property
    def is_up(self) -> bool:
        return self.left is not None and self.left <= 0

    @property
    def spare(self) -> float | None:
        """The time from the expected finish to the agreed end. It is negative if the game will overrun."""
        return None if self.left is None or self.to_go is None else self.left - self.to_go

    @property
    def turns_that_fit(self) -> int | None:
        """The last turn that can be finished by the agreed end, though never one before this turn.

        It is None if the whole game fits, or if that cannot be said.
        """
        if self.left is None or not self.pace or self.part_of_this_turn == 1:
            return None
        fit = max(self.turn, int(self.turn - 1 + self.part_of_this_turn + self.left / self.pace))
        if self.last_turn is None:
            return fit if self.pace >= SHORTEST_REAL_TURN and fit < MOST_TURNS else None
        return fit if fit < self.last_turn else None


def read(scenario: Scenario, head: Head, now: datetime, ends: str | None = None) -> Reading:
    """Return the clock at `now`. `ends` is the end of a convention's slot, and overrides the game's own."""
    spent, game = _spent_until(head, now), Game(scenario, head.state)
    turns = {int(turn): seconds for turn, seconds in spent["turns"].items()}
    sides: dict[str | None, int] = dict.fromkeys((*scenario.sides, None), 0)
    for step in (*scenario.phases, scenario.verdict):
        sides[step.side] += spent["steps"].get(step.id, 0)
        for side in scenario.sides if scenario.rules.whose_time else ():
            sides[side] += spent["steps"].get(f"{step.id} {side}", 0)

    phases, at_the_verdict = [step.id for step in scenario.phases], game.step is scenario.verdict
    part_of_this_turn = 1.0 if at_the_verdict else 0.0
    if game.step.id in phases:
        part_of_this_turn = phases.index(game.step.id) / len(phases)
    # Only turns that were timed count, because a referee may have corrected the turn number.
    played = sum(0 < turn < game.turn for turn in turns) + part_of_this_turn
    playing = sum(seconds for turn, seconds in turns.items() if turn)
    pace = playing / played if game.turn and played >= _TURNS_NEEDED_FOR_A_PACE else None
    to_go = None
    if at_the_verdict:
        to_go = None if game.over else 0.0
    elif pace is not None and not game.is_open_ended:
        to_go = pace * (game.last_turn - game.turn + 1 - part_of_this_turn)
    own: Settings = head.state["clock"]
    ends = next((each for each in (ends, own["ends"]) if parse_time(each)), None)
    paused = own["paused"] and not game.over
    return Reading(
        now,
        head.clock is not None,
        paused,
        dict(sorted(turns.items())),
        sides,
        pace,
        to_go,
        ends,
        game.turn,
        part_of_this_turn,
        None if game.is_open_ended else game.last_turn,
    )
