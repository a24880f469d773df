"""From a text, a folder or a game's own copy of the data, to a Scenario."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, cast

from companion import mechanics
from companion.engine import gate
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from companion.engine.scenario_data import ScenarioData
from companion.files import TEMPLATES

from . import checks, fault_locations, folders, inherited_tables, variants
from .implied import wire
from .problems import BadScenario, Doubt, Fault, Faulty, Problem, quoted, suggestion
from .text import Source
from .validation import loaded

LONGEST_LINEAGE = 10

_NONE: Mapping[str, str] = {}


class _BadLineage(Faulty):
    """A fault of the whole chain of variants, and not of one that is extended."""


def parse(text: str, others: Mapping[str, str] = _NONE) -> Scenario:
    """Raises BadScenario. It may extend `others`, which are texts by id. No Python comes in this way."""
    return _from_source(Source(text), others, None)


def read(path: Path) -> Scenario:
    """A scenario's file or folder, with any rules modules beside it. Raises BadScenario."""
    file = path / folders.FILE_NAME if path.is_dir() else path
    return _from_source(Source(folders.text_of(file)), _NONE, folders.python_beside(file))


def from_data(raw: Mapping[str, Any]) -> Scenario:
    """A game's own copy of its data, with today's rules modules. Raises BadScenario."""
    try:
        return _assembled(raw, {}, is_stored=True)
    except Faulty as faulty:
        raise fault_locations.told(faulty, raw, None) from None
    except RecursionError:
        raise BadScenario([Problem("", "It is nested too deeply.")]) from None


def _from_source(source: Source, others: Mapping[str, str], python: Path | None) -> Scenario:
    raw = source.data
    try:
        raw = _whole(raw, others, python, [])
        scenario = _assembled(raw, {str(raw.get("id")): python} if python else {})
        loaded(scenario.data)  # as a game's copy will be: what the wiring adds may pass a limit
        _require_what_the_rules_read(dict(scenario.data))
    except Faulty as faulty:
        raise fault_locations.told(faulty, raw, source) from None
    return scenario


def _require_what_the_rules_read(data: dict[str, Any]) -> None:
    files = [file for id, file in folders.files().items() if id in data["rules"] and id != data["id"]]
    if faults := [
        each for file in files for each in inherited_tables.missing(folders.source_of(file).data, data)
    ]:
        raise Faulty(faults)


def _whole(
    raw: dict[str, Any], others: Mapping[str, str], python: Path | None, lineage: list[str]
) -> dict[str, Any]:
    """With all that it extends. Raises Faulty."""
    if python and "id" in raw:
        raw = raw | {"rules": raw["id"]}
    if (base := raw.get("extends")) is None:
        return raw
    files, lineage = folders.files(), [*lineage, str(raw.get("id"))]
    if base == raw.get("id"):
        raise Faulty([Fault(("id",), "A variant needs its own `id`.")])
    if not isinstance(base, str) or base not in (*files, *others):
        hint = suggestion(str(base), [*files, *others])
        raise Faulty([Fault(("extends",), f"There is no scenario {quoted(base)}. {hint}")])
    if base in lineage:
        raise _BadLineage([Fault(("extends",), f"The chain {' → '.join([*lineage, base])} never ends.")])
    if len(lineage) > LONGEST_LINEAGE:
        raise _BadLineage([Fault(("extends",), f"Variants of variants go at most {LONGEST_LINEAGE} deep.")])
    file = files.get(base)
    try:
        source = folders.source_of(file) if file else Source(others[base])
        whole = _whole(source.data, others, file and folders.python_beside(file), lineage)
        loaded(whole)
    except _BadLineage:
        raise
    except (BadScenario, Faulty):
        raise Faulty([Fault(("extends",), f"“{base}” has a fault of its own. Mend that first.")]) from None
    return variants.merged(whole, raw)


def _assembled(raw: Mapping[str, Any], python: dict[str, Path], *, is_stored: bool = False) -> Scenario:
    data = loaded(raw)
    data["rules"] = list(dict.fromkeys(data["rules"]))
    wire(data)
    known = {
        id: folder for id, file in folders.files().items() if (folder := folders.python_beside(file))
    } | python
    if strangers := [id for id in data["rules"] if id not in known]:
        raise Faulty(
            [
                Fault(
                    ("rules",),
                    f"It needs the Python rules of “{strangers[0]}”, which are not installed here.",
                )
            ]
        )
    own = tuple(known[id] for id in data["rules"])
    rules = Rules.of(gate.RULES, mechanics.rules_for(cast(ScenarioData, data)), *map(folders.rules_in, own))
    faults = checks.faults(data, rules, _panel_templates(own))
    if faults := [each for each in faults if not (is_stored and isinstance(each, Doubt))]:
        raise Faulty(faults)
    return Scenario(cast(ScenarioData, data), rules, own[::-1])


@cache
def _panel_templates(own: tuple[Path, ...]) -> set[str]:
    return {file.stem for folder in (*own, TEMPLATES) for file in folder.glob("panels/*.html")}
