"""The 4th Infantry. The US may call once it has taken the checkpoint, and the element arrives at once."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Text, Toggle, Whole
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Reminder, Rules
from companion.engine.scenario import Position
from companion.engine.sequence import at, in_play
from companion.engine.words import listed
from companion.mechanics.forces.roster import Element, Roster

from . import calls
from .own_figures import own

OTHER = "other"

rules = Rules()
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


def _require_checkpoint_held(game: Game) -> None:
    secured = _held_checkpoint_earlier(game) or game.value("call_from_nearby")
    require(secured, "The US can call only if it occupied the checkpoint in an earlier turn.")


def _waiting_in_order(game: Game) -> list[Element]:
    """Return the elements that the US can still call: first those with a fixed order, then the others."""
    waiting = [element for element in Roster(game).waiting("us") if not element.has("partisans")]
    order = own(game)["us_order"]
    return sorted(waiting, key=lambda each: order.index(each.id) if each.id in order else len(order))


def _call_fields(game: Game) -> list[Field]:
    def fields_for_other(chosen: str) -> list[Field]:
        described = [Text("name", "Name", "4th Infantry group"), Whole("stands", "Stands", 3, 1, 30)]
        return described if chosen == OTHER else []

    queue = _waiting_in_order(game)
    choices = [
        *((each.id, each.name) for each in queue),
        (OTHER, "Something else, of the referee's choosing"),
    ]
    first_id, first_name = choices[0]
    fixed = f"{first_name} comes next." if first_id in own(game)["us_order"] else None
    barred = {id: fixed for id, _ in choices if id != first_id}
    if game.side:
        barred[OTHER] = fixed or "A player calls only what is on the roster."
    options = [Option(id, name, barred.get(id)) for id, name in choices]
    return [Choice("element", "Who comes", first_id, options, then=fields_for_other)]


@rules.action(
    "Call for reinforcements",
    fields=_call_fields,
    when=[
        at("us_start", reason="The US calls at the start of its turn."),
        partial(calls.require_may_call, "us"),
        _require_checkpoint_held,
    ],
    rolls=calls.needs_a_roll,
    due=lambda game: bool(_waiting_in_order(game)),
)
def call_us(game: Game, element: str, name: str = "", stands: int = 0) -> str:
    answered, rolls = calls.roll_call(game, "us", game.dice)
    if not answered:
        return calls.record_call(game, "us", rolls, "No one comes this turn.")
    roster = Roster(game)
    if element == OTHER:
        coming = roster.muster({"name": name, "side": "us", "reinforcement": True})
        roster.recruit(coming, [{"name": name, "count": stands, "marks": []}], for_good=False)
    else:
        coming = roster[element]
    coming.record["arrived"] = game.turn
    return calls.record_call(
        game, "us", rolls, f"{coming.name} arrives this turn, in column at the causeway's east end."
    )


@rules.stops
def _stop_for_arrivals(game: Game, position: Position) -> bool:
    return position.step.id == "us_maneuver" and bool(calls.names_of_new_arrivals(game, "us"))


@rules.reminders
def _reminders(game: Game) -> Iterator[Reminder]:
    if game.step.id == "us_maneuver" and (new := calls.names_of_new_arrivals(game, "us")):
        yield Reminder(
            listed(new), "Arrives on the causeway with one automatic action, and may use road movement."
        )


@rules.panel("us_call")
def _call_panel(game: Game) -> dict[str, Any] | None:
    only_nearby = game.value("call_from_nearby") and not _held_checkpoint_earlier(game)
    panel = calls.call_panel(game, "us")
    return panel | {"only_nearby": only_nearby} if panel else None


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
        return [Whole("turn", label, game.state["checkpoint"] or 0, 0, game.scenario.turns)]

    def overrule(turn: int) -> None:
        game.state["checkpoint"] = turn or None

    yield Correction("checkpoint", "Reinforcements", "The checkpoint", fields, overrule)
