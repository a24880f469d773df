"""What the players may do themselves."""

from companion.engine.rules import WHOSE_STEP, Rules

rules = Rules()
rules.let(WHOSE_STEP, "choose_response_force", "bring_on")
