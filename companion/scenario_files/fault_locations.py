"""Turns faults into problems: puts each one's path into words, and finds its line in the author's file."""

from collections.abc import Sequence
from typing import Any

from .problems import MOST_PROBLEMS, BadScenario, Fault, FaultyData, KeyPath, Problem
from .text import Source

# These keys tell an item from the others in its list.
_IDENTIFYING_KEYS = ("id", "title", "text", "mark")


def as_bad_scenario(error: FaultyData, raw: Any, source: Source | None) -> BadScenario:
    """Return the exception that lists these faults for the author, in the order of their lines.

    `raw` is the data that the faults' paths lead through. For a variant it includes what the variant extends,
    so it holds more than `source` does.
    """
    return in_order(problems(error.faults, raw, source))


def problems(faults: Sequence[Fault], raw: Any, source: Source | None) -> list[Problem]:
    return [_problem(fault, raw, source) for fault in faults]


def in_order(found: Sequence[Problem]) -> BadScenario:
    """Return the exception that lists these problems once each, in the order of their lines."""
    return BadScenario(sorted(list(dict.fromkeys(found))[:MOST_PROBLEMS], key=lambda each: each.line or 0))


def _problem(fault: Fault, raw: Any, source: Source | None) -> Problem:
    words: list[str] = []
    written: Any = source.data if source else None
    path: KeyPath = ()
    by_id = _with_ids(fault.path, raw)
    for part in fault.path:
        inner = _child(raw, part)
        if isinstance(part, int) and not isinstance(raw, list):
            continue  # The author wrote a single item in place of a list.
        if isinstance(part, str):
            words.append(part[:60])
        elif isinstance(inner, dict) and isinstance(inner.get("id"), str):
            words[-1] += f" “{inner['id'][:40]}”"
        elif isinstance(inner, dict) and isinstance(inner.get("title"), str) and inner["title"]:
            words[-1] += f" “{inner['title'][:40]}”"
        else:
            words[-1] += f" {part + 1}"
        if isinstance(part, int) and isinstance(written, dict):
            raw = inner
            continue
        step = _written_index(written, raw, part) if isinstance(part, int) else part
        raw, written = inner, None if step is None else _child(written, step)
        if step is not None and written is not None:
            path += (step,)
    line = source.line_of(path) if source else None
    return Problem(", ".join(words), fault.message, line, by_id)


def _with_ids(path: KeyPath, raw: Any) -> KeyPath:
    """Return a path with each item's id in place of its index, which a base or a rulebook may have moved."""
    found: KeyPath = ()
    for part in path:
        raw = raw if isinstance(part, int) and isinstance(raw, dict) else _child(raw, part)
        id = _child(raw, "id") if isinstance(part, int) else None
        found += (id if isinstance(id, str) else part,)
    return found


def _child(parent: Any, part: str | int) -> Any:
    if isinstance(parent, list) and isinstance(part, int):
        return parent[part] if part < len(parent) else None
    return parent.get(part) if isinstance(parent, dict) else None


def _written_index(written: Any, merged: list[Any], at: int) -> int | None:
    """Return the index, in the list that the author wrote, of an item of the merged list."""
    if not isinstance(written, list):
        return None
    if written == merged:
        return at
    item = _child(merged, at)
    key = next((key for key in _IDENTIFYING_KEYS if isinstance(item, dict) and key in item), None)
    return next((n for n, each in enumerate(written) if key and _child(each, key) == item[key]), None)
