"""Makes a Scenario from a text, from a file, or from the copy of the data that a game stores."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from companion import mechanics
from companion.engine import gate
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from companion.engine.scenario_data import ScenarioData
from companion.files import TEMPLATES

from . import checks, fault_locations, folders, hidden_faults, inherited_tables, own_ids, upgrading, variants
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
    try:
        raw, of_changes = _merge_with_bases(source.data, others, python, [])
    except FaultyData as error:
        raise fault_locations.as_bad_scenario(error, source.data, source) from None
    own_python, faults = {str(raw.get("id")): python} if python else {}, list[Fault]()
    try:
        scenario = _assemble(raw, own_python)
        # A game's copy will be validated again, and the implied parts may take a list past its limit.
        validate(scenario.data)
    except FaultyData as error:
        faults = hidden_faults.with_those_behind(raw, error.faults, partial(_faults_in, python=own_python))
    if not (of_changes or faults):
        return scenario
    # The paths of a variant's faulty changes lead through the file as it is written.
    problems = fault_locations.problems(of_changes, source.data, source)
    told = {(each.place, each.line) for each in problems}
    others_found = fault_locations.problems(faults, raw, source)
    raise fault_locations.in_order([*problems, *(e for e in others_found if (e.place, e.line) not in told)])


def _faults_in(raw: Mapping[str, Any], python: dict[str, Path]) -> Sequence[Fault]:
    try:
        _assemble(raw, python)
    except FaultyData as error:
        return error.faults
    return []


def _removed_from_python_rules(data: ScenarioData) -> Iterator[Fault]:
    for id, file in folders.files().items():
        if id in data["rules"] and id != data["id"]:
            yield from inherited_tables.removed(folders.source_of(file).data, data)


def _merge_with_bases(
    raw: dict[str, Any], others: Mapping[str, str], python: Path | None, chain: list[str]
) -> tuple[dict[str, Any], list[Fault]]:
    """Return the raw data merged with all that it extends, and the faults of the changes that were left out.

    `chain` has the ids of the variants above it.
    """
    if python and "id" in raw:
        raw = raw | {"rules": raw["id"]}
    if (base := variants.base_of(raw)) is None:
        return raw, []
    files = folders.files()
    # The merge reports a variant that keeps an installed scenario's id, together with its other faults.
    keeps_the_id = base == raw.get("id") and isinstance(base, str) and base in files and not chain
    if base == raw.get("id") and not keeps_the_id:
        raise FaultyData([variants.needs_its_own("id", f"our_{str(base)[:36]}")])
    chain = [*chain, "" if keeps_the_id else str(raw.get("id"))]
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
        base_data, faults = _merge_with_bases(
            source.data, others, file and folders.python_beside(file), chain
        )
        if faults:
            raise FaultyData(faults)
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
    if not is_stored:
        faults += [*own_ids.faults(raw.get("own"), data, rule_folders), *_removed_from_python_rules(data)]
    if faults := [each for each in faults if not (is_stored and isinstance(each, Doubt))]:
        raise FaultyData(faults)
    return Scenario(data, rules, rule_folders[::-1])


@cache
def _panel_templates(rule_folders: tuple[Path, ...]) -> set[str]:
    return {file.stem for folder in (*rule_folders, TEMPLATES) for file in folder.glob("panels/*.html")}
