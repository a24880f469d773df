"""Upgrades a variant, or a game's copy, that was written for an earlier release of a scenario's rules."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from companion.engine.scenario_data import ScenarioData

from . import folders
from .validation import validate


def with_former_figures(base: dict[str, Any], variant: dict[str, Any]) -> dict[str, Any]:
    """Return a base's raw data, with those of its former `[own]` figures that the variant sets."""
    if not isinstance(wanted := variant.get("own"), dict):
        return base
    ids, installed = base.get("rules", []), folders.with_python()
    former = {
        name: deepcopy(figure)
        for id in (ids if isinstance(ids, list) else [ids])
        if id in installed
        for name, figure in folders.rules_in(installed[id]).former_figures.items()
        if name in wanted
    }
    return base | {"own": former | base.get("own", {})} if former else base


def upgraded(data: ScenarioData, rule_folders: Iterable[Path]) -> ScenarioData:
    """Return valid data after the `data_upgrades` of these folders' rules. Raises FaultyData."""
    upgrades = [(each, folder) for folder in rule_folders for each in folders.rules_in(folder).data_upgrades]
    edited = deepcopy(data) if upgrades else data
    for upgrade, folder in upgrades:
        upgrade(edited, deepcopy(_data_in(folder)))
    return data if edited == data else validate(edited)


@cache
def _data_in(folder: Path) -> ScenarioData:
    return validate(folders.source_of(folder / folders.FILE_NAME).data)
