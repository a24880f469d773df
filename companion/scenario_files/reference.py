"""Describes every key of a scenario file, for people and as a JSON Schema, from the schema that checks it."""

import inspect
import json
import re
from typing import Any, NamedTuple

from marshmallow import Schema

from .keys import REQUIRED, Key
from .schema import ScenarioFile
from .validation import keys_of
from .variants import PLACING, REPLACE, identifying_key


class Entry(NamedTuple):
    """One key in the reference."""

    name: str
    takes: str  # If the key holds a part, {} marks where that part's name goes.
    part: str | None  # This is the id of the part that the key holds.
    default: str  # This is "needed" for a required key, and "" if there is no default to show.
    about: str


class Part(NamedTuple):
    """One section of the reference: the keys of one schema class."""

    id: str
    title: str
    about: str
    keys: list[Entry]


def key_reference() -> list[Part]:
    """Return the parts of a file, starting with its top. Each comes after the first part that holds it."""
    return [
        Part(
            _id(schema),
            _id(schema).replace("-", " ").capitalize(),
            inspect.cleandoc(schema.__doc__ or ""),
            [_entry(name, key) for name, key in keys_of(schema).items()]
            + ([Entry("replace", "a list of keys", None, "", REPLACE)] if schema is ScenarioFile else []),
        )
        for schema in _parts(ScenarioFile, {})
    ]


def json_schema() -> dict[str, Any]:
    """Return the JSON Schema of a scenario file.

    A variant gives only what differs, so each part has a second, "Changed" form with no required keys.
    """
    parts = _parts(ScenarioFile, {})
    merged_by_item = {
        key.kind.part for each in parts for name, key in keys_of(each).items() if identifying_key(name, key)
    }
    described: dict[str, dict[str, Any]] = {}
    for schema in parts:
        keys = keys_of(schema)
        for prefix in ("", "Changed"):
            described[prefix + schema.__name__] = {
                "type": "object",
                "description": inspect.cleandoc(schema.__doc__ or ""),
                "properties": {
                    name: {"description": key.about, **_with_links(key.kind.json, prefix)}
                    for name, key in keys.items()
                }
                | (_PLACING if prefix and schema in merged_by_item else {}),
                "required": [] if prefix else [name for name, key in keys.items() if key.required],
                "additionalProperties": False,
            }
    described["ChangedScenarioFile"]["required"] = ["id", "title"]
    described["ChangedScenarioFile"]["properties"]["replace"] = {"description": REPLACE, **_KEYS}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Companion scenario",
        "if": {"required": ["extends"]},
        "then": {"$ref": "#/definitions/ChangedScenarioFile"},
        "else": {"$ref": "#/definitions/ScenarioFile"},
        "definitions": described,
    }


_KEYS = {"type": ["string", "array"], "items": {"type": "string"}}
_PLACING = {
    name: {"description": about, "type": "boolean" if name == "remove" else "string"}
    for name, about in PLACING.items()
}


def _parts(schema: type[Schema], found: dict[type[Schema], None]) -> dict[type[Schema], None]:
    """Add this schema and all that it holds to `found`, which serves as an ordered set."""
    found[schema] = None
    for key in keys_of(schema).values():
        if key.kind.part and key.kind.part not in found:
            _parts(key.kind.part, found)
    return found


def _id(schema: type[Schema]) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "-", schema.__name__).lower()


def _entry(name: str, key: Key) -> Entry:
    default = key.load_default
    if default is REQUIRED:
        shown = "needed"
    elif callable(default) or default in (None, ""):
        shown = ""
    else:
        shown = json.dumps(default)
    return Entry(name, key.kind.takes, _id(key.kind.part) if key.kind.part else None, shown, key.about)


def _with_links(described: Any, prefix: str) -> Any:
    """Return a piece of JSON Schema with each `$ref` pointing to the definition that has this prefix."""
    if isinstance(described, list):
        return [_with_links(each, prefix) for each in described]
    if not isinstance(described, dict):
        return described
    if "$ref" in described:
        # Draft 7 ignores whatever stands beside a $ref.
        return {"allOf": [{"$ref": f"#/definitions/{prefix}{described['$ref']}"}]}
    return {key: _with_links(inner, prefix) for key, inner in described.items()}
