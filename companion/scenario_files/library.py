"""Keeps the installed scenarios and rulebooks, which everyone is offered."""

import traceback
from functools import cache
from pathlib import Path

from companion.engine.scenario import Scenario

from . import folders
from .loader import read
from .problems import BadScenario, Problem
from .rulebook_checks import fits
from .rulebooks import Rulebook, is_rulebook, rulebook_in


@cache
def installed() -> dict[str, Scenario]:
    """Return the installed scenarios by id, in the order of the home page."""
    scenarios = []
    for file in folders.files().values():
        try:
            scenarios.append(read(file))
        except BadScenario:
            # A club's Python may need a library that the phone lacks. The other scenarios must still open.
            traceback.print_exc()
    return {each.id: each for each in sorted(scenarios, key=lambda each: each.data["order"])}


@cache
def installed_rulebooks() -> dict[str, Rulebook]:
    """Return the installed rulebooks by id, in the order of their titles."""
    books = [rulebook_in(folders.source_of(file)) for file in folders.rulebook_files().values()]
    return {each.id: each for each in sorted(books, key=lambda each: each.title)}


def install(folder: Path) -> None:
    """Add a club's scenarios and rulebooks, and run their Python. Raises BadScenario, placed by file."""
    if not (files := folders.files_in(folder)):
        raise BadScenario(
            [Problem(str(folder), "There is no scenario in it, as NAME.toml or NAME/scenario.toml.")]
        )
    problems = []
    # Every id is registered before any scenario is loaded, because one may extend another.
    for step in (_register, _read, _check_rulebook):
        for file in files:
            try:
                step(file)
            except BadScenario as error:
                problems += [Problem(str(file), str(each)) for each in error.problems]
        if problems:
            raise BadScenario(problems)
        installed.cache_clear()
        installed_rulebooks.cache_clear()


def _read(file: Path) -> Scenario | Rulebook:
    source = folders.source_of(file)
    return rulebook_in(source) if is_rulebook(source.data) else read(file)


def _check_rulebook(file: Path) -> None:
    if is_rulebook(source := folders.source_of(file).data):
        fits(installed_rulebooks()[source["id"]], installed().values())


def _register(file: Path) -> None:
    id = str(folders.source_of(file).data.get("id", file))
    if (taken := (folders.files() | folders.rulebook_files()).get(id, file)).resolve() != file.resolve():
        raise BadScenario([Problem("id", f"“{id}” is the id of {taken} too. Give this one another.")])
    folders.add(id, file)
