"""Checks each key of a scenario against the schema and fills in the defaults. `checks` compares keys."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from marshmallow import Schema, ValidationError

from companion.engine.scenario_data import ScenarioData

from .keys import Key
from .problems import Blocker, Fault, FaultyData, KeyPath, nearest, quoted, suggestion
from .schema import ScenarioFile

# These are the usual words for a key that has another name here.
_OTHER_WORDS = {
    **dict.fromkeys(("start", "initial", "value"), ("default",)),
    **dict.fromkeys(("min", "minimum"), ("least",)),
    **dict.fromkeys(("max", "maximum"), ("most",)),
    **dict.fromkeys(("name", "label", "title"), ("name", "label", "title", "reason")),
    **dict.fromkeys(("description", "note"), ("text",)),
    **dict.fromkeys(("if", "condition"), ("when",)),
    **dict.fromkeys(("effect", "effects"), ("then",)),
    **dict.fromkeys(("phase", "phases"), ("step", "steps")),
    "default": ("start",),
}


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
        raise FaultyData(list(_faults(error.messages, schema, (), _unit_numbers(raw)))) from None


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


def _faults(messages: Any, schema: type[Schema] | None, path: KeyPath, numbers: list[str]) -> Iterator[Fault]:
    """Turn marshmallow's nested error messages into faults. `numbers` are the ids of the units' numbers."""
    if not isinstance(messages, dict):
        yield Blocker(path, " ".join(messages))
        return
    known = keys_of(schema) if schema else {}
    unknown = [
        name for name in messages if schema and isinstance(name, str) and name not in (*known, "_schema")
    ]
    # A misspelt key is one mistake, so the key that was meant is not also reported as missing.
    meant = {_meant(name, known) for name in unknown}
    for name, inner in messages.items():
        if name in unknown:
            yield Blocker(
                (*path, name), _unknown_key_message(name, known, path, numbers), _meant(name, known)
            )
        elif name == "_schema":
            yield from _faults(inner, None, path, numbers)
        elif isinstance(name, int) or not schema:
            yield from _faults(inner, schema, (*path, name), numbers)
        elif not (
            name in meant and str(inner[0] if isinstance(inner, list) else "").startswith("This is missing")
        ):
            yield from _faults(inner, known[name].kind.part, (*path, name), numbers)


def _unit_numbers(raw: Any) -> list[str]:
    """Return the ids of the roster's numbers, from data that may have any shape."""
    try:
        return [each["id"] for each in raw["roster"]["numbers"]]
    except (KeyError, TypeError):
        return []


def _meant(name: str, known: Mapping[str, Key]) -> str | None:
    """Return the key that an unknown one is probably a misspelling of, or another word for."""
    return nearest(name, known) or next((each for each in _OTHER_WORDS.get(name, ()) if each in known), None)


def _unknown_key_message(name: str, known: Mapping[str, Key], path: KeyPath, numbers: list[str]) -> str:
    if name in numbers and (holder := next((each for each in ("add", "numbers") if each in known), None)):
        return f"{quoted(name)} is a unit's number. Write it as {holder} = {{ {name} = 1 }}."
    if path and name in keys_of(ScenarioFile) and not _meant(name, known):
        return (
            f"{quoted(name)} is not a key here, but it is one of the whole scenario. "
            "If you mean that one, move it to the top of the file, above the first [heading]."
        )
    if name in ("remove", "before", "after"):
        return f"{quoted(name)} works only in a variant, on a list that `extends` brings."
    return f"{quoted(name)} is not a key here. {suggestion(_meant(name, known) or name, known)}"
