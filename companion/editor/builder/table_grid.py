"""The grid of a table's columns and rows. A landing table's rows also say what happens to a stick."""

from functools import cached_property
from typing import Any

from companion.engine.fields import Option
from companion.mechanics.forces.drops.records import KILLED
from companion.mechanics.ranges import read_range
from companion.scenario_files.raw_data import RawData, as_list

from . import effects, landing_results
from .inputs import Control, Input, Posted, Row, link, with_present
from .places import items_at, put, value_at
from .values import shown, shown_range

_GUESSED = (
    "We read what happens to the stands from each row's words, so check it before you tap Done. "
    "A status that is missing can be added under Forces."
)


class TableGrid(Control):
    """The control for a table's `rows`, which also changes its `columns`."""

    look = "grid"

    @cached_property
    def _columns(self) -> list[str]:
        return [shown(each) for each in as_list(self.record.get("columns", []))]

    @cached_property
    def _old(self) -> list[RawData]:
        return items_at(self.data, self.path)

    @cached_property
    def _landing_results(self) -> list[Option]:
        """What can happen to a stand, if this is a drop's landing table."""
        is_landing = any(drop["table"] == self.record.get("id") for drop in self.names.data["drops"])
        statuses = self.names.options("status") if is_landing else []
        return [*statuses, Option(KILLED, "Killed")] if statuses else []

    @property
    def notice(self) -> str:
        return _GUESSED if self._landing_results and not all(each.get("gives") for each in self._old) else ""

    def make_rows(self) -> list[Row]:
        headings = [
            Input("text", f"{self.name}:column:{at}", f"Column {at + 1}", each, note="Add a column")
            for at, each in enumerate([*self._columns, ""])
        ]
        if self._landing_results and not self._columns:
            headings = [Input("words", "", "Result, and what it does to the stick")]
        corner = Input("words", "", "Roll" if self.record.get("dice") else "Turn", is_narrow=True)
        rows = [Row([corner, *headings])]
        for at, row in enumerate([*self._old, {}]):
            rows += self._rows_for(at, row)
        if self._in_order(self._old) != self._old:
            rows.append(Row([self.button("Put the rows in order")]))
        return rows

    def _cells(self, row: RawData) -> list[str]:
        cells = as_list(row.get("cells", [])) if self._columns else [row.get("text")]
        width = max(len(cells), len(self._columns))
        return [self.names.shown_text(shown(each)) for each in (*cells, *[""] * width)][:width]

    def _rows_for(self, at: int, row: RawData) -> list[Row]:
        name, path, label = f"{self.name}:{at}", (*self.path, at), f"Row {at + 1}"
        is_spare = at == len(self._old)
        roll = Input("text", name, f"{label}: roll", shown_range(row.get("range")), is_narrow=True)
        roll.note = "New" if is_spare else ""
        cells = [
            Input("text" if self._columns else "lines", f"{name}:{n}", f"{label}: result {n + 1}", each)
            for n, each in enumerate(self._cells(row))
        ]
        if is_spare:
            return [Row([roll, *cells])]
        more = Input("button", "do", f"{label}: effects and more", link("", path).value, note="›")
        rows = [
            Row([roll, *cells, more], path, is_guessed=bool(self._landing_results) and not row.get("gives"))
        ]
        if self._landing_results:
            rows.append(Row(self._landing_pickers(at, self._gives(row))))
        if sentences := [effects.sentence(each, self.names) for each in items_at(row, ("then",))]:
            rows.append(Row([Input("words", "", ". ".join(sentences))]))
        return rows

    def _gives(self, row: RawData) -> RawData:
        if row.get("gives") and isinstance(row["gives"], dict):
            return dict(row["gives"])
        return landing_results.guess(shown(row.get("text")), self._landing_results)

    def _landing_pickers(self, at: int, gives: RawData) -> list[Input]:
        def picker(suffix: str, who: str, value: str, blank: str = "") -> Input:
            options = [Option(each.value, f"{who}: {each.label}") for each in self._landing_results]
            options = with_present([Option("", blank), *options] if blank else options, [value])
            return Input(
                "select", f"{self.name}:{at}:{suffix}", f"Row {at + 1}: {who.lower()}", value, options
            )

        first = [shown(each) for each in as_list(gives.get("first", []))]
        rest = shown(gives.get("rest", self._landing_results[0].value))
        return [
            *(picker(f"first:{n}", _ordinal(n + 1), each, "Take this out") for n, each in enumerate(first)),
            picker("rest", "Rest" if first else "All", rest),
            picker(f"first:{len(first)}", _ordinal(len(first) + 1), "", "One stand…"),
        ]

    def as_saved(self) -> Posted:
        """Leave out what was only guessed, so that the next save keeps it."""
        guessed = [f"{self.name}:{at}:rest" for at, row in enumerate(self._old) if not row.get("gives")]
        return Posted(pair for each in self.inputs() if each.name not in guessed for pair in each.posts())

    def apply(self, data: RawData, posted: Posted) -> None:
        headings = [posted.one(f"{self.name}:column:{at}") for at in range(len(self._columns) + 1)]
        rows = [self._read(posted, at, row) for at, row in enumerate([*self._old, {}])]
        rows = [(row, cells) for row, cells in rows if row.get("range") or any(cells) or row.get("then")]
        # A column goes once it has neither a heading nor a result.
        width = max((len(cells) for _, cells in rows), default=0)
        headings += [""] * (width - len(headings))
        kept = [at for at, each in enumerate(headings) if each or any(any(e[at : at + 1]) for _, e in rows)]
        columns = [headings[at] for at in kept] if len(kept) > 1 or any(headings) else []
        for row, cells in rows:
            results = [self.names.stored_text((*cells, *[""] * len(headings))[at]) for at in kept]
            if columns or self._columns:
                put(row, ("cells",), results if columns else None)
            if not (columns and self._columns):
                put(row, ("text",), None if columns else "".join(results) or None)
        put(data, self.path, [row for row, _ in rows])
        if columns != self._columns:
            put(data, (*self.path[:-1], "columns"), columns or None)

    def _read(self, posted: Posted, at: int, old: RawData) -> tuple[RawData, list[str]]:
        """Return a row with its new roll and `gives`, and the results that were typed."""
        name, row = f"{self.name}:{at}", dict(old)
        if posted.one(name) != shown_range(old.get("range")) or "range" not in old:
            row["range"] = posted.one(name)
        cells = [posted.one(f"{name}:{n}") for n in range(len(self._cells(old)))]
        if self._landing_results:
            row["gives"] = self._read_gives(posted, name, old, "".join(cells))
        return row, cells

    def _read_gives(self, posted: Posted, name: str, old: RawData, words: str) -> RawData:
        """Return what a landing row does. That follows its words until the referee picks something else."""
        was, usual = self._gives(old), self._landing_results[0].value

        def results(gives: RawData) -> tuple[list[Any], Any]:
            return as_list(gives.get("first", [])), gives.get("rest", usual)

        picked = (posted.one(f"{name}:first:{n}") for n in range(len(results(was)[0]) + 1))
        first, rest = list(filter(None, picked)), posted.one(f"{name}:rest") or usual
        if (first, rest) != results(was):
            return ({"first": first} if first else {}) | {"rest": rest}
        is_as_worded = results(was) == results(self._gives({"text": old.get("text")}))
        return self._gives({"text": words}) if is_as_worded and words != shown(old.get("text")) else was

    @staticmethod
    def _in_order(rows: list[Any]) -> list[Any]:
        try:
            return sorted(rows, key=lambda row: read_range(shown_range(row.get("range"))))
        except ValueError:
            return rows  # Its rolls are words, or one has a problem.

    def act(self, data: RawData, posted: Posted, argument: str) -> str:
        put(data, self.path, self._in_order(value_at(data, self.path)))
        return "sorting the rows"


def _ordinal(number: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")
