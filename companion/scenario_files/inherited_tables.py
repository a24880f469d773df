"""A table that Python rules roll on is read their way. A variant must not seem to change it, and not."""

import json
from collections.abc import Iterator
from typing import Any

from .problems import Fault, Trail

Data = dict[str, Any]


def _records(holder: Data, key: str) -> list[Data]:
    items = holder.get(key, [])
    return [
        each if isinstance(each, dict) else {} for each in (items if isinstance(items, list) else [items])
    ]


def faults(base: Data, variant: Data) -> Iterator[Fault]:
    """Both as they were written."""
    rolled_by_events = [event.get("table") for event in _records(base, "events")]
    for at, new in enumerate(_records(variant, "tables")):
        for old in _records(base, "tables"):
            if base.get("rules") and old["id"] == new.get("id"):
                yield from _figures(("tables", at, "rows"), _records(old, "rows"), _records(new, "rows"))
                if old.get("on_request") is False and old["id"] not in rolled_by_events:
                    yield from _ignored(("tables", at), old, new)


def missing(theirs: Data, data: Data) -> Iterator[Fault]:
    """`theirs` is the file, as written, of a scenario whose Python rules this data uses."""
    rolled_by_events = [event.get("table") for event in _records(theirs, "events")]
    for key, kind in (("tables", "table"), ("cups", "cup")):
        there = [*rolled_by_events, *(each["id"] for each in data[key])]
        for each in _records(theirs, key):
            for_the_rules = each.get("on_request") is False or (kind == "table" and "dice" not in each)
            if for_the_rules and each.get("id") not in there:
                needed = f"The rules of {theirs.get('title')} need the {kind} “{each.get('id')}”"
                yield Fault((key,), f"{needed}. It can be changed, but not removed.")


def _figures(trail: Trail, old: list[Data], new: list[Data]) -> Iterator[Fault]:
    examples = [row["gives"] for row in old if row.get("gives")]
    if not (examples and new):
        return
    known = {key: figure for each in examples for key, figure in each.items()}
    like = ", ".join(f"{key} = {json.dumps(figure)}" for key, figure in examples[0].items())
    hint = (
        f"The rules read a row's `gives`, not its text: {', '.join(known)}. Write it as gives = {{ {like} }}."
    )
    always = [key for key in known if all(key in row.get("gives", {}) for row in old)]
    for at, row in enumerate(new):
        given = row["gives"] if isinstance(row.get("gives"), dict) else {}
        strange = any(type(figure) is not type(known.get(key)) for key, figure in given.items())
        if strange or any(key not in given for key in always) or not any(each.get("gives") for each in new):
            yield Fault((*trail, at), hint)
            return


def _ignored(trail: Trail, old: Data, new: Data) -> Iterator[Fault]:
    for at, row in enumerate(_records(new, "rows")):
        if "then" in row:
            yield Fault(
                (*trail, "rows", at, "then"),
                "Python rules roll on this table, and have no use for `then`. Add an event for it.",
            )
    known = [each.get("id") for each in _records(old, "modifiers")]
    for at, each in enumerate(_records(new, "modifiers")):
        is_asked = each.get("asked", not ("when" in each or "per" in each))
        if is_asked and not (each.get("id") and each["id"] in known):
            yield Fault(
                (*trail, "modifiers", at),
                "Python rules roll on this table, and do not ask about modifiers. "
                "Give this one a `when`, such as a flag of your own, or asked = false if it always applies.",
            )
