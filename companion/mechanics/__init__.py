"""What a scenario file can declare: tables, tracks, cups, rosters, counters, secrets and scores."""

from collections.abc import Mapping
from typing import Any

from companion.engine.rules import Rules

from . import (
    arrivals,
    checklists,
    counting,
    cups,
    drawing,
    endings,
    events,
    flags,
    levers,
    outcome,
    plots,
    position,
    recurring,
    reference,
    reinforcements,
    rolling,
    scores,
    scoring,
    tables,
    track,
    tray,
    values,
)
from .ledger import book, display
from .report import sheet as report
from .rosters import editing, panels, play

_ALWAYS = (position, report, reference, track, tray, tables, checklists, values, flags, plots)


def rules_for(data: Mapping[str, Any]) -> Rules:
    """The mechanics that this scenario uses. Their hooks run in this order."""
    rolls = any(map(rolling.is_rolled_on_request, data["tables"]))
    draws = any(map(drawing.is_drawn_by_the_file, data["cups"]))
    used = [
        (outcome.rules, rolls or draws or data["events"] or any(each["steps"] for each in data["tables"])),
        (play.rules, data["roster"]),
        (panels.rules, data["roster"]),
        (editing.rules, data["roster"] and data["roster"]["editable"]),
        (counting.losses, any(each["losses_of"] for each in data["counters"])),
        (book.rules, data["ledger"]),
        (display.rules, data["ledger"]),
        (rolling.rules, rolls or any(each["steps"] for each in data["tables"])),
        (cups.rules, data["cups"]),
        (drawing.rules, draws),
        (recurring.rules, data["recurring"]),
        (levers.rules, data["levers"]),
        (scores.rules, data["score"]),
        (scoring.rules, data["score"] and data["score"]["lines"]),
        (counting.points, any(each["points_of"] for each in data["counters"])),
        (endings.rules, data["endings"]),
        (events.rules, data["events"]),
        (reinforcements.rules, data["reinforcements"]),
        (arrivals.rules, data["arrivals"]),
    ]
    return Rules.of(*(module.rules for module in _ALWAYS), *(rules for rules, needed in used if needed))
