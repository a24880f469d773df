"""Reads a file's data as its author wrote it, which has no defaults and may be malformed."""

from typing import Any

RawData = dict[str, Any]


def as_list(value: Any) -> list[Any]:
    """Return a list's items. An author may write a single item without the brackets."""
    return value if isinstance(value, list) else [value]


def records(parent: RawData, key: str) -> list[RawData]:
    """Return the items under a key, with an empty record in place of each that is not one."""
    return [each if isinstance(each, dict) else {} for each in as_list(parent.get(key, []))]
