"""Checks that the ids among a file's `[own]` figures point at something. `Rules.own_ids` places them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from companion.engine.scenario_data import ScenarioData

from . import folders
from .problems import Fault, KeyPath, quoted, suggestion


def faults(written: Any, data: ScenarioData, rule_folders: Sequence[Path]) -> Iterator[Fault]:
    """Yield a fault for each unknown id in `written`, which is `[own]` as it was before any upgrade."""
    for folder in rule_folders:
        # The rules allow for a variant that removes something which their own figures name.
        inherited = folders.source_of(folder / folders.FILE_NAME).data.get("own") if data["extends"] else {}
        for place, what, known in (each for hook in folders.rules_in(folder).own_ids for each in hook(data)):
            allowed = {*known, *(id for _, id in _ids_at(inherited, place.split(".")))}
            for path, id in _ids_at(written, place.split(".")):
                if id not in allowed:
                    yield Fault(("own", *path), f"There is no {what} {quoted(id)}. {suggestion(id, known)}")


def _ids_at(figures: Any, place: Sequence[str], path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Yield each text at a place, with its path. "*" stands for every item, and "KEY" for every key."""
    if isinstance(figures, str) and set(place) <= {"*"}:
        yield path, figures
    elif place and isinstance(figures, dict | list):
        for key, inner in figures.items() if isinstance(figures, dict) else enumerate(figures):
            if place[0] == "KEY" and isinstance(key, str):
                yield (*path, key), key
            elif place[0] in ("*", key):
                yield from _ids_at(inner, place[1:], (*path, key))
