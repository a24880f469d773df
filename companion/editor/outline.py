"""Lists the sides, phases, tables and elements that a draft has, even if it does not pass the check."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.scenario_files import folders

from . import top_keys

Data = Mapping[str, Any]


class Outline(NamedTuple):
    """A draft's side names, phase names, tables and elements, each by id."""

    sides: dict[str, str]
    phases: dict[str, str]
    tables: dict[str, Data]
    elements: dict[str, Data]

    @classmethod
    def of(cls, *layers: Data) -> "Outline":
        """Return the outline of unchecked scenario data, in which each layer extends the one before."""
        sides = {id: str(side.get("name", id)) for id, side in _by_id(layers, "sides").items()}
        phases = {
            id: ": ".join(filter(None, [sides.get(str(phase.get("side"))), str(phase.get("title", id))]))
            for id, phase in _by_id(layers, "phases").items()
        }
        return cls(sides, phases, _by_id(layers, "tables"), _by_id(layers, "roster.elements"))


def outline_of(texts: Sequence[str]) -> Outline:
    """Return a draft's outline. `texts` has its text, then those of the drafts it extends, nearest first."""
    layers = [top_keys.parse_or_empty(text) for text in texts]
    base = top_keys.top_key(texts[-1], "extends")
    while file := folders.files().get(base):
        layers.append(folders.source_of(file).data)
        base = layers[-1].get("extends", "")
    return Outline.of(*reversed(layers))


def items(value: Any) -> list[Data]:
    """Return the dicts in a list. A single value counts as a list of one."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _by_id(layers: Sequence[Data], name: str) -> dict[str, Data]:
    found: dict[str, Data] = {}
    for layer in layers:
        replaced = layer.get("replace")
        if name in (replaced if isinstance(replaced, list) else [replaced]):
            found.clear()
        entries = [layer]
        for part in name.split("."):
            entries = [each for entry in entries for each in items(entry.get(part))]
        for entry in entries:
            if isinstance(id := entry.get("id"), str):
                found[id] = {**found.get(id, {}), **entry}
    return {id: entry for id, entry in found.items() if not entry.get("remove")}
