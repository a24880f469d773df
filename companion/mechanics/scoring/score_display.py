"""The score on screen and on paper: each side's points with their reasons, and what scores."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Column, Grid, Lines
from companion.engine.rules import Rules
from companion.engine.scenario_data import ScoreLineData
from companion.engine.words import figure, listed, signed

from .. import formulas, ranges
from . import counting, lines, questions
from .ledger import exact

rules = Rules()

MOST_TURNS_NAMED = 3


class Term(NamedTuple):
    amount: Fraction
    reason: str


class Tally(NamedTuple):
    total: Fraction
    terms: list[Term]


def tally(game: Game) -> dict[str, Tally]:
    """Return each side's points with their reasons. The turns in which one reason scored share a term."""
    alike = defaultdict[object, list[lines.ScoredLine]](list)
    for at, line in enumerate(lines.scored(game)):
        alike[at if line.turn is None else (line.side, line.reason)].append(line)
    terms: dict[str, list[Term]] = {side: [] for side in game.scenario.sides}
    for same in alike.values():
        turns = [str(each.turn) for each in same if each.turn is not None]
        named = f", turn{'s' if turns[1:] else ''} {listed(turns)}" if turns else ""
        reason = same[0].reason + (f", {len(turns)} turns" if len(turns) > MOST_TURNS_NAMED else named)
        terms[same[0].side].append(Term(sum((each.points for each in same), Fraction()), reason))
    return {side: Tally(sum((each.amount for each in own), Fraction()), own) for side, own in terms.items()}


@rules.panel("score")
def _score(game: Game) -> list[dict[str, Any]]:
    return [
        {"side": side, "name": game.scenario.sides[side], "sum": points}
        for side, points in tally(game).items()
    ]


def _line_in_words(game: Game, line: ScoreLineData) -> tuple[str, str]:
    points, heading, notes = line["points"], game.scenario.sides[line["side"]], []
    if isinstance(points, dict):
        notes += [f"{signed(exact(each))} in turn {turns}" for turns, each in ranges.by_turn(points)]
    elif not isinstance(points, str):
        heading += f" {signed(exact(points))}"
    elif formulas.names_in(points) or "(" in points:
        notes.append(formulas.number_in_words(game, points, of_unit=bool(line["each"])))
    else:
        heading += f" {signed(formulas.exact(game, points))}"
    if line["per"] or line["each"]:
        notes.append("for each unit" if line["each"] else "for each one")
    if line["counted"] != "at the end":
        notes.append("each time" if line["counted"] == "when earned" else line["counted"])
    group = [each for each in game.score_data["lines"] if each["group"] == line["group"]]
    if line["group"] and line is not group[0]:
        notes.append("failing the above")
    reason = counting.reason_of(game, line)
    return heading, f"{reason} ({', '.join(notes)})" if notes else reason


def _results_in_words(game: Game) -> list[tuple[str, str]]:
    score, first = game.score_data, next(iter(game.scenario.sides.values()))
    return [
        *((f"A lead of {each['least']}+", each["text"]) for each in score["margins"]),
        *(
            ("Below that" if each["least"] is None else f"{first} by {figure(each['least'])}+", each["text"])
            for each in score["bands"]
        ),
    ]


@rules.panel("points")
def _what_scores(game: Game) -> list[tuple[str, str]]:
    counted = [each for each in game.score_data["lines"] if game.sees(counting.who_knows(game, each))]
    answers = [answer for question in game.score_data["questions"] for answer in question["answers"]]
    judged = dict.fromkeys(line for answer in answers for line in questions.worth(game, answer))
    return [
        *(_line_in_words(game, line) for line in counted),
        *(
            (f"{name} {signed(line.points)}", line.reason)
            for id, name in game.scenario.sides.items()
            for line in judged
            if line.side == id
        ),
        *(
            (f"Either {signed(exact(cost['points']))}", f"{cost['reason']}, each of its own")
            for cost in game.score_data["losses"]
        ),
        *_results_in_words(game),
    ]


@rules.on_reference
def _on_reference(game: Game) -> Iterator[Block]:
    yield Grid("Victory points", [Column("Points"), Column("For", 5)], _what_scores(game))


@rules.on_paper
def _score_on_paper(game: Game) -> Iterator[Block]:
    sides = [
        Lines(
            f"{game.scenario.sides[side]} victory points: {figure(points.total)}",
            [f"{signed(amount)} {reason}" for amount, reason in points.terms] or ["Nothing scored."],
        )
        for side, points in tally(game).items()
    ]
    yield Beside(sides[::2], sides[1::2])
    yield Lines("", [" ".join(f"{points}: {why}." for points, why in _what_scores(game))])
