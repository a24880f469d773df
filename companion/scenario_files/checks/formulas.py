"""Checks that every formula's names exist, and that numbers, conditions and text are each used as such."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from companion.engine.rules import FormulaName, Rules
from companion.engine.scenario import formula_names
from companion.engine.scenario_data import ScenarioData
from companion.mechanics import unit_effects
from companion.mechanics.formulas.names import declared_elements
from companion.mechanics.formulas.syntax import ACTOR, COMPARISONS, COUNTS, TARGET, TOTALS, Node, parse

from ..formula_keys import number
from ..keys import FormulaUse
from ..problems import Fault, KeyPath, nearest, quoted, suggestion
from ..schema.chance import Effect
from ..schema.victory import ScoreLine
from ..validation import keys_of, walk

_TRUTHS = ("and", "or", "not")
_SUCCESSES = re.compile(r"((?!1?d)\w+)([<>=≥≤]+)", re.IGNORECASE)  # It matches the start of 2D6>=4.


def faults(data: ScenarioData, rules: Rules) -> Iterator[Fault]:
    names, with_a_unit = formula_names(data, rules), places_with_a_unit(data)
    for path, schema, record in walk(data):
        kinds = {key: declared.kind for key, declared in keys_of(schema).items()}
        if schema is Effect and record["counter"]:
            kinds["to"] = number(dice=True, unit=True)
        for key, kind in kinds.items():
            if use := kind.formula:
                if schema is Effect or (path[:1] == ("tables",) and (path[2:] or key in ("under", "column"))):
                    use = use._replace(unit=(path if schema is Effect else path[:2]) in with_a_unit)
                elif schema is ScoreLine and key == "points":
                    use = use._replace(unit=bool(record["each"]))
                for place, written in _formulas_in((*path, key), record[key]):
                    found = [] if written in use.words else mistakes(parse(written), use, data, names)
                    yield from (Fault(place, each) for each in found)


def formulas_in(data: ScenarioData) -> Iterator[tuple[KeyPath, str]]:
    """Yield every formula that a key takes, with its path."""
    for path, schema, record in walk(data):
        for key, declared in keys_of(schema).items():
            if declared.kind.formula or (schema is Effect and key == "to" and record["counter"]):
                yield from _formulas_in((*path, key), record[key])


def places_with_a_unit(data: ScenarioData) -> set[KeyPath]:
    """Return the paths of the effects that can have a unit, and of their tables and cups.

    Such effects pick units themselves, belong to a counter that is named for one or an asset that one has,
    or follow from a roll or a draw that is made for one, as that of a table with an `actor` is.
    """
    effects = {path: each for path, schema, each in walk(data) if schema is Effect}
    found = {
        path
        for path, each in effects.items()
        if unit_effects.selector_of(each)
        or (path[0] == "cups" and data["cups"][int(path[1])]["kinds"][int(path[3])]["named"])
        or (path[0] == "events" and data["events"][int(path[1])]["until"])
        or (path[0] == "assets" and data["assets"][int(path[1])]["each"])
    }
    with_an_actor: set[KeyPath] = {("tables", at) for at, each in enumerate(data["tables"]) if each["actor"]}
    return following_from(data, found | with_an_actor)


def following_from(data: ScenarioData, start: set[KeyPath]) -> set[KeyPath]:
    """Return these paths of effects, tables and cups, with those of all that they can lead to."""
    effects = {path: each for path, schema, each in walk(data) if schema is Effect}
    places: dict[tuple[str, str], KeyPath] = {
        (key, each["id"]): (key, at) for key in ("tables", "cups") for at, each in enumerate(data[key])
    }
    found, new = set(start), start
    while new:
        reached = {places.get(("tables", effects[path]["roll"])) for path in new & effects.keys()}
        reached |= {places.get(("cups", effects[path]["draw"])) for path in new & effects.keys()}
        new = {*filter(None, reached), *(path for path in effects if path[:2] in new)} - found
        found |= new
    return found


def _formulas_in(path: KeyPath, value: Any) -> Iterator[tuple[KeyPath, str]]:
    """Yield the formulas in a key's value, which may be a `when`, or a list or table of formulas."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict) and "formula" in value:
        yield from _formulas_in(path, value["formula"])
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _formulas_in((*path, key), inner)


def mistakes(
    tree: Node, use: FormulaUse, data: ScenarioData, names: Mapping[tuple[str, bool], FormulaName]
) -> list[str]:
    """Return a message for each mistake in a formula."""
    checker = _Checker(data, names)
    checker.expect(use.gives, tree, use)
    return list(dict.fromkeys(checker.found))


def _is(meaning: FormulaName, choice: str) -> str:
    """Return the condition that a name has one of its choices."""
    return f"'{choice}' in {meaning.id}" if meaning.kind == "list" else f"{meaning.id} == '{choice}'"


class _Checker:
    """Goes through one formula's tree, and collects a message for each mistake in `found`."""

    def __init__(self, data: ScenarioData, names: Mapping[tuple[str, bool], FormulaName]) -> None:
        self._data, self._names = data, names
        self.found: list[str] = []

    def expect(self, wanted: str, node: Node, use: FormulaUse) -> None:
        """Check a node that must give a "number", a "condition" or "anything"."""
        kind, meaning = self._kind(node, use), self._meaning(node, use)
        if wanted == "condition" and node.op == "dice" and _SUCCESSES.match(node.value):
            spaced = _SUCCESSES.sub(r"\1 \2 ", node.value)
            self.found.append(
                f"{node.value} counts the dice that succeed. For their total, write {spaced}. "
                f"For at least one success, write {node.value} > 0."
            )
        if kind not in ("text", "list") or wanted == "anything":
            return
        if meaning and meaning.choices:
            if kind == "text" or wanted == "number":
                example = _is(meaning, meaning.choices[0])
                self.found.append(f"“{meaning.id}” is a choice. Say which one: {example}.")
        elif wanted == "number" or not meaning:
            what = quoted(node.value) if node.value else "That"
            self.found.append(f"{what} is text, where a {wanted} is needed. Write names without quotes.")

    def _meaning(self, node: Node, use: FormulaUse) -> FormulaName | None:
        if node.op != "name":
            return None
        of_unit = self._names.get((node.value, True)) if use.unit else None
        return of_unit or self._names.get((node.value, False))

    def _kind(self, node: Node, use: FormulaUse) -> str:
        """Check a node, and return "text", "list", "number" or, after a mistake, "unknown"."""
        op, args = node.op, node.args
        if op == "literal":
            return "text" if isinstance(node.value, str) else "number"
        if op == "name":
            if meaning := self._meaning(node, use):
                return meaning.kind if meaning.kind in ("text", "list") else "number"
            self.found.append(self._unknown(node.value, use))
            return "unknown"
        if op == "of":
            return self._of(node)
        if op == "if":
            self.expect("condition", args[0], use)
            kinds = {self._kind(each, use) for each in args[1:]}
            return "text" if "text" in kinds else kinds.pop()
        if op == "dice" and not use.dice:
            self.found.append(
                f"Nothing is rolled here, so {node.value} cannot be used. "
                "Let an effect roll it into a counter, and name the counter."
            )
        elif op in ("==", "!=", "in"):
            for other in args[1].args if args[1].op == "list" else args[1:]:
                self._compare(args[0], other, use)
        elif op in COMPARISONS and (ranked := self._choices_from(node, use)):
            self.found.append(f"Choices cannot be compared with {op}. List those that count: {ranked}.")
        elif op in (*COUNTS, *TOTALS) and not self._data["roster"]:
            self.found.append(f"{op}() counts over the roster. Add a [roster].")
        elif op in (*COUNTS, *TOTALS):
            for wanted, each in zip(("condition", "number"), args, strict=False):
                self.expect(wanted, each, FormulaUse("anything", dice=False, unit=True))
        else:
            for each in args:
                self.expect("condition" if op in _TRUTHS else "number", each, use)
        return "number"

    def _choices_from(self, comparison: Node, use: FormulaUse) -> str | None:
        """Return how to write a comparison such as wind >= 'Fresh', or None if this is not of that form."""
        left, right = comparison.args
        meaning = self._meaning(left, use)
        if not meaning or right.op != "literal" or right.value not in meaning.choices:
            return None
        at, choices = list(meaning.choices).index(right.value), meaning.choices
        wanted = {">": choices[at + 1 :], ">=": choices[at:], "<": choices[:at], "<=": choices[: at + 1]}
        return " or ".join(_is(meaning, each) for each in wanted[comparison.op] or [right.value])

    def _elements(self) -> list[str]:
        in_the_roster = self._data["roster"]["elements"] if self._data["roster"] else []
        return [each["id"] for each in (*in_the_roster, *declared_elements(self._data))]

    def _of(self, node: Node) -> str:
        elements = self._elements()
        elements += [ACTOR, TARGET] if any(each["actor"] for each in self._data["tables"]) else []
        if any(side["id"] == node.value for side in self._data["sides"]) and node.value not in elements:
            self.found.append(f"“{node.value}” is a side. Write sum({node.args[0].value}, {node.value}).")
        elif node.value not in elements:
            self.found.append(f"There is no element {quoted(node.value)}. {suggestion(node.value, elements)}")
        elif (meaning := self._names.get((node.args[0].value, True))) is None:
            known = [id for id, of_unit in self._names if of_unit and id not in elements]
            wanted = node.args[0].value
            self.found.append(f"A unit has no {quoted(wanted)}. {suggestion(wanted, known)}")
        else:
            return "text" if meaning.kind == "text" else "number"
        return "unknown"

    def _compare(self, left: Node, right: Node, use: FormulaUse) -> None:
        for one, other in ((left, right), (right, left)):
            if not (meaning := self._meaning(one, use)) or not meaning.choices:
                continue
            is_bare_word = other.op == "name" and not self._meaning(other, use)
            if is_bare_word or (other.op == "literal" and other.value not in meaning.choices):
                by_lower_case = {each.lower(): each for each in meaning.choices}
                near = nearest(str(other.value), by_lower_case)
                choices = [by_lower_case[near]] if near else meaning.choices[:12]
                written = " or ".join(f'"{each}"' if "'" in each else f"'{each}'" for each in choices)
                self.found.append(f"“{meaning.id}” cannot be {quoted(other.value)}. Write {written}.")
                return
        if len({self._kind(each, use).replace("list", "text") for each in (left, right)} - {"unknown"}) > 1:
            self.found.append(
                "This compares text with a number. Write numbers, true and false without quotes."
            )

    def _unknown(self, id: str, use: FormulaUse) -> str:
        if (id, True) in self._names:
            is_number = self._names[id, True].kind == "number"
            count = f"sum({id})" if is_number else f"units({id})"
            return f"“{id}” is said of a unit, and there is none here. Write {count}, or ELEMENT.{id}."
        known = [each for each, of_unit in self._names if ":" not in each and (use.unit or not of_unit)]
        for meaning in (self._names[each, False] for each in known if (each, False) in self._names):
            for choice in (each for each in meaning.choices if each.lower() == id):
                return f"“{choice}” is one of the choices of “{meaning.id}”. Write {_is(meaning, choice)}."
        # Only the first few are listed, so what is said of a unit comes first, and the elements' ids last.
        elements = {*self._elements(), ACTOR, TARGET}
        known.sort(key=lambda each: (each in elements, (each, True) not in self._names))
        return f"There is nothing called {quoted(id)}. {suggestion(id, known)}"
