"""The actions that a player may take."""

from companion.engine.rules import WHOSE_STEP, Rules

rules = Rules()
rules.let(WHOSE_STEP, "choose_response_force", "bring_on")
