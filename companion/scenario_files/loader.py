"""Makes a Scenario from a text, from a file, or from the copy of the data that a game stores."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from companion import mechanics
from companion.engine import gate
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from companion.engine.scenario_data import ScenarioData
from companion.files import TEMPLATES

from . import checks, fault_locations, folders, inherited_tables, upgrading, variants
from .implied import add_implied
from .problems import BadScenario, Doubt, Fault, FaultyData, Problem, quoted, suggestion
from .text import Source
from .validation import validate

MOST_BASES = 10

_NO_OTHERS: Mapping[str, str] = {}


class _BadChain(FaultyData):
    """A chain of variants loops or is too long. No one scenario in the chain is to blame."""


def parse(text: str, others: Mapping[str, str] = _NO_OTHERS) -> Scenario:
    """Return the scenario in a text. Raises BadScenario.

    It may extend an installed scenario or one of `others`, which are texts by id. It cannot bring in Python.
    """
    return _from_source(Source(text), others, None)


def read(path: Path) -> Scenario:
    """Return the scenario in a file or a folder, with any Python rules beside it. Raises BadScenario."""
    file = path / folders.FILE_NAME if path.is_dir() else path
    return _from_source(Source(folders.text_of(file)), _NO_OTHERS, folders.python_beside(file))


def from_data(raw: Mapping[str, Any]) -> Scenario:
    """Return the scenario for a game's stored data, with the installed Python rules. Raises BadScenario."""
    try:
        return _assemble(raw, {}, is_stored=True)
    except FaultyData as error:
        raise fault_locations.as_bad_scenario(error, raw, None) from None
    except RecursionError:
        raise BadScenario([Problem("", "It is nested too deeply.")]) from None


def _from_source(source: Source, others: Mapping[str, str], python: Path | None) -> Scenario:
    raw = source.data
    try:
        raw = _merge_with_bases(raw, others, python, [])
        scenario = _assemble(raw, {str(raw.get("id")): python} if python else {})
        # A game's copy will be validated again, and the implied parts may take a list past its limit.
        validate(scenario.data)
        _require_tables_for_python_rules(scenario.data)
    except FaultyData as error:
        raise fault_locations.as_bad_scenario(error, raw, source) from None
    return scenario


def _require_tables_for_python_rules(data: ScenarioData) -> None:
    files = [file for id, file in folders.files().items() if id in data["rules"] and id != data["id"]]
    if faults := [
        each for file in files for each in inherited_tables.removed(folders.source_of(file).data, data)
    ]:
        raise FaultyData(faults)


def _merge_with_bases(
    raw: dict[str, Any], others: Mapping[str, str], python: Path | None, chain: list[str]
) -> dict[str, Any]:
    """Return the raw data merged with all that it extends. `chain` has the ids of the variants above it."""
    if python and "id" in raw:
        raw = raw | {"rules": raw["id"]}
    if (base := raw.get("extends")) is None:
        return raw
    files, chain = folders.files(), [*chain, str(raw.get("id"))]
    if base == raw.get("id"):
        raise FaultyData([Fault(("id",), "A variant needs its own `id`.")])
    if not isinstance(base, str) or base not in (*files, *others):
        hint = suggestion(str(base), [*files, *others])
        raise FaultyData([Fault(("extends",), f"There is no scenario {quoted(base)}. {hint}")])
    if base in chain:
        raise _BadChain([Fault(("extends",), f"The chain {' → '.join([*chain, base])} never ends.")])
    if len(chain) > MOST_BASES:
        raise _BadChain([Fault(("extends",), f"Variants of variants go at most {MOST_BASES} deep.")])
    file = files.get(base)
    try:
        source = folders.source_of(file) if file else Source(others[base])
        base_data = _merge_with_bases(source.data, others, file and folders.python_beside(file), chain)
        validate(base_data)
    except _BadChain:
        raise
    except (BadScenario, FaultyData):
        raise FaultyData(
            [Fault(("extends",), f"“{base}” has a fault of its own. Mend that first.")]
        ) from None
    return variants.merged(upgrading.with_former_figures(base_data, raw), raw)


def _assemble(raw: Mapping[str, Any], python: dict[str, Path], *, is_stored: bool = False) -> Scenario:
    """Validate the data, add what it implies, join its rules and check it. Raises FaultyData."""
    data = validate(raw)
    data["rules"] = list(dict.fromkeys(data["rules"]))
    known = folders.with_python() | python
    if unknown := [id for id in data["rules"] if id not in known]:
        raise FaultyData(
            [
                Fault(
                    ("rules",),
                    f"It needs the Python rules of “{unknown[0]}”, which are not installed here.",
                )
            ]
        )
    rule_folders = tuple(known[id] for id in data["rules"])
    data = upgrading.upgraded(data, rule_folders)
    add_implied(data)
    rules = Rules.of(gate.RULES, mechanics.rules_for(data), *map(folders.rules_in, rule_folders))
    faults = checks.faults(data, rules, _panel_templates(rule_folders))
    if faults := [each for each in faults if not (is_stored and isinstance(each, Doubt))]:
        raise FaultyData(faults)
    return Scenario(data, rules, rule_folders[::-1])


@cache
def _panel_templates(rule_folders: tuple[Path, ...]) -> set[str]:
    return {file.stem for folder in (*rule_folders, TEMPLATES) for file in folder.glob("panels/*.html")}
