"""The kinds of value that the keys of `scenario.toml` take.

A key is defined once, by one of these functions. The checker, the reference and the JSON Schema all read it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from marshmallow import Schema, ValidationError, fields, missing

from companion.engine.fields import UNPRINTABLE
from companion.mechanics.ranges import HIGHEST, LOWEST, read_range
from companion.mechanics.tables.dice_notation import read_throw

from .problems import quoted, suggestion
from .text import DEEPEST

MOST_ITEMS = 200
ID = "[a-z][a-z0-9_]{0,39}"
NEEDED: Any = missing  # as a default: the key must be given

_WHOLE = {"type": "integer"}


@dataclass(frozen=True)
class Kind:
    read: Callable[[Any], Any]  # raises ValueError or ValidationError
    takes: str  # in words, with {} where its part is named
    json: dict[str, Any]
    names: str | None = None  # what it is the id of
    part: type[Schema] | None = None  # whose keys it holds
    is_list: bool = False


class Key(fields.Field[Any]):
    def __init__(self, about: str, kind: Kind, default: Any = NEEDED) -> None:
        """A default that can be called is, each time."""
        super().__init__(
            required=default is NEEDED,
            load_default=default,
            error_messages={"required": f"This is missing. {about}", "null": "Give a value."},
        )
        self.about, self.kind = about, kind

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return _read(self.kind, value)


def _read(kind: Kind, value: Any) -> Any:
    try:
        return kind.read(value)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def _expect(holds: object, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def any_text(longest: int, *, may_be_empty: bool = True) -> Kind:
    def read(value: Any) -> str:
        # A result of 2, or a column headed 3, is text whether or not it has quotes.
        value = str(value) if type(value) is int and abs(value) < 10**9 else value
        _expect(isinstance(value, str), "Give text in quotes.")
        _expect(not UNPRINTABLE.search(value), "It holds a character that cannot be shown.")
        _expect(len(value) <= longest, f"That is {len(value)} characters; the limit is {longest}.")
        _expect(may_be_empty or value.strip(), "This cannot be empty.")
        return str(value)

    json = {"type": ["string", "integer"], "maxLength": longest}
    return Kind(read, f"text of up to {longest} characters", json)


def a_name(longest: int = 60) -> Kind:
    return any_text(longest, may_be_empty=False)


def id_of(names: str | None = None) -> Kind:
    """A new id or, with `names`, one that the file declares elsewhere."""

    def read(value: Any) -> str:
        _expect(isinstance(value, str), "Give one id, in quotes.")
        plain = re.sub(r"[^a-z0-9]+", "_", value[:40].lower()).strip("_")
        better = f': "{plain}"' if re.fullmatch(ID, plain) else ""
        _expect(
            re.fullmatch(ID, value),
            f"An id is up to 40 small letters, digits and _, and starts with a letter{better}.",
        )
        return str(value)

    takes = f"the id of {'an' if names[0] in 'aeiou' else 'a'} {names}" if names else "an id"
    return Kind(read, takes, {"type": "string", "pattern": f"^{ID}$"}, names)


def panel() -> Kind:
    pattern = "[a-z0-9_]{1,40}(:[a-z0-9_]{1,40})?"

    def read(value: Any) -> str:
        _expect(isinstance(value, str) and re.fullmatch(pattern, value), 'Give "name" or "name:group".')
        return str(value)

    return Kind(read, "a panel's name", {"type": "string", "pattern": f"^{pattern}$"}, "panel")


def whole(least: int = LOWEST, most: int = HIGHEST) -> Kind:
    takes = f"a whole number from {least} to {most}" if least > LOWEST else "a whole number"

    def read(value: Any) -> int:
        # Ranges need quotes, so numbers get them too.
        value = int(value) if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,9}", value) else value
        _expect(
            type(value) is int and least <= value <= most,
            f"Give a whole number from {least} to {most}.",
        )
        return int(value)

    return Kind(read, takes, _WHOLE | {"minimum": least, "maximum": most})


def decimal() -> Kind:
    def read(value: Any) -> float:
        _expect(
            type(value) in (int, float) and LOWEST <= value <= HIGHEST, "Give a number, such as 2 or 0.5."
        )
        return float(value)

    return Kind(read, "a number, such as 2 or 0.5", {"type": "number"})


def yes_or_no() -> Kind:
    def read(value: Any) -> bool:
        _expect(isinstance(value, bool), "Write true or false, without quotes.")
        return bool(value)

    return Kind(read, "true or false", {"type": "boolean"})


def one_of(*words: str) -> Kind:
    def read(value: Any) -> str:
        word = str(value).lower().replace("_", " ")
        _expect(word in words, f"{quoted(value)} is not known. {suggestion(word, words)}")
        return word

    return Kind(read, " or ".join(f'"{word}"' for word in words), {"enum": list(words)})


def span() -> Kind:
    """Kept as its two ends."""

    def read(value: Any) -> list[int]:
        _expect(
            "," not in str(value) or isinstance(value, list),
            "Give one range. Scattered turns are `marked_turns`.",
        )
        if isinstance(value, list):
            _expect(
                len(value) == 2 and all(type(end) is int for end in value),
                'Give one range in quotes, such as "1-3".',
            )
            value = "{} to {}".format(*value)
        return list(read_range(str(value)))

    json = {"type": ["string", "integer", "array"], "items": _WHOLE}
    return Kind(read, 'a range: 3, "3-5", "6+" or "1 or less"', json)


def a_throw() -> Kind:
    return Kind(
        lambda value: str(read_throw(str(value))),
        'dice: "D6", "2D6", "D66", "D100", "D10 0-9"',
        {"type": "string"},
    )


def amount() -> Kind:
    def read(value: Any) -> int | str:
        if isinstance(value, str) and "d" in value.lower():
            less = value.strip().startswith(("-", "−", "–"))
            return "-" * less + str(read_throw(value.strip().lstrip("+-−–")))
        return int(whole().read(value))

    return Kind(read, 'a whole number, or dice such as "D3" or "-D6"', {"type": ["integer", "string"]})


def by_turn() -> Kind:
    def figure(value: Any) -> int:
        return int(whole().read(value.removesuffix("+") if isinstance(value, str) else value))

    def read(value: Any) -> int | dict[str, int]:
        if not isinstance(value, dict):
            return figure(value)
        _expect(0 < len(value) <= MOST_ITEMS, f"Give a figure for 1 to {MOST_ITEMS} ranges of turns.")
        for (_, last), (first, _) in pairwise(sorted(map(read_range, value))):
            _expect(last < first, f"Turn {first} is in two of its ranges.")
        return {turns: figure(each) for turns, each in value.items()}

    json = {"anyOf": [_WHOLE, {"type": "object", "additionalProperties": _WHOLE}]}
    return Kind(read, 'a whole number, or one for each range of turns: { "1-3" = 5, "4+" = 2 }', json)


def either(first: Kind, second: Kind) -> Kind:
    """A number of the first kind, or anything else of the second."""
    return Kind(
        lambda value: (first if isinstance(value, int) else second).read(value),
        f"{first.takes}, or {second.takes}",
        {"anyOf": [first.json, second.json]},
        second.names,
    )


def anything(takes: str = "any value") -> Kind:
    def read(value: Any, depth: int = 0) -> Any:
        if isinstance(value, dict | list):
            _expect(depth < DEEPEST, f"It is nested more than {DEEPEST} deep.")
            for inner in (*value, *value.values()) if isinstance(value, dict) else value:
                read(inner, depth + 1)
        elif isinstance(value, str):
            any_text(5000).read(value)
        else:
            sound = value is None or (isinstance(value, int | float) and abs(value) < 1e15)
            _expect(sound, "Give text, a number, true or false. A date goes in quotes.")
        return value

    return Kind(read, takes, {})


def pairs(keys: Kind, values: Kind, takes: str) -> Kind:
    def read(value: Any) -> dict[str, Any]:
        _expect(isinstance(value, dict) and len(value) <= MOST_ITEMS, f"Give {takes}.")
        return dict(_each([(key, (key, inner)) for key, inner in value.items()], read_pair))

    def read_pair(pair: tuple[str, Any]) -> tuple[str, Any]:
        return _read(keys, pair[0]), _read(values, pair[1])

    return Kind(read, takes, {"type": "object", "additionalProperties": values.json}, keys.names)


def part(schema: type[Schema], short: Kind | None = None, spelled_out: Callable[[Any], Any] = dict) -> Kind:
    """Keys of its own. `short` may stand for them."""
    loader = schema()

    def read(value: Any) -> Any:
        if short and not isinstance(value, dict | list):
            value = spelled_out(short.read(value))
        _expect(not isinstance(value, list), "There is one of these, so its heading has [single brackets].")
        _expect(
            isinstance(value, dict), f"Give its keys between {{ and }}: {', '.join(list(loader.fields)[:4])}."
        )
        return loader.load(value)

    json: dict[str, Any] = {"$ref": schema.__name__}
    takes = f"{{}}, or {short.takes}" if short else "{}"
    return Kind(read, takes, {"anyOf": [json, short.json]} if short else json, part=schema)


def many(item: Kind | type[Schema], least: int = 0, most: int = MOST_ITEMS) -> Kind:
    """A list. One item by itself is a list of one."""
    kind = item if isinstance(item, Kind) else part(item)

    def read(value: Any) -> list[Any]:
        items = value if isinstance(value, list) else [value]
        _expect(len(items) >= least, f"Give at least {least}.")
        _expect(len(items) <= most, f"That is {len(items)}; the limit is {most}.")
        return _each(list(enumerate(items)), lambda each: _read(kind, each))

    json = {"anyOf": [{"type": "array", "items": kind.json, "maxItems": most}, kind.json]}
    return Kind(read, f"a list, each {kind.takes}", json, kind.names, kind.part, is_list=True)


def _each(items: Sequence[tuple[Any, Any]], read: Callable[[Any], Any]) -> list[Any]:
    """Reads them all, so that every mistake is told at once."""
    found, errors = [], {}
    for place, item in items:
        try:
            found.append(read(item))
        except ValidationError as error:
            errors[place] = error.messages
    if errors:
        raise ValidationError(errors)
    return found
