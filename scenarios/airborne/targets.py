"""Who may attack whom, and the attack that Koni has committed to."""

from typing import Any, TypedDict

from companion.engine.fields import Option
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.mechanics.forces.roster import Stand

from . import missions, weapons
from .landings import plight
from .odds import attack_values, best_defender, can_harm, defence_value
from .units import TARGETS, face_up, figures, in_play, type_of
from .wind import is_night

INTERCEPTING = ("us_air", "us_movement")


class Commitment(TypedDict):
    attackers: list[str]
    targets: list[str]


rules = Rules()
rules.keeps("committed", Commitment | None, None)  # to an attack on landing


def attacking_side(game: Game) -> str:
    return "us" if game.step.id == "us_combat" else "koni"


def transports_in_reach(game: Game) -> list[str]:
    """In the US's own phases Koni fires only at planes as they fly."""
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
    """The same for counters that are alike, so that a form can show them as one."""
    notes = [
        *weapons.notes(game, unit),
        *filter(None, [plight(game, unit) if unit["side"] == "us" else None]),
    ]
    # It matters which plane, or which Hawk battery, is meant.
    name = unit["name"] if unit["home"] in ("c130", "hawk") else unit["name"].rstrip("0123456789 ")
    return ", ".join([f"{name} {values}".strip(), *notes])


def _why_not_attack(game: Game, unit: Stand, values: Any) -> str | None:
    sort = type_of(game, unit).sort
    if sort == "pallet" or (values and not any(values)):
        return f"{unit['name']} has nothing to attack with."
    if game.step.id in INTERCEPTING and values and not values[TARGETS.index("air")]:
        return f"{unit['name']} cannot attack air targets."
    if game.step.id == "koni_landing" and values and not any(values[: TARGETS.index("air")]):
        return f"{unit['name']} can attack only air targets."
    if unit["side"] == "us":
        return (where := plight(game, unit)) and f"{unit['name']} is {where}, and cannot attack."
    return "Koni aircraft cannot attack at night." if sort == "aircraft" and is_night(game) else None


def attacker_options(game: Game) -> list[Option]:
    options = []
    for unit in face_up(game, attacking_side(game)):
        values = attack_values(game, unit)
        label = _label(game, unit, figures(values) if values else "")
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
        return "Now Koni can fire only at transports." if game.step.id in INTERCEPTING else None

    return [
        Option(
            unit["id"],
            _label(game, unit, f"({defence_value(game, unit)}{'A' * type_of(game, unit).armored})"),
            why_not(unit),
        )
        for unit in units
    ]


def committed(game: Game) -> tuple[list[Stand], list[Stand]] | None:
    """The attackers and the targets, for as long as that attack can be made."""
    sworn: Commitment | None = game.state["committed"]
    targets = [unit for unit in in_play(game, "us") if unit["id"] in sworn["targets"]] if sworn else []
    if not sworn or not targets:
        return None
    kind = type_of(game, best_defender(game, targets)).target
    attackers = [
        unit
        for unit in in_play(game, "koni")
        if unit["id"] in sworn["attackers"] and can_harm(game, unit, kind)
    ]
    return (attackers, targets) if attackers or not sworn["attackers"] else None


@rules.on_step
def _commitments_lapse(game: Game) -> None:
    game.state["committed"] = None
