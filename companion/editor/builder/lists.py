"""The controls for keys that hold records, each of which has a page of its own."""

from copy import deepcopy
from typing import Any

from marshmallow import Schema

from companion.engine.errors import require
from companion.engine.fields import Option
from companion.engine.words import count, listed
from companion.mechanics.formulas.texts import BRACES
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData, as_list
from companion.scenario_files.schema import ScenarioFile
from companion.scenario_files.schema.chance import Effect
from companion.scenario_files.schema.forces import Sign
from companion.scenario_files.schema.sequence import ChecklistItem, Side, Step
from companion.scenario_files.validation import keys_of

from . import clauses, effects
from .inputs import Control, Input, Posted, Row, link
from .labels import label_of, naming_key, noun_of, title_of
from .names import Names
from .new_items import free_id, new_effect, new_record
from .places import items_at, put, value_at
from .values import shown, shown_amount

# A name is all that these need, so that several can be added without leaving the list.
_NEED_ONLY_A_NAME = (Step, Side, Sign, ChecklistItem)
# The app supplies these lists while they are left out, and a first item is added to what it supplied.
_SUPPLIED: list[KeyPath] = [("seats",), ("roster", "statuses")]
_IN_A_SUMMARY = ("side", "winner", "dice", "amount", "points", "least", "percent", "turns", "step", "steps")
_IN_A_SUMMARY_LAST = ("audience", "when", "then")


def called(record: RawData, schema: type[Schema], names: Names, key: str = "") -> str:
    """Return what a record is called in a list. `key` names the list."""
    if schema is Effect:
        return effects.sentence(record, names)
    title = title_of(record, schema) or shown(record.get("text") or record.get("otherwise"))
    return BRACES.sub("…", title)[:120] or noun_of(schema, key).capitalize()


def summary(record: RawData, schema: type[Schema], names: Names) -> str:
    """Return a record's main settings in a few words."""
    keys = keys_of(schema)
    present = [
        name
        for name in (*_IN_A_SUMMARY, *_IN_A_SUMMARY_LAST)
        if name in keys and record.get(name) not in (None, [])
    ]
    return " · ".join(
        _in_words(name, record[name], schema, names) for name in present if schema is not Effect
    )


def _in_words(name: str, value: Any, schema: type[Schema], names: Names) -> str:
    kind = keys_of(schema)[name].kind
    if name == "when":
        return clauses.in_words(value, names, of_unit=bool(kind.formula and kind.formula.unit))
    if name == "then":
        return ". ".join(effects.sentence(each, names) for each in as_list(value) if isinstance(each, dict))
    if kind.part or isinstance(value, dict):
        return label_of(schema, name)
    if kind.refers_to:
        labels = [names.label(kind.refers_to, id) for id in as_list(value)]
        return listed(labels) if len(labels) < 3 else count(len(labels), kind.refers_to)
    return shown(value) if name == "dice" else f"{label_of(schema, name)}: {shown_amount(value, names)}"


class PartLink(Control):
    """A record that the scenario has once or not at all, such as the wind."""

    look = "list"

    def make_rows(self) -> list[Row]:
        part = self.key.kind.part or Schema
        if self.value is None and self.key.default is None:
            return [Row([self.button(f"Add the {noun_of(part)}")])]
        record = self.value if isinstance(self.value, dict) else {}
        return [Row([link(called(record, part, self.names), self.path, summary(record, part, self.names))])]

    def act(self, data: RawData, posted: Posted, argument: str) -> str:
        part = self.key.kind.part or Schema
        id = free_id(noun_of(part), "part", data, ScenarioFile, self.names)
        put(data, self.path, new_record(part, "", id, self.names))
        self.opens = self.path
        return f"adding the {noun_of(part)}"


class ItemList(Control):
    """A list of records, with a box for the name of a new one."""

    look = "list"

    @property
    def part(self) -> type[Schema]:
        return self.key.kind.part or Schema

    @property
    def noun(self) -> str:
        return noun_of(self.part, str(self.path[-1]))

    @property
    def notice(self) -> str:
        """What the scenario's rulebook adds to the list, which can be changed only there."""
        own, every = (
            [called(each, self.part, self.names) for each in items_at(data, self.path)]
            for data in (self.data, self.names.with_rulebook)
        )
        is_in_an_item = any(isinstance(part, int) for part in self.path)
        added = [] if is_in_an_item else [f"“{each}”" for each in dict.fromkeys(every) if each not in own]
        return f"Its rulebook adds {listed(added)}. Make changes to those in the rulebook." if added else ""

    def make_rows(self) -> list[Row]:
        rows = []
        for at, record in enumerate(items_at(self.data, self.path)):
            title, path = called(record, self.part, self.names, str(self.path[-1])), (*self.path, at)
            up = [self.button(f"Move “{title}” up", f"up {at}", "↑")] if at else []
            rows.append(Row([link(title, path, summary(record, self.part, self.names)), *up], path))
        return [*rows, Row(self._adding())]

    def _adding(self) -> list[Input]:
        a_noun = f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"
        if not naming_key(self.part):
            return [self.button(f"Add {a_noun}")]
        box = Input("text", f"{self.name}:new", f"New {self.noun}", note=f"New {self.noun}", waits=True)
        return [box, self.button(f"Add {a_noun}", sign="Add")]

    def apply(self, data: RawData, posted: Posted) -> None:
        """Add an item whose name was typed, unless its button was tapped and will do so."""
        if posted.one("do") != self.button("").value:
            self._add(data, posted.one(f"{self.name}:new"))

    def act(self, data: RawData, posted: Posted, argument: str) -> str:
        if not argument:
            typed = posted.one(f"{self.name}:new")
            added = self._add(data, typed)
            is_done = typed and issubclass(self.part, _NEED_ONLY_A_NAME)
            self.opens = None if is_done else (*self.path, len(value_at(data, self.path)) - 1)
            return f"adding “{called(added, self.part, self.names)}”"
        items, at = value_at(data, self.path), int(argument.removeprefix("up "))
        items.insert(at - 1, items.pop(at))
        return f"moving “{called(items_at(data, self.path)[at - 1], self.part, self.names)}”"

    def _add(self, data: RawData, typed: str) -> RawData:
        items = value_at(data, self.path)
        if not isinstance(items, list):
            items = deepcopy(self._supplied())
        record = self._new(typed, free_id(typed or self.noun, self.noun, data, ScenarioFile, self.names))
        put(data, self.path, [*items, record])
        return record

    def _supplied(self) -> list[RawData]:
        """Return the items that stand in for the list while it is left out."""
        if self.path == ("phases",):
            # The rulebook adds its own text to each step again.
            steps = items_at(self.names.with_rulebook, self.path)
            return [{key: value for key, value in each.items() if key != "text"} for each in steps]
        return items_at(self.names.data, self.path) if self.path in _SUPPLIED else []

    def _new(self, typed: str, id: str) -> RawData:
        return new_record(self.part, typed, id, self.names)


class EffectList(ItemList):
    """A list of effects, each as a sentence, with a picker for the kind of a new one."""

    def _adding(self) -> list[Input]:
        options = [Option("", "What happens?"), *effects.kinds(self.names)]
        picker = Input("select", f"{self.name}:new", "New effect", "", options, waits=True)
        return [picker, self.button("Add an effect", sign="Add")]

    def _new(self, typed: str, id: str) -> RawData:
        is_known = typed in [each.value for each in effects.kinds(self.names)]
        require(is_known, "Pick what happens, then tap Add.")
        return new_effect(typed, self.path, id, self.names)
