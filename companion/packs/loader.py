"""From a folder, or from a game's own copy of the data, to a Scenario."""

import importlib.util
import sys
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from companion import mechanics
from companion.engine import gate
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from companion.files import SCENARIOS

from .checks import BadScenario, check, checked_data

FILE_NAME = "scenario.toml"


@cache
def built_in() -> dict[str, Scenario]:
    scenarios = [read(folder) for folder in _folders().values()]
    return {scenario.id: scenario for scenario in sorted(scenarios, key=lambda each: each.data["order"])}


def read(path: Path) -> Scenario:
    """A scenario file or its folder. Raises BadScenario."""
    file = path / FILE_NAME if path.is_dir() else path
    try:
        raw = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadScenario([f"{file}: {error.strerror}."]) from None
    except UnicodeDecodeError:
        raise BadScenario([f"{file}: it is not UTF-8 text. Save it again as UTF-8."]) from None
    except tomllib.TOMLDecodeError as error:
        raise BadScenario([f"{file}: {error}."]) from None
    return _assembled(checked_data(raw), file.parent if file.name == FILE_NAME else None)


def from_data(raw: Mapping[str, Any]) -> Scenario:
    """A game's own copy of its data, with today's rules modules. Raises BadScenario."""
    return _assembled(checked_data(raw), None)


def templates_of(scenario: Scenario) -> Path | None:
    """The folder whose `panels` holds the scenario's own templates."""
    return _folders().get(scenario.id)


@cache
def _folders() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(SCENARIOS.glob(f"*/{FILE_NAME}"))}


def _assembled(data: dict[str, Any], folder: Path | None) -> Scenario:
    if folder is None or not (folder / "__init__.py").is_file():
        folder = _folders().get(data["id"])
    own = _own_rules(folder.resolve()) if folder else Rules()
    scenario = Scenario(data, Rules.of(gate.RULES, mechanics.rules_for(data), own))
    check(scenario)
    return scenario


@cache
def _own_rules(folder: Path) -> Rules:
    """The `rules` of the folder's package. Loaded by path, since a folder may be anywhere."""
    name = f"companion_scenario_{folder.name}_{_own_rules.cache_info().misses}"
    spec = importlib.util.spec_from_file_location(name, folder / "__init__.py")
    if spec is None or spec.loader is None or not (folder / "__init__.py").is_file():
        return Rules()
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        rules: Rules = module.rules
    except Exception as error:
        raise BadScenario([f"{folder / '__init__.py'}: {type(error).__name__}: {error}"]) from error
    return rules
