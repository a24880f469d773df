"""Reads a rulebook: a base game's turn sequence, states, unit numbers and charts, for any scenario."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from . import fault_locations
from .problems import Fault, FaultyData, quoted, suggestion
from .raw_data import as_list
from .schema.dice import with_own_dice_written_out
from .schema.rulebooks import KIND, RulebookFile
from .text import Source
from .validation import keys_of, load, walk

STEPS = "steps"  # Under [scenarios.ID], this says which of that scenario's steps each phase is.
_NOT_TO_BE_CHANGED = ("id", "title", "extends", "order", "rules", "rulebook", "replace")


@dataclass(frozen=True, eq=False)
class Rulebook:
    id: str
    title: str
    summary: str
    credit: str
    source: Source

    @property
    def written(self) -> dict[str, Any]:
        """Its keys as the author wrote them, which are valid but have no defaults."""
        return self.source.data


def is_rulebook(raw: Mapping[str, Any]) -> bool:
    return "kind" in raw


def rulebook_in(source: Source) -> Rulebook:
    """Return a text's rulebook, having checked what can be checked with no scenario. Raises BadScenario."""
    try:
        data = load(RulebookFile, with_own_dice_written_out(source.data))
        if faults := [*_check_phases(data), *_check_changes(data)]:
            raise FaultyData(faults)
    except FaultyData as error:
        raise fault_locations.as_bad_scenario(error, source.data, source) from None
    return Rulebook(data["id"], data["title"], data["summary"], data["credit"], source)


def _phases(data: Mapping[str, Any]) -> list[str]:
    return [each["id"] for each in data["phases"]]


def _no_such_phase(id: str, data: Mapping[str, Any]) -> str:
    return f"The {KIND} has no phase {quoted(id)}. {suggestion(id, _phases(data))}"


def _check_phases(data: Mapping[str, Any]) -> Iterator[Fault]:
    phases = _phases(data)
    for at, id in enumerate(phases):
        if id in phases[:at]:
            yield Fault(("phases", at, "id"), f"The id “{id}” is used twice. Give this one another.")
    for path, schema, record in walk(data, RulebookFile):
        for name, key in keys_of(schema).items():
            for id in as_list(record[name] or []) if key.kind.refers_to in ("step", "phase") else ():
                if id not in phases:
                    yield Fault((*path, name), _no_such_phase(id, data))


def _check_changes(data: Mapping[str, Any]) -> Iterator[Fault]:
    for scenario, changes in data["scenarios"].items():
        for key in _NOT_TO_BE_CHANGED:
            if key in changes:
                yield Fault(("scenarios", scenario, key), f"A {KIND} cannot change `{key}`. Write a variant.")
        path, steps = ("scenarios", scenario, STEPS), changes.get(STEPS, {})
        if not isinstance(steps, dict) or not all(
            isinstance(id, str) for ids in steps.values() for id in as_list(ids)
        ):
            yield Fault(path, 'Give the scenario’s steps for each phase, as { fire = ["shoot", "react"] }.')
            continue
        yield from (Fault((*path, id), _no_such_phase(id, data)) for id in steps if id not in _phases(data))
