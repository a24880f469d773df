"""A solo commando raid, from the Grid Based Wargaming blog."""

from companion.engine.rules import Rules

from . import alarm, orders, raid

rules = Rules.of(alarm.rules, orders.rules, raid.rules)
