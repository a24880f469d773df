"""Arrivals: who waits off the table, what brings them on, how long they take, and where they enter."""

from companion.engine.rules import Rules
from companion.engine.scenario_data import ArrivalData, ScenarioData

from . import calls, entering, one_by_one, panels, records, together
from .one_by_one import dice_this_turn
from .records import as_option, declared, manner, waiting

__all__ = ["as_option", "declared", "dice_this_turn", "manner", "rules_for", "tasks_of", "waiting"]


def tasks_of(arrival: ArrivalData) -> list[str]:
    """Return the names of the actions that an arrival puts on the big button, in order."""
    return {
        "call": [calls.action_name(arrival)],
        "together": ["reinforce"],
        "one by one": ["roll_arrivals", "bring_on"] if arrival["roll"] else ["bring_on"],
    }[records.manner(arrival)]


def rules_for(data: ScenarioData) -> Rules:
    """Return the rules of a scenario's arrivals."""
    modules = (records, entering, together, one_by_one, panels)
    return Rules.of(*(module.rules for module in modules), calls.actions_for(data))
