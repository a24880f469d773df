"""The actions that a player may take, with a referee and without one."""

from companion.engine.rules import ANY_SIDE, OWN_UNITS, Rules

from .targets import attacking_side

rules = Rules()
rules.let("us", "load", "ready_load", "plan_mission", "launch", "turn_back", "place", "unload", "join_pallet")
rules.let("us", "edit_cup", "use_real_cup")
rules.let("koni", "roll_hawks", "commit_attack")
rules.let(OWN_UNITS, "rearm")
rules.let_without_referee("us", "come_down", "scatter_again", "board_boat", "leave_boat", "try_roll")
# Bailing out is the US player's even in Koni's combat phase, since its draws and dice show what was aboard.
rules.let_without_referee("us", "bail_out")
rules.let_without_referee("koni", "destroy_pallet")
rules.let_without_referee(attacking_side, "attack", "mark_destroyed")
rules.let_without_referee(ANY_SIDE, "capture_airstrip")
