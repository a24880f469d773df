"""What a scenario's keys cannot say alone."""

from collections.abc import Collection
from typing import Any

from companion.engine.rules import Rules

from ..problems import Faulty
from . import effects, names, sense, tables


def check(data: dict[str, Any], rules: Rules, templates: Collection[str]) -> None:
    """Raises Faulty. `templates` are the panels that can be drawn."""
    holes = list(tables.faults(data))
    # The rest would trip over a name that leads nowhere.
    faults = list(names.faults(data, rules, templates)) or [*sense.faults(data), *effects.faults(data)]
    if faults or holes:
        raise Faulty([*faults, *holes])
