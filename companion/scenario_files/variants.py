"""`extends`: a variant states only what differs from another scenario."""

from copy import deepcopy
from typing import Any

from marshmallow import Schema

from . import inherited_tables
from .keys import NEEDED, Key
from .problems import Fault, Faulty, Trail, nearest, quoted, suggestion
from .schema import ScenarioFile
from .schema.common import Condition
from .validation import keys_of

Data = dict[str, Any]

# What tells an item from the others of its list. Lists of anything else are replaced whole.
_KNOWN_BY = {
    **dict.fromkeys(("reminders", "reference", "briefings", "sections", "rulings"), "title"),
    "endings": "text",
    "losses": "mark",
}
_REPLACED_WHOLE = ("checklist", "modifiers")
PLACING = {
    "remove": "Takes this item away.",
    "before": "Puts it before the item with this id.",
    "after": "Puts it after the item with this id.",
}
REPLACE = 'In a variant: lists that it gives whole, such as "phases" or "roster.elements".'
_NOT_RULES = ("id", "title", "summary", "credit", "extends", "order", "rules", "rulings", "replace")


def known_by(name: str, key: Key) -> str | None:
    if not (key.kind.part and key.kind.is_list) or name in _REPLACED_WHOLE:
        return None
    return _KNOWN_BY.get(name) or ("id" if "id" in keys_of(key.kind.part) else None)


def merged(base: Data, variant: Data) -> Data:
    """Both as they were written, before any default. Raises Faulty."""
    for key in ("id", "title"):
        if key not in variant or (key == "id" and variant[key] == base.get(key)):
            raise Faulty([Fault((key,), f"A variant needs its own `{key}`.")])
    start, changes = deepcopy(base), dict(variant)
    start.pop("order", None)
    for name in _listed(changes.pop("replace", [])):
        _drop(start, name)
    if faults := list(inherited_tables.faults(base, variant)):
        raise Faulty(faults)
    whole = _merge(start, changes, ScenarioFile, ())
    whole["rules"] = [*_listed(base.get("rules", [])), *_listed(variant.get("rules", []))]
    whole["rulings"] = [_house_rules(base, variant), *_listed(whole.get("rulings", []))]
    return whole


def _house_rules(base: Data, variant: Data) -> Data:
    """So that a change is never taken for the designer's word."""

    def told(key: str, value: Any) -> str:
        ids = [
            each["id"]
            for each in _listed(value)
            if isinstance(each, dict) and isinstance(each.get("id"), str)
        ]
        return (f"{key} ({', '.join(ids)})" if ids else key).replace("_", " ")

    changed = "; ".join(told(key, value) for key, value in variant.items() if key not in _NOT_RULES)
    text = (
        f"A variant of {base.get('title')}, and not its designer's. It changes: {changed or 'nothing yet'}."
    )
    return {"kind": "house rule", "title": f"Changes to {base.get('title')}"[:200], "text": text[:2000]}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _drop(data: Data, dotted: Any) -> None:
    name, _, inner = str(dotted).partition(".")
    keys = keys_of(ScenarioFile)
    known = [
        *keys,
        *(
            f"{outer}.{each}"
            for outer in ("roster", "score", "ledger")
            for each in keys_of(_part(keys[outer]))
        ),
    ]
    if dotted not in known:
        raise Faulty(
            [Fault(("replace",), f"{quoted(dotted)} is not a key. {suggestion(str(dotted), known)}")]
        )
    holder = data.get(name) if inner else data
    if isinstance(holder, dict):
        holder.pop(inner or name, None)


def _part(key: Key) -> type[Schema]:
    return key.kind.part or Schema


def _merge(base: Data, changes: Data, schema: type[Schema], trail: Trail) -> Data:
    keys = keys_of(schema)
    if "stands" in changes:
        base.pop("size", None)  # or an option would resize them
    for name, new in changes.items():
        key, old = keys.get(name), base.get(name)
        if key and old is not None and (by := known_by(name, key)):
            base[name] = _merge_items(_listed(old), _listed(new), by, _part(key), (*trail, name))
        elif key and isinstance(old, dict) and isinstance(new, dict) and name == "own":
            base[name] = _merge_figures(old, new, (*trail, name), may_add="rules" in changes)
        elif key and isinstance(old, dict) and isinstance(new, dict) and _is_merged(key):
            base[name] = _merge(old, new, _part(key), (*trail, name))
        else:
            base[name] = new
    return base


def _merge_figures(old: Any, new: Any, trail: Trail, *, may_add: bool) -> Any:
    """What Python rules read. Only more Python can have a use for a key that they do not know."""
    if isinstance(old, dict) and isinstance(new, dict):
        if (
            not may_add
            and len(trail) == 1
            and (stranger := next((key for key in new if key not in old), None))
        ):
            raise _not_there((*trail, stranger), stranger, list(old))
        for key in new.keys() - old.keys():
            if not may_add and nearest(key, old.keys() - new.keys()):
                raise _not_there((*trail, key), key, list(old))
        return old | {
            key: _merge_figures(old.get(key), new[key], (*trail, key), may_add=may_add) for key in new
        }
    if (
        isinstance(old, list)
        and isinstance(new, list)
        and all(isinstance(each, dict) and "id" in each for each in old)
    ):
        return _merge_items(old, new, "id", Schema, trail) if old else new
    return new


def _is_merged(key: Key) -> bool:
    return key.kind.part not in (None, Condition) and not key.kind.is_list


def _merge_items(
    items: list[Any], changes: list[Any], by: str, schema: type[Schema], trail: Trail
) -> list[Any]:
    def find(name: Any) -> list[int]:
        return [
            at for at, each in enumerate(items) if isinstance(each, dict) and name and each.get(by) == name
        ]

    names = [str(each[by]) for each in items if isinstance(each, dict) and by in each]
    needed = [name for name, key in keys_of(schema).items() if key.load_default is NEEDED]
    for number, change in enumerate(changes):
        if not isinstance(change, dict):
            items.append(change)
            continue
        found, name = find(change.get(by)), str(change.get(by))
        body = {key: value for key, value in change.items() if key not in PLACING}
        partial = any(key not in body for key in needed)
        if not found and ("remove" in change or (partial and nearest(name, names))):
            raise _not_there((*trail, number, by), name, names)
        if not isinstance(change.get("remove", False), bool):
            raise Faulty([Fault((*trail, number, "remove"), "Write true, without quotes.")])
        if change.get("remove"):
            items = [each for at, each in enumerate(items) if at not in found]
            continue
        for at in found:
            _merge(items[at], deepcopy(body), schema, (*trail, number))
        if not found:
            items.append(body)
        for word in ("before", "after"):
            if word in change:
                item = items.pop(found[0] if found else -1)
                if not (beside := find(change[word])):
                    raise _not_there((*trail, number, word), str(change[word]), names)
                items.insert(beside[0] + (word == "after"), item)
    return items


def _not_there(trail: Trail, name: str, names: list[str]) -> Faulty:
    return Faulty(
        [Fault(trail, f"The scenario that it extends has no {quoted(name)}. {suggestion(name, names)}")]
    )
