"""The controls for keys that hold a text, a number, a choice, or a list or table of those."""

import re
from collections.abc import Sequence
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Option
from companion.engine.scenario import REFEREE
from companion.mechanics import ranges
from companion.scenario_files.keys import REQUIRED
from companion.scenario_files.raw_data import as_list

from ..comparing import same
from ..top_keys import new_id
from .inputs import NOTHING, Control, Input, Posted, Row, with_present
from .labels import in_plain_words
from .names import Names
from .places import put

_SHORT_TEXT = 200
_YES_OR_NO = {"yes": True, "no": False}


def shown(value: Any) -> str:
    """Return a single value as it stands in a box."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else ", ".join(map(shown, value)) if isinstance(value, list) else str(value)


def number_or_text(typed: str) -> Any:
    """Return a number if that is what was typed, or else the text. Return None for no text."""
    plain = typed.replace("−", "-")
    if re.fullmatch(r"[-+]?(0|[1-9][0-9]{0,8})", plain):
        return int(plain)
    return (
        float(plain.replace(",", ".")) if re.fullmatch(r"[-+]?[0-9]{0,8}[.,][0-9]+", plain) else typed or None
    )


def any_value(typed: str) -> Any:
    return _YES_OR_NO.get(typed.lower(), number_or_text(typed))


def shown_range(value: Any) -> str:
    is_two_ends = isinstance(value, list) and [type(each) for each in value] == [int, int]
    return ranges.shown(*value) if is_two_ends else shown(value)


def shown_amount(value: Any, names: Names) -> str:
    return names.shown_formula(value) if isinstance(value, str) else shown(value)


def stored_amount(typed: str, names: Names) -> Any:
    return names.stored_formula(value) if isinstance(value := number_or_text(typed), str) else value


class Text(Control):
    def make_rows(self) -> list[Row]:
        text = self.names.shown_text(shown(self.value)) if self.key.kind.fills_braces else shown(self.value)
        is_long = self.key.kind.json.get("maxLength", 0) > _SHORT_TEXT or "\n" in text
        return [Row([Input("lines" if is_long else "text", self.name, self.label, text, note=self.example)])]

    @property
    def example(self) -> str:
        """The default, to show in an empty box."""
        return "" if self.key.default is REQUIRED else shown(self.key.default)

    def read(self, posted: Posted) -> Any:
        typed = posted.one(self.name)
        if not typed:
            return "" if self.key.required else None
        return self.names.stored_text(typed) if self.key.kind.fills_braces else typed


class Word(Text):
    """An id that names nothing else, such as that of a group. It is shown as words."""

    def make_rows(self) -> list[Row]:
        words, example = (in_plain_words(each) for each in (shown(self.value), self.example))
        return [Row([Input("text", self.name, self.label, words, note=example)])]

    def read(self, posted: Posted) -> Any:
        return new_id(typed, (), "group") if (typed := posted.one(self.name)) else None


class Amount(Text):
    """A number or, where the key takes one, a formula."""

    def make_rows(self) -> list[Row]:
        kind = self.key.kind
        # A phone's keypad for numbers has no minus sign.
        is_plain = not kind.formula and kind.json.get("minimum", -1) >= 0
        value = shown_amount(self.value, self.names) if kind.formula else shown(self.value)
        type: Any = "formula" if kind.formula else "number" if is_plain else "text"
        return [Row([Input(type, self.name, self.label, value, note=self.example)])]

    def read(self, posted: Posted) -> Any:
        typed = posted.one(self.name)
        return stored_amount(typed, self.names) if self.key.kind.formula else number_or_text(typed)


class StickCount(Amount):
    """A drop's number of sticks or their size. Giving one clears the other, which would overrule it."""

    def apply(self, data: Any, posted: Posted) -> None:
        super().apply(data, posted)
        if posted.one(self.name):
            put(data, (*self.path[:-1], "sticks" if self.path[-1] == "stick_size" else "stick_size"), None)


class Formula(Text):
    """A number or a formula, in a key whose kind does not say that it takes one."""

    def make_rows(self) -> list[Row]:
        return [Row([Input("formula", self.name, self.label, shown_amount(self.value, self.names))])]

    def read(self, posted: Posted) -> Any:
        return stored_amount(posted.one(self.name), self.names)


class Range(Text):
    def make_rows(self) -> list[Row]:
        return [Row([Input("text", self.name, self.label, shown_range(self.value), note="3, 3-5 or 6+")])]


class Loose(Text):
    """A number, a word, yes or no or, where the key takes a list, several with commas between."""

    def read(self, posted: Posted) -> Any:
        typed = posted.one(self.name)
        is_several = self.record.get("kind") == "several" or isinstance(self.value, list)
        if "," in typed if "list" in self.key.kind.takes else is_several:
            return [each.strip() for each in typed.split(",") if each.strip()]
        if self.record.get("kind") in ("text", "turns"):
            return typed or None
        return any_value(typed)


class Lines(Control):
    """A list of texts, each on a line."""

    def make_rows(self) -> list[Row]:
        lines = [" ".join(shown(each).split()) for each in as_list(self.value or [])]
        text = self.names.shown_text("\n".join(lines)) if self.key.kind.fills_braces else "\n".join(lines)
        return [Row([Input("lines", self.name, self.label, text, note="One on each line")])]

    def read(self, posted: Posted) -> Any:
        typed = posted.one(self.name)
        typed = self.names.stored_text(typed) if self.key.kind.fills_braces else typed
        return [line.strip() for line in typed.split("\n") if line.strip()] or None


class Tick(Control):
    look = "tick"

    def make_rows(self) -> list[Row]:
        is_on = self.key.default if self.value is None else self.value
        return [Row([Input("tick", self.name, self.label, "yes" if is_on is True else "")])]

    def read(self, posted: Posted) -> Any:
        is_on = bool(posted.one(self.name))
        return None if is_on is self.key.default else is_on


class Picker(Control):
    """One of some options. An option's value is stored as it is, but for "yes" and "no"."""

    options: Sequence[Option] = ()
    has_yes_and_no = False

    def offering(self, options: Sequence[Option], *, yes_and_no: bool = False) -> "Picker":
        self.has_yes_and_no = yes_and_no
        self.options = [Option("yes", "Yes"), Option("no", "No"), *options] if yes_and_no else options
        return self

    def make_rows(self) -> list[Row]:
        has_default = self.key.default not in (None, REQUIRED)
        value = shown(self.key.default if self.value is None and has_default else self.value)
        options = [*([] if has_default or (value and self.key.required) else [NOTHING]), *self.options]
        options = (
            with_present(options, [value]) if self.key.kind.refers_to else with_present(options, [value], "")
        )
        return [Row([Input("select", self.name, self.label, value, options)])]

    def read(self, posted: Posted) -> Any:
        picked = posted.one(self.name)
        value = _YES_OR_NO.get(picked, picked) if self.has_yes_and_no else picked
        return None if not picked or same(value, self.key.default) else value


class Ticks(Control):
    """Any of some options. Those that were ticked before keep their order."""

    options: Sequence[Option] = ()

    def offering(self, options: Sequence[Option]) -> "Ticks":
        self.options = options
        return self

    def _present(self) -> list[str]:
        # An audience of nobody is still the referee.
        is_secret = self.value == [] and self.key.default is None
        return [REFEREE] if is_secret else [shown(each) for each in as_list(self.value or [])]

    def make_rows(self) -> list[Row]:
        what = self.key.kind.refers_to
        known = {each.value for each in self.options}
        others = [Option(id, self.names.label(what or "", id)) for id in self._present() if id not in known]
        if not (options := [*self.options, *others]):
            return [Row([Input("words", "", "The scenario has none yet.")])]
        return [Row([Input("ticks", self.name, self.label, self._present(), options)])]

    def read(self, posted: Posted) -> Any:
        ticked = posted.every(self.name)
        return list(dict.fromkeys([*(each for each in self._present() if each in ticked), *ticked])) or None


class Pairs(Control):
    """A value for each of some keys. The keys are picked from `options` or, with none, typed."""

    options: Sequence[Option] | None = None
    examples = ("", "")

    def offering(self, options: Sequence[Option] | None, examples: tuple[str, str] = ("", "")) -> "Pairs":
        self.options, self.examples = options, examples
        return self

    def pairs(self) -> list[tuple[str, Any]]:
        return list(self.value.items()) if isinstance(self.value, dict) else []

    @property
    def is_unusable(self) -> bool:
        return self.options == [] and not self.value

    def make_rows(self) -> list[Row]:
        if self.is_unusable:
            return [Row([Input("words", "", "The scenario has none yet.")])]
        return [self._row(at, *pair) for at, pair in enumerate([*self.pairs(), ("", None)])]

    def _row(self, at: int, key: str, value: Any) -> Row:
        name, label = f"{self.name}:{at}", f"{self.label} {at + 1}"
        if self.options is None:
            first = Input("text", name, label, key, note=self.examples[0])
        else:
            first = Input("select", name, label, key, with_present([NOTHING, *self.options], [key], ""))
        text = shown_amount(value, self.names) if self.key.kind.formula else shown(value)
        return Row([first, Input("text", f"{name}:is", f"{label}: value", text, note=self.examples[1])])

    def read(self, posted: Posted) -> Any:
        found, old = {}, self.pairs()
        for at in range(len(old) + 1):
            key, typed = posted.one(f"{self.name}:{at}"), posted.one(f"{self.name}:{at}:is")
            is_unchanged = at < len(old) and typed == shown(old[at][1])
            if key or (typed and (self.options is None or at == len(old))):
                called = next((each.label for each in self.options or () if each.value == key), key)
                twice = f"“{called}” is there twice" if key else "two rows have an empty first box"
                require(key not in found, f"Not saved yet: under “{self.label}”, {twice}. Change one.")
                found[key] = old[at][1] if is_unchanged else self._value(typed)
        return found or None

    def _value(self, typed: str) -> Any:
        if self.options is None and "string" in self.key.kind.json.get("additionalProperties", {}).get(
            "type", ()
        ):
            return typed
        value = stored_amount(typed, self.names) if self.key.kind.formula else any_value(typed)
        return ("" if self.options is None else 1) if value is None else value


class ByTurn(Pairs):
    """A figure for all turns, or one for each range of turns."""

    examples = ("Every turn", "Figure")

    def pairs(self) -> list[tuple[str, Any]]:
        return super().pairs() if isinstance(self.value, dict | None) else [("", self.value)]

    def make_rows(self) -> list[Row]:
        rows = super().make_rows()
        if isinstance(self.value, dict):
            rows[-1].inputs[0].note = "Turns, such as 4+"
        headings = Row([Input("words", "", "On turn"), Input("words", "", self.label)])
        return [headings, *(rows if isinstance(self.value, dict) else rows[:1])]

    def read(self, posted: Posted) -> Any:
        found = super().read(posted) or {}
        return (found[""] if found[""] != "" else None) if list(found) == [""] else found or None


class Figures(Control):
    """Figures of any shape, which a scenario's own rules read. Each can be changed, but none added."""

    def _leaves(self, value: Any, path: tuple[Any, ...] = ()) -> list[tuple[tuple[Any, ...], Any]]:
        if not isinstance(value, dict | list):
            return [(path, value)]
        inner = value.items() if isinstance(value, dict) else enumerate(value)
        return [leaf for part, each in inner if part != "id" for leaf in self._leaves(each, (*path, part))]

    def _label(self, path: tuple[Any, ...]) -> str:
        words, value = [], self.value
        for part in path:
            value = value[part]
            called = value.get("name") or value.get("id") if isinstance(value, dict) else None
            words.append(in_plain_words(part if isinstance(part, str) else str(called or part + 1)))
        return " › ".join(words)

    def make_rows(self) -> list[Row]:
        rows = []
        for at, (path, value) in enumerate(self._leaves(self.value or {})):
            box = Input("lines" if "\n" in shown(value) else "text", f"{self.name}:{at}", self._label(path))
            box.value = shown(value)
            if options := self.names.others_like(value):
                box.type, box.options = "select", options
            rows.append(Row([Input("words", "", box.label), box], (*self.path, *path)))
        return rows or [Row([Input("words", "", "The scenario has none.")])]

    def apply(self, data: Any, posted: Posted) -> None:
        for at, (path, old) in enumerate(self._leaves(self.value or {})):
            if (typed := posted.one(f"{self.name}:{at}")) != shown(old).strip():
                parent = data
                for part in (*self.path, *path)[:-1]:
                    parent = parent[part]
                parent[(*self.path, *path)[-1]] = (
                    typed if isinstance(old, str) or not typed else any_value(typed)
                )
