"""A step's checklist. Ticks help the referee keep their place, and never hold up play."""

from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle
from companion.engine.game import Game
from companion.engine.rules import WHOSE_STEP, Rules
from companion.engine.scenario_data import ChecklistItemData
from companion.engine.sequence import shows_whole_turns

from . import formulas

rules = Rules()
rules.let(WHOSE_STEP, "tick")
# A list is ticked off only in its own step, so that step cannot share a screen with an earlier one.
rules.stops(lambda game, position: shows_whole_turns(game) and bool(position.step.checklist))


def require_a_change(is_ticked: bool, done: bool) -> None:
    """Raise Refused if something is already ticked, or unticked, as `done` asks."""
    require(is_ticked != done, f"That is {'already' if done else 'not'} ticked off.")


def set_tick(game: Game, id: str, done: bool) -> str:
    """Tick or untick any id until the step ends, and return what Undo will call that."""
    ticks = game.state["done"]
    require_a_change(id in ticks, done)
    game.state["done"] = sorted(set(ticks) ^ {id})
    return "the tick"


def _items(game: Game) -> list[ChecklistItemData]:
    return [
        ChecklistItemData(id=item["id"], text=formulas.text_now(game, item["text"]), when=item["when"])
        for item in game.step.checklist
        if game.holds(item["when"])
    ]


def _fields(game: Game) -> list[Field]:
    items = [Option(item["id"], item["text"]) for item in _items(game)]
    return [Choice("item", "Item", options=items), Toggle("done", "Done", True)]


@rules.action("Tick off", fields=_fields)
def tick(game: Game, item: str, done: bool) -> str:
    text = next(each["text"] for each in game.step.checklist if each["id"] == item)
    formulas.log_text(game, text, None, around=(f"{'Done' if done else 'Not done after all'}: ", ""))
    return set_tick(game, item, done)


@rules.panel("checklist")
def _checklist(game: Game) -> list[dict[str, Any]] | None:
    return [{**item, "done": item["id"] in game.state["done"]} for item in _items(game)] or None
