"""The mechanics that a scenario file can declare, such as tables, cups, rosters, secrets and scores."""

from companion.engine.rules import Rules
from companion.engine.scenario_data import ScenarioData

from . import (
    checklists,
    derived_counters,
    dice_tray,
    flags,
    force_cards,
    levers,
    plots,
    position_sheet,
    pre_rolled_sheet,
    quick_reference,
    shortening,
    stand_choices,
    step_results,
    step_texts,
    track,
    values,
    weather,
)
from .assets import panels as asset_panels
from .assets import stock, using
from .cups import contents, draws, following
from .forces import arrivals, assigning, bookkeeping, drops, editing, panels, unit_values
from .forces import sheets as unit_sheets
from .forces.groups import bands, command, consent, facts, reorganizing, summary
from .formulas import counters as formula_counters
from .formulas import names as formula_names
from .scoring import counting, endings, ledger_display, lines, questions, score_display
from .scoring import ledger as score_ledger  # Importing the package `.ledger` would replace the plain name.
from .scoring.report import sheet as report
from .tables import by_turn, lookup, rolling, unit_rolls
from .triggers import game_events, owed, schedule

_ALWAYS = (
    formula_names,
    step_texts,
    position_sheet,
    report,
    quick_reference,
    force_cards,
    track,
    shortening,
    dice_tray,
    lookup,
    checklists,
    values,
    flags,
    plots,
)


def rules_for(data: ScenarioData) -> Rules:
    """Return the rules of the mechanics that a scenario uses. Their hooks run in the order listed here."""
    has_table_rolls = any(lookup.is_rolled_on_request(each) or each["steps"] for each in data["tables"])
    has_draws = any(map(draws.is_drawn_by_the_file, data["cups"]))
    has_drops = any(each["step"] for each in data["drops"])
    has_events = bool(schedule.for_the_game(data))
    used = [
        (step_results.rules, has_table_rolls or has_draws or has_events),
        (bookkeeping.rules, data["roster"]),
        (panels.rules, data["roster"]),
        (unit_sheets.rules, data["roster"]),
        (assigning.rules, data["roster"]),
        (unit_values.rules, unit_values.are_used(data["roster"])),
        (editing.rules, data["roster"] and data["roster"]["editable"]),
        (derived_counters.losses, any(each["losses_of"] for each in data["counters"])),
        (score_ledger.rules, data["ledger"]),
        (ledger_display.rules, data["ledger"]),
        (rolling.rules, has_table_rolls),
        (unit_rolls.rules, has_table_rolls and any(each["actor"] for each in data["tables"])),
        (stand_choices.rules, data["roster"] and stand_choices.are_used(data)),
        (contents.rules, data["cups"]),
        (draws.rules, has_draws),
        (owed.rules, schedule.for_units(data)),
        (levers.rules, data["levers"]),
        (lines.rules, data["score"] or data["ledger"]),
        (questions.rules, data["score"]),
        (score_display.rules, data["score"]),
        (counting.rules, data["score"] and data["score"]["lines"]),
        (derived_counters.points, any(each["points_of"] for each in data["counters"])),
        (endings.rules, data["endings"]),
        (game_events.rules, has_events),
        (arrivals.rules_for(data), arrivals.declared(data)),
        (reorganizing.rules, data["groups"]),
        (consent.rules, data["groups"]),
        (summary.rules, data["groups"] or data["command"]),
        (bands.rules, data["casualties"]),
        (command.rules, data["command"]),
        (facts.rules, data["roster"]),
        (Rules.of(stock.rules, using.rules, using.actions_for(data), asset_panels.rules), data["assets"]),
        (drops.rules_for(data), data["drops"]),
        (pre_rolled_sheet.rules, has_drops or data["wind"] or data["weather"]),
        (weather.rules_for(data), data["wind"] or data["weather"]),
        (formula_counters.rules, any(each["formula"] for each in data["counters"])),
        (following.rules, any(map(following.is_used, data["cups"]))),
        (by_turn.rules, data["tables"]),
    ]
    return Rules.of(*(module.rules for module in _ALWAYS), *(rules for rules, needed in used if needed))
