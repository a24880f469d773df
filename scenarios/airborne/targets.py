"""Who may attack whom, and the attack that Koni has committed to."""

from collections.abc import Sequence
from typing import TypedDict

from companion.engine.fields import Option
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario import Position
from companion.engine.sequence import shows_whole_turns
from companion.mechanics.forces.roster import Stand

from . import missions, weapons
from .combat_odds import attack_values, best_defender, can_harm, defence_value
from .landings import where_stuck
from .units import TARGETS, describe_attack, face_up, is_night, type_of, units_in_play

# In these US phases Koni may fire, but only at transports as they fly.
INTERCEPTION_STEPS = ("us_air", "us_movement")


class Commitment(TypedDict):
    attackers: list[str]
    targets: list[str]


rules = Rules()
rules.keeps("committed", Commitment | None, None)  # Koni's on-landing attack, until it is rolled


@rules.stops
def _stop_for_combat(game: Game, position: Position) -> bool:
    """Give combat its own screen, since no attack can be rolled from an earlier phase."""
    return shows_whole_turns(game) and "combat" in position.step.panels


def attacking_side(game: Game) -> str:
    return "us" if game.step.id == "us_combat" else "koni"


def transports_in_reach(game: Game) -> list[str]:
    """Return the ids of the planes that Koni can fire at. In US phases these are only the moving ones."""
    planes = missions.flying(game)
    if game.step.id == "us_movement":
        planes = [
            each
            for each in planes
            if each["kind"] == "airlift" and (each["leg"], each["since"]) == ("exit", game.turn)
        ]
    elif game.step.id == "us_air":
        planes = [each for each in planes if each["leg"] != "ground"]
    return [each["plane"] for each in planes]


def _label(game: Game, unit: Stand, values: str) -> str:
    """Return a unit's label. Counters that are alike get the same one, so that a form can group them."""
    notes = list(weapons.notes(game, unit))
    if unit["side"] == "us" and (where := where_stuck(game, unit)):
        notes.append(where)
    # Planes and Hawk batteries keep their numbers, because it matters which one is meant.
    name = unit["name"] if unit["home"] in ("c130", "hawk") else unit["name"].rstrip("0123456789 ")
    return ", ".join([f"{name} {values}".strip(), *notes])


def _why_not_attack(game: Game, unit: Stand, values: Sequence[int] | None) -> str | None:
    sort = type_of(game, unit).sort
    if sort == "pallet" or (values and not any(values)):
        return f"{unit['name']} has nothing to attack with."
    if game.step.id in INTERCEPTION_STEPS and values and not values[TARGETS.index("air")]:
        return f"{unit['name']} cannot attack air targets."
    if game.step.id == "koni_landing" and values and not any(values[: TARGETS.index("air")]):
        return f"{unit['name']} can attack only air targets."
    if unit["side"] == "us":
        where = where_stuck(game, unit)
        return f"{unit['name']} is {where}, and cannot attack." if where else None
    return "Koni aircraft cannot attack at night." if sort == "aircraft" and is_night(game) else None


def attacker_options(game: Game) -> list[Option]:
    options = []
    for unit in face_up(game, attacking_side(game)):
        values = attack_values(game, unit)
        label = _label(game, unit, describe_attack(values) if values else "")
        options.append(Option(unit["id"], label, _why_not_attack(game, unit, values)))
    return options


def target_options(game: Game, units: list[Stand]) -> list[Option]:
    in_reach = transports_in_reach(game)

    def why_not(unit: Stand) -> str | None:
        if type_of(game, unit).sort == "pallet":
            return "A pallet is destroyed without a roll."
        if unit["home"] == "c130":
            if game.turn == 1:
                return "Nobody attacks the transports on turn 1."
            return None if unit["id"] in in_reach else f"{unit['name']} is not in reach."
        return "Now Koni can fire only at transports." if game.step.id in INTERCEPTION_STEPS else None

    def label(unit: Stand) -> str:
        armored = "A" if type_of(game, unit).armored else ""
        return _label(game, unit, f"({defence_value(game, unit)}{armored})")

    return [Option(unit["id"], label(unit), why_not(unit)) for unit in units]


def committed_attack(game: Game) -> tuple[list[Stand], list[Stand]] | None:
    """Return the attackers and the targets that Koni has committed to, if that attack can still be made."""
    commitment: Commitment | None = game.state["committed"]
    targets = (
        [unit for unit in units_in_play(game, "us") if unit["id"] in commitment["targets"]]
        if commitment
        else []
    )
    if not commitment or not targets:
        return None
    kind = type_of(game, best_defender(game, targets)).target
    attackers = [
        unit
        for unit in units_in_play(game, "koni")
        if unit["id"] in commitment["attackers"] and can_harm(game, unit, kind)
    ]
    return (attackers, targets) if attackers or not commitment["attackers"] else None


@rules.on_step
def _clear_commitment(game: Game) -> None:
    game.state["committed"] = None
