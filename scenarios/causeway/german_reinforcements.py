"""The 352nd Division: called by a commander, and on the south road in the next turn."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game
from companion.engine.rules import Correction, Remark, Reminder, Rules
from companion.engine.scenario import Position
from companion.engine.sequence import at
from companion.engine.words import listed
from companion.mechanics.forces.roster import Element, Roster

from . import calls

rules = Rules()
rules.keeps("on_the_road", dict[str, int], {})  # elements, with the turn in which they enter


def _a_commander_is_left(game: Game) -> None:
    commanders = any(element.marked("commander") for element in Roster(game).on_table("german"))
    require(commanders, "It takes a battalion or company commander to call, and none is left.")


def _someone_is_left_to_call(game: Game) -> None:
    uncalled = any(each.id not in game.state["on_the_road"] for each in Roster(game).waiting("german"))
    require(uncalled, "The Germans have no one left to call.")


def _german_fields(game: Game) -> list[Field]:
    called = game.state["on_the_road"]
    options = [
        Option(each.id, each.name, f"{each.name} is on its way already." if each.id in called else None)
        for each in Roster(game).waiting("german")
    ]
    return [
        Choice(
            "element", "Who comes", next((each.value for each in options if not each.barred), None), options
        )
    ]


def _too_late(game: Game) -> bool:
    return game.turn == game.scenario.turns


@rules.action(
    "Call for reinforcements",
    fields=_german_fields,
    when=[
        at("german_start", reason="The Germans call at the start of their turn."),
        partial(calls.may_call, "german"),
        _someone_is_left_to_call,
        _a_commander_is_left,
    ],
    rolls=calls.needs_a_roll,
    due=lambda game: not _too_late(game),
)
def call_german(game: Game, element: str) -> str:
    answered, rolls = calls.answered(game, "german", game.dice)
    if not answered:
        return calls.record(game, "german", rolls, "No one is coming.")
    game.state["on_the_road"][element] = game.turn + 1
    when = (
        "in the next turn, which is too late for this game"
        if _too_late(game)
        else f"in the maneuver phase of turn {game.turn + 1}"
    )
    return calls.record(
        game, "german", rolls, f"{Roster(game)[element].name} enters by the south road {when}."
    )


def _entering(game: Game, position: Position) -> list[str]:
    due = game.state["on_the_road"].items() if position.step.id == "german_maneuver" else ()
    return sorted(id for id, turn in due if turn <= position.turn)


rules.stops(lambda game, position: bool(_entering(game, position)))


@rules.on_step
def _germans_enter(game: Game) -> None:
    for id in _entering(game, game.position):
        del game.state["on_the_road"][id]
        if (element := Roster(game).find(id)) and not element.on_table:
            element.record["arrived"] = game.turn
            game.log(f"{element.name} enters by the south road.")


@rules.reminders
def _reminder(game: Game) -> Iterator[Reminder]:
    if game.step.id == "german_maneuver" and (new := calls.new_this_turn(game, "german")):
        yield Reminder(listed(new), "Enters now, by the south road.")


@rules.remarks
def _on_its_way(game: Game, element: Element) -> Iterator[Remark]:
    if not element.on_table and (turn := game.state["on_the_road"].get(element.id)):
        yield Remark(f"enters in turn {turn}", "good")


@rules.panel("german_call")
def _call_panel(game: Game) -> dict[str, Any] | None:
    shown = calls.panel(game, "german")
    return shown and shown | {"too_late": _too_late(game)}


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(id: str) -> list[Field]:
        due = game.state["on_the_road"].get(id, 0)
        return [Whole("turn", "Due in turn (0 is not called)", due, 0, game.scenario.turns + 1)]

    def overrule(id: str, turn: int) -> None:
        game.state["on_the_road"][id] = turn
        if not turn:
            del game.state["on_the_road"][id]

    for each in Roster(game).waiting("german"):
        yield Correction(
            f"road:{each.id}",
            "Reinforcements",
            f"{each.name}: when it is due",
            partial(fields, each.id),
            partial(overrule, each.id),
            game.scenario.seats_of("german"),
        )
