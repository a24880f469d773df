"""Merges a variant into the scenario that it `extends`. A variant states only what differs."""

from collections.abc import Collection
from copy import deepcopy
from typing import Any

from marshmallow import Schema

from . import inherited_tables
from .keys import REQUIRED, Key
from .problems import Fault, KeyPath, nearest, quoted, suggestion
from .raw_data import RawData, as_list
from .schema import ScenarioFile
from .schema.common import Condition
from .validation import keys_of

# The items of these lists have no id, so another key tells them apart.
_IDENTIFYING_KEYS = {
    **dict.fromkeys(("reminders", "reference", "briefings", "sections", "rulings"), "title"),
    "endings": "text",
    "losses": "mark",
}
_REPLACED_WHOLE = ("checklist", "modifiers")
PLACING = {
    "remove": "Removes this item.",
    "before": "Puts this item before the item with this id.",
    "after": "Puts this item after the item with this id.",
}
REPLACE = 'In a variant, the lists that it replaces whole, such as "phases" or "roster.elements".'
_NOT_RULE_CHANGES = (
    "id",
    "title",
    "summary",
    "credit",
    "drawing",
    "extends",
    "order",
    "rules",
    "rulings",
    "replace",
)


def identifying_key(name: str, key: Key) -> str | None:
    """Return the key by which a variant matches the items of this list, or None if it replaces the list."""
    if not (key.kind.part and key.kind.is_list) or name in _REPLACED_WHOLE:
        return None
    return _IDENTIFYING_KEYS.get(name) or ("id" if "id" in keys_of(key.kind.part) else None)


def base_of(raw: RawData) -> Any:
    """Return what a file `extends`, even if that key is misspelt, or None."""
    known = keys_of(ScenarioFile)
    misspelt = (raw[key] for key in raw if key not in known and nearest(key, known) == "extends")
    return raw.get("extends", next(misspelt, None))


def needs_its_own(key: str, example: str) -> Fault:
    return Fault((key,), f'A variant needs its own `{key}`, such as {key} = "{example}".')


def merged(base: RawData, variant: RawData) -> tuple[RawData, list[Fault]]:
    """Return `base` with the variant's changes, and a fault for each change that cannot be made.

    Neither has its defaults yet.
    """
    faults = list(inherited_tables.ineffective_changes(base, variant))
    variant = _respelt(variant, (*keys_of(ScenarioFile), "replace"), (), faults)
    for key, example in (("id", f"our_{base.get('id')}"), ("title", f"Our {base.get('title')}")):
        if key not in variant or (key == "id" and variant[key] == base.get(key)):
            faults.append(needs_its_own(key, example))
    start, changes = deepcopy(base), dict(variant)
    start.pop("order", None)
    for name in as_list(changes.pop("replace", [])):
        faults += _drop(start, name)
    _share_secrets(start, as_list(variant.get("seats", [])), _seats_of(base))
    result = _Merger(faults).merge(start, changes, ScenarioFile, ())
    result["rules"] = [*as_list(base.get("rules", [])), *as_list(variant.get("rules", []))]
    result["rulings"] = [_house_rule_entry(base, variant), *as_list(result.get("rulings", []))]
    return result, faults


def change(data: RawData, changes: RawData, path: KeyPath) -> list[Fault]:
    """Make changes that are written as a variant's are, and return a fault for each that cannot be made."""
    faults: list[Fault] = []
    _Merger(faults).merge(data, _respelt(changes, keys_of(ScenarioFile), path, faults), ScenarioFile, path)
    return faults


def _seats_of(base: RawData) -> list[RawData]:
    return as_list(
        base.get("seats", [{"id": each["id"], "side": each["id"]} for each in as_list(base["sides"])])
    )


def _share_secrets(part: Any, seats: list[Any], of_the_base: list[RawData]) -> None:
    """Put each seat that a variant adds into every audience that names all of its side's seats."""
    if isinstance(part, dict) and part.get("audience"):
        named = as_list(part["audience"])
        for seat in (each for each in seats if isinstance(each, dict)):
            fellows = {each["id"] for each in of_the_base if each["side"] == seat.get("side")}
            is_new = all(each["id"] != seat.get("id") for each in of_the_base)
            if is_new and fellows and fellows <= set(named) and isinstance(seat.get("id"), str):
                part["audience"] = [*as_list(part["audience"]), seat["id"]]
    for key, each in (
        part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else ()
    ):
        if key != "own":
            _share_secrets(each, seats, of_the_base)


def _respelt(written: RawData, known: Collection[str], path: KeyPath, faults: list[Fault]) -> RawData:
    """Return a record with its misspelt keys put right, and add a fault for each."""
    meant = {each: nearest(each, known) for each in written if each not in known}
    right = {wrong: key for wrong, key in meant.items() if key and key not in written}
    faults += [Fault((*path, e), f"{quoted(e)} is not a key here. Did you mean “{right[e]}”?") for e in right]
    return {right.get(key, key): value for key, value in written.items()}


def _house_rule_entry(base: RawData, variant: RawData) -> RawData:
    """Return a ruling that lists what the variant changes, so that nobody takes it for the original."""

    def describe(key: str, value: Any) -> str:
        ids = [
            each["id"]
            for each in as_list(value)
            if isinstance(each, dict) and isinstance(each.get("id"), str)
        ]
        return (f"{key} ({', '.join(ids)})" if ids else key).replace("_", " ")

    changed = "; ".join(
        describe(key, value) for key, value in variant.items() if key not in _NOT_RULE_CHANGES
    )
    text = (
        f"A variant of {base.get('title')}, and not its designer's. It changes: {changed or 'nothing yet'}."
    )
    return {"kind": "house rule", "title": f"Changes to {base.get('title')}"[:200], "text": text[:2000]}


def _drop(data: RawData, dotted: Any) -> list[Fault]:
    """Remove a key that the variant names under `replace`, such as "roster.elements". Return any fault."""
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
        return [Fault(("replace",), f"{quoted(dotted)} is not a key. {suggestion(str(dotted), known)}")]
    parent = data.get(name) if inner else data
    if isinstance(parent, dict):
        parent.pop(inner or name, None)
    return []


def _part(key: Key) -> type[Schema]:
    return key.kind.part or Schema


def is_merged(key: Key) -> bool:
    """Return whether a variant's keys in this part are laid over the base's."""
    return key.kind.part not in (None, Condition) and not key.kind.is_list


class _Merger:
    """Makes a variant's changes. It leaves out any that it cannot make, and adds a fault for it."""

    def __init__(self, faults: list[Fault]) -> None:
        self._faults = faults

    def merge(self, base: RawData, changes: RawData, schema: type[Schema], path: KeyPath) -> RawData:
        keys = keys_of(schema)
        if "stands" in changes:
            base.pop("size", None)  # Otherwise the base's option would resize the new stands.
        for name, new in changes.items():
            key, old = keys.get(name), base.get(name)
            if key and old is not None and (by := identifying_key(name, key)):
                base[name] = self._items(as_list(old), as_list(new), by, _part(key), (*path, name))
            elif key and isinstance(old, dict) and isinstance(new, dict) and name == "own":
                base[name] = self._figures(old, new, (*path, name), may_add="rules" in changes)
            elif key and isinstance(old, dict) and isinstance(new, dict) and is_merged(key):
                base[name] = self.merge(old, new, _part(key), (*path, name))
            else:
                base[name] = new
        return base

    def _figures(self, old: Any, new: Any, path: KeyPath, *, may_add: bool) -> Any:
        """Merge the figures under `own`, which Python rules read.

        The rules would ignore an unknown key, so only a variant with its own rules `may_add` one.
        """
        if isinstance(old, dict) and isinstance(new, dict):
            unknown = [
                key
                for key in new
                if not (may_add or key in old) and (len(path) == 1 or nearest(key, old.keys() - new.keys()))
            ]
            for key in unknown:
                self._not_in_base((*path, key), key, list(old))
            return old | {
                key: self._figures(old.get(key), new[key], (*path, key), may_add=may_add)
                for key in new
                if key not in unknown
            }
        if (
            isinstance(old, list)
            and isinstance(new, list)
            and all(isinstance(each, dict) and "id" in each for each in old)
        ):
            return self._items(old, new, "id", Schema, path) if old else new
        return new

    def _items(
        self, items: list[Any], changes: list[Any], by: str, schema: type[Schema], path: KeyPath
    ) -> list[Any]:
        """Change, add, move and remove the items of a list, matching them by the key `by`."""

        def find(name: Any) -> list[int]:
            return [
                at
                for at, each in enumerate(items)
                if isinstance(each, dict) and name and each.get(by) == name
            ]

        names = [str(each[by]) for each in items if isinstance(each, dict) and by in each]
        required = [name for name, key in keys_of(schema).items() if key.load_default is REQUIRED]
        for number, change in enumerate(changes):
            if not isinstance(change, dict):
                items.append(change)
                continue
            if schema is not Schema:  # The items of a list under `own` can have any keys.
                change = _respelt(change, (*keys_of(schema), *PLACING), (*path, number), self._faults)
            found, name = find(change.get(by)), str(change.get(by))
            body = {key: value for key, value in change.items() if key not in PLACING}
            partial = any(key not in body for key in required)
            if not found and ("remove" in change or (partial and nearest(name, names))):
                self._not_in_base((*path, number, by), name, names)
                continue
            if not isinstance(change.get("remove", False), bool):
                self._faults.append(Fault((*path, number, "remove"), "Write true, without quotes."))
            if change.get("remove"):
                items = [each for at, each in enumerate(items) if at not in found]
                continue
            for at in found:
                self.merge(items[at], deepcopy(body), schema, (*path, number))
            if not found:
                items.append(body)
            for word in ("before", "after"):
                if word in change:
                    item = items.pop(found[0] if found else -1)
                    if not (beside := find(change[word])):
                        self._not_in_base((*path, number, word), str(change[word]), names)
                        beside = [found[0] if found else len(items)]
                    items.insert(beside[0] + 1 if word == "after" else beside[0], item)
        return items

    def _not_in_base(self, path: KeyPath, name: str, names: list[str]) -> None:
        message = f"The scenario that it extends has no {quoted(name)}. {suggestion(name, names)}"
        self._faults.append(Fault(path, message))
