"""Works out what an arrival's roll needs in a turn, with its chance."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from companion.engine.game import Game
from companion.engine.scenario import Position
from companion.engine.scenario_data import ArrivalData
from companion.engine.words import figure, span

from ... import formulas, ranges
from ...dice.notation import read_throw
from ..roster import Unit

TURNS_AHEAD = 30  # A schedule looks no further ahead than this.


class Target(NamedTuple):
    """The totals that succeed on an arrival's dice."""

    dice: str
    low: int = ranges.LOWEST
    high: int = ranges.HIGHEST

    def is_met(self, total: int) -> bool:
        return self.low <= total <= self.high

    @property
    def is_sure(self) -> bool:
        """Whether no roll could fail, so that none is made."""
        throw = read_throw(self.dice)
        return self.is_met(throw.lowest) and self.is_met(throw.highest)

    @property
    def chance(self) -> Fraction:
        ways = read_throw(self.dice).ways()
        return Fraction(sum(number for total, number in ways.items() if self.is_met(total)), ways.total())

    def __str__(self) -> str:
        if self.is_sure:
            return "no roll"
        if self.high == ranges.HIGHEST:
            return f"{figure(self.low)}+"
        return span(read_throw(self.dice).lowest, self.high)


def target(game: Game, arrival: ArrivalData, unit: Unit | None, turn: int | None = None) -> Target | None:
    """Return what a unit needs, in this turn or another, or None if it cannot come then."""
    at = Position(game.turn if turn is None else turn, game.scenario.steps[arrival["step"]])
    if not game.holds(arrival["when"], at):
        return None
    dice, written = arrival["dice"], arrival["up_to"] if arrival["needs"] is None else arrival["needs"]
    if written is None:
        return Target(dice)
    element, stand = unit or (None, None)
    number = (
        formulas.whole(game, written, at, element=element, stand=stand)
        if isinstance(written, str)
        else ranges.in_turn(written, at.turn)
    )
    if number is None or (arrival["needs"] is None and number < read_throw(dice).lowest):
        return None
    return Target(dice, high=number) if arrival["needs"] is None else Target(dice, low=number)


def depends_on_the_unit(game: Game, arrival: ArrivalData) -> bool:
    """Return whether what an arrival's roll needs can differ from one of its units to another."""
    written = [each for each in (arrival["needs"], arrival["up_to"]) if isinstance(each, str)]
    return any((name, True) in game.scenario.formula_names for name in formulas.names_in(*written))


def knows_the_target(game: Game, arrival: ArrivalData) -> bool:
    """Return whether this seat sees every value that an arrival's turns and roll depend on."""
    written = [each for each in (arrival["needs"], arrival["up_to"]) if isinstance(each, str)]
    return formulas.knows(game, arrival["when"], *written)


def turns_ahead(game: Game) -> range:
    return range(max(game.turn, 1), min(game.last_turn, game.turn + TURNS_AHEAD) + 1)


def schedule(game: Game, arrival: ArrivalData, unit: Unit | None) -> list[tuple[str, str]]:
    """Return each run of turns in which a unit can still come, as things stand, with what it needs."""
    turns, runs = turns_ahead(game), []
    for needed, run in groupby(turns, lambda turn: str(target(game, arrival, unit, turn) or "")):
        first, *rest = run
        last = ranges.HIGHEST if rest and rest[-1] == turns[-1] else max([first, *rest])
        runs += [(ranges.shown(first, last), needed)] if needed else []
    return runs
