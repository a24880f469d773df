"""Each effect is whole, and every chain of rolls and draws comes to an end."""

from collections.abc import Iterator
from math import inf
from typing import Any, cast

from companion.engine.scenario_data import AnyValueData
from companion.mechanics.effects import CHANGES, LONGEST_CHAIN, rolls_or_draws
from companion.mechanics.tables.dice_notation import read_throw
from companion.mechanics.values import counts_by_itself

from ..problems import Fault, Trail, quoted, suggestion
from ..schema.chance import Effect
from ..validation import walk
from .consistency import misfit
from .names import ids, values_in

Data = dict[str, Any]
Link = tuple[str, str]  # ("tables" or "cups", its id)

# The keys that go with each change, and those that it cannot do without.
_TAKES = {
    "flag": ["to"],
    "counter": ["by", "to"],
    "loses": ["by"],
    "joins": ["stands"],
    "element": ["stands"],
    "roll": ["column"],
    "cup": ["kind", "by"],
}
_UNSET: Data = {"by": 1, "to": None, "stands": [], "column": None, "kind": None}


def faults(data: Data) -> Iterator[Fault]:
    found = [
        fault
        for trail, schema, each in walk(data)
        if schema is Effect
        for fault in _effect(trail, each, data)
    ]
    for at, event in enumerate(data["events"]):
        if event["table"]:
            found += _roll(("events", at), event["table"], event["column"], data)
        if event["automatic"] and (event["table"] or rolls_or_draws(event["then"])):
            found.append(Fault(("events", at, "automatic"), "An event that rolls or draws needs its tap."))
    for at, lever in enumerate(data["levers"]):
        if rolls_or_draws(lever["then"]):
            found.append(Fault(("levers", at, "then"), "A lever cannot roll or draw."))
        if lever["variants"] and not any(each["joins"] or each["element"] for each in lever["then"]):
            found.append(
                Fault(("levers", at), "Its variants' stands need `joins` or `element` in its `then`.")
            )
    yield from found or _chains(data)


def _effect(trail: Trail, effect: Data, data: Data) -> Iterator[Fault]:
    changes = [key for key in CHANGES if effect[key]]
    if len(changes) != 1:
        yield Fault(
            trail,
            f"It names both `{changes[0]}` and `{changes[1]}`. Make it a list: then = [{{ … }}, {{ … }}]."
            if changes
            else f"Say what it changes, with one of: {', '.join(CHANGES)}.",
        )
        return
    (change,) = changes
    if effect["result"]:
        cells = data["tables"][trail[1]]["rows"][trail[3]]["cells"] if trail[0] == "tables" else []
        if effect["result"] not in cells:
            yield Fault(
                (*trail, "result"), f"It is not a cell of this row. {suggestion(effect['result'], cells)}"
            )
    for key, unset in _UNSET.items():
        if effect[key] != unset and key not in _TAKES.get(change, ()):
            yield Fault((*trail, key), f"`{key}` does not go with `{change}`.")
    if change in ("flag", "counter"):
        value = values_in(data)[effect[change]]
        to = True if change == "flag" and effect["to"] is None else effect["to"]
        if counts_by_itself(cast(AnyValueData, value)):
            yield Fault((*trail, change), "That counter counts by itself, so nothing can change it.")
        elif to is not None and effect["by"] != 1:
            yield Fault(trail, "Give `by` or `to`, not both.")
        elif to is not None and (why := misfit(value, to)):
            yield Fault((*trail, "to"), why)
    elif change == "loses" and str(effect["by"]).startswith("-"):
        yield Fault((*trail, "by"), "Give how many stands it loses, without a minus.")
    elif change in ("joins", "element"):
        from_a_variant = trail[0] == "levers" and data["levers"][trail[1]]["variants"]
        if not data["roster"]:
            yield Fault(trail, "New stands need a [roster], if only an empty one.")
        elif change == "joins" and not (effect["stands"] or from_a_variant):
            yield Fault(trail, 'Say who joins, such as stands = [{ name = "Scout" }].')
    elif change == "roll":
        yield from _roll(trail, effect["roll"], effect["column"], data)
    elif change == "cup":
        kinds = ids(next(cup for cup in data["cups"] if cup["id"] == effect["cup"])["kinds"])
        if effect["kind"] not in kinds:
            yield Fault(
                (*trail, "kind"), f"Name one of the cup's kinds. {suggestion(effect['kind'] or '', kinds)}"
            )


def _roll(trail: Trail, id: str, column: str | None, data: Data) -> Iterator[Fault]:
    table = next(each for each in data["tables"] if each["id"] == id)
    if not table["dice"]:
        yield Fault(trail, f"The table “{id}” has no `dice` to roll.")
    elif column not in (table["columns"] or [None]):
        wrong = f"It has no column {quoted(column)}." if column else f"Say which `column` of “{id}” is read."
        yield Fault((*trail, "column"), f"{wrong} {suggestion(column or '', table['columns'])}")


def _links(effects: list[Data]) -> list[Link]:
    return [
        ("tables", each["roll"]) if each["roll"] else ("cups", each["draw"])
        for each in effects
        if (each["roll"] or each["draw"]) and not each["when"]
    ]


def _can_come_up(table: Data, row: Data) -> bool:
    results = read_throw(table["dice"]).results()
    return bool(table["modifiers"]) or any(row["range"][0] <= each <= row["range"][1] for each in results)


def _chains(data: Data) -> Iterator[Fault]:
    """“Roll again” is a usual result, so a loop is a fault only if nothing leads out of it."""
    ways: dict[Link, list[list[Link]]] = {
        ("tables", table["id"]): [_links(row["then"]) for row in table["rows"] if _can_come_up(table, row)]
        for table in data["tables"]
        if table["dice"]
    }
    for cup in data["cups"]:
        runs_dry = not cup["replace"] and cup["refill"] != "when empty"
        ways["cups", cup["id"]] = [_links(kind["then"]) for kind in cup["kinds"]] + [[]] * runs_dry
    ways = {
        link: [list(each) for each in dict.fromkeys(map(tuple, results))] for link, results in ways.items()
    }

    # The fewest rolls and draws in which each can be over.
    shortest, settled = dict.fromkeys(ways, inf), False
    while not settled:
        before = dict(shortest)
        for link, results in ways.items():
            fewest = min((1 + sum(shortest[each] for each in result) for result in results), default=1)
            shortest[link] = fewest if fewest == inf else min(fewest, LONGEST_CHAIN + 1)
        settled = before == shortest

    told: set[Link] = set()
    for link, fewest in shortest.items():
        trail = (link[0], ids(data[link[0]]).index(link[1]))
        if fewest == inf and link not in told:
            loop = [link]
            while loop.count(loop[-1]) < 2:
                loop.append(next(each for each in ways[loop[-1]][0] if shortest[each] == inf))
            told.update(loop)
            chain = " → ".join(id for _, id in loop)
            yield Fault(
                trail, f"The chain {chain} never ends. Give one of them a result that leads no further."
            )
        elif LONGEST_CHAIN < fewest < inf:
            yield Fault(
                trail, f"Its chain takes more than {LONGEST_CHAIN} rolls and draws, which is the limit."
            )
