"""The one list of victory points, whatever their source, and the totals and verdict that follow from it."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from companion.engine.game import Game
from companion.engine.rules import Result, Rules
from companion.engine.scenario_data import BandData
from companion.engine.words import figure, plain

from . import ledger

rules = Rules()


class ScoredLine(NamedTuple):
    side: str
    points: Fraction
    reason: str
    turn: int | None = None  # Points with no turn are counted as things stand at the end.


def scored(game: Game, ledger_turns: int | None = None) -> list[ScoredLine]:
    """Return all the points that this seat may see. By default the ledger gives its scored turns."""
    found = [
        ScoredLine(line[0], Fraction(line[1]), *line[2:])
        for hook in game.scenario.rules.points
        for line in hook(game)
    ]
    if game.data["ledger"]:
        turns = range(1, (ledger.turns_scored(game) if ledger_turns is None else ledger_turns) + 1)
        found[:0] = [ScoredLine(*each, turn) for turn in turns for each in ledger.points_in(game, turn)]
    return found


def by_side(game: Game, lines: Iterable[ScoredLine]) -> dict[str, Fraction]:
    """Return each side's total of these lines."""
    sums = dict.fromkeys(game.scenario.sides, Fraction())
    for line in lines:
        sums[line.side] += line.points
    return sums


def totals(game: Game) -> dict[str, Fraction]:
    return by_side(game, scored(game))


@rules.fact("score")
def _score(game: Game) -> dict[str, int | float]:
    return {side: plain(points) for side, points in totals(game).items()}


def bands(game: Game) -> list[BandData]:
    return game.ledger_data["bands"] if game.data["ledger"] else game.score_data["bands"]


def rounded(difference: Fraction) -> int:
    """Round to a whole number, with halves going up. Python's `round` takes them to the even number."""
    return math.floor(difference + Fraction(1, 2))


def band(game: Game, difference: Fraction) -> BandData:
    """Return the victory band for the first side's points less the second's. Only a ledger rounds them."""
    lead = rounded(difference) if game.data["ledger"] else difference
    return next(each for each in bands(game) if each["least"] is None or lead >= each["least"])


@rules.verdicts
def _by_the_points(game: Game) -> Result:
    points = by_side(game, scored(game, ledger.turns_played(game) if game.data["ledger"] else None))
    order = sorted(points, key=lambda side: -points[side])
    if bands(game):
        first, *second = points.values()
        reached = band(game, first - sum(second))
        winner, text = reached["winner"], reached["text"]
        order.sort(key=lambda side: side != winner)
    else:
        lead, margins = (
            points[order[0]] - max(map(points.__getitem__, order[1:]), default=0),
            game.score_data["margins"],
        )
        by_any_lead = "victory" if lead > 0 and not margins else None
        margin = next((each["text"] for each in margins if lead >= each["least"]), by_any_lead)
        winner = order[0] if margin else None
        text = f"{game.scenario.sides[order[0]]} {margin}" if margin else "A draw"
    score = ", ".join(f"{game.scenario.sides[side]} {figure(points[side])}" for side in order)
    return Result(winner=winner, text=f"{text} ({score})")
