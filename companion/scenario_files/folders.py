"""Finds the files of installed scenarios and rulebooks, built in or a club's. Only these may have Python."""

import importlib.util
import sys
from functools import cache
from pathlib import Path

from companion.engine.rules import Rules
from companion.files import SCENARIOS

from .problems import BadScenario, Problem
from .rulebooks import is_rulebook
from .text import Source, decode

FILE_NAME = "scenario.toml"
PYTHON = "__init__.py"

_added: dict[str, Path] = {}
_added_rulebooks: dict[str, Path] = {}


def files() -> dict[str, Path]:
    """Return the file of each installed scenario, by id."""
    return _built_in() | _added


def rulebook_files() -> dict[str, Path]:
    """Return the file of each installed rulebook, by id."""
    return _built_in_rulebooks() | _added_rulebooks


def with_python() -> dict[str, Path]:
    """Return the folder of each installed scenario that has Python rules, by id."""
    return {id: folder for id, file in files().items() if (folder := python_beside(file))}


def add(id: str, file: Path) -> None:
    (_added_rulebooks if is_rulebook(source_of(file).data) else _added)[id] = file


def files_in(folder: Path) -> list[Path]:
    """Return the scenarios and rulebooks in a club's folder. Each is NAME.toml or NAME/scenario.toml."""
    found = [*folder.glob("*.toml"), *folder.glob(f"*/{FILE_NAME}")]
    return sorted(file for file in found if not file.name.startswith("."))


def python_beside(file: Path) -> Path | None:
    """Return the folder of a scenario file if that folder has Python rules."""
    return file.parent.resolve() if file.name == FILE_NAME and (file.parent / PYTHON).is_file() else None


def text_of(file: Path) -> str:
    """Return the text of a scenario file. Raises BadScenario."""
    if sys.platform == "emscripten":
        # The server decoded the phone's files as it bundled them.
        return file.read_text(encoding="utf-8")
    try:
        with file.open("rb") as opened:
            return decode(opened.read(1 << 20))
    except OSError as error:
        raise BadScenario([Problem("", f"Cannot read {file}: {error.strerror}.")]) from None


@cache
def source_of(file: Path) -> Source:
    return Source(text_of(file))


@cache
def rules_in(folder: Path) -> Rules:
    """Import a scenario's package and return its `rules`. It is loaded by path, since it may be anywhere."""
    name = f"companion_scenario_{rules_in.cache_info().misses}"
    spec = importlib.util.spec_from_file_location(name, folder / PYTHON)
    try:
        if spec is None or spec.loader is None:
            raise ImportError("it is not a Python file")
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        if not isinstance(rules := module.rules, Rules):
            raise TypeError("`rules` must be a companion.engine.rules.Rules")
    except Exception as error:
        raise BadScenario([Problem(str(folder / PYTHON), f"{type(error).__name__}: {error}")]) from error
    return rules


@cache
def _built_in() -> dict[str, Path]:
    return {file.parent.name: file for file in sorted(SCENARIOS.glob(f"*/{FILE_NAME}"))}


@cache
def _built_in_rulebooks() -> dict[str, Path]:
    return {file.stem: file for file in sorted(SCENARIOS.glob("*.toml"))}
