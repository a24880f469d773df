"""Tracks which commanders have finished the step. It only informs: the referee can always move on."""

from typing import NamedTuple

from .errors import NotYourSeat, require
from .fields import Toggle
from .game import Game
from .rules import EVERY_PLAYER, NOBODY, Rules
from .scenario import Position

rules = Rules()
rules.let(EVERY_PLAYER, "done")
rules.let_without_referee(NOBODY, "done")


class Progress(NamedTuple):
    """A seat that has something to do in this step."""

    seat: str
    name: str
    is_done: bool


def acting_sides(game: Game, at: Position | None = None) -> list[str]:
    """Return the sides whose units act in this step, or in the one `at` another position."""
    (turn, step), scenario = at or game.position, game.scenario
    if not turn or step is scenario.verdict:
        return []
    if step.side:
        # In a step such as defensive fire, the side whose turn it is only watches.
        is_reaction = "reacting" in step.panels and "acting" not in step.panels
        return [side for side in scenario.sides if (side != step.side) == is_reaction]
    # Where the sides have steps of their own, one that belongs to neither is the referee's bookkeeping.
    is_shared = not any(phase.side for phase in scenario.phases)
    return list(scenario.sides) if is_shared else []


@rules.panel("progress")
def progress(game: Game) -> list[Progress]:
    """Return the seats that have units to act in this step. With no roster, every commander has."""
    hooks, sides = game.scenario.rules.seats_with_units, acting_sides(game)
    with_units = {seat for hook in hooks for seat in hook(game)}
    return [
        Progress(seat, game.name_of(seat), _mark(seat) in game.state["done"])
        for seat in (game.player_seats if game.commanders or with_units else ())
        if game.scenario.seats[seat].side in sides
        and (seat in with_units if hooks else seat not in game.scenario.seats)
    ]


def waiting_for(game: Game) -> list[str]:
    return [each.seat for each in progress(game) if not each.is_done]


def _mark(seat: str) -> str:
    return f"seat:{seat}"


def _own_seats(game: Game) -> list[str]:
    return [seat for seat in game.player_seats if game.side and game.plays(seat)]


def _is_a_player_in_a_game_with_commanders(game: Game) -> None:
    require(game.side, "Only a player taps Done. The referee moves the game on.")
    if not (game.commanders or progress(game)):
        raise NotYourSeat("Only a commander taps Done, and this game has none.")


@rules.panel("is_done")
def _is_done(game: Game) -> bool:
    own = _own_seats(game)
    return bool(own) and all(_mark(seat) in game.state["done"] for seat in own)


@rules.panel("is_awaited")
def _is_awaited(game: Game) -> bool:
    return any(seat in _own_seats(game) for seat in waiting_for(game))


@rules.action(
    "Done",
    fields=lambda game: [Toggle("done", "Finished with this step", True)],
    when=[_is_a_player_in_a_game_with_commanders],
)
def done(game: Game, done: bool) -> str:
    require(done != _is_done(game), f"You are {'already' if done else 'not'} marked as done.")
    marks, others = {_mark(seat) for seat in _own_seats(game)}, set(game.state["done"])
    game.state["done"] = sorted(others | marks if done else others - marks)
    game.log(f"{game.name_of(game.seat)} is {'done' if done else 'not done after all'}.")
    return "“Done”" if done else "“Not done”"
