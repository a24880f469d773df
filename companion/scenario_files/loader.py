"""Makes a Scenario from a text, from a file, or from the copy of the data that a game stores."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from companion import mechanics
from companion.engine import gate
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from companion.engine.scenario_data import ScenarioData
from companion.files import TEMPLATES

from . import (
    checks,
    fault_locations,
    folders,
    hidden_faults,
    inherited_tables,
    own_ids,
    rulebook_merging,
    upgrading,
    variants,
)
from .implied import add_implied
from .problems import BadScenario, Doubt, Fault, FaultyData, Problem, quoted, suggestion
from .rulebooks import Rulebook, is_rulebook, rulebook_in
from .text import Source
from .validation import validate

MOST_BASES = 10

_NO_OTHERS: Mapping[str, str] = {}


class _BadChain(FaultyData):
    """A chain of variants loops or is too long. No one scenario in the chain is to blame."""


def parse(text: str, others: Mapping[str, str] = _NO_OTHERS) -> Scenario:
    """Return the scenario in a text. Raises BadScenario.

    What it extends, and its rulebook, are installed or among `others`, which are texts by id. It cannot bring
    in Python.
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


@lru_cache(maxsize=32)
def with_rulebook(scenario: Scenario, book: Rulebook) -> Scenario:
    """Return a scenario with a rulebook merged in. Raises BadScenario, with the rulebook's lines."""
    if scenario.data["rulebook"] == book.id:
        return scenario
    python = dict(zip(scenario.data["rules"], scenario.folders[::-1], strict=True))
    return _assemble_with(dict(scenario.data), book, python)


def sample_for(book: Rulebook) -> Scenario:
    """Return a plain scenario of two units, with the rulebook's own phases. Raises BadScenario."""
    sides = [{"id": id, "name": id.capitalize()} for id in ("blue", "red")]
    roster = {"elements": [e | {"id": f"{e['id']}_unit", "side": e["id"], "stands": 4} for e in sides]}
    raw = {"id": book.id, "title": book.title, "turns": 6, "sides": sides, "roster": roster}
    return _assemble_with(raw, book, {})


def _assemble_with(raw: dict[str, Any], book: Rulebook, python: dict[str, Path]) -> Scenario:
    merged = book.written  # The faults of the merge itself have paths through the rulebook.
    try:
        merged = rulebook_merging.merged(raw, book)
        scenario = _assemble(merged, python)
        validate(scenario.data)
    except FaultyData as error:
        raise fault_locations.as_bad_scenario(error, merged, book.source) from None
    return scenario


def with_its_rulebook(raw: dict[str, Any], others: Mapping[str, str]) -> dict[str, Any]:
    """Return raw data merged with the rulebook that it names. Raises FaultyData."""
    id, files = raw["rulebook"], folders.rulebook_files()
    if not isinstance(id, str) or id not in (*files, *others):
        hint = suggestion(str(id), files)
        raise FaultyData([Fault(("rulebook",), f"There is no rulebook {quoted(id)}. {hint}")])
    try:
        book = rulebook_in(folders.source_of(files[id]) if id in files else Source(others[id]))
        return rulebook_merging.merged(raw, book)
    except BadScenario:
        raise FaultyData([Fault(("rulebook",), f"“{id}” has a fault of its own. Mend that first.")]) from None
    except FaultyData as error:
        reasons = (f"“{id}” does not fit this scenario. {each.message}" for each in error.faults)
        raise FaultyData([Fault(("rulebook",), each) for each in reasons]) from None


def _from_source(source: Source, others: Mapping[str, str], python: Path | None) -> Scenario:
    if is_rulebook(source.data):
        advice = "Only a rulebook has `kind`, and it is played with a scenario. In a scenario, leave it out."
        raise BadScenario([Problem("kind", advice, source.line_of(("kind",)))])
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
    raw: dict[str, Any], others: Mapping[str, str], python: Path | None, chain: Sequence[str]
) -> tuple[dict[str, Any], list[Fault]]:
    """Return the raw data merged with its bases and its rulebook, and the faults of the changes left out.

    `chain` has the ids of the variants above it.
    """
    if python and "id" in raw:
        raw = raw | {"rules": raw["id"]}
    if (base := base_data(raw, others, chain)) is None:
        return (with_its_rulebook(raw, others) if "rulebook" in raw else raw), []
    merged, faults = variants.merged(base, raw)
    if merged.get("rulebook") == base.get("rulebook"):
        return merged, faults
    if "rulebook" in base:
        raise FaultyData([Fault(("rulebook",), f"“{base['id']}” has its rulebook already. Leave this out.")])
    return with_its_rulebook(merged, others), faults


def base_data(
    raw: dict[str, Any], others: Mapping[str, str], chain: Sequence[str] = ()
) -> dict[str, Any] | None:
    """Return the raw data of what a variant extends, or None if it is no variant. Raises FaultyData."""
    if (base := variants.base_of(raw)) is None:
        return None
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
        data, faults = _merge_with_bases(source.data, others, file and folders.python_beside(file), chain)
        if faults:
            raise FaultyData(faults)
        validate(data)
    except _BadChain:
        raise
    except (BadScenario, FaultyData):
        raise FaultyData(
            [Fault(("extends",), f"“{base}” has a fault of its own. Mend that first.")]
        ) from None
    return upgrading.with_former_figures(data, raw)


def _assemble(raw: Mapping[str, Any], python: dict[str, Path], *, is_stored: bool = False) -> Scenario:
    """Validate the data, add what it implies, join its rules and check it. Raises FaultyData."""
    data, rules, rule_folders = _with_rules(raw, python)
    faults = checks.faults(data, rules, panel_templates(rule_folders))
    if not is_stored:
        faults += [*own_ids.faults(raw.get("own"), data, rule_folders), *_removed_from_python_rules(data)]
    if faults := [each for each in faults if not (is_stored and isinstance(each, Doubt))]:
        raise FaultyData(faults)
    return Scenario(data, rules, rule_folders[::-1])


def unchecked(raw: Mapping[str, Any]) -> Scenario:
    """Return a scenario whose keys are valid but may not agree, so it cannot be played. Raises FaultyData."""
    data, rules, rule_folders = _with_rules(raw, {})
    return Scenario(data, rules, rule_folders[::-1])


def _with_rules(
    raw: Mapping[str, Any], python: dict[str, Path]
) -> tuple[ScenarioData, Rules, tuple[Path, ...]]:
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
    return data, rules, rule_folders


@cache
def panel_templates(rule_folders: tuple[Path, ...]) -> set[str]:
    """Return the names of the panels that have a template, in the app or in these folders."""
    return {file.stem for folder in (*rule_folders, TEMPLATES) for file in folder.glob("panels/*.html")}
