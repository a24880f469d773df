"""The actions that draw from a cup and refill it, by the big button or on request."""

from typing import Any

from companion.engine import odds
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.rules import ANY_SIDE, Rules
from companion.engine.scenario_data import CupData
from companion.engine.words import lowered

from .. import formulas, step_results
from ..effects import Chain
from . import contents

rules = Rules()
rules.let_without_referee(ANY_SIDE, "draw_from_cup", "refill_cup")
rules.keeps("drawn", dict[str, list[str]], {})  # It lists the kinds drawn from each cup in this step.
rules.keeps("refilled", int, 0)  # It is the latest turn at whose start the cups were refilled.


def is_drawn_by_the_file(cup: CupData) -> bool:
    """Return whether the scenario file says when a cup is drawn from, as against Python rules."""
    return bool(cup["on_request"] or cup["steps"] or cup["refill"] != "never")


@rules.on_step
def _begin_a_step(game: Game) -> None:
    game.state["drawn"] = {}
    if game.turn > game.state["refilled"]:
        game.state["refilled"] = game.turn
        for cup in game.data["cups"]:
            if cup["refill"] == "each turn":
                contents.refill(game, cup["id"])


def _can_be_drawn_from(game: Game, cup: CupData) -> bool:
    stock = "count" if cup["refill"] == "when empty" else "left"
    return any(kind[stock] for kind in game.state["cups"][cup["id"]]["kinds"])


def _is_due(game: Game, cup: CupData) -> bool:
    drawn = game.state["drawn"].get(cup["id"], [])
    if game.step.id not in cup["steps"] or not game.holds(cup["when"]) or not _can_be_drawn_from(game, cup):
        return False
    if any((kind := contents.declared_kind(cup, id)) and kind["last"] for id in drawn):
        return False
    if cup["draws"] == "all":
        return bool(contents.left(game, cup["id"]) or not drawn)
    return len(drawn) < formulas.whole(game, cup["draws"])


def _due(game: Game) -> list[CupData]:
    return [cup for cup in game.data["cups"] if _is_due(game, cup)]


def _draw(game: Game, cup: str) -> str:
    if kind := Chain(game).draw(cup):
        game.state["drawn"].setdefault(cup, []).append(kind)
    step_results.keep(game)
    return "the draw"


@rules.action(
    lambda game: f"Draw from {lowered(_due(game)[0]['label'])}",
    when=[lambda game: require(_due(game), "No draw is due in this step.")],
)
def draw_next(game: Game) -> str:
    return _draw(game, _due(game)[0]["id"])


def _available(game: Game) -> list[CupData]:
    return [cup for cup in game.data["cups"] if game.sees(cup["audience"]) and game.holds(cup["when"])]


def _draw_fields(game: Game) -> list[Field]:
    options = [
        Option(
            cup["id"], cup["label"], None if _can_be_drawn_from(game, cup) else f"{cup['label']} is empty."
        )
        for cup in _available(game)
        if cup["on_request"]
    ]
    return [Choice("cup", "Cup", options=options)]


@rules.action("Draw one", fields=_draw_fields)
def draw_from_cup(game: Game, cup: str) -> str:
    return _draw(game, cup)


def _refill_fields(game: Game) -> list[Field]:
    options = [
        Option(cup["id"], cup["label"], None if contents.out(game, cup["id"]) else "Nothing is out of it.")
        for cup in _available(game)
        if cup["on_request"]
    ]
    return [Choice("cup", "Cup", options=options)]


@rules.action("Put them all back", fields=_refill_fields)
def refill_cup(game: Game, cup: str) -> str:
    contents.refill(game, cup)
    return "the refill"


@rules.panel("draws")
def _draws_panel(game: Game, where: str = "here") -> list[dict[str, Any]] | None:
    def shown(cup: CupData) -> dict[str, Any]:
        kinds, left = contents.kinds(game, cup["id"]), contents.left(game, cup["id"])
        return {
            **{key: cup[key] for key in ("id", "label")},
            "text": formulas.text_now(game, cup["text"]),
            "left": left,
            "inside": [
                (kind["name"], kind["left"], odds.percent(contents.chance_of(game, cup["id"], id)))
                for id, kind in kinds.items()
                if kind["left"]
            ],
            "are_units": all(
                contents.element_of(id) and kind["left"] == 1 for id, kind in kinds.items() if kind["left"]
            ),
            "drawn": [kinds[id]["name"] for id in game.state["drawn"].get(cup["id"], [])],
            "by_the_big_button": where != "all" and _is_due(game, cup),
        }

    return [shown(cup) for cup in _available(game) if where == "all" or game.step.id in cup["steps"]] or None


@rules.invariants
def _what_was_drawn_is_known(game: Game) -> bool:
    return all(
        cup in game.state["cups"] and contents.kinds(game, cup).keys() >= {*drawn}
        for cup, drawn in game.state["drawn"].items()
    )
