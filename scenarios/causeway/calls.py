"""A call for reinforcements, by either side: one die, low is good."""

from collections.abc import Iterator
from functools import partial
from typing import Any, TypedDict

from companion.engine import odds
from companion.engine.dice import Dice, Roll
from companion.engine.errors import require
from companion.engine.fields import Field, Toggle
from companion.engine.game import Game
from companion.engine.offers import why_not
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Rules
from companion.mechanics.forces.roster import Roster
from companion.mechanics.tables import look_up, printed


class Call(TypedDict):
    turn: int
    face: int | None
    text: str


rules = Rules()
rules.keeps("calls", dict[str, Call], {})  # each side's latest


def _die(game: Game) -> int:
    sides: int = game.data["own"]["call_die"]
    return sides


def _succeeds_up_to(game: Game, turn: int | None = None) -> int:
    highest: int = look_up(game, "reinforcements", turn or game.turn)["gives"]["succeeds_up_to"]
    return highest


def needs_a_roll(game: Game) -> bool:
    return _succeeds_up_to(game) < _die(game)


def answered(game: Game, side: str, dice: Dice) -> tuple[bool, list[Roll]]:
    if not needs_a_roll(game):
        return True, []
    roll = dice.roll(_die(game), f"the {game.scenario.sides[side]} call for reinforcements")
    return roll["face"] <= _succeeds_up_to(game), [roll]


def _called_this_turn(game: Game, side: str) -> Call | None:
    call: Call | None = game.state["calls"].get(side)
    return call if call and call["turn"] == game.turn else None


def may_call(side: str, game: Game) -> None:
    first = next(
        (turn for turn in range(game.turn, game.scenario.turns + 1) if _succeeds_up_to(game, turn)), None
    )
    when = f"before turn {first}" if first else "in the rest of this game"
    require(first == game.turn, f"Reinforcements cannot be called {when}.")
    require(not _called_this_turn(game, side), "Each side makes one call a turn, and this one has been made.")


def record(game: Game, side: str, rolls: list[Roll], text: str) -> str:
    game.state["calls"][side] = Call(turn=game.turn, face=rolls[0]["face"] if rolls else None, text=text)
    audience = game.scenario.seats_of(side)
    game.log(f"{game.scenario.sides[side]} call for reinforcements. {text}", *rolls, audience=audience)
    return "the call"


def new_this_turn(game: Game, side: str) -> list[str]:
    new = [each for each in Roster(game).on_table(side) if each.record["arrived"] == game.turn]
    return [element.name for element in new if not element.has("partisans")]


def panel(game: Game, side: str) -> dict[str, Any] | None:
    if not game.is_on_side(side) or not _succeeds_up_to(game):
        return None
    return {
        "rule": look_up(game, "reinforcements", game.turn)["text"],
        "chance": odds.percent(odds.chances(lambda dice: answered(game, side, dice)[0])[True]),
        "call": _called_this_turn(game, side),
        "why_not": why_not(Game(game.scenario, game.state), f"call_{side}"),
    }


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    chances = " ".join(f"Turn {turns}: {text.lower()}." for turns, text in printed(game, "reinforcements"))
    yield Lines(f"Reinforcements, on a D{_die(game)}", [chances])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields() -> list[Field]:
        return [Toggle("called", "Has called this turn", True)]

    def forget(side: str, called: bool) -> None:
        del game.state["calls"][side]

    for side, name in game.scenario.sides.items():
        if _called_this_turn(game, side):
            seats = game.scenario.seats_of(side)
            yield Correction(
                f"call:{side}", "Reinforcements", f"The {name} call", fields, partial(forget, side), seats
            )
