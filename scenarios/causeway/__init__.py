"""Causeway, a scenario for Battlefront WWII by Fire and Fury Games."""

from companion.engine.rules import Rules

from . import (
    casualties,
    drop,
    fire_support,
    record,
    reinforcements,
    reorganizing,
    rubble,
    seats,
    sticks,
    surprises,
)

rules = Rules.of(
    rubble.rules,
    sticks.rules,
    drop.rules,
    record.rules,
    casualties.rules,
    reorganizing.rules,
    reinforcements.rules,
    fire_support.rules,
    surprises.rules,
    seats.rules,
)
