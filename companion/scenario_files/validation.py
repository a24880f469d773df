"""Checks each key by itself, and fills in the defaults."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from marshmallow import Schema, ValidationError

from .keys import Key
from .problems import Fault, Faulty, Trail, nearest, quoted, suggestion
from .schema import ScenarioFile


@cache
def keys_of(schema: type[Schema]) -> dict[str, Key]:
    return {name: key for name, key in schema().fields.items() if isinstance(key, Key)}


def loaded(raw: Mapping[str, Any]) -> dict[str, Any]:
    """Raises Faulty."""
    try:
        data: dict[str, Any] = ScenarioFile().load(raw)
    except ValidationError as error:
        raise Faulty(list(_faults(error.messages, ScenarioFile, ()))) from None
    return data


def walk(
    record: dict[str, Any], schema: type[Schema] = ScenarioFile, trail: Trail = ()
) -> Iterator[tuple[Trail, type[Schema], dict[str, Any]]]:
    """Every set of keys in loaded data, with what it is."""
    yield trail, schema, record
    for name, key in keys_of(schema).items():
        if key.kind.part and record[name]:
            if key.kind.is_list:
                for at, inner in enumerate(record[name]):
                    yield from walk(inner, key.kind.part, (*trail, name, at))
            else:
                yield from walk(record[name], key.kind.part, (*trail, name))


def _faults(messages: Any, schema: type[Schema] | None, trail: Trail) -> Iterator[Fault]:
    if not isinstance(messages, dict):
        yield Fault(trail, " ".join(messages))
        return
    known = keys_of(schema) if schema else {}
    strangers = [
        name for name in messages if schema and isinstance(name, str) and name not in (*known, "_schema")
    ]
    # A misspelt key is one mistake, not a strange key and a missing one.
    meant = {nearest(name, known) for name in strangers}
    for name, inner in messages.items():
        if name in strangers:
            yield Fault((*trail, name), _not_a_key(name, known, trail))
        elif name == "_schema":
            yield from _faults(inner, None, trail)
        elif isinstance(name, int) or not schema:
            yield from _faults(inner, schema, (*trail, name))
        elif not (
            name in meant and str(inner[0] if isinstance(inner, list) else "").startswith("This is missing")
        ):
            yield from _faults(inner, known[name].kind.part, (*trail, name))


def _not_a_key(name: str, known: Mapping[str, Key], trail: Trail) -> str:
    if trail and name in keys_of(ScenarioFile) and not nearest(name, known):
        return (
            f"{quoted(name)} is not a key here, but it is one of the whole scenario. "
            "If you mean that one, move it to the top of the file, above the first [heading]."
        )
    if name in ("remove", "before", "after"):
        return f"{quoted(name)} works only in a variant, on a list that `extends` brings."
    return f"{quoted(name)} is not a key here. {suggestion(name, known)}"
