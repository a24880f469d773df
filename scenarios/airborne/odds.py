"""An attack before the die: the strengths, the column and the modifiers."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.errors import Unfinished, require
from companion.engine.game import Game
from companion.engine.sums import Sum
from companion.mechanics import recurring, tables
from companion.mechanics.forces.roster import Stand

from . import weapons
from .units import LGOP, TARGETS, printed_values, type_of

SUGGESTED = "suggested"
UNPICKED = "Pick units on both sides, enter their strengths, or pick the column."


class Assessment(NamedTuple):
    target: str  # the kind
    strengths: str  # "4 against 2", where they are known
    column: str
    suggested: bool
    modifiers: Sum


def attack_values(game: Game, unit: Stand) -> Sequence[int] | None:
    """Against soft, armored and air targets. None for an aircraft, whose markers have the values."""
    printed = printed_values(game, unit)
    if printed is None:
        return type_of(game, unit).attack
    missile = weapons.missile_of(game, unit)
    spent = weapons.MISSILES[missile][0] if missile and not weapons.has_a_shot(game, unit) else None
    return [0 if target == spent else printed[target] for target in TARGETS]


def strength(game: Game, attackers: Sequence[Stand], against: str) -> int:
    """0 if any of theirs is not known."""
    values = [attack_values(game, unit) for unit in attackers]
    return 0 if None in values else sum(each[TARGETS.index(against)] for each in values if each)


def defence_value(game: Game, unit: Stand) -> int:
    printed = printed_values(game, unit)
    return int(printed["defence"] if printed else type_of(game, unit).defence or 0)


def best_defender(game: Game, stack: Sequence[Stand]) -> Stand:
    return max(stack, key=lambda unit: (defence_value(game, unit), type_of(game, unit).armored))


def can_harm(game: Game, unit: Stand, target: str) -> bool:
    values = attack_values(game, unit)
    return bool(values[TARGETS.index(target)] if values else weapons.marker_against(game, unit, target))


def _lowest_odds(column: str) -> float:
    """Of a column such as "2" or ">5". Any other, such as "<-3", takes what is left."""
    found = re.fullmatch(r"(>?) *(-?[0-9]+)", column.replace("−", "-"))
    return int(found[2]) + bool(found[1]) if found else -math.inf


def _suggested_column(game: Game, attack: int, defence: int) -> str:
    ratio = attack // defence if attack >= defence else -(defence // attack)
    columns: list[str] = tables.table(game, "combat")["columns"]
    return next((each for each in reversed(columns) if _lowest_odds(each) <= ratio), columns[0])


def assess(
    game: Game,
    side: str,
    attackers: Sequence[Stand],
    targets: Sequence[Stand],
    *,
    attack: int,
    defence: int,
    column: str,
    terrain: int,
    against: str = "soft",
    trees: bool = False,
) -> Assessment:
    """Numbers that are entered, and a column that is picked, come before what the units say."""
    suggested = column == SUGGESTED
    if suggested and not (targets or defence):
        raise Unfinished(UNPICKED, "column")
    if targets:
        defender = best_defender(game, targets)
        against, defence = type_of(game, defender).target, defence or defence_value(game, defender)
    for unit in attackers:
        # An LGOP's real values may differ from the cup's, so entered numbers are believed.
        believed = unit["home"] == LGOP and attack
        lacks = "has no marker for" if unit["id"] in game.state["markers"] else "cannot attack"
        require(
            believed or can_harm(game, unit, against),
            f"{unit['name']} {lacks} {against} targets.",
            "attackers",
        )
    attack = attack or strength(game, attackers, against)

    if suggested and not attack and attackers:
        raise Unfinished("An aircraft's strength is on its marker. Enter it, or pick the column.", "attack")
    if suggested and not (attack and defence):
        raise Unfinished(UNPICKED, "column")
    if suggested:
        column = _suggested_column(game, attack, defence)

    hawks_at_a_transport = (
        attackers
        and all(unit["home"] == "hawk" for unit in attackers)
        and any(unit["home"] == "c130" for unit in targets)
    )
    claimed = [] if hawks_at_a_transport else [f"{side}_at_night"]
    if side == "koni" and (trees or any(recurring.is_owed(game, unit["id"]) for unit in targets)):
        claimed.append("trees")
    modifiers = tables.modifiers(game, "combat", claimed)
    if terrain:
        modifiers.add(terrain, "Terrain")
    return Assessment(
        against, f"{attack} against {defence}" if attack and defence else "", column, suggested, modifiers
    )
