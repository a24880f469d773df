"""What a scenario file can declare: tables, rosters, flags, counters, secrets, levers and scores."""

from collections.abc import Mapping
from typing import Any

from companion.engine.rules import Rules

from . import checklists, levers, position, scores, tables, tray, values
from .rosters import editing, panels, play


def rules_for(data: Mapping[str, Any]) -> Rules:
    """The mechanics that this scenario uses."""
    parts = [position.rules, tray.rules, tables.rules, checklists.rules, values.rules]
    if data["roster"]:
        parts += [play.rules, editing.rules, panels.rules]
    if data["levers"]:
        parts.append(levers.rules)
    if data["score"]:
        parts.append(scores.rules)
    return Rules.of(*parts)
