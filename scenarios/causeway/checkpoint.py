"""The checkpoint, which the US must have occupied before it calls for the 4th Infantry."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Field, Toggle, Whole
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, FormulaName, Rules
from companion.engine.scenario_data import ScenarioData
from companion.engine.sequence import in_play
from companion.mechanics.tables import look_up

rules = Rules()
rules.turning_points += ["occupy_checkpoint"]
rules.keeps("checkpoint", int | None, None)  # the turn in which the US first occupied it


def _require_checkpoint_not_taken(game: Game) -> None:
    require(game.state["checkpoint"] is None, "The checkpoint's capture is recorded already.")


@rules.action(
    "The US has occupied the checkpoint",
    fields=lambda game: [Toggle("earlier", "In an earlier turn")],
    when=[in_play, _require_checkpoint_not_taken],
)
def occupy_checkpoint(game: Game, earlier: bool) -> str:
    require(not earlier or game.turn > 1, "There is no turn before turn 1.", "earlier")
    game.state["checkpoint"] = game.turn - 1 if earlier else game.turn
    game.log(
        f"The US {'occupied the checkpoint in an earlier turn' if earlier else 'occupies the checkpoint'}."
    )
    return "the checkpoint"


def _held_checkpoint_earlier(game: Game) -> bool:
    return game.state["checkpoint"] is not None and game.state["checkpoint"] < game.turn


@rules.assumptions
def _occupied_in_time(game: Game) -> str:
    game.state["checkpoint"] = 1
    return "The US occupies the checkpoint in turn 1, so that never holds up its calls."


@rules.formula_names
def _formula_names(data: ScenarioData) -> Iterator[FormulaName]:
    label = "The US occupied the checkpoint in an earlier turn"
    yield FormulaName(
        "held_checkpoint", label, lambda scope: _held_checkpoint_earlier(scope.game), "yes or no"
    )


@rules.panel("us_call")
def _what_the_call_lacks(game: Game) -> dict[str, Any] | None:
    may_call = game.is_on_side("us") and look_up(game, "reinforcements", game.turn)["gives"]["succeeds_up_to"]
    lacks_it = may_call and not _held_checkpoint_earlier(game)
    return {"only_nearby": game.value("call_from_nearby")} if lacks_it else None


@rules.panel("checkpoint")
def _checkpoint_panel(game: Game) -> dict[str, Any]:
    return {"turn": game.state["checkpoint"]}


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    turn = game.state["checkpoint"]
    taken = f"occupied the checkpoint by turn {turn}" if turn else "has not occupied the checkpoint"
    text = f"The US {taken}."
    if game.value("call_from_nearby") and game.is_on_side("us"):
        text += " It may call from within 5″ of it."
    yield Lines("", [text])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields() -> list[Field]:
        label = "First occupied by the US in turn (0 is not yet)"
        return [Whole("turn", label, game.state["checkpoint"] or 0, 0, game.last_turn)]

    def overrule(turn: int) -> None:
        game.state["checkpoint"] = turn or None

    yield Correction("checkpoint", "Reinforcements", "The checkpoint", fields, overrule)
