"""What a scenario's keys cannot say alone: that its names lead somewhere and its tables have no holes."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from marshmallow import ValidationError

from companion.engine.errors import Refused
from companion.engine.fields import Turns, declared
from companion.engine.scenario import REFEREE, TABLE, Scenario
from companion.engine.words import span
from companion.mechanics.tables import dice_in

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
            if key not in ("gives", "default", "own", "meanings", "equals", "at_least", "at_most") and not (
                key == "values" and isinstance(inner, dict)
            ):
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
            if isinstance(items, list) and all(isinstance(each, dict) and each.get("id") for each in items):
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
        **dict.fromkeys(("side", "winner", "holder"), scenario.sides),
        "marked": _ids(data["marked_turns"]),
        "audience": scenario.seats,
        "quick_start": _ids(data["setup"]),
        **dict.fromkeys(("option", "options", "size", "succeeds_from"), _ids(data["options"])),
        "counter": _ids(data["counters"]),
        **dict.fromkeys(("panels", "reference_panels", "top_panels"), rules.panels),
        "joins": _ids(roster["elements"]),
        "traits": _ids(roster["traits"]),
        **dict.fromkeys(("step", "steps"), scenario.steps),
        **dict.fromkeys(("flag", "unless", "equals", "at_least", "at_most"), values),
        "tasks": rules.actions,
        "table": _ids(data["tables"]),
        "pool": _ids(roster.get("pools", ())),
        **dict.fromkeys(("mark", "marks"), _ids(roster["marks"])),
    }
    for action in _ids(roster.get("stand_actions", ())):
        if action not in rules.actions:
            yield f"roster, stand_actions: “{action}” is not an action."
    for where, record in _records(data):
        for key in sorted(known.keys() & record.keys()):
            for name in record[key] if isinstance(record[key], list | dict) else [record[key]]:
                if isinstance(name, str) and name.partition(":")[0] not in known[key]:
                    choices = ", ".join(known[key]) or "nothing"
                    yield f"{where}, {key}: “{name}” is not known. There is: {choices}.".removeprefix(", ")


def _holes(scenario: Scenario) -> Iterator[str]:
    for table in scenario.data["tables"]:
        where, count, sides = f"tables, {table['id']}", *dice_in(table["dice"] or f"D{scenario.turns}")
        due, last = count, count * sides
        if any(len(row["cells"]) != len(table["columns"]) for row in table["rows"]):
            yield f"{where}: every row needs a cell for each of the {len(table['columns'])} columns."
        for low, high in (row["range"] for row in table["rows"]):
            if low > due:
                yield f"{where}: no row covers {span(due, low - 1)}."
            elif low < due and not (
                table["modifiers"] and low == table["rows"][0]["range"][0] and due == count
            ):
                yield f"{where}: the row {span(low, high)} overlaps the one before, or is out of order."
            due = max(due, high + 1)
        if table["dice"] and due > last + 1 and not table["modifiers"]:
            yield f"{where}: {table['dice']} cannot roll {due - 1}."
        if due <= last:
            yield f"{where}: no row covers {span(due, last)}."


def _misfits(data: dict[str, Any]) -> Iterator[str]:
    for kind in _VALUES:
        for value in data[kind]:
            try:
                declared(value, None).read(value["default"])
            except Refused as refusal:
                yield f"{kind}, {value['id']}, default: {refusal.message}"
    for marked in data["marked_turns"]:
        try:
            Turns("turns", "turns", longest=200, may_be_empty=True).read(marked["turns"])
        except Refused as refusal:
            yield f"marked_turns, {marked['id']}, {refusal.message}"
    steps = {step["id"]: step for step in (*data["setup"], *data["phases"])}
    for secret in data["secrets"]:
        if secret["step"] in steps and "plot" not in steps[secret["step"]]["tasks"]:
            yield f"secrets, {secret['id']}: the step “{secret['step']}” needs the task “plot”."
    for lever in data["levers"]:
        if lever["flag"] and lever["flag"] not in _ids(data["flags"]):
            yield f"levers, {lever['id']}, flag: “{lever['flag']}” is not one of the flags."
        if lever["variants"] and not (data["roster"] and (lever["joins"] or lever["element"])):
            yield f"levers, {lever['id']}: its stands need a roster, and either “joins” or “element”."
    if data["ledger"] and (len(data["sides"]) != 2 or data["turns"] is None):
        yield "ledger: it needs two sides, and a fixed number of turns."
    if "end_game" not in data["verdict"]["tasks"]:
        yield "verdict, tasks: “end_game” must be among them, or the game cannot end."
