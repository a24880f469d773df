"""The pieces of a builder's form: the inputs that a page shows, and the values that it posts back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from marshmallow import Schema

from companion.engine.fields import Option
from companion.scenario_files.keys import Key
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData
from companion.scenario_files.validation import keys_of

from ..drafts import as_typed
from .labels import hint_of, label_of
from .names import GONE, Names
from .places import dotted, put, value_at

NOTHING = Option("", "—")


@dataclass
class Input:
    """One thing on a form. A `button` or a `link` sends its `value`, and `words` are only read."""

    type: Literal["text", "number", "formula", "lines", "select", "ticks", "tick", "button", "link", "words"]
    name: str
    label: str
    value: str | list[str] = ""
    options: Sequence[Option] = ()
    note: str = ""  # An empty box's example, the small print of words or a link, or a button's sign.
    is_narrow: bool = False
    waits: bool = False  # What is typed is saved only when a button is tapped.

    def posts(self) -> list[tuple[str, str]]:
        """Return what a browser posts for it while it is untouched."""
        if self.type in ("button", "link", "words"):
            return []
        return [(self.name, each) for each in ([self.value] if isinstance(self.value, str) else self.value)]


@dataclass
class Row:
    inputs: list[Input]
    path: KeyPath | None = None  # The problems at and under this path are shown with it.
    problems: list[str] = field(default_factory=list)
    is_guessed: bool = False  # It shows a guess at what it lacks, which the next save keeps.


class Posted:
    """A posted form. Values have plain line ends, and no space at either end."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._values: dict[str, list[str]] = {}
        for name, value in pairs:
            if tidy := as_typed(value).strip():
                self._values.setdefault(name, []).append(tidy)

    def one(self, name: str) -> str:
        return self._values.get(name, [""])[0]

    def every(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def of(self, control: str) -> list[tuple[str, list[str]]]:
        """Return the values of a control's inputs, whose names are its own or continue it after a colon."""
        own = (name for name in self._values if name.partition(":")[0] == control)
        return [(name, sorted(self._values[name])) for name in sorted(own)]


class Control:
    """The inputs for one key of a record. A subclass gives its `rows`, and can `read` what they post."""

    look = "plain"  # The page lays its rows out by this.

    def __init__(self, data: RawData, path: KeyPath, schema: type[Schema], names: Names) -> None:
        self.data, self.path, self.schema, self.names = data, path, schema, names
        self.name, self.value = dotted(path), value_at(data, path)
        self.record: RawData = value_at(data, path[:-1]) or {}
        self.label, self.hint = label_of(schema, str(path[-1])), hint_of(schema, str(path[-1]))
        self.problems: list[str] = []
        self.opens: KeyPath | None = None  # After `act`, this record's page is shown.
        self._rows: list[Row] | None = None

    @property
    def key(self) -> Key:
        return keys_of(self.schema)[str(self.path[-1])]

    @property
    def rows(self) -> list[Row]:
        self._rows = self.make_rows() if self._rows is None else self._rows
        return self._rows

    @property
    def notice(self) -> str:
        """What to say above its rows."""
        return ""

    @property
    def has_problems(self) -> bool:
        return bool(self.problems or any(row.problems for row in self.rows))

    def inputs(self) -> Iterator[Input]:
        return (each for row in self.rows for each in row.inputs)

    def make_rows(self) -> list[Row]:
        raise NotImplementedError

    def read(self, posted: Posted) -> Any:
        """Return the key's new value, or None to leave the key out."""
        raise NotImplementedError

    def apply(self, data: RawData, posted: Posted) -> None:
        """Change the data as the form asks. Whatever was typed is kept, for the check to judge."""
        put(data, self.path, self.read(posted))

    def act(self, data: RawData, posted: Posted, argument: str) -> str:
        """Do what one of the control's own buttons asks, and return what Undo will call it."""
        raise NotImplementedError

    def actions(self) -> list[str | list[str]]:
        """Return what each of its buttons sends."""
        return [each.value for each in self.inputs() if each.type == "button"]

    def button(self, label: str, argument: object = "", sign: str = "") -> Input:
        """Return a button that calls `act`."""
        return Input("button", "do", label, f"act:{self.name}:{argument}", note=sign)

    def as_shown(self) -> Posted:
        """Return what the control posts while it is untouched."""
        return Posted(pair for each in self.inputs() for pair in each.posts())

    def as_saved(self) -> Posted:
        """Return what it would post if it showed only what is saved."""
        return self.as_shown()


def with_present(options: Sequence[Option], present: Iterable[str], label: str = GONE) -> list[Option]:
    """Return the options and any present value that is not among them, which must not be lost unseen."""
    known = {each.value for each in options}
    return [*options, *(Option(each, label or each) for each in dict.fromkeys(present) if each not in known)]


def link(label: str, path: KeyPath, note: str = "") -> Input:
    return Input("link", "do", label, f"open:{dotted(path)}", note=note)
