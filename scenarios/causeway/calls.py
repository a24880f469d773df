"""The call for reinforcements, which is the same for both sides: one die, and low is good."""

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

from .own_figures import own


class Call(TypedDict):
    turn: int
    face: int | None
    text: str


rules = Rules()
rules.keeps("calls", dict[str, Call], {})  # each side's latest call


def _highest_success(game: Game, turn: int | None = None) -> int:
    """Return the highest face on which a call succeeds in a turn, or 0 if no call is allowed then."""
    highest: int = look_up(game, "reinforcements", turn or game.turn)["gives"]["succeeds_up_to"]
    return highest


def needs_a_roll(game: Game) -> bool:
    return _highest_success(game) < own(game)["call_die"]


def roll_call(game: Game, side: str, dice: Dice) -> tuple[bool, list[Roll]]:
    """Return whether the call succeeds, and the die that was rolled for it, if one was needed."""
    if not needs_a_roll(game):
        return True, []
    roll = dice.roll(own(game)["call_die"], f"the {game.scenario.sides[side]} call for reinforcements")
    return roll["face"] <= _highest_success(game), [roll]


def _this_turns_call(game: Game, side: str) -> Call | None:
    call: Call | None = game.state["calls"].get(side)
    return call if call and call["turn"] == game.turn else None


def require_may_call(side: str, game: Game) -> None:
    first = next(
        (turn for turn in range(game.turn, game.scenario.turns + 1) if _highest_success(game, turn)), None
    )
    when = f"before turn {first}" if first else "in the rest of this game"
    require(first == game.turn, f"Reinforcements cannot be called {when}.")
    require(not _this_turns_call(game, side), "Each side makes one call a turn, and this one has been made.")


def record_call(game: Game, side: str, rolls: list[Roll], text: str) -> str:
    """Store and log the side's call of this turn. Return the action's name for Undo."""
    game.state["calls"][side] = Call(turn=game.turn, face=rolls[0]["face"] if rolls else None, text=text)
    audience = game.scenario.seats_of(side)
    game.log(f"{game.scenario.sides[side]} call for reinforcements. {text}", *rolls, audience=audience)
    return "the call"


def names_of_new_arrivals(game: Game, side: str) -> list[str]:
    """Return the names of the side's reinforcements that arrived in this turn."""
    new = [each for each in Roster(game).on_table(side) if each.record["arrived"] == game.turn]
    return [element.name for element in new if not element.has("partisans")]


def call_panel(game: Game, side: str) -> dict[str, Any] | None:
    """Return what both sides' call panels show, or None for an enemy or in a turn without calls."""
    if not game.is_on_side(side) or not _highest_success(game):
        return None
    return {
        "rule": look_up(game, "reinforcements", game.turn)["text"],
        "chance": odds.percent(odds.chances(lambda dice: roll_call(game, side, dice)[0])[True]),
        "call": _this_turns_call(game, side),
        "why_not": why_not(Game(game.scenario, game.state), f"call_{side}"),
    }


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    chances = " ".join(f"Turn {turns}: {text.lower()}." for turns, text in printed(game, "reinforcements"))
    yield Lines(f"Reinforcements, on a D{own(game)['call_die']}", [chances])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields() -> list[Field]:
        return [Toggle("called", "Has called this turn", True)]

    def forget(side: str, called: bool) -> None:
        del game.state["calls"][side]

    for side, name in game.scenario.sides.items():
        if _this_turns_call(game, side):
            seats = game.scenario.seats_of(side)
            yield Correction(
                f"call:{side}", "Reinforcements", f"The {name} call", fields, partial(forget, side), seats
            )
