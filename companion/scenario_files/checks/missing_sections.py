"""Says which section a file lacks, when its steps or pages name a panel or a task that comes with one."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.engine.rules import Rules
from companion.engine.scenario_data import ScenarioData
from companion.engine.words import listed
from companion.mechanics import levers, step_results
from companion.mechanics.assets import panels as asset_panels
from companion.mechanics.cups import contents, draws
from companion.mechanics.forces import arrivals
from companion.mechanics.forces import panels as roster_panels
from companion.mechanics.forces.arrivals import one_by_one, together
from companion.mechanics.forces.arrivals import panels as arrival_panels
from companion.mechanics.forces.drops import grounds, landing, sticks
from companion.mechanics.forces.drops import panels as drop_panels
from companion.mechanics.forces.groups import bands, command, reorganizing, summary
from companion.mechanics.scoring import endings, ledger, ledger_display, questions, score_display
from companion.mechanics.triggers import game_events, owed
from companion.mechanics.weather import panels as weather_panels

from ..problems import Fault, KeyPath, quoted

_RULES_OF = {
    "[roster]": roster_panels.rules,
    "[[drops]]": Rules.of(sticks.rules, landing.rules, drop_panels.rules),
    "[[drops]] with `grounds`": grounds.rules,
    "[[groups]]": Rules.of(reorganizing.rules, summary.rules),
    "[command]": command.rules,
    "[casualties]": bands.rules,
    "[[arrivals]]": Rules.of(together.rules, one_by_one.rules, arrival_panels.rules),
    "[[assets]]": asset_panels.rules,
    "[wind]": weather_panels.wind_rules,
    "[[weather]]": weather_panels.weather_rules,
    "[[cups]]": contents.rules,
    "[[cups]] with `steps`": draws.rules,
    "[[events]]": game_events.rules,
    "[[events]] with `until`": owed.rules,
    "[[events]], or a table or a cup with `steps`": step_results.rules,
    "[[levers]]": levers.rules,
    "[score]": Rules.of(questions.rules, score_display.rules),
    "[ledger]": Rules.of(ledger.rules, ledger_display.rules),
    "[[endings]]": endings.rules,
}


class Reference(NamedTuple):
    """A place where a file names something."""

    path: KeyPath
    what: str  # This is the kind of thing that it must name, such as "side" or "panel".
    name: str


def section_of(named: Reference, data: ScenarioData) -> str | None:
    """Return the heading of the section that brings a panel or an action, if one does."""
    if named.what == "action" and named.name.startswith("call_") and not arrivals.declared(data):
        return "[[arrivals]]"
    for heading, rules in _RULES_OF.items():
        brought = {"panel": rules.panels.keys(), "action": rules.actions.keys()}.get(named.what, ())
        if named.name.partition(":")[0] in brought:
            return heading
    return None


def fault(section: str, named: Sequence[Reference], data: ScenarioData) -> Fault:
    """Return one fault for all of the places that need a missing section."""
    by_place: dict[str, list[str]] = {}
    for each in named:
        by_place.setdefault(_place(each.path, data), []).append(each.name)
    needs = "; ".join(f"{listed(map(quoted, names))} in {place}" for place, names in by_place.items())
    if not data["extends"]:
        return Fault(
            named[0].path, f"These need {section}, which the file lacks: {needs}. Add it, or take them out."
        )
    advice = "Give each step or page remove = true, or its `panels` and `tasks` without them."
    return Fault(
        (re.findall(r"\w+", section)[0],), f"These need {section}, which the variant lacks: {needs}. {advice}"
    )


def _place(path: KeyPath, data: Any) -> str:
    """Return the step, page or list that a path leads into, as a variant would name it."""
    return f"{path[0]} “{data[path[0]][path[1]]['id']}”" if len(path) > 3 else str(path[0])
