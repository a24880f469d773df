"""The wind, and any other state that drifts by tables, such as the weather, the tide or visibility."""

from companion.engine.rules import Rules
from companion.engine.scenario_data import ScenarioData

from . import names, panels, record, rolling
from .rolling import every_state

__all__ = ["every_state", "rules_for"]


def rules_for(data: ScenarioData) -> Rules:
    """Return the rules for a scenario's `[wind]` and `[[weather]]`."""
    wind = [rolling.rules_of(data, "wind"), panels.wind_rules] if data["wind"] else []
    weather = [rolling.rules_of(data, "weather"), panels.weather_rules] if data["weather"] else []
    return Rules.of(rolling.rules, names.rules, record.rules, *wind, *weather)
