"""What a scenario's keys cannot say alone: that its names lead somewhere and its tables have no holes."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from marshmallow import ValidationError

from companion.engine.errors import Refused
from companion.engine.fields import declared
from companion.engine.scenario import REFEREE, TABLE, Scenario
from companion.engine.words import span

from .schema import ScenarioFile

_VALUES = ("options", "flags", "counters", "secrets")


class BadScenario(Refused):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(f"Its scenario has a fault at {problems[0]}")
        self.problems = problems


def checked_data(raw: Mapping[str, Any]) -> dict[str, Any]:
    try:
        data: dict[str, Any] = ScenarioFile().load(raw)
    except ValidationError as error:
        raise BadScenario(list(_flattened(error.messages, ""))) from None
    return data


def check(scenario: Scenario) -> None:
    problems = [*_repeats(scenario.data), *_strangers(scenario), *_holes(scenario), *_misfits(scenario.data)]
    if problems:
        raise BadScenario(problems)


def _flattened(messages: Any, where: str) -> Iterator[str]:
    if not isinstance(messages, dict):
        yield f"{where or 'the top'}: {' '.join(messages)}"
        return
    for key, inner in messages.items():
        part = f" {key + 1}" if isinstance(key, int) else "" if key == "_schema" else f", {key}"
        yield from _flattened(inner, (where + part).removeprefix(", "))


def _records(data: Any, where: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Every table of keys in the file, with its place."""
    if isinstance(data, dict):
        yield where, data
        for key, inner in data.items():
            if key not in ("gives", "default"):
                yield from _records(inner, f"{where}, {key}".removeprefix(", "))
    elif isinstance(data, list):
        for number, inner in enumerate(data, 1):
            yield from _records(inner, f"{where} {number}")


def _ids(records: Iterable[Mapping[str, Any]]) -> list[str]:
    return [record["id"] for record in records]


def _repeats(data: dict[str, Any]) -> Iterator[str]:
    groups = {
        "steps": _ids([*data["setup"], *data["phases"], data["verdict"]]),
        "seats": [REFEREE, TABLE, *_ids(data["seats"])],
        ", ".join(_VALUES): _ids(each for kind in _VALUES for each in data[kind]),
    }
    for where, record in _records(data):
        for key, items in record.items():
            if isinstance(items, list) and all(isinstance(each, dict) and "id" in each for each in items):
                groups.setdefault(f"{where}, {key}".removeprefix(", "), _ids(items))
    for where, ids in groups.items():
        yield from (
            f"{where}: the id “{id}” is used twice." for id, times in Counter(ids).items() if times > 1
        )


def _strangers(scenario: Scenario) -> Iterator[str]:
    """A key means the same wherever it stands, so one list says what each may name."""
    data, rules = scenario.data, scenario.rules
    roster = data["roster"] or {"marks": [], "traits": [], "elements": []}
    values = _ids(each for kind in _VALUES for each in data[kind])
    known: dict[str, Collection[str]] = {
        "side": scenario.sides,
        "audience": scenario.seats,
        "quick_start": _ids(data["setup"]),
        "options": _ids(data["options"]),
        "counter": _ids(data["counters"]),
        **dict.fromkeys(("panels", "reference_panels"), rules.panels),
        "joins": _ids(roster["elements"]),
        "traits": _ids(roster["traits"]),
        **dict.fromkeys(("step", "steps"), scenario.steps),
        **dict.fromkeys(("flag", "unless"), values),
        "tasks": rules.actions,
        **dict.fromkeys(("mark", "marks"), _ids(roster["marks"])),
    }
    for where, record in _records(data):
        for key in sorted(known.keys() & record.keys()):
            for name in record[key] if isinstance(record[key], list) else [record[key]]:
                if isinstance(name, str) and name not in known[key]:
                    choices = ", ".join(known[key]) or "nothing"
                    yield f"{where}, {key}: “{name}” is not known. There is: {choices}.".removeprefix(", ")


def _holes(scenario: Scenario) -> Iterator[str]:
    for table in scenario.data["tables"]:
        where, due, last = f"tables, {table['id']}", 1, table["die"] or scenario.turns
        for low, high in (row["range"] for row in table["rows"]):
            if low > due:
                yield f"{where}: no row covers {span(due, low - 1)}."
            elif low < due:
                yield f"{where}: the row {span(low, high)} overlaps the one before, or is out of order."
            due = max(due, high + 1)
        if due <= last:
            yield f"{where}: no row covers {span(due, last)}."


def _misfits(data: dict[str, Any]) -> Iterator[str]:
    for kind in _VALUES:
        for value in data[kind]:
            try:
                declared(value, None).read(value["default"])
            except Refused as refusal:
                yield f"{kind}, {value['id']}, default: {refusal.message}"
    for lever in data["levers"]:
        if lever["variants"] and not (data["roster"] and (lever["joins"] or lever["element"])):
            yield f"levers, {lever['id']}: its stands need a roster, and either “joins” or “element”."
    if "end_game" not in data["verdict"]["tasks"]:
        yield "verdict, tasks: “end_game” must be among them, or the game cannot end."
