"""What a seat may do now. The gate and the views ask the same functions, so they cannot disagree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import permissions
from .errors import Refused, require
from .fields import NAME_LENGTH, Field, with_opened_fields
from .game import Game
from .rules import Action
from .scenario import REFEREE

NEXT = "next"


@dataclass(frozen=True)
class Offer:
    """An action that a seat may take now, with its label and fields worked out."""

    name: str
    label: str
    fields: Sequence[Field] = ()
    rolls: bool = False
    previews: bool = False
    opposite: str | None = None
    moves_on: bool = False

    def field(self, name: str) -> Field:
        return next(field for field in self.fields if field.name == name)


def allowed(game: Game, name: str) -> Action:
    """Return the action if this seat may take it now. Raise Refused otherwise."""
    rules = game.scenario.rules
    if name not in rules.actions:
        raise Refused(f"{game.scenario.title} has no action “{name[:NAME_LENGTH]}”.", "action")
    action = rules.actions[name]
    permissions.check(game, name)
    require(action.after_the_end or not game.over, "The game is over. Undo the verdict to play on.")
    for check in (*action.when, *(check for guarded, check in rules.guards if guarded == name)):
        check(game)
    return action


def offer(game: Game, name: str, args: Mapping[str, Any]) -> Offer:
    """Return an action's offer, with any fields that the choices in `args` open. Raise Refused if barred."""
    return _offer_of(game, allowed(game, name), _fillable(permissions.fields_of(game, name), args))


def _fillable(declared: Sequence[Field], args: Mapping[str, Any]) -> list[Field]:
    """Return the fields with those that they open. Raise Refused if one has nothing to choose."""
    fields = list(with_opened_fields(declared, args))
    for field in fields:
        if not field.can_be_filled():
            raise field.missing()
    return fields


def _offer_of(game: Game, action: Action, fields: Sequence[Field]) -> Offer:
    label = action.label if isinstance(action.label, str) else action.label(game)
    return Offer(
        action.name, label, fields, action.rolls(game), bool(action.preview), action.opposite, action.moves_on
    )


def why_not(game: Game, name: str) -> str:
    """Return the reason why an action is not on offer, or "" if it is."""
    try:
        offer(game, name, {})
    except Refused as refusal:
        return refusal.message
    return ""


def is_decided(game: Game) -> bool:
    """Return whether a sudden ending has decided the game, so that the verdict comes next."""
    playing = game.turn > 0 and game.step is not game.scenario.verdict
    return playing and any(ends(game) for ends in game.scenario.rules.sudden_ends)


def first_task(game: Game) -> tuple[Action, Sequence[Field]] | None:
    """Return the first of this step's tasks that is still to be done, with the fields that it declares."""
    if not game.step.tasks or is_decided(game):
        return None
    for task in game.step.tasks:
        try:
            # `due` is tested first, because fields can be slow to build.
            if (action := allowed(game, task)).due(game):
                _fillable(declared := permissions.fields_of(game, task), {})
                return action, declared
        except Refused:
            continue
    return None


def task_due(game: Game) -> str | None:
    """Return the name of the first of this step's tasks that is still to be done."""
    task = first_task(game)
    return task[0].name if task else None


def task_on_offer(game: Game) -> Offer | None:
    """Return the offer of the first of this step's tasks that is still to be done."""
    task = first_task(game)
    return _offer_of(game, task[0], _fillable(task[1], {})) if task else None


def primary(game: Game) -> str | None:
    """Return the name of the action on this seat's big button, or None if it has no big button."""
    if game.over or not has_big_button(game):
        return None
    return task_due(game) or NEXT


def has_big_button(game: Game) -> bool:
    """Return whether this seat moves the game on. The referee does, or else the side whose step it is."""
    if game.seat == REFEREE or game.has_referee:
        return game.seat == REFEREE
    return game.side is not None and game.step.side in (None, game.side)
