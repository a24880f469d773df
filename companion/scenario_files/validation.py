"""Checks each key of a scenario against the schema and fills in the defaults. `checks` compares keys."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from marshmallow import Schema, ValidationError

from companion.engine.scenario_data import ScenarioData

from .keys import Key
from .problems import Blocker, Fault, FaultyData, KeyPath, nearest, quoted, suggestion
from .schema import ScenarioFile


@cache
def keys_of(schema: type[Schema]) -> dict[str, Key]:
    return {name: key for name, key in schema().fields.items() if isinstance(key, Key)}


def validate(raw: Mapping[str, Any]) -> ScenarioData:
    """Return the data with every default filled in. Raises FaultyData."""
    data: ScenarioData = load(ScenarioFile, raw)
    return data


def load(schema: type[Schema], raw: Mapping[str, Any]) -> Any:
    """Return the data of a scenario or a rulebook, with every default filled in. Raises FaultyData."""
    try:
        return schema().load(raw)
    except ValidationError as error:
        raise FaultyData(list(_faults(error.messages, schema, ()))) from None


def walk(
    record: Any, schema: type[Schema] = ScenarioFile, path: KeyPath = ()
) -> Iterator[tuple[KeyPath, type[Schema], Any]]:
    """Yield the path, the schema and the dict of this validated record, and of every record inside it."""
    yield path, schema, record
    for name, key in keys_of(schema).items():
        if key.kind.part and record[name]:
            if key.kind.is_list:
                for at, inner in enumerate(record[name]):
                    yield from walk(inner, key.kind.part, (*path, name, at))
            else:
                yield from walk(record[name], key.kind.part, (*path, name))


def _faults(messages: Any, schema: type[Schema] | None, path: KeyPath) -> Iterator[Fault]:
    """Turn marshmallow's nested error messages into faults."""
    if not isinstance(messages, dict):
        yield Blocker(path, " ".join(messages))
        return
    known = keys_of(schema) if schema else {}
    unknown = [
        name for name in messages if schema and isinstance(name, str) and name not in (*known, "_schema")
    ]
    # A misspelt key is one mistake, so the key that was meant is not also reported as missing.
    meant = {nearest(name, known) for name in unknown}
    for name, inner in messages.items():
        if name in unknown:
            yield Blocker((*path, name), _unknown_key_message(name, known, path), nearest(name, known))
        elif name == "_schema":
            yield from _faults(inner, None, path)
        elif isinstance(name, int) or not schema:
            yield from _faults(inner, schema, (*path, name))
        elif not (
            name in meant and str(inner[0] if isinstance(inner, list) else "").startswith("This is missing")
        ):
            yield from _faults(inner, known[name].kind.part, (*path, name))


def _unknown_key_message(name: str, known: Mapping[str, Key], path: KeyPath) -> str:
    if path and name in keys_of(ScenarioFile) and not nearest(name, known):
        return (
            f"{quoted(name)} is not a key here, but it is one of the whole scenario. "
            "If you mean that one, move it to the top of the file, above the first [heading]."
        )
    if name in ("remove", "before", "after"):
        return f"{quoted(name)} works only in a variant, on a list that `extends` brings."
    return f"{quoted(name)} is not a key here. {suggestion(name, known)}"
