"""Airborne!, Mike Fischer's third scenario for Gators!."""

from companion.engine.rules import Rules

from . import (
    airlift,
    airstrips,
    boats,
    combat,
    drop,
    former_drop,
    hawks,
    landings,
    loading,
    losses,
    missions,
    on_landing,
    own_figures,
    seats,
    sheets,
    targets,
    units,
    weapons,
    wind_upgrade,
)

rules = Rules.of(
    own_figures.rules,
    units.rules,
    wind_upgrade.rules,
    hawks.rules,
    airstrips.rules,
    loading.rules,
    missions.rules,
    drop.rules,
    landings.rules,
    boats.rules,
    airlift.rules,
    weapons.rules,
    targets.rules,
    combat.rules,
    losses.rules,
    on_landing.rules,
    sheets.rules,
    seats.rules,
    former_drop.rules,
)
