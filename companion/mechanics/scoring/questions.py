"""Victory points for the referee's answers to a file's questions, and for a side's own losses."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.rules import ANY_SIDE, Rules
from companion.engine.scenario_data import AnswerData, QuestionData
from companion.engine.words import signed

from ..forces.roster import Roster, has_mark
from ..values import counts_openly
from .ledger import exact
from .lines import ScoredLine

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


def worth(game: Game, answer: AnswerData) -> list[ScoredLine]:
    """Return the points that an answer gives now."""
    return [
        ScoredLine(each["side"], exact(each["points"]), each["reason"])
        for each in answer["points"]
        if game.holds(each["when"]) and counts_openly(game, each["when"])
    ]


@rules.points
def _declared_points(game: Game) -> Iterator[ScoredLine]:
    for question in _questions(game).values():
        yield from worth(game, _given(game, question))
    for cost in game.score_data["losses"]:
        for stand in Roster.stands_of(game):
            if stand["lost"] and stand["element"] and has_mark(stand, cost["mark"]):
                yield ScoredLine(stand["side"], exact(cost["points"]), f"{cost['reason']}: {stand['name']}")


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


@rules.panel("questions")
def _asked(game: Game) -> list[dict[str, Any]]:
    def in_words(answer: AnswerData) -> str:
        return ", ".join(f"{game.scenario.sides[e.side]} {signed(e.points)}" for e in worth(game, answer))

    return [
        {
            "id": question["id"],
            "label": question["label"],
            "text": question["text"],
            "given": _given(game, question)["id"] if game.over else game.state["answers"].get(question["id"]),
            "answers": [
                {"id": a["id"], "label": a["label"], "worth": in_words(a)} for a in question["answers"]
            ],
        }
        for question in _questions(game).values()
    ]


@rules.panel("unanswered")
def _unanswered(game: Game) -> list[str] | None:
    """Return the ids of the questions that the verdict waits for. An ending makes the points irrelevant."""
    if any(judge(game) for judge in game.scenario.rules.endings):
        return None
    return [id for id in _questions(game) if id not in game.state["answers"]] or None


@rules.invariants
def _answers_are_known(game: Game) -> bool:
    questions = _questions(game)
    return all(
        id in questions and given in _answers(questions[id]) for id, given in game.state["answers"].items()
    )
