"""A result by conditions, which goes before any by points."""

from collections.abc import Iterator
from typing import Any

from companion.engine.game import Game
from companion.engine.offers import is_decided
from companion.engine.rules import Reminder, Result, Rules
from companion.engine.words import sentence

from .values import counts_openly

rules = Rules()


def _reached(game: Game) -> dict[str, Any] | None:
    """Sudden death comes first and an ending with no condition last, wherever a variant adds them."""
    holding = [
        each
        for each in game.data["endings"]
        if game.holds(each["when"]) and (each["sudden"] or counts_openly(game, each["when"]))
    ]
    return min(holding, key=lambda each: (not each["sudden"], not each["when"]), default=None)


@rules.endings
def _result(game: Game) -> Result | None:
    ending = _reached(game)
    return Result(winner=ending["winner"], text=ending["text"]) if ending else None


@rules.sudden_ends
def _is_sudden(game: Game) -> bool:
    return any(each["sudden"] and game.holds(each["when"]) for each in game.data["endings"])


@rules.reminders
def _decided(game: Game) -> Iterator[Reminder]:
    if is_decided(game) and (result := _result(game)):
        yield Reminder("The game is decided", sentence(result["text"]))
