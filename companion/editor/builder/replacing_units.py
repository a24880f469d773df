"""Asks which of a scenario's units the pasted ones replace, so that the rest of the scenario follows them."""

import re
from collections.abc import Sequence
from functools import cached_property

from marshmallow import Schema

from companion.engine.errors import require
from companion.engine.fields import Option
from companion.engine.words import listed
from companion.scenario_files.raw_data import RawData, as_list
from companion.scenario_files.schema import ScenarioFile
from companion.scenario_files.schema.forces import Element, Roster

from . import removing
from .inputs import Control, Input, Posted, Row
from .names import Names
from .places import items_at
from .unit_grid import UnitTicks, stands_of, unit_in_words
from .values import shown

UNITS = ("roster", "elements")
_KEEP, _REMOVE = "keep!", "remove!"
# These are the usual words for a stand with each of the commonest marks, besides the mark's own name.
_WORDS_FOR_MARKS = {
    "commander": r"\b(leader|command|cmd|hq|oc|officer|captain|capt|lieutenant|lt|major|colonel)\b|führer",
    "mortar": r"\bgrw\b|granatwerfer",
    "armored": r"\b(tank|panzer|pzkpfw|sherman|stuart|stug|tiger|halftrack|half-track|sdkfz|armou?red)",
}


class Replacements(Control):
    """A picker for each unit that was there before a paste: it is kept, removed, or replaced by a new one."""

    look = "questions"

    def __init__(self, data: RawData, names: Names, added: Sequence[str], updated: Sequence[str]) -> None:
        schema: type[Schema] = Roster
        super().__init__(data, UNITS, schema, names)
        units = [each for each in items_at(data, UNITS) if isinstance(each.get("id"), str)]
        self._new = [each for each in units if each["id"] in added]
        self.pasted = [each for each in units if each["id"] in (*added, *updated)]
        sides = [each.get("side") for each in self.pasted]
        self._old = [each for each in units if each.get("side") in sides and each not in self.pasted]
        self.label, self.hint = "The units that were here", ""

    @cached_property
    def _guesses(self) -> dict[str, str]:
        """For each old unit that seems to have one, the id of the new unit that is most like it."""
        pairs = [(o, n) for o in self._old for n in self._new if o.get("side") == n.get("side")]
        found: dict[str, str] = {}
        for old, new in sorted(pairs, key=lambda pair: -_likeness(*pair)):
            is_free = old["id"] not in found and new["id"] not in found.values()
            if is_free and _likeness(old, new):
                found[old["id"]] = new["id"]
        return found

    def make_rows(self) -> list[Row]:
        rows = []
        for old in self._old:
            with_it = listed(called for _, called in removing.dependents(self.data, ScenarioFile, old["id"]))
            options = [
                *(Option(e["id"], f"Replace it with {e.get('name')}") for e in self._new if _allies(e, old)),
                Option(_KEEP, "Keep it"),
                Option(_REMOVE, f"Remove it, and {with_it}" if with_it else "Remove it"),
            ]
            guess = self._guesses.get(old["id"], _REMOVE if self._is_a_sample(old) and not with_it else _KEEP)
            called = f"{shown(old.get('name'))} ({self.names.label('side', old.get('side'))})"
            picker = Input("select", f"{self.name}:{old['id']}", called, guess, options, waits=True)
            rows.append(Row([Input("words", "", called, note=self._part_of(old)), picker]))
        if rows[2:]:
            rows.append(Row([self.button("Fit them in, and remove all that are not replaced", _REMOVE)]))
        return rows or [Row([Input("words", "", "No other unit is on their side, so none is replaced.")])]

    def _part_of(self, unit: RawData) -> str:
        at = next(at for at, each in enumerate(items_at(self.data, UNITS)) if each is unit)
        return unit_in_words(UnitTicks(self.data, (*UNITS, at, "traits"), Element, self.names))

    def _is_a_sample(self, unit: RawData) -> bool:
        """Return whether a unit only stood in for the referee's own, and has no further part in the game."""
        arrives = self.names.record("roster", unit["id"]).get("reinforcement")
        return bool(unit.get("placeholder") and not arrives and not self.names.data["rules"])

    def actions(self) -> list[str | list[str]]:
        """Return what the page's big button sends, and then what its own button does."""
        return [self.button("").value, *super().actions()]

    def apply(self, data: RawData, posted: Posted) -> None:
        """Do nothing, since the answers count only once the button is tapped."""

    def act(self, data: RawData, posted: Posted, argument: str) -> str:
        answers = {each["id"]: posted.one(f"{self.name}:{each['id']}") for each in self._old}
        if argument == _REMOVE:
            answers = {id: _REMOVE if answer == _KEEP else answer for id, answer in answers.items()}
        units = {each.get("id"): each for each in items_at(data, UNITS)}
        for new in self._new:
            olds = [f"“{units[id].get('name')}”" for id, answer in answers.items() if answer == new["id"]]
            require(len(olds) < 2, f"“{new.get('name')}” can replace only one of {listed(olds)}.")
        for each in self.pasted:
            units[each["id"]]["stands"] = [self._with_marks(stand) for stand in stands_of(each)]
        gone = []
        for id, answer in answers.items():
            if answer in [each["id"] for each in self._new]:
                self._replace(units[id], units[answer])
            if answer == _REMOVE or answer in units:
                leaving = units[id if answer == _REMOVE else answer]
                at = next(at for at, each in enumerate(items_at(data, UNITS)) if each is leaving)
                gone += removing.remove(data, ScenarioFile, (*UNITS, at))
        return f"fitting the units in, which removed {listed(gone)}" if gone else "fitting the units in"

    def _replace(self, old: RawData, new: RawData) -> None:
        """Give the old unit the new one's name and stands. It keeps its id, and so its part in the game."""
        marks = {shown(each.get("name")).casefold(): each.get("marks") for each in stands_of(old)}
        for stand in new["stands"]:
            if had := marks.get(shown(stand.get("name")).casefold()):
                stand["marks"] = had
        old |= {key: value for key, value in new.items() if key != "id"}
        for key in ("placeholder", "size"):
            old.pop(key, None)

    def _with_marks(self, stand: RawData) -> RawData:
        """Return a stand with the marks that its name suggests, unless it has some already."""
        name = shown(stand.get("name")).casefold()
        suggested = [
            id
            for id, label, _ in self.names.options("mark")
            if re.search(rf"\b({re.escape(label.casefold())}|{id})", name)
            or re.search(_WORDS_FOR_MARKS.get(id, "(?!)"), name)
        ]
        return stand | {"marks": suggested} if suggested and not as_list(stand.get("marks", [])) else stand


def _allies(one: RawData, other: RawData) -> bool:
    return one.get("side") == other.get("side")


def _likeness(old: RawData, new: RawData) -> int:
    """Count the words that two units share. A word of their names counts more than one of their stands'."""

    def words(*records: RawData) -> set[str]:
        names = " ".join(shown(each.get("name")) for each in records).casefold()
        return {each.removesuffix("s") for each in re.findall(r"\w{3,}", names)} - {"the", "leader"}

    in_names = words(old) & words(new)
    return 2 * len(in_names) + len(words(old, *stands_of(old)) & words(new, *stands_of(new)))
