"""Makes a scenario of as much of a draft as is valid, so that the builder has names despite faults."""

from copy import deepcopy
from typing import Any

from companion.engine.scenario import Scenario
from companion.scenario_files import folders, loader
from companion.scenario_files.keys import REQUIRED
from companion.scenario_files.problems import FaultyData, KeyPath
from companion.scenario_files.raw_data import RawData, as_list
from companion.scenario_files.schema import ScenarioFile

from .places import key_at, put, value_at

MOST_ROUNDS = 30

_LEAST: RawData = {
    "id": "draft",
    "title": "Draft",
    "sides": [{"id": "blue", "name": "Blue"}],
    "phases": [{"id": "turn", "title": "The turn"}],
}
# One of these suits almost any key that must be given, so that its item need not be left out.
_STAND_INS: tuple[Any, ...] = ("unnamed", 1, [{"id": "unnamed", "name": "Unnamed", "range": 1}])


def scenario_of(data: RawData, inherited_rules: list[str]) -> Scenario:
    """Return an unchecked scenario, for its names alone. It cannot be played."""
    rules = [*inherited_rules, *map(str, as_list(data.get("rules", [])))]
    raw = _LEAST | deepcopy(data) | {"rules": [id for id in rules if id in folders.with_python()]}
    tried: dict[KeyPath, int] = {}
    for _ in range(MOST_ROUNDS):
        try:
            return loader.unchecked(raw)
        except FaultyData as error:
            # Later items go first, so that leaving one out moves none that is still to be handled.
            for path in sorted({each.path for each in error.faults}, key=_in_order, reverse=True):
                tried[path] = tried.get(path, -1) + 1
                _get_past(raw, path, tried[path])
    return loader.unchecked(_LEAST)


def _in_order(path: KeyPath) -> list[str]:
    return [f"{part:>9}" for part in path]


def _get_past(raw: RawData, path: KeyPath, tries: int) -> None:
    """Leave out what is at fault, or give it a stand-in if its item needs it."""
    key, parent = key_at(ScenarioFile, path), value_at(raw, path[:-1])
    if not path:
        return
    if len(path) == 1:
        put(raw, path, deepcopy(_LEAST.get(str(path[0]))))
    elif isinstance(parent, list) and isinstance(path[-1], int) and path[-1] < len(parent):
        del parent[path[-1]]
    elif isinstance(parent, dict) and key and key.default is REQUIRED and tries < len(_STAND_INS):
        put(raw, path, deepcopy(_STAND_INS[tries]))
    elif isinstance(parent, dict) and path[-1] in parent and not (key and key.default is REQUIRED):
        del parent[path[-1]]
    else:
        _get_past(raw, path[:-1], len(_STAND_INS))
