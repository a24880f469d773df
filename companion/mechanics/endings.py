"""A verdict by conditions, in place of points: the first ending that holds is the result."""

from collections.abc import Iterator
from typing import Any

from companion.engine.game import Game
from companion.engine.offers import is_decided
from companion.engine.rules import Reminder, Result, Rules

rules = Rules()


def _reached(game: Game) -> dict[str, Any] | None:
    return next((ending for ending in game.data["endings"] if game.holds(ending["when"])), None)


@rules.verdicts
def _verdict(game: Game) -> Result:
    ending = _reached(game) or {"winner": None, "text": "No winner"}
    return Result(winner=ending["winner"], text=ending["text"])


@rules.sudden_ends
def _is_sudden(game: Game) -> bool:
    return bool((ending := _reached(game)) and ending["sudden"])


@rules.reminders
def _decided(game: Game) -> Iterator[Reminder]:
    if is_decided(game):
        yield Reminder("The game is decided", f"{_verdict(game)['text']}.")
