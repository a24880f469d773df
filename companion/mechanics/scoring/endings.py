"""Endings: results that a condition decides. An ending overrides the result by points."""

from collections.abc import Iterator

from companion.engine.game import Game
from companion.engine.offers import is_decided
from companion.engine.paper import Block, Column, Grid
from companion.engine.rules import Reminder, Result, Rules
from companion.engine.scenario_data import EndingData
from companion.engine.words import sentence

from .. import formulas
from ..values import counts_openly, knows, named_in

rules = Rules()

# The loader adds this flag to a scenario file that does not say who wins.
DECLARED_WINNER = "declared_winner"


def _reached(game: Game) -> EndingData | None:
    """Return the ending that applies now, if any.

    Sudden endings come first and one with no condition comes last, wherever a variant put them in the list.
    """
    holding = [
        each
        for each in game.data["endings"]
        if game.holds(each["when"]) and (each["sudden"] or counts_openly(game, each["when"]))
    ]
    return min(holding, key=lambda each: (not each["sudden"], not each["when"]), default=None)


@rules.endings
def _result(game: Game) -> Result | None:
    ending = _reached(game)
    return (
        Result(winner=ending["winner"], text=ending["text"]) if ending and not ending["by_points"] else None
    )


@rules.sudden_ends
def _is_sudden(game: Game) -> bool:
    return any(each["sudden"] and game.holds(each["when"]) for each in game.data["endings"])


@rules.reminders
def _decided(game: Game) -> Iterator[Reminder]:
    if is_decided(game) and (ending := _reached(game)):
        yield Reminder("The game is decided", sentence(ending["text"]))


@rules.panel("endings")
def _in_words(game: Game) -> list[tuple[str, str]] | None:
    """Return the endings that this seat knows, in words. A scenario with Python rules explains its own."""
    known = [each for each in game.data["endings"] if knows(game, each["when"]) and not game.data["rules"]]
    return [
        (
            f"{each['text']}, at once" if each["sudden"] else each["text"],
            formulas.in_words(game, each["when"]) if each["when"] else "Otherwise",
        )
        for each in known
        if DECLARED_WINNER not in named_in(each["when"])
    ] or None


@rules.on_reference
def _on_reference(game: Game) -> Iterator[Block]:
    if endings := _in_words(game):
        yield Grid("How it ends", [Column("Result"), Column("When")], endings)
