"""Finds the builder's page for a place in the data. Each address here follows the draft's own."""

from companion.scenario_files.problems import KeyPath
from companion.scenario_files.schema.forces import Stands

from ..document import Document
from . import layout
from .places import dotted, schema_at, value_at

FORCES = "/forces"


def has_a_page(path: KeyPath, document: Document) -> bool:
    """Return whether a path leads to a record with a page of its own."""
    is_there = isinstance(value_at(document.shared_data, path), dict) or path in (("verdict",), ("roster",))
    return (
        is_there and path not in ((), ("score",)) and schema_at(document.schema, path) not in (None, Stands)
    )


def of_place(path: KeyPath, document: Document) -> str:
    """Return the address of a record's own page, or of the page on which a key is changed."""
    return f"/edit?at={dotted(path)}" if has_a_page(path, document) else of_parent(path, document)


def of_parent(path: KeyPath, document: Document) -> str:
    """Return the address of the page that lists the record, or holds the key, at this path."""
    if path in (("roster",), ("roster", "elements")):
        return "" if document.is_rulebook else FORCES
    if len(path) > 1 and path[:-1] != ("score",):
        return of_place(path[:-1], document)
    for section, first, more in layout.sections_of(document.schema):
        if path and any(each[: len(path)] == path for each in (*first, *more)):
            return of_section(section, document)
    return ""


def of_problem(path: KeyPath, document: Document) -> str:
    """Return the address of the page that mends a problem. A table's own page has its rows."""
    is_in_the_grid = path[:1] == ("tables",) and path[2:3] == ("rows",) and "then" not in path
    return of_place(path[:2] if is_in_the_grid else path, document)


def of_section(section: layout.Section, document: Document) -> str:
    if section.id == layout.FORCES:
        return "/edit?at=roster" if document.is_rulebook else FORCES
    return f"/edit?part={section.id}"
