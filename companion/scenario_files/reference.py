"""Every key of a scenario file, for people and as a JSON Schema, from the definitions that check it."""

import inspect
import json
import re
from typing import Any, NamedTuple

from marshmallow import Schema

from .keys import NEEDED, Key
from .schema import ScenarioFile
from .validation import keys_of
from .variants import PLACING, REPLACE, known_by


class Entry(NamedTuple):
    name: str
    takes: str  # with {} where its part is named, if it has one
    part: str | None  # the id of the part whose keys it holds
    default: str  # "needed" if it must be given; empty if it is nothing
    about: str


class Part(NamedTuple):
    id: str
    title: str
    about: str
    keys: list[Entry]


def key_reference() -> list[Part]:
    """The top of the file first, and each part after the first that names it."""
    return [
        Part(
            _id(schema),
            _id(schema).replace("-", " ").capitalize(),
            inspect.cleandoc(schema.__doc__ or ""),
            [_entry(name, key) for name, key in keys_of(schema).items()]
            + [Entry("replace", "a list of keys", None, "", REPLACE)] * (schema is ScenarioFile),
        )
        for schema in _parts(ScenarioFile, {})
    ]


def json_schema() -> dict[str, Any]:
    """A variant gives only what differs, so each part has a second form in which little is needed."""
    parts = _parts(ScenarioFile, {})
    placed = {key.kind.part for each in parts for name, key in keys_of(each).items() if known_by(name, key)}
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
                | (_PLACING if prefix and schema in placed else {}),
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
    found[schema] = None
    for key in keys_of(schema).values():
        if key.kind.part and key.kind.part not in found:
            _parts(key.kind.part, found)
    return found


def _id(schema: type[Schema]) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "-", schema.__name__).lower()


def _entry(name: str, key: Key) -> Entry:
    default = key.load_default
    shown = (
        "needed"
        if default is NEEDED
        else ""
        if callable(default) or default in (None, "")
        else json.dumps(default)
    )
    return Entry(name, key.kind.takes, _id(key.kind.part) if key.kind.part else None, shown, key.about)


def _with_links(described: Any, prefix: str) -> Any:
    if isinstance(described, list):
        return [_with_links(each, prefix) for each in described]
    if not isinstance(described, dict):
        return described
    if "$ref" in described:
        # Draft 7 ignores whatever stands beside a $ref.
        return {"allOf": [{"$ref": f"#/definitions/{prefix}{described['$ref']}"}]}
    return {key: _with_links(inner, prefix) for key, inner in described.items()}
