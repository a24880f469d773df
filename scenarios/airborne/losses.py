"""Removes the units that an attack destroys. If the attack named none, they are picked after the roll."""

from collections.abc import Sequence
from typing import Literal

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.offers import why_not
from companion.engine.rules import Rules
from companion.engine.words import listed
from companion.mechanics.forces.roster import Roster, Stand

from . import weapons
from .drop import face_down_units
from .own_figures import own
from .targets import attacker_options, attacking_side, target_options
from .units import face_up

rules = Rules()
# It lists who was destroyed by this step's last attack without having been named in it.
rules.keeps("unnamed_losses", list[Literal["attackers", "defenders"]], [])


def _destroy(game: Game, units: Sequence[Stand]) -> list[Stand]:
    """Mark units as lost, with any pallets that they have joined, and return them all."""
    destroyed = [*units, *weapons.pallets_with(game, units)]
    for unit in destroyed:
        unit["lost"] = True
    return destroyed


def apply_result(game: Game, result: str, attackers: list[Stand], defenders: list[Stand]) -> list[Stand]:
    """Remove the named units that a result of the combat table destroys, and return them."""
    named = {"attackers": attackers, "defenders": defenders}
    hit = [role for role in named if result in own(game)["destroys"][role]]
    game.state["unnamed_losses"] = [role for role in hit if not named[role]]
    return _destroy(game, [unit for role in hit for unit in named[role]])


@rules.on_step
def _forget_unnamed_losses(game: Game) -> None:
    game.state["unnamed_losses"] = []


def _face_down(game: Game) -> dict[str, str]:
    """Return a name for each face-down unit that gives nothing away, by its id."""
    return {
        unit["id"]: f"The unit from {each['name']}"
        for each, unit in face_down_units(game)
        if not unit["lost"]
    }


def _candidates(game: Game) -> list[Option]:
    """Return the units that the last attack may have destroyed."""
    unnamed, options = game.state["unnamed_losses"], []
    if "attackers" in unnamed:
        options += attacker_options(game)
    if "defenders" in unnamed and attacking_side(game) == "us":
        options += target_options(game, face_up(game, "koni"))
    elif "defenders" in unnamed:
        options += target_options(game, face_up(game, "us"))
        options += [Option(*each) for each in _face_down(game).items()]
    return options


def _require_unnamed_loss(game: Game) -> None:
    require(game.state["unnamed_losses"], "The last attack left no loss to mark.")


def _fields(game: Game) -> list[Field]:
    return [Choice("unit", "The unit that was destroyed", options=_candidates(game))]


@rules.action("Mark the loss", fields=_fields, when=[_require_unnamed_loss])
def mark_destroyed(game: Game, unit: str) -> str:
    hidden = _face_down(game)
    names = listed(
        hidden.get(each["id"], each["name"]) for each in _destroy(game, [Roster(game).stand(unit)])
    )
    last = game.state["last_attack"]
    last["outcome"] += f"{', ' if ': ' in last['outcome'] else ': '}{names}"
    game.log(f"{names}: destroyed in that attack.")
    return "the loss"


def one_of_each_kind(game: Game) -> list[Option]:
    """Return the units that this seat may mark as destroyed. Of counters that are alike, it returns one."""
    if why_not(game, "mark_destroyed"):
        return []
    kinds: dict[str, Option] = {}
    for option in _candidates(game):
        if not option.barred:
            kinds.setdefault(option.label, option)
    return list(kinds.values())


@rules.invariants
def _unnamed_losses_follow_an_attack(game: Game) -> bool:
    return bool(game.state["last_attack"] or not game.state["unnamed_losses"])
