"""Bridgehead, a mission for WarStrike."""

from companion.engine.rules import Rules

from . import morale, seats, setting_up

rules = Rules.of(setting_up.rules, morale.rules, seats.rules)
