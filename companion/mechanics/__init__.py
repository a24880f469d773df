"""What a scenario file can declare: tables, tracks, cups, rosters, counters, secrets and scores."""

from collections.abc import Mapping
from typing import Any

from companion.engine.rules import Rules

from . import (
    arrivals,
    checklists,
    cups,
    endings,
    events,
    flags,
    levers,
    plots,
    position,
    recurring,
    reference,
    scores,
    tables,
    track,
    tray,
    values,
)
from .ledger import book, display
from .report import sheet as report
from .rosters import editing, panels, play


def rules_for(data: Mapping[str, Any]) -> Rules:
    """The mechanics that this scenario uses."""
    parts = [
        position.rules,
        reference.rules,
        report.rules,
        track.rules,
        tray.rules,
        tables.rules,
        checklists.rules,
        values.rules,
        flags.rules,
        plots.rules,
    ]
    if data["roster"]:
        parts += [play.rules, panels.rules]
        if data["roster"]["editable"]:
            parts.append(editing.rules)
    if data["ledger"]:
        parts += [book.rules, display.rules]
    when_declared = {
        "cups": cups,
        "recurring": recurring,
        "levers": levers,
        "score": scores,
        "endings": endings,
        "events": events,
        "arrivals": arrivals,
    }
    return Rules.of(*parts, *(module.rules for key, module in when_declared.items() if data[key]))
