"""Gives the builder a name in words for each id in a draft, so that no id need be shown."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, cast

from marshmallow import Schema

from companion.engine.fields import Option
from companion.engine.game import Game
from companion.engine.rules import FormulaName
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.state import State
from companion.mechanics.formulas.syntax import parse
from companion.mechanics.formulas.texts import BRACES
from companion.scenario_files import loader
from companion.scenario_files.checks.names import declared_ids
from companion.scenario_files.raw_data import as_list
from companion.scenario_files.schema import ScenarioFile
from companion.scenario_files.schema.chance import Cup
from companion.scenario_files.schema.forces import Element, Sign, UnitNumber
from companion.scenario_files.schema.sequence import MarkedTurns, Side, Step
from companion.scenario_files.schema.tables import Table
from companion.scenario_files.schema.victory import ScoreLine
from companion.scenario_files.validation import walk

from ..document import Document
from . import sound_part
from .labels import in_plain_words, title_of

GONE = "Something that is gone"

# Different kinds of thing may share an id, so a name is looked for in records of the right kind first.
_SCHEMAS: dict[str, Any] = {
    **dict.fromkeys(("side", "seat"), Side),
    **dict.fromkeys(("step", "phase", "set-up step"), Step),
    **dict.fromkeys(("mark", "trait", "pool", "status", "trait or mark"), Sign),
    "force": (Side, Element),
    "element": Element,
    "table": Table,
    "cup": Cup,
    "score line": ScoreLine,
    "unit's number": UnitNumber,
    "mark of the track": MarkedTurns,
}
_QUOTED_OR_WORD = re.compile(r"""'[^']*'|"[^"]*"|\b[^\W0-9]\w*\b(?!\s*\()""")


class Names:
    def __init__(self, document: Document) -> None:
        inherited = as_list((document.base or {}).get("rules", []))
        self.scenario = sound_part.scenario_of(document.with_rulebook, inherited)
        self.data = self.scenario.data
        self.with_rulebook = document.with_rulebook
        # Putting a formula into words reads no state.
        self.game = Game(self.scenario, cast(State, {}))
        self._ids = declared_ids(
            self.data, self.scenario.rules, loader.panel_templates(self.scenario.folders)
        )
        self._records: dict[str, list[tuple[str, type[Schema], Any]]] = {}
        for path, schema, record in walk(self.data, ScenarioFile):
            if path and record.get("id"):
                self._records.setdefault(record["id"], []).append((str(path[0]), schema, record))

    def options(self, what: str) -> list[Option]:
        """Return all that a key which refers to such things can name."""
        ids = list(self._ids[what])
        if what == "seat":
            # A side stands for all of its seats.
            ids = list(dict.fromkeys([*(id for id in self._ids["side"] if self._has_seats(id)), *ids]))
        return [Option(id, self.label(what, id)) for id in ids]

    def _has_seats(self, side: str) -> bool:
        return any(seat["side"] == side for seat in self.data["seats"] or [])

    def label(self, what: str, id: Any) -> str:
        """Return what the players call the thing of this kind that has this id."""
        if what in ("panel", "action"):
            return in_plain_words(str(id).replace(":", ": "))
        if what == "seat" and id in (REFEREE, TABLE):
            return "The referee" if id == REFEREE else "The table display"
        found = self._records.get(str(id), [])
        if what in _SCHEMAS:
            found = [each for each in found if issubclass(each[1], _SCHEMAS[what])]
        else:
            found = [
                each for each in found if each[0] in ("options", "flags", "counters", "secrets", "assets")
            ]
            found.sort(key=lambda each: (each[0] == "assets") != (what == "asset"))
        if not found:
            return GONE
        section, schema, record = found[-1 if what == "seat" else 0]
        if section == "phases" and record["side"]:
            return f"{self.label('side', record['side'])}: {record['title']}"
        return self.shown_text(title_of(record, schema))

    def label_of_any(self, id: str) -> str | None:
        """Return the name of whatever has this id, if anything has."""
        found = self._records.get(id)
        return title_of(found[0][2], found[0][1]) if found else None

    def others_like(self, id: Any) -> list[Option]:
        """Return all the things of one kind with whatever has this id, or none if it is no id."""
        kinds = [each[:2] for each in self._records.get(id, [])] if isinstance(id, str) else []
        return [
            Option(other, title_of(record, schema) or in_plain_words(other))
            for other, found in self._records.items()
            for section, schema, record in found
            if (section, schema) in kinds[:1]
        ]

    def record(self, what: str, id: Any) -> Mapping[str, Any]:
        """Return the checked record of a table, a cup, a flag or a part of the roster, or an empty one."""
        found = (
            record for section, _, record in self._records.get(str(id), []) if section in (what, f"{what}s")
        )
        return next(found, {})

    def formula_names(self, *, of_unit: bool) -> list[FormulaName]:
        """Return the names that formulas can use, either of the game or of one unit."""
        every = self.scenario.formula_names.values()
        return [each for each in every if each.of_unit == of_unit and ":" not in each.id]

    @cached_property
    def formula_labels(self) -> dict[str, str]:
        """A different label for each name in formulas, by id."""
        labels: dict[str, str] = {}
        for each in (*self.formula_names(of_unit=False), *self.formula_names(of_unit=True)):
            label = re.sub(r"[][{}]", "", each.label)
            while label.casefold() in map(str.casefold, labels.values()):
                label += "′"
            labels.setdefault(each.id, label)
        return labels

    def shown_formula(self, formula: str) -> str:
        """Return a formula with each name as its label in square brackets, as in "D6 + [Wind strength]"."""
        labels = self.formula_labels
        return _QUOTED_OR_WORD.sub(
            lambda word: f"[{labels[word[0]]}]" if word[0] in labels else word[0], formula
        )

    def stored_formula(self, typed: str) -> str:
        """Reverse `shown_formula`. The brackets around a label may be left out."""
        ids = {label.casefold(): id for id, label in self.formula_labels.items()}
        labels = "|".join(map(re.escape, sorted(self.formula_labels.values(), key=len, reverse=True)))

        def id_of(found: re.Match[str]) -> str:
            if found[2] and found[2] in self.formula_labels:
                return found[0]  # It is an id already.
            return ids.get((found[1] or found[2] or "").strip().casefold(), found[0])

        pattern = rf"""'[^']*'|"[^"]*"|\[([^][]*)\]|(?<!\w)({labels})(?!\w|\s*\()"""
        return re.sub(pattern, id_of, typed, flags=re.IGNORECASE)

    def shown_text(self, text: str) -> str:
        """Return a text with labels in place of the names in its formulas, which stand between braces."""
        return BRACES.sub(
            lambda each: f"{{{self.shown_formula(each[1])}}}" if _parses(each[1]) else each[0], text
        )

    def stored_text(self, typed: str) -> str:
        def stored(found: re.Match[str]) -> str:
            return f"{{{formula}}}" if _parses(formula := self.stored_formula(found[1])) else found[0]

        return BRACES.sub(stored, typed)


def _parses(formula: str) -> bool:
    try:
        parse(formula)
    except ValueError:
        return False
    return True
