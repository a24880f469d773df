"""Causeway, a scenario for Battlefront WWII by Fire and Fury Games."""

from companion.engine.rules import Rules

from . import (
    calls,
    casualties,
    drop,
    drop_correction,
    fire_support,
    former_groups,
    german_reinforcements,
    own_figures,
    pre_rolled,
    record,
    rubble,
    seats,
    sticks,
    surprises,
    us_reinforcements,
)

rules = Rules.of(
    own_figures.rules,
    rubble.rules,
    sticks.rules,
    drop.rules,
    drop_correction.rules,
    record.rules,
    pre_rolled.rules,
    casualties.rules,
    former_groups.rules,
    calls.rules,
    us_reinforcements.rules,
    german_reinforcements.rules,
    fire_support.rules,
    surprises.rules,
    seats.rules,
)
