"""Upgrades a variant, or a game's copy, that was written for an earlier release of a scenario's rules."""

import json
import re
from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from companion.engine.scenario_data import ScenarioData

from . import folders
from .problems import Fault, FaultyData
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
        former = folders.rules_in(folder).former_figures
        given = [name for name in former if name in edited["own"]]
        try:
            upgrade(edited, deepcopy(_data_in(folder)))
        except (AttributeError, KeyError, TypeError, ValueError):
            # No schema describes a former figure, so one of the wrong shape shows only here.
            if not given:
                raise
            usual = "; ".join(f"{name} = {_as_toml(former[name])}" for name in given)
            advice = f"The rules cannot read a figure here. Keep to this form: {usual}"
            raise FaultyData([Fault(("own", given[0]), advice)]) from None
    return data if edited == data else validate(edited)


def _as_toml(figure: Any) -> str:
    return re.sub(r'"(\w+)": ', r"\1 = ", json.dumps(figure, ensure_ascii=False))


@cache
def _data_in(folder: Path) -> ScenarioData:
    return validate(folders.source_of(folder / folders.FILE_NAME).data)
