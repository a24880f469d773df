"""Runs an action: a state, a seat, arguments and dice give the next state, or a refusal.

Pages, the API, the phone, rehearsals and the tests all change a game through here, and in no other way.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from . import briefings, clock, commanders, permissions, preroll, referee, sequence, waiting
from .dice import Dice
from .errors import Damaged, NotYourSeat, Refused
from .fields import Field, read_all
from .game import Entry, Game
from .ids import Ids
from .offers import NEXT, allowed, first_task, primary
from .rules import Rules
from .scenario import REFEREE, Scenario
from .state import State, copy
from .type_checks import matcher

RULES = Rules.of(
    sequence.rules,
    referee.rules,
    permissions.rules,
    preroll.rules,
    clock.rules,
    commanders.rules,
    briefings.rules,
    waiting.rules,
)


@dataclass(frozen=True)
class Outcome:
    state: State
    entries: list[Entry]
    label: str  # what Undo will call it
    was_primary: bool  # it was the action on the big button
    revealed: bool = False  # it showed a side something new


def begin(
    scenario: Scenario,
    options: Mapping[str, Any],
    earlier: State | None = None,
    *,
    starter: str = REFEREE,
    fate: str | None = None,
) -> Outcome:
    """Return a new game's first state. `earlier` is a game whose options and forces are used again."""
    game = Game(scenario, {key: copy(kept.start) for key, kept in scenario.rules.kept.items()})
    permissions.set_seating(game, starter)
    if fate is not None and scenario.rules.pre_rolls:
        game.state["preroll"] = fate
        game.log(f"Pre-rolled for this game: {preroll.what(scenario)}.")
    before = Game(scenario, copy(earlier)) if earlier else None
    referee.first_values(game, before, options)
    for hook in scenario.rules.on_begin:
        hook(game, before)
    sequence.move_to(game, sequence.first(game))
    _run_after_action_hooks(game)
    return Outcome(copy(game.state), game.entries, "", was_primary=True)


def act(
    scenario: Scenario, state: State, seat: str, name: str, args: Mapping[str, Any], dice: Dice
) -> Outcome:
    """Run an action on a copy of the state, so that it happens whole or not at all.

    Raises Refused, or its subclass NeedDice if more real dice must be typed in.
    """
    before = Game(scenario, state, seat)
    # This is not in `run`, since the referee may mend a player's roll by typing its dice.
    if dice.are_typed and not permissions.may_type_dice(before):
        raise NotYourSeat(
            "The referee has the app roll the players' dice. Roll again without typing any.", "dice"
        )
    outcome = run(scenario, copy(state), seat, name, args, dice, Ids())
    return replace(outcome, was_primary=is_primary(before, name))


def run(
    scenario: Scenario, state: State, seat: str, name: str, args: Mapping[str, Any], dice: Dice, ids: Ids
) -> Outcome:
    """Run an action on the state itself, which a refusal may leave half changed. A replay calls this."""
    game = Game(scenario, state, seat)
    game.dice, game.ids = dice, ids
    action = allowed(game, name)
    label = action.run(game, **read_all(permissions.fields_of(game, name), args))
    dice.check_all_used()
    clock.store_acting_side(game)
    commanders.note_action(game, label)
    _run_after_action_hooks(game)
    return Outcome(game.state, game.entries, label, False, game.has_revealed)


def press(game: Game, dice: Dice) -> None:
    """Do what the referee's big button does with its defaults, on the state itself. A rehearsal calls this.

    It comes to the same as `run`, but does not ask again the conditions that put the action on the button.
    """
    game.dice, game.ids, game.entries = dice, Ids(), []
    if task := first_task(game):
        action, fields = task
        action.run(game, **read_all(fields, {}))
    else:
        sequence.next_step(game)
    clock.store_acting_side(game)
    _run_after_action_hooks(game)


def is_primary(game: Game, name: str) -> bool:
    """Return whether an action is on the big button. With a referee, that is the referee's button."""
    could_be = name == NEXT or name in game.step.tasks
    return could_be and name == primary(Game(game.scenario, game.state) if game.has_referee else game)


def _run_after_action_hooks(game: Game) -> None:
    for hook in game.scenario.rules.after_action:
        hook(game)


def preview(game: Game, name: str, args: Mapping[str, Any], fields: Sequence[Field] = ()) -> Any:
    """Return what an action would come to. Raises Refused as the action would.

    A caller that already has the action's fields passes them, to save building them again.
    """
    action = allowed(game, name)
    if action.preview is None:
        raise Refused("That has no preview.")
    return action.preview(game, **read_all(fields or permissions.fields_of(game, name), args))


def check_state(scenario: Scenario, state: State, changed: Container[str] | None = None) -> None:
    """Raise Damaged unless the rules could have made this state. Keys not in `changed` are trusted."""
    kept = scenario.rules.kept
    if state.keys() != kept.keys():
        raise Damaged("Parts of the game are missing.")
    for key, (shape, _) in kept.items():
        if (changed is None or key in changed) and not matcher(shape)(state[key]):
            raise Damaged(f"The game's record of “{key}” is not as it should be.")
    game = Game(scenario, state)
    for holds in scenario.rules.invariants:
        if not holds(game):
            raise Damaged(f"The game contradicts itself ({holds.__name__.strip('_').replace('_', ' ')}).")
