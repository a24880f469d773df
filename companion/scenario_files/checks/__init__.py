"""What a scenario's keys cannot say alone."""

from collections.abc import Collection
from typing import Any

from companion.engine.rules import Rules

from ..problems import Fault
from . import consistency, effects, names, tables, victory


def faults(data: dict[str, Any], rules: Rules, templates: Collection[str]) -> list[Fault]:
    """`templates` are the panels that can be drawn."""
    found = list(names.faults(data, rules, templates))
    # These would trip over a name that leads nowhere.
    found = found or [*consistency.faults(data), *effects.faults(data), *victory.faults(data)]
    return [*found, *tables.faults(data)]
