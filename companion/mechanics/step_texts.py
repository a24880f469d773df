"""Fills in the braces of a file's texts for the pages, and shows a step's text and its `reminders`."""

from collections.abc import Iterator

from companion.engine.game import Game
from companion.engine.rules import Reminder, Rules

from . import formulas

rules = Rules()


@rules.text_fillers
def _filled(game: Game, text: str, on_paper: bool) -> str:
    return formulas.text_in_words(game, text) if on_paper else formulas.text_now(game, text)


@rules.panel("step_text")
def _step_text(game: Game, step: str | None = None) -> str:
    """Return this step's text as it reads now, or another step's as it is printed."""
    if step:
        return formulas.text_in_words(game, game.scenario.steps[step].text)
    return formulas.text_now(game, game.step.text)


@rules.reminders
def _declared_reminders(game: Game) -> Iterator[Reminder]:
    for reminder in game.data["reminders"]:
        here = game.step.id in reminder["steps"]
        if here and game.holds(reminder["when"]) and game.sees(reminder["audience"]):
            yield Reminder(*(formulas.text_now(game, reminder[key]) for key in ("title", "text")))
