"""Air landings: who jumps in which stick, how and where each lands, and the record of it."""

from companion.engine.rules import Rules

from . import correction, landing, panels, pre_rolled, record_sheet, records, sticks
from .losses import figures

__all__ = ["figures", "rules"]

rules = Rules.of(
    records.rules,
    sticks.rules,
    landing.rules,
    correction.rules,
    panels.rules,
    record_sheet.rules,
    pre_rolled.rules,
)
