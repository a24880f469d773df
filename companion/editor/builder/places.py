"""Finds, reads and changes a place in a draft's data, by a path of keys and list indexes."""

from collections.abc import Iterator
from typing import Any

from marshmallow import Schema

from companion.scenario_files.keys import Key
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData
from companion.scenario_files.schema.common import Condition
from companion.scenario_files.validation import keys_of


def dotted(path: KeyPath) -> str:
    """Return a path as it stands in addresses and the names of fields, such as "tables.0.rows"."""
    return ".".join(map(str, path))


def path_of(written: str) -> KeyPath:
    parts = written.split(".") if written else []
    return tuple(int(each) if each.isdecimal() and len(each) < 5 else each for each in parts)


def value_at(data: Any, path: KeyPath) -> Any:
    """Return the value at a path, or None if there is none."""
    for part in path:
        if isinstance(part, int):
            data = data[part] if isinstance(data, list) and part < len(data) else None
        else:
            data = data.get(part) if isinstance(data, dict) else None
    return data


def items_at(data: Any, path: KeyPath) -> list[RawData]:
    """Return the items of the list at a path, with an empty record in place of each that is not one."""
    found = value_at(data, path)
    return [each if isinstance(each, dict) else {} for each in found] if isinstance(found, list) else []


def put(data: RawData, path: KeyPath, value: Any) -> None:
    """Set a key, adding any record that is missing on the way. None takes the key out."""
    parent = value_at(data, path[:-1])
    if isinstance(parent, list) and isinstance(path[-1], int):
        parent[path[-1]] = value
    elif not isinstance(parent, dict):
        if value is not None:
            put(data, path[:-1], {path[-1]: value})
    elif value is None:
        parent.pop(path[-1], None)
    else:
        parent[path[-1]] = value


def key_at(root: type[Schema], path: KeyPath) -> Key | None:
    """Return the key that a path ends in, or whose item it ends in. Return None if it leads to no key."""
    schema: type[Schema] | None = root
    key, needs_an_index = None, False
    for part in path:
        if isinstance(part, int) != needs_an_index:
            return None
        if isinstance(part, str):
            if not schema or not (key := keys_of(schema).get(part)):
                return None
            schema = key.kind.part
        needs_an_index = isinstance(part, str) and bool(key and key.kind.is_list)
    return key


def schema_at(root: type[Schema], path: KeyPath) -> type[Schema] | None:
    """Return the schema of the record at a path, or None if no record can be there."""
    if not path:
        return root
    key = key_at(root, path)
    if not key or key.kind.part is Condition or key.kind.is_list != isinstance(path[-1], int):
        return None
    return key.kind.part


def every_record(
    record: RawData, schema: type[Schema], path: KeyPath = ()
) -> Iterator[tuple[KeyPath, type[Schema], RawData]]:
    """Yield the path, the schema and the dict of a record and of all inside it, whatever their faults."""
    yield path, schema, record
    for name, key in keys_of(schema).items():
        value = record.get(name)
        if key.kind.part and isinstance(value, dict):
            yield from every_record(value, key.kind.part, (*path, name))
        elif key.kind.part and isinstance(value, list):
            for at, each in enumerate(value):
                if isinstance(each, dict):
                    yield from every_record(each, key.kind.part, (*path, name, at))
