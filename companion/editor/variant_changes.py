"""Works out what a variant must say so that its base becomes a wanted scenario. It reverses `variants`."""

from collections.abc import Iterator
from typing import Any

from marshmallow import Schema

from companion.scenario_files import variants
from companion.scenario_files.keys import REQUIRED
from companion.scenario_files.raw_data import RawData, as_list, records
from companion.scenario_files.schema import ScenarioFile
from companion.scenario_files.validation import keys_of

from .comparing import origins, same, unmoved
from .written_forms import spelt_out

# A variant inherits none of these, or adds its own to the base's.
ITS_OWN = ("id", "title", "extends", "order", "rules")


class _CannotBeSaid(Exception):
    """A variant cannot take a key away from its base, unless it replaces what holds the key."""


def merged(base: RawData, variant: RawData) -> RawData:
    """Return the scenario that a variant describes, without the ruling that lists its changes."""
    result = variants.merged(base, variant)[0]
    result = _with(result, "rulings", result["rulings"][1:] or None)
    inherited = {key: value for key, value in result.items() if key not in ITS_OWN}
    return spelt_out({key: variant[key] for key in ITS_OWN if key in variant} | inherited, ScenarioFile)


def variant_for(base: RawData, variant: RawData, wanted: RawData) -> RawData:
    """Return `variant` with each section rewritten in which its scenario differs from `wanted`."""
    present = merged(base, variant)
    for name in {**present, **wanted}:
        if name in ITS_OWN:
            variant = _with(variant, name, wanted.get(name))
        elif not same(present.get(name), wanted.get(name)):
            variant = next(
                each
                for each, is_whole in _ways_to_say(base, variant, name, wanted.get(name))
                if is_whole or _means(merged(base, each), name, wanted.get(name))
            )
    return variant


def _ways_to_say(base: RawData, variant: RawData, name: str, wanted: Any) -> Iterator[tuple[RawData, bool]]:
    """Yield variants that may give a section its wanted value, briefest first. The last replaces it whole."""
    without = _with(variant, name, None)
    old = _with({}, name, merged(base, without).get(name))
    for keep_order in (True, False):
        try:
            changes = _Differ(keep_order).record(
                old, _with({}, name, wanted), _with({}, name, variant.get(name)), ScenarioFile
            )
        except _CannotBeSaid:
            break
        yield _with(variant, name, changes.get(name)), False
    replaced = [each for each in as_list(variant.get("replace", [])) if str(each).partition(".")[0] != name]
    yield _with(variant, name, wanted) | {"replace": [*replaced, name]}, True


def _with(record: RawData, name: str, value: Any) -> RawData:
    """Return a record with a key set or, if the value is None, left out."""
    return {key: each for key, each in (record | {name: value}).items() if each is not None}


def _means(data: RawData, name: str, wanted: Any) -> bool:
    got, wanted = (_without_defaults(_with({}, name, e), ScenarioFile) for e in (data.get(name), wanted))
    return same(got, wanted)


def _without_defaults(value: Any, schema: type[Schema] | None) -> Any:
    if isinstance(value, list):
        return [_without_defaults(each, schema) for each in value]
    if not (schema and isinstance(value, dict)):
        return value
    keys = keys_of(schema)
    return {
        name: _without_defaults(each, keys[name].kind.part if name in keys else None)
        for name, each in value.items()
        if name not in keys or not same(each, keys[name].default)
    }


class _Differ:
    """Lists the differences from a base. With `keep_order`, items stay in the order that the author wrote."""

    def __init__(self, keep_order: bool) -> None:
        self._keep_order = keep_order

    def record(self, old: RawData, new: RawData, written: RawData, schema: type[Schema]) -> RawData:
        keys, changes = keys_of(schema), RawData()
        for name in {**written, **new, **old}:
            key, was, value = keys.get(name), old.get(name), new.get(name)
            if key and key.kind.part and was and (by := variants.identifying_key(name, key)):
                items = self._items(was, value or [], records(written, name), by, key.kind.part)
                changes = _with(changes, name, items or None)
            elif isinstance(was, dict) and isinstance(value, dict) and _is_merged(name, schema):
                part = (key and key.kind.part) or Schema
                inner = self.record(was, value, (records(written, name) or [{}])[0], part)
                changes = _with(changes, name, inner or None)
            elif value is None and was is not None:
                # An element whose `stands` are left out has one, so its default would not do.
                if not key or key.default in (None, REQUIRED) or isinstance(was, dict) or name == "stands":
                    raise _CannotBeSaid
                changes[name] = key.default
            elif value is not None and (not same(was, value) or same(written.get(name), value)):
                changes[name] = value
        # New stands take the base's `size` away, unless the variant repeats it.
        return _with(changes, "size", new.get("size")) if "stands" in changes else changes

    def _items(
        self, old: list[Any], new: list[Any], written: list[RawData], by: str, schema: type[Schema]
    ) -> list[RawData]:
        if not all(isinstance(each, dict) for each in (*old, *new)):
            raise _CannotBeSaid
        order = origins(*([{"id": e[by]} if e.get(by) else e for e in items] for items in (old, new)))
        staying, names = unmoved(order), [each.get(by) for each in written]
        changes = [{by: old[was].get(by), "remove": True} for was in range(len(old)) if was not in order]
        for at, (item, was) in enumerate(zip(new, order, strict=True)):
            change, is_in_place = item, not staying.intersection(order[at:])
            if was is not None:
                own = written[names.index(item[by])] if item.get(by) and item[by] in names else {}
                try:
                    change, is_in_place = self.record(old[was], item, own, schema), was in staying
                except _CannotBeSaid:
                    changes.append({by: item.get(by), "remove": True})
                    is_in_place = at == len(new) - 1
            if not is_in_place and len(new) > 1:
                first = old[min(staying - {was}, default=0)]
                change = change | ({"after": new[at - 1].get(by)} if at else {"before": first.get(by)})
            if change:
                changes.append(_with({}, by, item.get(by)) | change)
        if any(None in each.values() for each in changes):
            raise _CannotBeSaid  # An item with no name cannot be picked out.
        if self._keep_order:
            changes.sort(key=lambda each: names.index(each.get(by)) if each.get(by) in names else len(names))
        return changes


def _is_merged(name: str, schema: type[Schema]) -> bool:
    """Return whether a variant's keys under this name are laid over the base's, and do not replace them."""
    key = keys_of(schema).get(name)
    return schema is Schema or name == "own" or bool(key and variants.is_merged(key))
