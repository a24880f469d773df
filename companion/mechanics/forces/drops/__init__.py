"""Air landings: who jumps in which stick, how and where each lands, and the record of it."""

from companion.engine.rules import Rules
from companion.engine.scenario_data import ScenarioData

from . import correction, grounds, landing, panels, pre_rolled, record_sheet, records, sticks
from .losses import group_sizes, killed
from .records import declared

__all__ = ["declared", "group_sizes", "killed", "rules_for"]


def rules_for(data: ScenarioData) -> Rules:
    """Return the rules that a scenario's drops need. Only those with a step are planned and pre-rolled."""
    drops, in_a_step = data["drops"], records.declared(data)
    used = [
        (records.rules, drops),
        (sticks.rules, in_a_step),
        (landing.rules, in_a_step),
        (correction.rules, drops),
        (panels.rules, in_a_step),
        (grounds.rules, any(each["grounds"] or records.is_placed_singly(each) for each in drops)),
        (record_sheet.rules, drops),
        (pre_rolled.rules, in_a_step),
    ]
    return Rules.of(*(rules for rules, needed in used if needed))
