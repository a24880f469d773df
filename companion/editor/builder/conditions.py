"""The control for a condition: a row of pickers for each of its clauses, which reads as a sentence."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from companion.engine.fields import Option
from companion.mechanics.formulas.syntax import COMPARISONS, Node, literal, parse

from . import clauses
from .clauses import NO, YES, Clause, tree_or_none, written
from .inputs import Control, Input, Posted, Row, with_present
from .values import shown

_NUMBER_TESTS = {
    **{">=": "is at least", "<=": "is at most", "==": "is", "!=": "is not"},
    **{">": "is more than", "<": "is less than"},
}
_JOINS = [Option("and", "All of these hold"), Option("or", "Any of these holds")]


class _Subject(NamedTuple):
    label: str
    kind: str  # This is "number", "yes or no", "choice", or "adjective" for what a unit is or is not.
    choices: Sequence[Option] = ()


class ConditionControl(Control):
    look = "clauses"

    @cached_property
    def _of_unit(self) -> bool:
        return bool(self.key.kind.formula and self.key.kind.formula.unit)

    @cached_property
    def _parts(self) -> tuple[str, list[Clause]] | None:
        """The join and the clauses, or None if the condition has a fault that only typing can mend."""
        if self.value is None:
            return "and", []
        return clauses.clauses_of(tree) if (tree := tree_or_none(self.value)) else None

    @cached_property
    def _subjects(self) -> dict[str, _Subject]:
        """What a clause can be about, by its formula."""
        found = {}
        names = self.names.formula_names(of_unit=True) if self._of_unit else []
        for each in (*names, *self.names.formula_names(of_unit=False)):
            label = each.label[:1].upper() + each.label[1:].rstrip("?")
            if each.kind == "text" and each.choices:
                name = (lambda id: self.names.label("side", id)) if each.id == "step_side" else str
                found[each.id] = _Subject(label, "choice", [Option(id, name(id)) for id in each.choices])
            elif each.kind not in ("text", "list"):
                is_plain = each.kind == "adjective" and not each.of_unit
                found.setdefault(each.id, _Subject(label, "yes or no" if is_plain else each.kind))
        roster = self.names.data["roster"]
        for side in self.names.data["sides"] if roster else []:
            found[f"stands({side['id']}, lost)"] = _Subject(f"{side['name']}: stands lost", "number")
            found[f"units({side['id']}, alive)"] = _Subject(f"{side['name']}: units left", "number")
        for unit in roster["elements"] if roster else []:
            found[f"{unit['id']}.strength"] = _Subject(f"{unit['name']}: stands left", "number")
        return found

    def _subject(self, node: Node, is_compared: bool) -> _Subject:
        if known := self._subjects.get(written(node)):
            return known
        if is_compared:
            return _Subject(clauses.amount_in_words(written(node), self.names), "number")
        return _Subject(clauses.in_words(written(node), self.names, of_unit=self._of_unit), "yes or no")

    def make_rows(self) -> list[Row]:
        if self._parts is None:
            typed = self.value.get("formula", "") if isinstance(self.value, dict) else shown(self.value)
            text = self.names.shown_formula(str(typed)) or "?"
            box = Input("formula", f"{self.name}:typed", self.label, text, waits=True)
            return [Row([box, Input("button", "do", "Use it", "save")])]
        join, present = self._parts
        rows = [self._row(at, each) for at, each in enumerate(present)]
        if present[1:]:
            rows.insert(0, Row([Input("select", f"{self.name}:join", f"{self.label}: which", join, _JOINS)]))
        first = "Add a condition…" if present else "Pick…" if self._picks_units else "Always"
        options = [Option("", first), *self._options(), Option("?", "Something else, as a formula…")]
        return [*rows, Row([Input("select", f"{self.name}:{len(present)}", self.label, "", options)])]

    @property
    def _picks_units(self) -> bool:
        return self.key.kind.part is None

    def _options(self) -> list[Option]:
        return [Option(formula, each.label) for formula, each in self._subjects.items()]

    def _row(self, at: int, clause: Clause) -> Row:
        name, label = f"{self.name}:{at}", f"{self.label} {at + 1}"
        formula, subject = written(clause.subject), self._subject(clause.subject, clause.value is not None)
        options = with_present([Option("", "Take this out"), *self._options()], [formula], subject.label)
        picker = Input("select", name, label, formula, options)
        test, tests = clause.test, _tests(subject)
        if subject.kind == "choice" and clause.value and isinstance(clause.value.value, str):
            test = f"{clause.test} {clause.value.value}"
        if test in (YES, NO) and subject.kind == "number":
            clause, test = Clause(clause.subject, "", literal(0)), "!=" if test == YES else "=="
        tests = with_present(tests, [test], _NUMBER_TESTS.get(test, "is something that is gone"))
        tester = Input("select", f"{name}:test", f"{label}: test", test, tests)
        if test in COMPARISONS and clause.value:
            value = self.names.shown_formula(written(clause.value))
            return Row([picker, tester, Input("formula", f"{name}:is", f"{label}: value", value)])
        tester.is_narrow = subject.kind != "choice"
        return Row([tester, picker] if subject.kind == "adjective" else [picker, tester])

    def read(self, posted: Posted) -> Any:
        if self._parts is None:
            return self.names.stored_formula(posted.one(f"{self.name}:typed")) or None
        present = self._parts[1]
        rows = [self._read(posted, at, was) for at, was in enumerate([*present, None])]
        return f" {posted.one(f'{self.name}:join') or 'and'} ".join(filter(None, rows)) or None

    def _read(self, posted: Posted, at: int, was: Clause | None) -> str:
        """Return the formula of a row. Where its subject is new, a test that does not suit it is replaced."""
        formula, test, typed = (posted.one(f"{self.name}:{at}{part}") for part in ("", ":test", ":is"))
        if not (node := tree_or_none(formula) if formula else None):
            return formula
        is_new = not was or was.subject != node
        subject = self._subject(node, test in COMPARISONS)
        if not test or (is_new and test not in [each.value for each in _tests(subject)]):
            test = _tests(subject)[0].value
        op, _, choice = test.partition(" ")
        if op not in COMPARISONS:
            return _as_a_part(Clause(node, test).tree())
        value = written(literal(choice)) if choice else self.names.stored_formula(typed) or "1"
        with suppress(ValueError):
            return _as_a_part(Clause(node, op, parse(value)).tree())
        return f"{formula} {op} {value}"


def _as_a_part(node: Node) -> str:
    return written(Node("and", (node,)))


def _tests(subject: _Subject) -> list[Option]:
    if subject.kind == "number":
        return [Option(*each) for each in _NUMBER_TESTS.items()]
    if subject.kind == "choice":
        tests = (("==", "is"), ("!=", "is not"))
        return [
            Option(f"{op} {e.value}", f"{words} {e.label}") for op, words in tests for e in subject.choices
        ]
    yes, no = ("is", "is not") if subject.kind == "adjective" else ("yes", "no")
    return [Option(YES, yes), Option(NO, no)]
