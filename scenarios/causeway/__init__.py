"""Causeway, a scenario for Battlefront WWII by Fire and Fury Games."""

from companion.engine.rules import Rules

from . import (
    calls,
    casualties,
    fire_support,
    former_drop,
    former_groups,
    german_reinforcements,
    order_of_battle,
    own_figures,
    rubble,
    seats,
    surprises,
    us_reinforcements,
)

rules = Rules.of(
    own_figures.rules,
    rubble.rules,
    order_of_battle.rules,
    casualties.rules,
    former_groups.rules,
    calls.rules,
    us_reinforcements.rules,
    german_reinforcements.rules,
    fire_support.rules,
    surprises.rules,
    seats.rules,
    former_drop.rules,
)
