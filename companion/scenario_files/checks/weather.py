"""Checks that the wind and the weather name their own levels and directions, and can read their tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from companion.engine.scenario_data import DriftingData, ScenarioData
from companion.mechanics.directions import rose_of
from companion.mechanics.weather.drifting import WIND, find_level

from ..problems import Doubt, Fault, KeyPath, quoted, suggestion
from .names import ids, values_by_id

_GIVES: dict[str, Any] = {
    "turn": int,
    "strength": int,
    "level": int,
    "to": str | int,
    "only_at": str | int,
    "stop": bool,
}


def faults(data: ScenarioData) -> Iterator[Fault]:
    if wind := data["wind"]:
        rose = rose_of(wind["directions"])
        yield from _check_drifting(("wind",), wind, list(rose.names), data)
        if wind["direction"] and not rose.find(wind["direction"]):
            hint = f"Choose from: {', '.join(rose.names)}."
            yield Fault(("wind", "direction"), f"There is no direction {quoted(wind['direction'])}. {hint}")
        if len(wind["headings"]) not in (0, needed := rose.size // 2 + 1):
            advice = (
                f"Give {needed} names, from straight into the wind to straight before it. A name may repeat."
            )
            yield Fault(("wind", "headings"), advice)
    for at, each in enumerate(data["weather"]):
        if each["id"] == WIND:
            yield Fault(("weather", at, "id"), "Write the wind under [wind], or give this another id.")
        elif each["id"] in values_by_id(data):
            yield Fault(("weather", at, "id"), f"The id “{each['id']}” is used twice. Give this one another.")
        yield from _check_drifting(("weather", at), each, [], data)


def level_error(declared: DriftingData, written: object, directions: list[str]) -> str | None:
    """Return what to write in place of something that is neither a level nor one of these directions."""
    if find_level(declared, written) is not None or written in directions:
        return None
    if declared["levels"]:
        hint = suggestion(str(written), declared["levels"] + directions)
        return f"There is no level {quoted(written)}. {hint}"
    also = f", or one of {', '.join(directions)} in quotes" if directions else ""
    return f"Give a number from {declared['least']} to {declared['most']}{also}, or name the `levels`."


def _check_drifting(
    path: KeyPath, declared: DriftingData, directions: list[str], data: ScenarioData
) -> Iterator[Fault]:
    levels = declared["levels"]
    if len(set(levels)) < len(levels):
        yield Fault((*path, "levels"), "A name is there twice. Give each level its own.")
    if declared["least"] > declared["most"]:
        yield Fault((*path, "least"), f"It is above `most`, which is {declared['most']}. Raise `most`.")
    if declared["start"] is not None and (why := level_error(declared, declared["start"], [])):
        yield Fault((*path, "start"), why)
    names = levels or [str(each) for each in range(declared["least"], declared["most"] + 1)]
    for id in dict.fromkeys(filter(None, [declared["start_table"], *declared["tables"]])):
        at = ids(data["tables"]).index(id)
        table = data["tables"][at]
        if id == declared["start_table"] and not table["dice"]:
            yield Fault((*path, "start_table"), f"The table “{id}” has no `dice` to roll. Give it some.")
        if table["columns"] and set(table["columns"]) != set(names):
            advice = f"It is read in the column of the present level, so head them: {', '.join(names)}."
            yield Doubt(("tables", at, "columns"), advice)
        results = {cell for row in table["rows"] for cell in row["cells"] or [row["text"]]}
        settable = {
            *(levels if directions else names),
            *(each for each in directions if not each.isdecimal()),
        }
        if not (results & settable or any(row["gives"] or row["then"] for row in table["rows"])):
            example = "{ turn = 1, strength = -1 }" if directions else "{ level = 1 }"
            advice = f"Make a row's text the name of a level, or give the row gives = {example}."
            yield Doubt(("tables", at, "rows"), f"No row changes anything. {advice}")
        for number, row in enumerate(table["rows"]):
            place = ("tables", at, "rows", number)
            yield from _check_gives((*place, "gives"), row["gives"], declared, directions)
            for cell in row["cells"] if levels and not row["gives"] else ():
                if cell and (why := level_error(declared, cell, directions)):
                    yield Doubt((*place, "cells"), f'{why} For no change, write "".')


def _check_gives(
    path: KeyPath, gives: Mapping[str, Any], declared: DriftingData, directions: list[str]
) -> Iterator[Fault]:
    known = [key for key in _GIVES if key not in (("level",) if directions else ("turn", "strength"))]
    for key, given in gives.items():
        if key not in known:
            yield Doubt((*path, key), f"{quoted(key)} is not known here. {suggestion(key, known)}")
        elif not isinstance(given, _GIVES[key]):
            wanted = {"stop": "true", "to": "a level", "only_at": "a level"}.get(key, "a whole number")
            yield Fault((*path, key), f"Give {wanted}.")
        elif key == "to" or (key == "only_at" and declared["levels"]):
            why = level_error(declared, given, directions if key == "to" else [])
            yield from [Doubt((*path, key), why)] if why else []
