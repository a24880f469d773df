"""Puts a fault's place into words, and finds its line in what the author wrote."""

from typing import Any

from .problems import BadScenario, Fault, Faulty, Problem, Trail
from .text import Source

_NAMING = ("id", "title", "text", "mark")


def told(faulty: Faulty, raw: Any, source: Source | None) -> BadScenario:
    """`raw` is the data that the trails lead through. In a variant that is more than the source holds."""
    problems = dict.fromkeys(problem(fault, raw, source) for fault in faulty.faults)
    return BadScenario(sorted(problems, key=lambda each: each.line or 0))


def problem(fault: Fault, raw: Any, source: Source | None) -> Problem:
    words: list[str] = []
    written: Any = source.data if source else None
    trail: Trail = ()
    for part in fault.trail:
        inner = _at(raw, part)
        if isinstance(part, int) and not isinstance(raw, list):
            continue  # one item stands for a list
        if isinstance(part, str):
            words.append(part[:60])
        elif isinstance(inner, dict) and isinstance(inner.get("id"), str):
            words[-1] += f" “{inner['id'][:40]}”"
        else:
            words[-1] += f" {part + 1}"
        if isinstance(part, int) and isinstance(written, dict):
            raw = inner
            continue
        step = _same_item(written, raw, part) if isinstance(part, int) else part
        raw, written = inner, None if step is None else _at(written, step)
        trail += (step,) if step is not None and written is not None else ()
    line = source.line_of(trail) if source else None
    return Problem(", ".join(words), fault.message, line)


def _at(holder: Any, part: str | int) -> Any:
    if isinstance(holder, list) and isinstance(part, int):
        return holder[part] if part < len(holder) else None
    return holder.get(part) if isinstance(holder, dict) else None


def _same_item(written: Any, merged: list[Any], at: int) -> int | None:
    if not isinstance(written, list):
        return None
    if written == merged:
        return at
    item = _at(merged, at)
    key = next((key for key in _NAMING if isinstance(item, dict) and key in item), None)
    return next((n for n, each in enumerate(written) if key and _at(each, key) == item[key]), None)
