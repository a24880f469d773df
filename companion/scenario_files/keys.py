"""The kinds of value that the keys of `scenario.toml` take.

Each key is defined once, as a Key with a Kind. The checker, the reference and the JSON Schema all read it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from marshmallow import Schema, ValidationError, fields, missing

from companion.engine.fields import UNPRINTABLE
from companion.mechanics.dice.notation import LONGEST, read_throw
from companion.mechanics.ranges import HIGHEST, LOWEST, read_range

from .problems import quoted, suggestion
from .text import DEEPEST

MOST_ITEMS = 200
ID = "[a-z][a-z0-9_]{0,39}"
REQUIRED: Any = missing  # A key with this as its default must be given.

_WHOLE = {"type": "integer"}


class FormulaUse(NamedTuple):
    """What a key's formulas must give, and what they can hold."""

    gives: Literal["number", "condition", "anything"]
    dice: bool = False
    unit: bool = False  # They are worked out for one unit, and can use its names.
    words: tuple[str, ...] = ()  # The key also takes these words, which are not formulas.


@dataclass(frozen=True)
class Kind:
    """A kind of value: how to read it, and how to describe it in words and in JSON Schema."""

    read: Callable[[Any], Any]  # This returns the tidied value, or raises ValueError or ValidationError.
    takes: str  # This describes the value in words. {} marks where the name of its `part` goes.
    json: dict[str, Any]
    refers_to: str | None = None  # The value is the id of one of these, such as a "side".
    part: type[Schema] | None = None  # The value has the keys of this schema.
    is_list: bool = False
    formula: FormulaUse | None = None  # Any text in the value is a formula.
    expand: Callable[[Any], Any] | None = None  # This turns the short form of its `part` into keys.
    fills_braces: bool = False  # The value is text in which a formula between braces is filled in.


class Key(fields.Field[Any]):
    """A key of a scenario file, with its description. A callable default is called for each new value."""

    def __init__(self, about: str, kind: Kind, default: Any = REQUIRED) -> None:
        super().__init__(
            required=default is REQUIRED,
            load_default=default,
            error_messages={"required": f"This is missing. {about}", "null": "Give a value."},
        )
        self.about, self.kind = about, kind

    @property
    def default(self) -> Any:
        """The value that it has when it is left out, or REQUIRED."""
        return self.load_default() if callable(self.load_default) else self.load_default

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return _read(self.kind, value)


def _read(kind: Kind, value: Any) -> Any:
    try:
        return kind.read(value)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def _expect(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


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


def id_of(refers_to: str | None = None) -> Kind:
    """Accept a new id or, with `refers_to`, the id of something that the file declares elsewhere."""

    def read(value: Any) -> str:
        _expect(isinstance(value, str), "Give one id, in quotes.")
        plain = re.sub(r"[^a-z0-9]+", "_", value[:40].lower()).strip("_")
        example = f': "{plain}"' if re.fullmatch(ID, plain) else ""
        _expect(
            re.fullmatch(ID, value),
            f"An id is up to 40 small letters, digits and _, and starts with a letter{example}.",
        )
        return str(value)

    takes = f"the id of {'an' if refers_to[0] in 'aeiou' else 'a'} {refers_to}" if refers_to else "an id"
    return Kind(read, takes, {"type": "string", "pattern": f"^{ID}$"}, refers_to)


def panel() -> Kind:
    pattern = "[a-z0-9_]{1,40}(:[a-z0-9_]{1,40})?"

    def read(value: Any) -> str:
        _expect(isinstance(value, str) and re.fullmatch(pattern, value), 'Give "name" or "name:group".')
        return str(value)

    return Kind(read, "a panel's name", {"type": "string", "pattern": f"^{pattern}$"}, "panel")


def whole(least: int = LOWEST, most: int = HIGHEST) -> Kind:
    takes = f"a whole number from {least} to {most}" if least > LOWEST else "a whole number"

    def read(value: Any) -> int:
        # Ranges need quotes, so authors put quotes around plain numbers too.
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
    """Accept a range such as "3-5", and store it as its two ends."""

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


def dice_roll(*, may_have_words: bool = False) -> Kind:
    def read(value: Any) -> str:
        throw = read_throw(any_text(LONGEST).read(value))
        _expect(may_have_words or not throw.words, "This needs a number, so its die cannot have words on it.")
        throw.ways()  # It refuses dice that are too big for exact odds.
        return str(throw)

    return Kind(read, 'dice, such as "D6", "2D6+1" or "D66"', {"type": "string"})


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
    """Read a number as the first kind, and any other value as the second."""
    return Kind(
        lambda value: (first if isinstance(value, int) else second).read(value),
        f"{first.takes}, or {second.takes}",
        {"anyOf": [first.json, second.json]},
        second.refers_to,
        formula=second.formula,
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
            is_valid = value is None or (isinstance(value, int | float) and abs(value) < 1e15)
            _expect(is_valid, "Give text, a number, true or false. A date goes in quotes.")
        return value

    return Kind(read, takes, {})


def pairs(keys: Kind, values: Kind, takes: str) -> Kind:
    def read(value: Any) -> dict[str, Any]:
        _expect(isinstance(value, dict) and len(value) <= MOST_ITEMS, f"Give {takes}.")
        return dict(_read_all([(key, (key, inner)) for key, inner in value.items()], read_pair))

    def read_pair(pair: tuple[str, Any]) -> tuple[str, Any]:
        return _read(keys, pair[0]), _read(values, pair[1])

    json = {"type": "object", "additionalProperties": values.json}
    return Kind(read, takes, json, keys.refers_to, formula=values.formula)


def part(schema: type[Schema], short: Kind | None = None, expand: Callable[[Any], Any] = dict) -> Kind:
    """Accept the keys of a schema, or a `short` value that `expand` turns into those keys."""
    loader = schema()

    def read(value: Any) -> Any:
        if short and not isinstance(value, dict | list):
            value = expand(short.read(value))
        _expect(not isinstance(value, list), "There is one of these, so its heading has [single brackets].")
        _expect(
            isinstance(value, dict), f"Give its keys between {{ and }}: {', '.join(list(loader.fields)[:4])}."
        )
        return loader.load(value)

    json: dict[str, Any] = {"$ref": schema.__name__}
    takes = f"{{}}, or {short.takes}" if short else "{}"
    json = {"anyOf": [json, short.json]} if short else json
    return Kind(read, takes, json, part=schema, expand=expand if short else None)


def many(item: Kind | type[Schema], least: int = 0, most: int = MOST_ITEMS) -> Kind:
    """Accept a list. A single item counts as a list of one."""
    kind = item if isinstance(item, Kind) else part(item)

    def read(value: Any) -> list[Any]:
        items = value if isinstance(value, list) else [value]
        _expect(len(items) >= least, f"Give at least {least}.")
        _expect(len(items) <= most, f"That is {len(items)}; the limit is {most}.")
        return _read_all(list(enumerate(items)), lambda each: _read(kind, each))

    json = {"anyOf": [{"type": "array", "items": kind.json, "maxItems": most}, kind.json]}
    return replace(kind, read=read, takes=f"a list, each {kind.takes}", json=json, is_list=True)


def _read_all(items: Sequence[tuple[Any, Any]], read: Callable[[Any], Any]) -> list[Any]:
    """Read every item before raising, so that all of the mistakes are reported together."""
    found, errors = [], {}
    for place, item in items:
        try:
            found.append(read(item))
        except ValidationError as error:
            errors[place] = error.messages
    if errors:
        raise ValidationError(errors)
    return found
