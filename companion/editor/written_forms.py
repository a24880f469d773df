"""Converts between the short forms that an author may write and the one form that the builder reads."""

from typing import Any

from marshmallow import Schema

from companion.scenario_files.keys import Key
from companion.scenario_files.raw_data import as_list
from companion.scenario_files.validation import keys_of

from .comparing import origins, same


def spelt_out(record: dict[str, Any], schema: type[Schema]) -> dict[str, Any]:
    """Return a copy of a record in which every list is a list, and each item of a list of parts a dict.

    An element's `stands` may still be a number, and a `when` may be a formula. Faulty values are kept.
    """
    keys = keys_of(schema)
    return {name: _spelt_out(value, keys[name]) if name in keys else value for name, value in record.items()}


def _spelt_out(value: Any, key: Key) -> Any:
    kind = key.kind

    def item(each: Any) -> Any:
        if kind.is_list and kind.expand and isinstance(each, str):
            each = kind.expand(each)
        return spelt_out(each, kind.part) if kind.part and isinstance(each, dict) else each

    is_a_count = kind.part and not kind.expand and not isinstance(value, list | dict)
    return [item(each) for each in as_list(value)] if kind.is_list and not is_a_count else item(value)


def as_written(written: Any, before: Any, after: Any) -> Any:
    """Return `after`, with its unchanged parts as the author wrote them. `before` is `written` spelt out."""
    if same(before, after):
        return written
    if all(isinstance(each, dict) for each in (written, before, after)):
        return {
            name: as_written(written[name], before[name], value) if name in written else value
            for name, value in after.items()
        }
    if isinstance(before, list) and isinstance(after, list):
        items = as_list(written)
        return [
            value if was is None else as_written(items[was], before[was], value)
            for value, was in zip(after, origins(before, after), strict=True)
        ]
    return after
