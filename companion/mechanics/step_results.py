"""Keeps the result of this step's latest roll, draw or event on screen."""

from typing import TypedDict

from companion.engine.game import Game
from companion.engine.rules import Rules


class ResultLine(TypedDict):
    text: str
    faces: list[int | str]
    audience: list[str] | None


rules = Rules()
rules.keeps("outcome", list[ResultLine], [])


def keep(game: Game, since: int = 0) -> None:
    """Keep this action's log entries, from the index `since` on, as the result to show."""
    game.state["outcome"] = lines_since(game, since)


def lines_since(game: Game, since: int) -> list[ResultLine]:
    """Return this action's log entries from an index on."""
    return [
        ResultLine(
            text=entry["text"],
            faces=[roll.get("shown", roll["face"]) for roll in entry["rolls"]],
            audience=entry["audience"],
        )
        for entry in game.entries[since:]
    ]


@rules.on_step
def _clear(game: Game) -> None:
    game.state["outcome"] = []


@rules.panel("outcome")
def _outcome(game: Game) -> list[ResultLine] | None:
    return [each for each in game.state["outcome"] if game.sees(each["audience"])] or None
