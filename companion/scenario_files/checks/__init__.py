"""Checks that the keys of a scenario agree with each other, once each is valid by itself."""

from collections.abc import Collection

from companion.engine.rules import Rules
from companion.engine.scenario_data import ScenarioData

from ..problems import Blocker, Doubt, Fault
from . import (
    arrivals,
    assets,
    consistency,
    drops,
    effects,
    formulas,
    groups,
    names,
    tables,
    texts,
    triggers,
    units,
    victory,
    weather,
)


def faults(data: ScenarioData, rules: Rules, templates: Collection[str]) -> list[Fault]:
    """Return every fault that the checks find. `templates` names the panels that have a template."""
    found = [*names.faults(data, rules, templates), *formulas.faults(data, rules)]
    found = [each if isinstance(each, Doubt) else Blocker(*each) for each in found]
    # These checks look ids up, so they run only if every id is known.
    found = found or [
        *consistency.faults(data),
        *effects.faults(data),
        *units.faults(data),
        *victory.faults(data),
        *weather.faults(data),
        *arrivals.faults(data),
        *triggers.faults(data),
        *drops.faults(data),
        *groups.faults(data),
        *assets.faults(data),
    ]
    return [*found, *tables.faults(data), *texts.faults(data, rules)]
