"""A page of the builder as a form: its controls, its problems, and the change that posting it makes."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import NamedTuple

from marshmallow import Schema

from companion.engine.errors import Refused, require
from companion.engine.words import listed, lowered
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData

from ..document import Document
from . import removing
from .choosing import control_for
from .inputs import Control, Posted
from .labels import noun_of
from .lists import called
from .names import Names
from .places import items_at, schema_at, value_at
from .problems import Placed

_CHANGED_ELSEWHERE = (
    "The scenario was changed in another tab or on another device since this page was drawn. "
    "What you typed is still here: look it over, and tap again."
)


class Change(NamedTuple):
    data: RawData
    label: str  # Undo calls it this. It is "" if nothing changed.
    opens: KeyPath | None = None  # The page of this record comes next.


class Form:
    """The controls of one page. `path` is that of the record which it edits, or () for a section."""

    def __init__(self, document: Document, names: Names, title: str, path: KeyPath = ()) -> None:
        self.document, self.names, self.title, self.path = document, names, title, path
        self.data = document.shared_data
        self.first: list[Control] = []
        self.more: list[Control] = []
        self.problems: list[str] = []  # These belong to no one control.

    @property
    def controls(self) -> list[Control]:
        return [*self.first, *self.more]

    @property
    def noun(self) -> str:
        """The word for the record that it edits."""
        return noun_of(schema_at(self.document.schema, self.path) or Schema, str(self.path[-2:][0]))

    @property
    def can_be_removed(self) -> bool:
        return self.path not in ((), ("verdict",), ("roster",))

    def controls_for(self, paths: Iterable[KeyPath]) -> list[Control]:
        root = self.document.schema
        return [
            control_for(self.data, each, schema_at(root, each[:-1]) or Schema, self.names) for each in paths
        ]

    def show_problems(self, problems: Sequence[Placed]) -> None:
        """Put each problem with the row or the control that it is about."""
        for path, message, _ in problems:
            owners = [each for each in self.controls if path[: len(each.path)] == each.path]
            rows = [e for owner in owners for e in owner.rows if e.path and path[: len(e.path)] == e.path]
            if rows and rows[0].is_guessed and path == rows[0].path:
                continue
            if rows or owners:
                (rows[0] if rows else owners[0]).problems.append(message)
            elif self.path and path[: len(self.path)] == self.path:
                self.problems.append(message)

    def marks(self) -> str:
        """Return a hash of each control's saved values. The form sends it back, to tell what was changed."""
        marks = {each.name: _mark(each.as_saved(), each) for each in self.controls}
        return json.dumps(marks | {"": self._whose}, separators=(",", ":"))

    @property
    def _whose(self) -> str:
        """The ids of the records on the way to this one, which tell if another has moved into its place."""
        records = (value_at(self.data, self.path[: at + 1]) for at in range(len(self.path)))
        return _hash([each.get("id") for each in records if isinstance(each, dict)])

    def show_typed(self, posted: Posted) -> None:
        """Fill the inputs with what was posted, after a save that was refused."""
        was = _read_marks(posted)
        for control in (each for each in self.controls if _mark(posted, each) != was.get(each.name)):
            for each in control.inputs():
                if each.posts() or each.type == "ticks":
                    each.value = posted.every(each.name) if each.type == "ticks" else posted.one(each.name)

    def change(self, posted: Posted, *, is_outdated: bool) -> Change:
        """Return the data with the controls that the user changed, and with what the tapped button does.

        On a page that `is_outdated`, a control is taken only if nobody else has changed it. Raises Refused.
        """
        was, now, data = _read_marks(posted), json.loads(self.marks()), self.document.data
        changed = [
            each for each in self.controls if each.name in was and _mark(posted, each) != was[each.name]
        ]
        changed = [each for each in changed if _mark(posted, each) != now[each.name]]
        if posted.one("by_itself"):
            changed = [each for each in changed if not any(one.waits for one in each.inputs())]
        do, _, argument = posted.one("do").partition(":")
        if do in ("undo", "redo"):
            # Saving a guess first would give Undo only that to take back.
            changed = [each for each in changed if _mark(posted, each) != _mark(each.as_shown(), each)]
        if is_outdated:
            is_same = all(was.get(name) == now[name] for name in ("", *(each.name for each in changed)))
            require((is_same or not changed) and do not in ("act", "remove"), _CHANGED_ELSEWHERE)
        for each in changed:
            each.apply(data, posted)
        self._require_jumpers(data)
        data = deepcopy(data)  # A control may have put parts of the document's own data into it.
        if do == "remove" and self.can_be_removed:
            return Change(data, self._remove(data))
        if do == "act":
            control = next((each for each in self.controls if posted.one("do") in each.actions()), None)
            if control is None:
                raise Refused("That button is no longer on this page.")
            return Change(data, control.act(data, posted, argument.partition(":")[2]), control.opens)
        labels = dict.fromkeys(each.label[:1].lower() + each.label[1:] for each in changed)
        return Change(data, listed(labels)[:120])

    def _remove(self, data: RawData) -> str:
        schema = schema_at(self.document.schema, self.path) or Schema
        name = called(value_at(data, self.path) or {}, schema, self.names)
        with_it = listed(removing.remove(data, self.document.schema, self.path))
        return f"removing the {self.noun} “{name}”{with_it and f', and {with_it}'}"

    def _require_jumpers(self, data: RawData) -> None:
        """Refuse to empty a drop's list of units, which would make its whole side jump."""
        for old, new in zip(items_at(self.data, ("drops",)), items_at(data, ("drops",)), strict=False):
            is_emptied = new.get("elements") == [] != old.get("elements") and not new.get("trait")
            label = lowered(str(new.get("label", "The drop")))
            require(
                not is_emptied, f"Somebody must jump in {label}. Tick another unit too, or remove the drop."
            )


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:8]


def _mark(values: Posted, control: Control) -> str:
    return _hash(values.of(control.name))


def _read_marks(posted: Posted) -> dict[str, str]:
    try:
        marks = json.loads(posted.one("marks"))
    except (ValueError, RecursionError):
        marks = None
    require(isinstance(marks, dict), "That form is not one of the builder’s.")
    return dict(marks)
