"""Checks that each arrival says who comes, and has one trigger and one way of entering."""

from collections.abc import Iterator, Mapping
from typing import Any

from companion.engine.scenario_data import ArrivalData, ScenarioData
from companion.mechanics.dice.notation import read_throw
from companion.mechanics.formulas.names import declared_elements

from ..problems import Doubt, Fault, KeyPath
from .names import ids

# An arrival has no more than one key from each of these groups.
_ALTERNATIVES = (
    ("pool", "elements"),
    ("pool", "who"),
    ("needs", "up_to", "roll"),
    ("needs", "up_to", "each_turn"),
    ("call", "roll"),
    ("call", "each_turn"),
    ("call", "each"),
    ("entry", "entries", "entry_table"),
)


def faults(data: ScenarioData) -> Iterator[Fault]:
    for key in ("reinforcements", "arrivals"):
        for at, arrival in enumerate(data[key]):
            yield from _check_keys((key, at), arrival)
            yield from _check_against_the_rest((key, at), arrival, data)


def _check_keys(path: KeyPath, arrival: Mapping[str, Any]) -> Iterator[Fault]:
    if not (arrival["elements"] or arrival["who"] or arrival["pool"]):
        yield Fault(path, 'Say who comes: elements = ["tanks"], who = "red and armour", or a `pool`.')
    clashes = ([key for key in keys if arrival[key]][:2] for keys in _ALTERNATIVES)
    for first, second in dict.fromkeys(tuple(each) for each in clashes if len(each) > 1):
        yield Fault((*path, second), f"Give `{first}` or `{second}`, not both.")
    for key in ("requires", "order", "other"):
        if arrival[key] and not arrival["call"]:
            yield Fault((*path, key), f"`{key}` is for a call. Add call = true.")
    if arrival["call"] and not arrival["side"]:
        yield Fault(path, "Say which `side` calls, or give its step a side.")
    if arrival["call"] and arrival["id"] == "time":
        yield Fault((*path, "id"), "There is an action “call_time” already. Give this one another id.")
    if bool(arrival["reminder"]) != bool(arrival["remind_in"]):
        yield Fault(path, "Give both the `reminder` and the phase to `remind_in`, or neither.")


def _check_against_the_rest(path: KeyPath, arrival: ArrivalData, data: ScenarioData) -> Iterator[Fault]:
    if not data["roster"]:
        yield Fault(path, "Arrivals need a [roster].")
        return
    added = {each["id"] for each in declared_elements(data) if each["reinforcement"]}
    for id in arrival["elements"]:
        if id not in (*ids(data["roster"]["elements"]), *added):
            yield Fault(
                (*path, "elements"),
                f"“{id}” is not on the roster at the start. Where it is added, give it reinforcement = true.",
            )
    is_in_play = arrival["step"] in ids(data["phases"])
    if not arrival["pool"] and not is_in_play:
        yield Fault((*path, "step"), "Elements come in one of the `phases`. Name one of those.")
    elif arrival["delay"] and not (is_in_play or arrival["enters_in"]):
        yield Fault((*path, "delay"), "Say in which phase they enter, with `enters_in`.")
    throw = read_throw(arrival["dice"])
    if (needs := _figures(arrival["needs"])) and min(needs) > throw.highest:
        yield Doubt((*path, "needs"), f"{arrival['dice']} cannot roll that. Give other `dice`.")
    if (up_to := _figures(arrival["up_to"])) and max(up_to) < throw.lowest:
        yield Doubt((*path, "up_to"), f"{arrival['dice']} cannot roll that. Give other `dice`.")
    for table in data["tables"]:
        if table["id"] == arrival["entry_table"] and (table["columns"] or not table["dice"]):
            yield Fault((*path, "entry_table"), f"Give the table “{table['id']}” `dice`, and no `columns`.")


def _figures(written: int | str | dict[str, int] | None) -> list[int]:
    """Return the plain numbers of a `needs` or an `up_to`."""
    if isinstance(written, dict):
        return list(written.values())
    return [written] if isinstance(written, int) else []
