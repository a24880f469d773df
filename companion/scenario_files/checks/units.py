"""Checks units' numbers, the counters that follow a formula, and the cups that follow the roster."""

from collections.abc import Iterator, Mapping
from typing import Any

from companion.engine.game import shared_by
from companion.engine.scenario_data import ScenarioData
from companion.mechanics.formulas import names_in

from ..problems import Fault, KeyPath
from ..schema.forces import Element
from ..validation import walk
from .names import ids, values_by_id

MOST_NESTED = 5  # Counters' formulas go through no more counters than this.

_WORDS_FOR_A_UNIT = ("alive", "lost", "on_table", "size", "strength", "losses", "unit")


def faults(data: ScenarioData) -> Iterator[Fault]:
    yield from _check_numbers(data)
    yield from _check_counters(data)
    for at, cup in enumerate(data["cups"]):
        for number, kind in enumerate(cup["kinds"]):
            yield from _check_kind(("cups", at, "kinds", number), kind, cup["audience"], data)


def _check_numbers(data: ScenarioData) -> Iterator[Fault]:
    if not (roster := data["roster"]):
        return
    others = [*data["sides"], *roster["traits"], *roster["marks"], *roster["statuses"], *roster["elements"]]
    for at, number in enumerate(roster["numbers"]):
        path, id = ("roster", "numbers", at), number["id"]
        if id in (*ids(others), *_WORDS_FOR_A_UNIT):
            yield Fault(
                (*path, "id"),
                f"In a formula, “{id}” already says something else of a unit. Give it another id.",
            )
        if number["least"] > number["most"]:
            yield Fault((*path, "least"), f"It is above `most`, which is {number['most']}. Raise `most`.")
            continue
        given: list[tuple[KeyPath, int | None]] = [((*path, "default"), number["default"])]
        given += [
            ((*place, "numbers", id), e["numbers"].get(id))
            for place, schema, e in walk(data)
            if schema is Element
        ]
        for place, start in given:
            if start is not None and not number["least"] <= start <= number["most"]:
                limits = f"from {number['least']} to {number['most']}"
                yield Fault(place, f"Give a number {limits}, or change `least` and `most` of “{id}”.")


def _behind(data: ScenarioData, *formulas: str | int | None) -> list[set[str]]:
    """Return the names in formulas, then those in the formulas of the counters among them, and so on."""
    of_counters = {each["id"]: each["formula"] for each in data["counters"] if each["formula"]}
    levels = [set(names_in(*formulas))]
    while levels[-1] & of_counters.keys() and len(levels) <= MOST_NESTED:
        levels.append(set(names_in(*(of_counters.get(id) for id in levels[-1]))))
    return levels


def _check_counters(data: ScenarioData) -> Iterator[Fault]:
    for at, counter in enumerate(data["counters"]):
        path, levels = ("counters", at, "formula"), _behind(data, counter["formula"])
        if counter["formula"] and (counter["losses_of"] or counter["points_of"]):
            yield Fault(path, "Give only one of `formula`, `losses_of` and `points_of`.")
        elif any(counter["id"] in each for each in levels):
            yield Fault(
                path,
                f"“{counter['id']}” depends on itself. To add to it, use an effect in place of `formula`.",
            )
        elif len(levels) > MOST_NESTED:
            yield Fault(
                path, f"It goes through {MOST_NESTED} or more counters' formulas. Write some of them out."
            )


def _check_kind(
    path: KeyPath, kind: Mapping[str, Any], audience: list[str] | None, data: ScenarioData
) -> Iterator[Fault]:
    if kind["units"] and not data["roster"]:
        yield Fault((*path, "units"), "It follows the roster. Add a [roster].")
    if kind["units"] and kind["count"] != 1:
        yield Fault((*path, "count"), "Give `count` or `units`, not both.")
    if kind["named"] and not kind["units"]:
        yield Fault((*path, "named"), 'Say which units have a counter, such as units = "red".')
    readers: dict[str, Any] = {id: each.get("audience") for id, each in values_by_id(data).items()}
    readers |= {
        each["id"]: [] for each in (data["roster"]["numbers"] if data["roster"] else ()) if each["hidden"]
    }
    for id in sorted(set().union(*_behind(data, kind["units"], kind["count"]))):
        if shared_by([audience, readers.get(id)]) != shared_by([audience]):
            seats = ", ".join(f'"{each}"' for each in readers[id])
            yield Fault(
                path, f"The cup would give away the secret “{id}”. Give the cup audience = [{seats}]."
            )
