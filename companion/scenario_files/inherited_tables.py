"""Checks a variant's changes to the tables and cups that Python rules use.

Python rules read a table in their own way. A change that they would silently ignore is refused, and so is
removing what they need. The data here is as the authors wrote it, so it has no defaults and may be malformed.
"""

import json
from collections.abc import Iterator

from companion.engine.scenario_data import ScenarioData

from .problems import Fault, KeyPath
from .raw_data import RawData, records


def ineffective_changes(base: RawData, variant: RawData) -> Iterator[Fault]:
    """Yield a fault for each change to a table that the Python rules of `base` would not act on."""
    rolled_by_events = [event.get("table") for event in records(base, "events")]
    for at, new in enumerate(records(variant, "tables")):
        for old in records(base, "tables"):
            if base.get("rules") and old["id"] == new.get("id"):
                yield from _check_gives(("tables", at, "rows"), records(old, "rows"), records(new, "rows"))
                if old.get("on_request") is False and old["id"] not in rolled_by_events:
                    yield from _check_ignored_keys(("tables", at), old, new)


def removed(base: RawData, data: ScenarioData) -> Iterator[Fault]:
    """Yield a fault for each table or cup that the Python rules of `base` need and `data` lacks."""
    rolled_by_events = [event.get("table") for event in records(base, "events")]
    for key, kind, kept in (("tables", "table", data["tables"]), ("cups", "cup", data["cups"])):
        present = [*rolled_by_events, *(each["id"] for each in kept)]
        for each in records(base, key):
            for_the_rules = each.get("on_request") is False or (kind == "table" and "dice" not in each)
            if for_the_rules and each.get("id") not in present:
                needed = f"The rules of {base.get('title')} need the {kind} “{each.get('id')}”"
                yield Fault((key,), f"{needed}. It can be changed, but not removed.")


def _check_gives(path: KeyPath, old: list[RawData], new: list[RawData]) -> Iterator[Fault]:
    """Yield a fault unless the new rows have `gives` with the same keys and types as the old ones."""
    examples = [row["gives"] for row in old if row.get("gives")]
    if not (examples and new):
        return
    known = {key: figure for each in examples for key, figure in each.items()}
    example = ", ".join(f"{key} = {json.dumps(figure)}" for key, figure in examples[0].items())
    hint = (
        f"The rules read a row's `gives`, not its text: {', '.join(known)}. "
        f"Write it as gives = {{ {example} }}."
    )
    in_every_row = [key for key in known if all(key in row.get("gives", {}) for row in old)]
    for at, row in enumerate(new):
        given = row["gives"] if isinstance(row.get("gives"), dict) else {}
        has_wrong_type = any(type(figure) is not type(known.get(key)) for key, figure in given.items())
        if (
            has_wrong_type
            or any(key not in given for key in in_every_row)
            or not any(each.get("gives") for each in new)
        ):
            yield Fault((*path, at), hint)
            return


def _check_ignored_keys(path: KeyPath, old: RawData, new: RawData) -> Iterator[Fault]:
    for at, row in enumerate(records(new, "rows")):
        if "then" in row:
            yield Fault(
                (*path, "rows", at, "then"),
                "Python rules roll on this table, and have no use for `then`. Add an event for it.",
            )
    for key in ("under", "naturals", "then", "attack", "defence"):
        if key in new:
            yield Fault(
                (*path, key),
                f"Python rules roll on this table, and have no use for `{key}`. Change its rows.",
            )
    for key in ("modifiers", "shifts"):
        known = [each.get("id") for each in records(old, key)]
        for at, each in enumerate(records(new, key)):
            is_asked = each.get("asked", not ("when" in each or "per" in each))
            if is_asked and not (each.get("id") and each["id"] in known):
                yield Fault(
                    (*path, key, at),
                    f"Python rules roll on this table, and do not ask about {key}. Give this one a `when`, "
                    "such as a flag of your own, or asked = false if it always applies.",
                )
