"""The 352nd Division. A commander calls for an element, which enters by the south road in the next turn."""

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
rules.keeps("on_the_road", dict[str, int], {})  # the turn in which each called element enters


def _require_a_commander(game: Game) -> None:
    commanders = any(element.marked("commander") for element in Roster(game).on_table("german"))
    require(commanders, "It takes a battalion or company commander to call, and none is left.")


def _require_someone_to_call(game: Game) -> None:
    uncalled = any(each.id not in game.state["on_the_road"] for each in Roster(game).waiting("german"))
    require(uncalled, "The Germans have no one left to call.")


def _call_fields(game: Game) -> list[Field]:
    called = game.state["on_the_road"]
    options = [
        Option(each.id, each.name, f"{each.name} is on its way already." if each.id in called else None)
        for each in Roster(game).waiting("german")
    ]
    first_free = next((each.value for each in options if not each.barred), None)
    return [Choice("element", "Who comes", first_free, options)]


def _is_too_late(game: Game) -> bool:
    """Return whether an element that is called now would enter after the end of the game."""
    return game.turn == game.scenario.turns


@rules.action(
    "Call for reinforcements",
    fields=_call_fields,
    when=[
        at("german_start", reason="The Germans call at the start of their turn."),
        partial(calls.require_may_call, "german"),
        _require_someone_to_call,
        _require_a_commander,
    ],
    rolls=calls.needs_a_roll,
    due=lambda game: not _is_too_late(game),
)
def call_german(game: Game, element: str) -> str:
    answered, rolls = calls.roll_call(game, "german", game.dice)
    if not answered:
        return calls.record_call(game, "german", rolls, "No one is coming.")
    game.state["on_the_road"][element] = game.turn + 1
    when = (
        "in the next turn, which is too late for this game"
        if _is_too_late(game)
        else f"in the maneuver phase of turn {game.turn + 1}"
    )
    return calls.record_call(
        game, "german", rolls, f"{Roster(game)[element].name} enters by the south road {when}."
    )


def _entering(game: Game, position: Position) -> list[str]:
    """Return the ids of the elements that enter at this point of play."""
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
def _reminders(game: Game) -> Iterator[Reminder]:
    if game.step.id == "german_maneuver" and (new := calls.names_of_new_arrivals(game, "german")):
        yield Reminder(listed(new), "Enters now, by the south road.")


@rules.remarks
def _remarks(game: Game, element: Element) -> Iterator[Remark]:
    if not element.on_table and (turn := game.state["on_the_road"].get(element.id)):
        yield Remark(f"enters in turn {turn}", "good")


@rules.panel("german_call")
def _call_panel(game: Game) -> dict[str, Any] | None:
    panel = calls.call_panel(game, "german")
    return panel | {"too_late": _is_too_late(game)} if panel else None


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields(id: str) -> list[Field]:
        due = game.state["on_the_road"].get(id, 0)
        return [Whole("turn", "Due in turn (0 is not called)", due, 0, game.scenario.turns + 1)]

    def overrule(id: str, turn: int) -> None:
        if turn:
            game.state["on_the_road"][id] = turn
        else:
            game.state["on_the_road"].pop(id, None)

    for each in Roster(game).waiting("german"):
        yield Correction(
            f"road:{each.id}",
            "Reinforcements",
            f"{each.name}: when it is due",
            partial(fields, each.id),
            partial(overrule, each.id),
            game.scenario.seats_of("german"),
        )
