"""Checks that each drop has someone to jump, something to roll, and a landing table that it can read."""

from collections.abc import Iterator

from companion.engine.scenario_data import DropData, RosterData, ScatterData, ScenarioData
from companion.engine.words import listed
from companion.mechanics.forces.drops.records import KILLED, declared
from companion.mechanics.forces.drops.sticks import drop_of

from ..problems import Doubt, Fault, KeyPath, quoted, suggestion
from .names import ids

_GIVES = 'gives = { first = ["killed"], rest = "%s" }'


def faults(data: ScenarioData) -> Iterator[Fault]:
    for at, drop in enumerate(data["drops"]):
        path = ("drops", at)
        if drop["scatter"]:
            yield from _check_scatter((*path, "scatter"), drop["scatter"], data)
        yield from _check_grounds((*path, "grounds"), drop)
        if not drop["step"] and not data["rules"]:
            yield Doubt(path, "Give it a `step`: the set-up step or the phase in which it is rolled.")
        if not data["roster"]:
            yield Fault(path, "A drop needs a [roster]. For a drop from a cup, that heading alone will do.")
        elif not drop["step"]:
            if data["rules"] and (drop["table"] or drop["intact"]):
                yield Fault(path, "A drop with no `step` has no `table` or `intact`. Leave them out.")
        else:
            yield from _check_keys(path, drop, data)
            yield from _check_who_jumps(path, drop, data, data["roster"])
            yield from _check_table(path, drop, data, data["roster"])


def _check_keys(path: KeyPath, drop: DropData, data: ScenarioData) -> Iterator[Fault]:
    if drop["step"] == data["verdict"]["id"]:
        yield Doubt((*path, "step"), "The verdict is too late for a drop. Name a set-up step or a phase.")
    if not (drop["table"] or drop["points"] or drop["scatter"] or drop["cup"]):
        yield Doubt(path, "It rolls nothing. Give it a `table`, `points` or `scatter`.")
    if drop["groups"] == "by point" and not drop["points"]:
        yield Fault((*path, "groups"), 'It has no `points`. Add them, or write groups = "by stick".')
    if drop["draws"] is not None and not drop["cup"]:
        yield Doubt((*path, "draws"), "There is nothing to draw from. Add `cup`, or leave this out.")
    for key in ("elements", "intact", "attached"):
        if drop["cup"] and drop.get(key):
            yield Fault((*path, key), "A drop from a `cup` has no elements. Make those a drop of their own.")


def _check_grounds(path: KeyPath, drop: DropData) -> Iterator[Fault]:
    grounds = drop["grounds"]
    if grounds and (len(grounds) == 1 or any(grounds[0].get(key) for key in ("who", "kills", "status"))):
        yield Doubt(path, 'Begin with the ground that does nothing: { id = "open", label = "Open ground" }.')


def _check_scatter(path: KeyPath, scatter: ScatterData, data: ScenarioData) -> Iterator[Fault]:
    if data["wind"] and scatter["directions"] not in (None, data["wind"]["directions"]):
        yield Doubt((*path, "directions"), "A drop uses the directions of the [wind]. Leave this out.")
    if not data["wind"] and (scatter["direction"] == "downwind" or scatter["downwind"] or scatter["upwind"]):
        yield Doubt(path, "It depends on the wind, and the file has none. Add a [wind].")


def _check_who_jumps(
    path: KeyPath, drop: DropData, data: ScenarioData, roster: RosterData
) -> Iterator[Fault]:
    taken = {each["id"]: drop_of(data, declared(data), each) for each in roster["elements"]}
    for each in roster["elements"]:
        if each["id"] in drop["elements"] and each["side"] != drop["side"]:
            advice = "Take it out, or change the drop's `side`."
            yield Fault((*path, "elements"), f"“{each['id']}” is not on the side “{drop['side']}”. {advice}")
        elif each["id"] in drop["elements"] and taken[each["id"]] is not drop:
            yield Doubt((*path, "elements"), f"“{each['id']}” jumps in an earlier drop. Name it only once.")
    jumping = [each for each in roster["elements"] if taken[each["id"]] is drop and each["stands"]]
    intact = drop["intact"] or {"count": 0, "default": [], "where": ""}
    if drop["cup"]:
        return
    if not jumping and drop["trait"]:
        advice = f'Give traits = ["{drop["trait"]}"] to the “{drop["side"]}” elements that jump'
        yield Doubt(path, f"Nobody jumps in it. {advice}, or name them in the drop's `elements`.")
    elif not jumping:
        yield Doubt(path, "Nobody jumps in it. Name the elements that do in its `elements`.")
    elif len(jumping) <= intact["count"]:
        names = listed(quoted(each["name"]) for each in jumping)
        advice = "Add an element that jumps, or give the drop a lower `intact.count`."
        yield Doubt(path, f"Nobody scatters, because {names} would land intact. {advice}")
    # A variant may have removed the original's choice, and then the first element stands in.
    for id in [] if data["extends"] or data["rules"] else intact["default"]:
        if jumping and id not in ids(jumping):
            yield Doubt((*path, "intact"), f"“{id}” is not in this drop. {suggestion(id, ids(jumping))}")


def _check_table(path: KeyPath, drop: DropData, data: ScenarioData, roster: RosterData) -> Iterator[Fault]:
    results = [KILLED, *ids(roster["statuses"])]
    example = _GIVES % results[1]
    for at, table in enumerate(data["tables"]):
        if table["id"] != drop["table"]:
            continue
        if not table["dice"] or table["columns"]:
            yield Fault((*path, "table"), "Give the landing table `dice`, and no `columns`.")
            return
        for number, each in enumerate(table["modifiers"]):
            if each["asked"]:
                advice = "Give it a `when`, or asked = false if it always applies."
                yield Doubt(("tables", at, "modifiers", number), f"A drop asks about no modifier. {advice}")
        for number, row in enumerate(table["rows"]):
            place, gives = ("tables", at, "rows", number), row["gives"]
            first = gives.get("first", [])
            named = [*(first if isinstance(first, list) else [first]), gives.get("rest", KILLED)]
            if not gives or gives.keys() - {"first", "rest"}:
                yield Fault(place, f"A drop reads a row's `gives`, not its text. Write it as {example}.")
            for wrong in (each for each in named if each not in results):
                hint = suggestion(str(wrong), results)
                yield Fault(place, f"{quoted(wrong)} is not “killed” or one of the roster's statuses. {hint}")
