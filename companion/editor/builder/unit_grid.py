"""The controls for a unit on the page of forces: its stands with their marks, and how it comes into play."""

from functools import cached_property
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Option
from companion.engine.scenario_data import DropData
from companion.engine.words import count, lowered
from companion.mechanics.forces.drops.records import declared
from companion.mechanics.forces.drops.sticks import drop_of
from companion.scenario_files.raw_data import RawData, as_list

from .inputs import Control, Input, Posted, Row, with_present
from .names import Names
from .places import items_at, put, value_at
from .values import number_or_text, shown

LATER, JUMPS = "later!", "jumps!"  # No id has this form.


def stands_of(record: RawData, *, is_a_unit: bool = True) -> list[RawData]:
    """Return a record's kinds of stand, even where it gives only their number."""
    stands = record.get("stands", 1 if is_a_unit else [])
    if isinstance(stands, list | dict):
        return [dict(each) for each in as_list(stands) if isinstance(each, dict)]
    return [{"name": shown(record.get("name")) or "Stand", "count": stands}]


def jumpers(drop: DropData, names: Names) -> list[str]:
    """Return the ids of the units that jump in a drop."""
    units, drops = names.data["roster"]["elements"] if names.data["roster"] else [], declared(names.data)
    return [each["id"] for each in units if drop_of(names.data, drops, each) is drop]


class StandsGrid(Control):
    """A row for each kind of stand: its name, how many there are, and a tick for each mark."""

    look = "stands"

    @cached_property
    def _old(self) -> list[RawData]:
        return stands_of(self.record, is_a_unit=self.schema.__name__ == "Element")

    def make_rows(self) -> list[Row]:
        rows = []
        for at, stand in enumerate([*self._old, {}]):
            name, called = f"{self.name}:{at}", shown(stand.get("name")) or "New stand"
            number = shown(stand.get("count", 1 if stand else None))
            inputs = [
                Input("number", f"{name}:count", f"{called}: how many", number, note="1", is_narrow=True),
                Input("text", name, f"{called}: name", shown(stand.get("name")), note="New kind of stand"),
            ]
            inputs += [self.button(f"Remove {called}", at, "✕")] if stand and self._old[1:] else []
            marks = [shown(each) for each in as_list(stand.get("marks", []))]
            if stand and (options := with_present(self.names.options("mark"), marks)):
                inputs.append(Input("ticks", f"{name}:marks", f"{called}: marks", marks, options))
            rows.append(Row(inputs, (*self.path, at)))
        return rows

    def read(self, posted: Posted) -> Any:
        stands = []
        for at, old in enumerate([*self._old, {}]):
            name, stand = f"{self.name}:{at}", dict(old)
            number = number_or_text(posted.one(f"{name}:count"))
            put(stand, ("name",), posted.one(name))
            if shown(number) != shown(old.get("count", 1)):
                put(stand, ("count",), number)
            if set(marks := posted.every(f"{name}:marks")) != set(map(shown, as_list(old.get("marks", [])))):
                put(stand, ("marks",), marks or None)
            stands += [stand] if old or stand["name"] or number is not None else []
        return stands

    def act(self, data: RawData, posted: Posted, argument: str) -> str:
        return f"removing “{shown(value_at(data, self.path).pop(int(argument)).get('name'))}”"


class UnitTicks(Control):
    """The control for a unit's `traits`, with ticks also for jumping and for arriving later."""

    @cached_property
    def _drops(self) -> list[DropData]:
        drops = declared(self.names.data)
        return [each for each in drops if each["side"] == self.record.get("side") and not each["cup"]]

    @cached_property
    def _traits(self) -> list[Option]:
        """The traits that suit its side. One that only makes it jump has its tick under that name."""
        roster, of_drops = self.names.data["roster"], [each["trait"] for each in self._drops]
        return [
            Option(each["id"], each["label"])
            for each in (roster["traits"] if roster else [])
            if each["side"] in (None, self.record.get("side")) and each["id"] not in of_drops
        ]

    def _arrivals(self, data: RawData) -> list[RawData]:
        return [*items_at(data, ("arrivals",)), *items_at(data, ("reinforcements",))]

    @cached_property
    def ticked(self) -> list[str]:
        id, traits = self.record.get("id"), as_list(self.value or [])
        is_named = any(id in as_list(each.get("elements", [])) for each in self._arrivals(self.data))
        return [
            *(JUMPS + each["id"] for each in self._drops if id in jumpers(each, self.names)),
            *([LATER] if is_named or self.record.get("reinforcement") is True else []),
            *(each.value for each in self._traits if each.value in traits),
        ]

    @property
    def options(self) -> list[Option]:
        labels = [
            f"Jumps in {lowered(each['label'])}" if self._drops[1:] else "Jumps" for each in self._drops
        ]
        jumps = [Option(JUMPS + each["id"], label) for each, label in zip(self._drops, labels, strict=True)]
        return [*jumps, Option(LATER, "Arrives later"), *self._traits]

    def make_rows(self) -> list[Row]:
        self.label, self.hint = "In play", ""
        label = f"{shown(self.record.get('name'))}: in play"
        return [Row([Input("ticks", self.name, label, self.ticked, self.options)])]

    def apply(self, data: RawData, posted: Posted) -> None:
        unit = value_at(data, self.path[:-1])
        drops = [each.get("id") for each in items_at(data, ("drops",))]
        has_ids = isinstance(unit, dict) and "id" in unit and all(each["id"] in drops for each in self._drops)
        require(has_ids, "This unit or its drop has a problem that must be mended under Text first.")
        for value in (each.value for each in self.options):
            if (is_on := value in posted.every(self.name)) == (value in self.ticked):
                continue
            if value == LATER:
                self._set_later(data, unit, is_on)
            elif value.startswith(JUMPS):
                self._set_jumping(data, unit, next(e for e in self._drops if JUMPS + e["id"] == value), is_on)
            else:
                _set_member(unit, "traits", value, is_on)

    def _set_later(self, data: RawData, unit: RawData, is_on: bool) -> None:
        put(unit, ("reinforcement",), is_on or None)
        units = items_at(data, ("roster", "elements"))
        of_its_side = [each.get("id") for each in units if each.get("side") == unit.get("side")]
        its_sides = [
            e for e in self._arrivals(data) if any(id in of_its_side for id in e.get("elements", []))
        ]
        # It joins its side's reinforcements, unless there are several to choose from.
        for arrival in its_sides if not is_on or len(its_sides) == 1 else []:
            _set_member(arrival, "elements", unit["id"], is_on)

    def _set_jumping(self, data: RawData, unit: RawData, drop: DropData, is_on: bool) -> None:
        written = next(each for each in items_at(data, ("drops",)) if each.get("id") == drop["id"])
        if drop["trait"]:
            _set_member(unit, "traits", drop["trait"], is_on)
        elif not drop["elements"] and written in items_at(self.data, ("drops",)):
            written["elements"] = jumpers(drop, self.names)  # Until now it took all of its side.
        if not drop["trait"] or (not is_on and unit["id"] in drop["elements"]):
            _set_member(written, "elements", unit["id"], is_on)
        if not is_on and unit["id"] in (value_at(written, ("intact", "default")) or []):
            _set_member(written["intact"], "default", unit["id"], False)


def unit_in_words(ticks: UnitTicks) -> str:
    """Return a line about the unit that has these ticks, such as "9 stands · Jumps · Commander"."""
    stands = stands_of(ticks.record)
    counts = [each.get("count", 1) for each in stands]
    marks = [id for each in stands for id in as_list(each.get("marks", []))]
    words = [
        count(sum(each for each in counts if isinstance(each, int)), "stand"),
        *(each.label for each in ticks.options if each.value in ticks.ticked),
        *(each.label for each in ticks.names.options("mark") if each.value in marks),
        *(["A guess, to be replaced"] if ticks.record.get("placeholder") else []),
    ]
    return " · ".join(words)


def _set_member(record: RawData, key: str, id: str, is_in: bool) -> None:
    record[key] = [*(each for each in record.get(key, []) if each != id), *([id] if is_in else [])]
