"""An action's fields. One declaration gives the form, the validation and the API's description."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from marshmallow import ValidationError, fields

from .errors import NotYourSeat, Refused, require
from .scenario_data import AnyValueData
from .words import figure, listed

NAME_LENGTH = 60
NOTE_LENGTH = 2000

# Neither a page nor a database can hold control characters or lone surrogates.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_NUMBER, _TYPED_NUMBER = fields.Integer(strict=True), fields.Integer()
_TEXT, _YES_OR_NO, _LIST = fields.String(), fields.Boolean(), fields.List(fields.String())


class Option(NamedTuple):
    """One of the things that a Choice or a Several offers."""

    value: str
    label: str
    barred: str | None = None  # This says why the rules forbid the option. A barred option is not offered.


@dataclass
class Field:
    name: str
    label: str
    default: Any = None  # With None, the field must be given.
    # A panel has buttons that give it, so the big button's form does not ask for it.
    is_in_a_panel: bool = dataclass_field(default=False, kw_only=True)
    kind: ClassVar[str]

    def read(self, given: Any) -> Any:
        """Return `given` as a checked value. Raise Refused if it is not valid."""
        raise NotImplementedError

    def show(self, value: Any) -> str:
        """Return a value in words, for the log."""
        return str(value)

    def describe(self) -> dict[str, Any]:
        """Return the field as the API describes it."""
        return {"name": self.name, "label": self.label, "kind": self.kind, "default": self.default}

    def can_be_filled(self) -> bool:
        return True

    def missing(self) -> Refused:
        """Return the refusal to raise when the field is left out."""
        return self._refusal("this is needed" if self.can_be_filled() else "there is nothing to choose now")

    def _parse(self, parser: fields.Field[Any], given: Any, expected: str) -> Any:
        try:
            return parser.deserialize(given)
        except ValidationError:
            raise self._refusal(expected) from None

    def _refusal(self, what: str) -> Refused:
        return Refused(f"{self.label.rstrip('?')}: {what}.", self.name)


@dataclass
class Whole(Field):
    """A whole number within limits."""

    least: int = 0
    most: int = 99
    is_folded: bool = False  # A form keeps it out of the way, under "Anything else", while it is 0.
    kind = "whole"

    def read(self, given: Any) -> int:
        expected = f"give a whole number from {figure(self.least)} to {figure(self.most)}"
        number: int = self._parse(_TYPED_NUMBER if isinstance(given, str) else _NUMBER, given, expected)
        if not self.least <= number <= self.most:
            raise self._refusal(expected)
        return number

    def show(self, value: int) -> str:
        return figure(value)

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"least": self.least, "most": self.most}


@dataclass
class Toggle(Field):
    default: bool = False
    kind = "toggle"

    def read(self, given: Any) -> bool:
        return bool(self._parse(_YES_OR_NO, given, "answer yes or no"))

    def show(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass
class Text(Field):
    longest: int = NAME_LENGTH
    may_be_empty: bool = False
    kind = "text"

    @property
    def has_lines(self) -> bool:
        return self.longest > 200

    def read(self, given: Any) -> str:
        text: str = self._parse(_TEXT, given, "give some text")
        if UNPRINTABLE.search(text):
            raise self._refusal("that holds a character which cannot be shown")
        text = "\n".join(text.strip().splitlines()) if self.has_lines else " ".join(text.split())
        if not text and not self.may_be_empty:
            raise self._refusal("this cannot be empty")
        if len(text) > self.longest:
            raise self._refusal(f"that is {len(text)} characters; the limit is {self.longest}")
        return text

    def show(self, value: str) -> str:
        return f"“{value}”" if value else "nothing"

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"longest": self.longest}


@dataclass
class Turns(Text):
    """Turns of the track, such as "1-4, 9-12"."""

    def read(self, given: Any) -> str:
        text = super().read(given)
        try:
            turns_in(text)
        except ValueError:
            raise self._refusal("give turns and ranges, such as 1-4, 9-12") from None
        return text


@lru_cache(maxsize=64)
def turns_in(text: str) -> frozenset[int]:
    """Return the turns that a text such as "1-4, 9+" lists. Raise ValueError if it cannot be read."""
    turns: set[int] = set()
    for part in filter(str.strip, re.split("[,;]", text)):
        found = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:[-–]\s*([0-9]{1,3})\s*)?", part.replace("+", "-999"))
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise ValueError(part)
        turns.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return frozenset(turns)


@dataclass
class _WithOptions(Field):
    options: Sequence[Option] = ()
    # This is true if options may be withheld from this seat. A withheld option then gets the same refusal as
    # an unknown one, so that a player cannot find it by guessing.
    narrowed: bool = dataclass_field(default=False, kw_only=True)
    # This is true if the default is only a guess and no present value, so that a late tap cannot revert it.
    is_guessed: bool = dataclass_field(default=False, kw_only=True)

    @property
    def offered(self) -> list[Option]:
        return [option for option in self.options if not option.barred]

    def describe(self) -> dict[str, Any]:
        offered = [{"value": value, "label": label} for value, label, barred in self.options if not barred]
        return super().describe() | {"options": offered}

    def _label_of(self, value: str) -> str:
        return next((option.label for option in self.options if option.value == value), value)

    def _allow(self, value: str) -> str:
        for option in self.options:
            if option.value == value:
                require(not option.barred, option.barred or "", self.name)
                return value
        if self.narrowed:
            raise NotYourSeat(f"{self.label}: that is not one of this seat's choices.", self.name)
        raise self._refusal("that is not one of the choices now")


@dataclass
class Choice(_WithOptions):
    """One option out of a list."""

    then: Callable[[str], Sequence[Field]] | None = None  # It returns further fields, given the choice.
    as_buttons: bool = False  # Tapping an option sends the form.
    kind = "choice"

    def read(self, given: Any) -> str:
        return self._allow(self._parse(_TEXT, given, "pick one of the choices"))

    def show(self, value: str) -> str:
        return self._label_of(value)

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"opens_fields": self.then is not None}

    def can_be_filled(self) -> bool:
        return any(not option.barred for option in self.options)


@dataclass
class Several(_WithOptions):
    """Any number of options out of a list."""

    least: int = 0
    most: int | None = None
    kind = "several"

    def read(self, given: Any) -> list[str]:
        picked = [self._allow(value) for value in self._parse(_LIST, given, "give a list of choices")]
        if len(set(picked)) < len(picked):
            raise self._refusal("the same one is picked twice")
        if len(picked) < self.least or (self.most is not None and len(picked) > self.most):
            exact = self.least == self.most
            wanted = f"at least {self.least}" if len(picked) < self.least else f"at most {self.most}"
            raise self._refusal(f"pick {self.least if exact else wanted}")
        return picked

    def grouped(self) -> list[tuple[Option, bool]]:
        """Return the options with equal labels together, each with whether it repeats the label before."""
        groups: dict[str, list[Option]] = {}
        for option in self.offered:
            groups.setdefault(option.label, []).append(option)
        return [(option, at > 0) for alike in groups.values() for at, option in enumerate(alike)]

    def show(self, value: list[str]) -> str:
        return listed(map(self._label_of, value)) or "none"

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"least": self.least, "most": self.most}

    def can_be_filled(self) -> bool:
        return len(self.offered) >= self.least


def declared(declaration: AnyValueData, value: Any) -> Field:
    """Return the field for a scenario file's option, flag, counter or secret, with `value` as its default."""
    name, label = declaration["id"], declaration["label"]
    if declaration["kind"] == "toggle":
        return Toggle(name, label, value)
    if declaration["kind"] == "whole":
        return Whole(name, label, value, declaration["least"], declaration["most"])
    if declaration["kind"] == "turns":
        return Turns(name, label, value, longest=200, may_be_empty=True)
    if declaration["kind"] == "text":
        return Text(name, label, value, longest=500, may_be_empty=True)
    options = [Option(choice, choice) for choice in declaration["choices"]]
    if declaration["kind"] == "choice":
        return Choice(name, label, value, options)
    return Several(name, label, value, options, most=declaration["most"])


def with_opened_fields(declared_fields: Sequence[Field], args: Mapping[str, Any]) -> Iterator[Field]:
    """Yield each field, followed by any fields that its choice in `args`, or its default, opens."""
    for field in declared_fields:
        yield field
        chosen = args.get(field.name, field.default)
        if isinstance(field, Choice) and field.then and chosen is not None:
            yield from with_opened_fields(field.then(field.read(chosen)), args)


def read_all(declared_fields: Sequence[Field], args: Mapping[str, Any]) -> dict[str, Any]:
    """Return the checked arguments, with defaults for those left out. Raise Refused for a bad one."""
    values = {}
    for field in with_opened_fields(declared_fields, args):
        given = args.get(field.name, field.default)
        if given is None:
            raise field.missing()
        values[field.name] = field.read(given)
    if unknown := [name[:NAME_LENGTH] for name in args if name not in values]:
        known = f"It takes {listed(values)}." if values else "It takes no arguments."
        raise Refused(f"This does not take “{unknown[0]}”. {known}", unknown[0])
    return values


def changes(declared_fields: Sequence[Field], values: Mapping[str, Any]) -> list[str]:
    """Return a phrase for each value that differs from its field's default.

    It suits forms whose defaults are the current values.
    """
    return [
        f"{field.label.rstrip('?')}: {field.show(values[field.name])} (was {field.show(field.default)})"
        for field in declared_fields
        if values[field.name] != field.default
    ]
