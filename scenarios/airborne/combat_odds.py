"""Works out an attack before the die is rolled: the strengths, the column and the modifiers."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.errors import Unfinished, require
from companion.engine.game import Game
from companion.engine.sums import Sum
from companion.mechanics import tables, triggers
from companion.mechanics.forces.roster import Stand
from companion.mechanics.tables import columns

from . import weapons
from .units import LGOP, TARGETS, lgop_values, type_of

SUGGESTED = "suggested"
NOTHING_PICKED = "Pick units on both sides, enter their strengths, or pick the column."


class Assessment(NamedTuple):
    target: str  # soft, armored or air
    strengths: str  # such as "4 against 2", or empty if they are not known
    column: str
    suggested: bool  # whether the app chose the column
    modifiers: Sum


def attack_values(game: Game, unit: Stand) -> Sequence[int] | None:
    """Return the unit's attack against soft, armored and air targets.

    Return None for an aircraft, whose values are on its markers.
    """
    printed = lgop_values(game, unit)
    if printed is None:
        return type_of(game, unit).attack
    missile = weapons.missile_of(game, unit)
    spent = weapons.MISSILES[missile].target if missile and not weapons.has_a_shot(game, unit) else None
    return [0 if target == spent else printed[target] for target in TARGETS]


def attack_strength(game: Game, attackers: Sequence[Stand], against: str) -> int:
    """Return the attackers' total against a kind of target, or 0 if any one's value is not known."""
    values = [attack_values(game, unit) for unit in attackers]
    return 0 if None in values else sum(each[TARGETS.index(against)] for each in values if each)


def defence_value(game: Game, unit: Stand) -> int:
    printed = lgop_values(game, unit)
    return int(printed["defence"] if printed else type_of(game, unit).defence or 0)


def best_defender(game: Game, stack: Sequence[Stand]) -> Stand:
    """Return the unit that a stack defends with."""
    return max(stack, key=lambda unit: (defence_value(game, unit), type_of(game, unit).armored))


def can_harm(game: Game, unit: Stand, target: str) -> bool:
    values = attack_values(game, unit)
    return bool(values[TARGETS.index(target)] if values else weapons.marker_against(game, unit, target))


def _suggested_column(game: Game, attack: int, defence: int) -> str:
    table = tables.table(game, "combat")
    if not table["column_by"]:
        raise Unfinished("Pick the column.", "column")
    column = columns.column_for(table, attack, defence, tables.shifts(game, "combat"))
    require(column.is_allowed, "Such an attack is not allowed.", "attack")
    return column.name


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
    """Return the attack's column and modifiers. Entered strengths or a picked column overrule the units'."""
    suggested = column == SUGGESTED
    if suggested and not (targets or defence):
        raise Unfinished(NOTHING_PICKED, "column")
    if targets:
        defender = best_defender(game, targets)
        against, defence = type_of(game, defender).target, defence or defence_value(game, defender)
    for unit in attackers:
        # An LGOP's real values may differ from the cup's, so an entered strength is trusted.
        is_overruled = unit["home"] == LGOP and attack
        lacks = "has no marker for" if unit["id"] in game.state["markers"] else "cannot attack"
        require(
            is_overruled or can_harm(game, unit, against),
            f"{unit['name']} {lacks} {against} targets.",
            "attackers",
        )
    attack = attack or attack_strength(game, attackers, against)

    if suggested and not attack and attackers:
        raise Unfinished("An aircraft's strength is on its marker. Enter it, or pick the column.", "attack")
    if suggested and not (attack and defence):
        raise Unfinished(NOTHING_PICKED, "column")
    if suggested:
        column = _suggested_column(game, attack, defence)

    hawks_at_a_transport = (
        attackers
        and all(unit["home"] == "hawk" for unit in attackers)
        and any(unit["home"] == "c130" for unit in targets)
    )
    claimed = [] if hawks_at_a_transport else [f"{side}_at_night"]
    if side == "koni" and (trees or any(triggers.is_owed(game, unit["id"]) for unit in targets)):
        claimed.append("trees")
    modifiers = tables.modifiers(game, "combat", claimed)
    if terrain:
        modifiers.add(terrain, "Terrain")
    return Assessment(
        against, f"{attack} against {defence}" if attack and defence else "", column, suggested, modifiers
    )
