"""The 4th Infantry: called once the checkpoint is taken, and on the table in the same turn."""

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

OTHER = "other"

rules = Rules()
rules.keeps("checkpoint", int | None, None)  # the turn in which the US first occupied it


def _checkpoint_not_taken(game: Game) -> None:
    require(game.state["checkpoint"] is None, "The checkpoint's capture is recorded already.")


@rules.action(
    "The US has occupied the checkpoint",
    fields=lambda game: [Toggle("earlier", "In an earlier turn")],
    when=[in_play, _checkpoint_not_taken],
)
def occupy_checkpoint(game: Game, earlier: bool) -> str:
    require(not earlier or game.turn > 1, "There is no turn before turn 1.", "earlier")
    game.state["checkpoint"] = game.turn - earlier
    game.log(
        f"The US {'occupied the checkpoint in an earlier turn' if earlier else 'occupies the checkpoint'}."
    )
    return "the checkpoint"


def _held_checkpoint_earlier(game: Game) -> bool:
    return game.state["checkpoint"] is not None and game.state["checkpoint"] < game.turn


def _exit_is_secured(game: Game) -> None:
    secured = _held_checkpoint_earlier(game) or game.value("call_from_nearby")
    require(secured, "The US can call only if it occupied the checkpoint in an earlier turn.")


def _us_queue(game: Game) -> list[Element]:
    waiting = [element for element in Roster(game).waiting("us") if not element.has("partisans")]
    return sorted(waiting, key=lambda each: (*game.data["own"]["us_order"], each.id).index(each.id))


def _us_fields(game: Game) -> list[Field]:
    def describe_other(chosen: str) -> list[Field]:
        described = [Text("name", "Name", "4th Infantry group"), Whole("stands", "Stands", 3, 1, 30)]
        return described if chosen == OTHER else []

    queue = _us_queue(game)
    choices = [
        *((each.id, each.name) for each in queue),
        (OTHER, "Something else, of the referee's choosing"),
    ]
    first_id, first_name = choices[0]
    fixed = f"{first_name} comes next." if first_id in game.data["own"]["us_order"] else None
    barred = {id: fixed for id, _ in choices if id != first_id}
    if game.side:
        barred[OTHER] = fixed or "A player calls only what is on the roster."
    options = [Option(id, name, barred.get(id)) for id, name in choices]
    return [Choice("element", "Who comes", first_id, options, then=describe_other)]


@rules.action(
    "Call for reinforcements",
    fields=_us_fields,
    when=[
        at("us_start", reason="The US calls at the start of its turn."),
        partial(calls.may_call, "us"),
        _exit_is_secured,
    ],
    rolls=calls.needs_a_roll,
    due=lambda game: bool(_us_queue(game)),
)
def call_us(game: Game, element: str, name: str = "", stands: int = 0) -> str:
    answered, rolls = calls.answered(game, "us", game.dice)
    if not answered:
        return calls.record(game, "us", rolls, "No one comes this turn.")
    roster = Roster(game)
    if element == OTHER:
        coming = roster.muster({"name": name, "side": "us", "reinforcement": True})
        roster.recruit(coming, [{"name": name, "count": stands, "marks": []}], for_good=False)
    else:
        coming = roster[element]
    coming.record["arrived"] = game.turn
    return calls.record(
        game, "us", rolls, f"{coming.name} arrives this turn, in column at the causeway's east end."
    )


@rules.stops
def _us_column_moves(game: Game, position: Position) -> bool:
    return position.step.id == "us_maneuver" and bool(calls.new_this_turn(game, "us"))


@rules.reminders
def _reminder(game: Game) -> Iterator[Reminder]:
    if game.step.id == "us_maneuver" and (new := calls.new_this_turn(game, "us")):
        yield Reminder(
            listed(new), "Arrives on the causeway with one automatic action, and may use road movement."
        )


@rules.panel("us_call")
def _call_panel(game: Game) -> dict[str, Any] | None:
    shown = calls.panel(game, "us")
    return shown and shown | {
        "only_nearby": game.value("call_from_nearby") and not _held_checkpoint_earlier(game)
    }


@rules.panel("checkpoint")
def _checkpoint(game: Game) -> dict[str, Any]:
    return {"turn": game.state["checkpoint"]}


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    turn = game.state["checkpoint"]
    taken = f"occupied the checkpoint by turn {turn}" if turn else "has not occupied the checkpoint"
    nearby = " It may call from within 5″ of it." * (game.value("call_from_nearby") and game.is_on_side("us"))
    yield Lines("", [f"The US {taken}.{nearby}"])


@rules.corrections
def _correction(game: Game) -> Iterator[Correction]:
    def fields() -> list[Field]:
        label = "First occupied by the US in turn (0 is not yet)"
        return [Whole("turn", label, game.state["checkpoint"] or 0, 0, game.scenario.turns)]

    def overrule(turn: int) -> None:
        game.state["checkpoint"] = turn or None

    yield Correction("checkpoint", "Reinforcements", "The checkpoint", fields, overrule)
