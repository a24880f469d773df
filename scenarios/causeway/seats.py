"""The actions that a player may take in a game with no referee."""

from companion.engine.rules import ANY_SIDE, Rules

rules = Rules()
rules.let_without_referee("us", "occupy_checkpoint", "spring_ambush")
rules.let_without_referee("german", "end_strafing")
rules.let_without_referee(ANY_SIDE, "fire_at_p47")
