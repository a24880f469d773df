"""Causeway, a scenario for Battlefront WWII by Fire and Fury Games."""

from companion.engine.rules import Rules

from . import (
    casualties,
    checkpoint,
    fire_support,
    former_calls,
    former_drop,
    former_groups,
    order_of_battle,
    own_figures,
    report_words,
    rubble,
    seats,
    surprises,
)

rules = Rules.of(
    own_figures.rules,
    rubble.rules,
    order_of_battle.rules,
    casualties.rules,
    former_groups.rules,
    former_calls.rules,
    checkpoint.rules,
    fire_support.rules,
    surprises.rules,
    report_words.rules,
    seats.rules,
    former_drop.rules,
)
