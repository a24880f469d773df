"""Adds up each side's victory points with their reasons, and gives the verdict that follows."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.paper import Beside, Block, Column, Grid, Lines
from companion.engine.rules import ANY_SIDE, Result, Rules
from companion.engine.scenario_data import AnswerData, QuestionData, ScoreLineData
from companion.engine.sums import Sum
from companion.engine.words import figure, signed

from .. import ranges
from ..forces.roster import Roster, has_mark
from ..values import counts_openly, knows

rules = Rules()
rules.let_without_referee(ANY_SIDE, "answer")
rules.keeps("answers", dict[str, str], {})


def _questions(game: Game) -> dict[str, QuestionData]:
    return {question["id"]: question for question in game.score_data["questions"]}


def _answers(question: QuestionData) -> dict[str, AnswerData]:
    return {answer["id"]: answer for answer in question["answers"]}


def _given(game: Game, question: QuestionData) -> AnswerData:
    """Return a question's current answer. An unanswered question counts as its first answer."""
    return _answers(question)[game.state["answers"].get(question["id"], question["answers"][0]["id"])]


def _worth(game: Game, answer: AnswerData) -> list[tuple[str, int, str]]:
    """Return the points that an answer gives now, as (side, points, reason)."""
    lines = answer["points"]
    return [
        (each["side"], each["points"], each["reason"])
        for each in lines
        if game.holds(each["when"]) and counts_openly(game, each["when"])
    ]


@rules.points
def _declared_points(game: Game) -> Iterator[tuple[str, int, str]]:
    for question in _questions(game).values():
        yield from _worth(game, _given(game, question))
    for cost in game.score_data["losses"]:
        for stand in Roster.stands_of(game):
            if stand["lost"] and stand["element"] and has_mark(stand, cost["mark"]):
                yield stand["side"], cost["points"], f"{cost['reason']}: {stand['name']}"


def tally(game: Game) -> dict[str, Sum]:
    """Return each side's points, with the reason for each."""
    sums = {side: Sum() for side in game.scenario.sides}
    for hook in game.scenario.rules.points:
        for side, points, reason in hook(game):
            sums[side].add(points, reason)
    return sums


@rules.fact("score")
def totals(game: Game) -> dict[str, int]:
    return {side: points.total for side, points in tally(game).items()}


@rules.verdicts
def _by_the_points(game: Game) -> Result:
    points, score = totals(game), game.score_data
    order = sorted(points, key=lambda side: -points[side])
    if score["bands"]:
        first, *second = points.values()
        band = next(
            each for each in score["bands"] if each["least"] is None or first - sum(second) >= each["least"]
        )
        order.sort(key=lambda side: side != band["winner"])
        winner, text = band["winner"], band["text"]
    else:
        lead = points[order[0]] - max((points[side] for side in order[1:]), default=0)
        margins = score["margins"] or [{"least": 1, "text": "victory"}]
        margin = next((each["text"] for each in margins if lead >= each["least"]), None)
        winner = order[0] if margin else None
        text = f"{game.scenario.sides[order[0]]} {margin}" if margin else "A draw"
    return Result(winner=winner, text=f"{text}, {' to '.join(figure(points[side]) for side in order)}")


@rules.on_step
def _the_verdict_shows_hidden_points(game: Game) -> None:
    game.has_revealed |= game.step is game.scenario.verdict and bool(game.score_data["lines"])


def _answer_fields(game: Game) -> list[Field]:
    questions = _questions(game)

    def answers(id: str) -> list[Field]:
        options = [Option(answer["id"], answer["label"]) for answer in questions[id]["answers"]]
        return [Choice("answer", questions[id]["label"], options=options)]

    asked = [Option(id, question["label"]) for id, question in questions.items()]
    return [Choice("question", "Question", options=asked, then=answers)]


@rules.action("Answer", fields=_answer_fields)
def answer(game: Game, question: str, answer: str) -> str:
    asked = _questions(game)[question]
    require(game.state["answers"].get(question) != answer, "That is the answer already.")
    game.state["answers"][question] = answer
    game.log(f"{asked['label']} {_given(game, asked)['label']}.")
    return "the answer"


@rules.panel("score")
def _score(game: Game) -> list[dict[str, Any]]:
    return [
        {"side": side, "name": game.scenario.sides[side], "sum": points}
        for side, points in tally(game).items()
    ]


@rules.panel("questions")
def _asked(game: Game) -> list[dict[str, Any]]:
    def worth(answer: AnswerData) -> str:
        lines = _worth(game, answer)
        return ", ".join(f"{game.scenario.sides[side]} {signed(points)}" for side, points, _ in lines)

    return [
        {
            "id": question["id"],
            "label": question["label"],
            "text": question["text"],
            "given": _given(game, question)["id"] if game.over else game.state["answers"].get(question["id"]),
            "answers": [{"id": a["id"], "label": a["label"], "worth": worth(a)} for a in question["answers"]],
        }
        for question in _questions(game).values()
    ]


@rules.panel("unanswered")
def _unanswered(game: Game) -> list[str] | None:
    """Return the ids of the questions that the verdict waits for. An ending makes the points irrelevant."""
    if any(judge(game) for judge in game.scenario.rules.endings):
        return None
    return [id for id in _questions(game) if id not in game.state["answers"]] or None


def _line_in_words(game: Game, line: ScoreLineData) -> tuple[str, str]:
    points = line["points"]
    side = game.scenario.sides[line["side"]]
    if isinstance(points, dict):
        heading, notes = side, [f"{signed(each)} in turn {turns}" for turns, each in ranges.by_turn(points)]
    else:
        heading, notes = f"{side} {signed(points)}", []
    if line["per"]:
        notes.append("for each one")
    if line["counted"] != "at the end":
        notes.append(line["counted"])
    return heading, f"{line['reason']} ({', '.join(notes)})" if notes else line["reason"]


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
    counted = [each for each in game.score_data["lines"] if knows(game, each["when"], each["per"])]
    answers = [answer for question in _questions(game).values() for answer in question["answers"]]
    lines = dict.fromkeys(line for answer in answers for line in _worth(game, answer))
    return [
        *(_line_in_words(game, line) for line in counted),
        *(
            (f"{name} {signed(points)}", why)
            for id, name in game.scenario.sides.items()
            for side, points, why in lines
            if side == id
        ),
        *(
            (f"Either {signed(cost['points'])}", f"{cost['reason']}, each of its own")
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


@rules.invariants
def _answers_are_known(game: Game) -> bool:
    questions = _questions(game)
    return all(
        id in questions and given in _answers(questions[id]) for id, given in game.state["answers"].items()
    )
