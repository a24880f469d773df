"""Airborne!, Mike Fischer's third scenario for Gators!."""

from companion.engine.rules import Rules

from . import (
    airlift,
    airstrips,
    combat,
    drop,
    hawks,
    landings,
    loading,
    missions,
    on_landing,
    seats,
    sheets,
    units,
    weapons,
    wind,
)

rules = Rules.of(
    units.rules,
    wind.rules,
    hawks.rules,
    airstrips.rules,
    loading.rules,
    missions.rules,
    drop.rules,
    landings.rules,
    airlift.rules,
    weapons.rules,
    combat.rules,
    on_landing.rules,
    sheets.rules,
    seats.rules,
)
