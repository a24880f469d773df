"""Puts together the form of each page of the builder: a section, a record, or the forces."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.fields import Option
from companion.scenario_files.problems import KeyPath
from companion.scenario_files.raw_data import RawData
from companion.scenario_files.schema.forces import Element, Roster
from companion.scenario_files.schema.tables import Row
from companion.scenario_files.validation import keys_of

from ..document import Document
from . import addresses, layout
from .form import Form
from .inputs import Control, Posted
from .inputs import Row as Inputs
from .lists import ItemList, called
from .names import Names
from .places import items_at, schema_at, value_at
from .problems import Placed
from .replacing_units import UNITS, Replacements
from .unit_grid import StandsGrid, UnitTicks, unit_in_words
from .values import Pairs, Picker, Text, shown_range


def section_form(id: str, document: Document, names: Names, rulebooks: Sequence[Option]) -> Form | None:
    """Return the form of a section, or None if there is none with this id."""
    for section, first, more in layout.sections_of(document.schema):
        if section.id == id:
            form = Form(document, names, section.title)
            form.first = form.controls_for(e for e in first if e != _unused_reinforcements(form.data))
            form.more = [
                Picker(form.data, each, document.schema, names).offering(rulebooks)
                if each == ("rulebook",)
                else form.controls_for([each])[0]
                for each in more
            ]
            return form
    return None


def _unused_reinforcements(data: RawData) -> KeyPath:
    """Return the path of one of the two keys that list reinforcements, unless both have some."""
    if not data.get("reinforcements"):
        return ("reinforcements",)
    return () if data.get("arrivals") else ("arrivals",)


def record_form(path: KeyPath, document: Document, names: Names) -> Form | None:
    """Return the form of the record at a path, or None if there is none."""
    if not (addresses.has_a_page(path, document) and (schema := schema_at(document.schema, path))):
        return None
    record = value_at(document.shared_data, path) or {}
    form = Form(document, names, called(record, schema, names, str(path[-2:][0])), path)
    first, more = layout.keys_in_order(schema, record)
    if schema is Row:
        form.title = f"Row {shown_range(record.get('range'))}"
        table = value_at(form.data, path[:-2])
        is_landing = any(drop["table"] == table.get("id") for drop in names.data["drops"])
        # The table's own page has the cells, and what a landing does.
        in_the_grid = [*(["text"] if table.get("columns") else []), *(["gives"] if is_landing else [])]
        first = [name for name in first if name not in in_the_grid]
    keys = [name for name in keys_of(schema) if (*path, name) != UNITS]
    form.first, form.more = (
        form.controls_for((*path, e) for e in each if e in keys) for each in (first, more)
    )
    # Figures are only for a table that something reads them from.
    form.first = [e for e in form.first if not (isinstance(e, Pairs) and schema is Row and e.is_unusable)]
    return form


class UnitCard(NamedTuple):
    """One unit on the page of forces."""

    path: KeyPath
    record: RawData
    summary: str
    controls: list[Control]


class ForcesForm(Form):
    """Every unit, side by side, with its stands, marks and ticks."""

    def __init__(self, document: Document, names: Names) -> None:
        super().__init__(document, names, "Forces")
        self.cards = [self._card((*UNITS, at), each) for at, each in enumerate(items_at(self.data, UNITS))]
        self.sides = [(each, _NewUnit(self.data, names, each.value)) for each in names.options("side")]
        self.first = [*(e for card in self.cards for e in card.controls), *(each for _, each in self.sides)]

    def cards_of(self, side: str) -> list[UnitCard]:
        """Return a side's cards. Those of a side that is gone are with the first side's."""
        sides = [each.value for each, _ in self.sides]
        return [
            e
            for e in self.cards
            if (e.record.get("side") if e.record.get("side") in sides else sides[0]) == side
        ]

    def _card(self, path: KeyPath, unit: RawData) -> UnitCard:
        ticks = UnitTicks(self.data, (*path, "traits"), Element, self.names)
        name = Text(self.data, (*path, "name"), Element, self.names)
        stands = StandsGrid(self.data, (*path, "stands"), Element, self.names)
        name.hint = stands.hint = ""
        return UnitCard(path, unit, unit_in_words(ticks), [name, ticks, stands])

    def show_problems(self, problems: Sequence[Placed]) -> None:
        """Show a unit's other problems, such as one with its side, under its name."""
        shown_here = [each.path for each in self.controls]
        moved = [
            each._replace(path=(*each.path[:3], "name"))
            if each.path[:2] == UNITS and each.path[2:] and each.path[:4] not in shown_here
            else each
            for each in problems
        ]
        super().show_problems(moved)


class _NewUnit(ItemList):
    """The box for the name of a new unit of one side."""

    def __init__(self, data: RawData, names: Names, side: str) -> None:
        super().__init__(data, UNITS, Roster, names)
        self.name, self._side = f"{self.name}-{side}", side
        self.label, self.hint, self.look = f"New {names.label('side', side)} unit", "", "adding"

    def make_rows(self) -> list[Inputs]:
        box, button = self._adding()
        box.label, button.label = self.label, f"Add to {self.names.label('side', self._side)}"
        return [Inputs([box, button])]

    def _new(self, typed: str, id: str) -> RawData:
        return super()._new(typed, id) | {"side": self._side}

    def act(self, data: RawData, posted: Posted, argument: str) -> str:
        label = super().act(data, posted, argument)
        self.opens = None
        return label


def replacing_form(document: Document, names: Names, added: Sequence[str], updated: Sequence[str]) -> Form:
    """Return the form that follows a pasted roster."""
    form = Form(document, names, "Fit the pasted units in")
    form.first = [Replacements(form.data, names, added, updated)]
    return form
