"""What the latest roll, draw or event of this step came to, so that it stays on screen."""

from typing import TypedDict

from companion.engine.game import Game
from companion.engine.rules import Rules


class Told(TypedDict):
    text: str
    faces: list[int]
    audience: list[str] | None


rules = Rules()
rules.keeps("outcome", list[Told], [])


def keep(game: Game, since: int = 0) -> None:
    """This action's log entries."""
    game.state["outcome"] = [
        Told(text=entry["text"], faces=[roll["face"] for roll in entry["rolls"]], audience=entry["audience"])
        for entry in game.entries[since:]
    ]


@rules.on_step
def _clear(game: Game) -> None:
    game.state["outcome"] = []


@rules.panel("outcome")
def _outcome(game: Game) -> list[Told] | None:
    return [each for each in game.state["outcome"] if game.sees(each["audience"])] or None
