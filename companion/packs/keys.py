"""The kinds of value that the keys of `scenario.toml` take."""

import re
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from companion.engine.scenario import MOST_TURNS

_ID = validate.Regexp(
    r"[a-z][a-z0-9_]{0,39}\Z", error="Use lower-case letters, digits and _, starting with a letter."
)


def an_id(**how: Any) -> fields.String:
    return fields.String(validate=_ID, **(how or {"required": True}))


def maybe_id() -> fields.String:
    return an_id(load_default=None)


def words(longest: int = 200, **how: Any) -> fields.String:
    return fields.String(validate=validate.Length(max=longest), **(how or {"required": True}))


def prose() -> fields.String:
    return words(5000, load_default="")


def number(least: int, most: int, **how: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **(how or {"required": True}))


def many(item: Any, least: int = 0, most: int = 200) -> fields.List[Any]:
    inner = item if isinstance(item, fields.Field) else fields.Nested(item)
    how: dict[str, Any] = {"required": True} if least else {"load_default": list}
    return fields.List(inner, validate=validate.Length(least, most), **how)


def panels(least: int = 0) -> fields.List[Any]:
    named = validate.Regexp(r"[a-z0-9_]+(:[a-z0-9_]+)?\Z", error='Give a panel as "name" or "name:group".')
    return many(fields.String(validate=named), least)


def points() -> fields.Float:
    return fields.Float(load_default=0, validate=validate.Range(-9999, 9999))


def audience() -> fields.List[Any]:
    """Seats besides the referee. Left out, everyone."""
    return fields.List(an_id(), load_default=None)


class Range(fields.Field[list[int]]):
    """3, "3", "3-5" or "3+", kept as its two ends."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> list[int]:
        text = "-".join(map(str, value)) if isinstance(value, list) else str(value)
        text = re.sub(r"\+\s*$", f"-{MOST_TURNS}", text)
        found = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?", text)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise ValidationError('Give a number or a rising range, such as "1-3".')
        return [int(found[1]), int(found[2] or found[1])]


class Ids(fields.List[str]):
    """One id, or a list of them."""

    def __init__(self, **how: Any) -> None:
        super().__init__(an_id(), **how)

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return super()._deserialize([value] if isinstance(value, str) else value, attr, data, **kwargs)


class Condition(Schema):
    turns = Range(load_default=None)
    side = maybe_id()  # whose step it is
    marked = maybe_id()
    flag = Ids(load_default=list)
    unless = Ids(load_default=list)
    equals = fields.Dict(keys=an_id(), load_default=dict)
    at_least = fields.Dict(keys=an_id(), values=number(-9999, 9999), load_default=dict)
    at_most = fields.Dict(keys=an_id(), values=number(-9999, 9999), load_default=dict)


def when() -> fields.Nested:
    return fields.Nested(Condition, load_default=None)
