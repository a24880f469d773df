"""Checks that each effect is complete, and that every chain of rolls and draws can come to an end."""

from collections.abc import Iterator, Mapping
from math import inf
from typing import Any, Literal

from companion.engine.scenario_data import EffectData, RowData, ScenarioData
from companion.mechanics import unit_effects
from companion.mechanics.dice.notation import read_throw
from companion.mechanics.effects import CHANGES, LONGEST_CHAIN, rolls_or_draws
from companion.mechanics.values import counts_by_itself

from ..problems import Fault, KeyPath, quoted, suggestion
from ..schema.chance import Effect
from ..validation import walk
from . import actors
from .consistency import value_error
from .formulas import places_with_a_unit
from .names import ids, values_by_id

Link = tuple[Literal["tables", "cups"], str]  # A link in a chain is a table or a cup, with its id.

# An effect names one change. These are the other keys that may go with each.
KEYS_FOR_CHANGE = {
    "flag": ["to"],
    "counter": ["by", "to"],
    "loses": ["by"],
    "joins": ["stands", "by"],
    "element": ["stands", "by"],
    "roll": ["column"],
    "cup": ["kind", "by"],
    "score": ["by"],
    "asset": ["by"],
}
_DEFAULTS: dict[str, Any] = {"by": 1, "to": None, "stands": [], "column": None, "kind": None}


def faults(data: ScenarioData) -> Iterator[Fault]:
    with_a_unit = places_with_a_unit(data)
    found = [
        fault
        for path, schema, each in walk(data)
        if schema is Effect
        for fault in (*_check_effect(path, each, data), *_check_units(path, each, data, path in with_a_unit))
    ]
    for at, event in enumerate(data["events"]):
        if event["table"]:
            found += _check_roll(("events", at), event["table"], event["column"], data)
        if event["automatic"] and (event["table"] or rolls_or_draws(event["then"])):
            found.append(
                Fault(
                    ("events", at, "automatic"), "An event that rolls or draws needs its tap. Leave this out."
                )
            )
    for at, lever in enumerate(data["levers"]):
        if rolls_or_draws(lever["then"]):
            found.append(
                Fault(
                    ("levers", at, "then"),
                    "A lever cannot roll or draw. Let it tick a flag for an event that does.",
                )
            )
        if lever["variants"] and not any(each["joins"] or each["element"] for each in lever["then"]):
            found.append(
                Fault(("levers", at), "Its variants' stands need `joins` or `element` in its `then`.")
            )
    yield from found or _check_chains(data)
    yield from actors.faults(data)


def _check_units(path: KeyPath, effect: EffectData, data: ScenarioData, has_a_unit: bool) -> Iterator[Fault]:
    selectors = [key for key in unit_effects.SELECTORS if effect[key]]
    if len(selectors) > 1:
        yield Fault(path, f"Give `{selectors[0]}` or `{selectors[1]}`, not both.")
    if not (roster := data["roster"]):
        if selectors or unit_effects.changes_a_unit(effect):
            yield Fault(path, "An effect on units needs a [roster].")
        return
    if unit_effects.changes_a_unit(effect) and not has_a_unit:
        side = data["sides"][0]["id"]
        yield Fault(path, f'Say which units it changes, such as each_unit = "{side}" or one_unit = "{side}".')
    if effect["chosen_stand"]:
        changes = [key for key in (*CHANGES, *unit_effects.UNIT_CHANGES) if effect.get(key)]
        if changes not in (["losses"], ["status"]) or str(effect["losses"]).startswith("-"):
            advice = "Give it just one of those, and make any other change in an effect of its own."
            yield Fault(path, f"A chosen stand is lost, with `losses = 1`, or takes a `status`. {advice}")
    for key in ("gains", "clears"):
        for trait in roster["traits"]:
            if trait["id"] in effect[key] and not trait["shown"]:
                yield Fault(
                    (*path, key), f"Nobody would see the change. Give the trait “{trait['id']}” shown = true."
                )


def _results_at(path: KeyPath, data: ScenarioData) -> list[str]:
    """Return the results that an effect can follow: those of its row, or of its whole table."""
    if path[0] != "tables" or path[2] not in ("rows", "then"):
        return []
    table = data["tables"][int(path[1])]
    if path[2] == "rows":
        return table["rows"][int(path[3])]["cells"]
    cells = [cell for row in table["rows"] for cell in row["cells"] or [row["text"]]]
    return list(dict.fromkeys(filter(None, [*cells, table["below"], table["above"]])))


def _check_effect(path: KeyPath, effect: Mapping[str, Any], data: ScenarioData) -> Iterator[Fault]:
    # One effect can make several changes to a unit, and any effect can have a text.
    changes = [key for key in CHANGES if effect[key]] + [
        key for key in unit_effects.UNIT_CHANGES if effect[key]
    ][:1]
    changes = changes or (["text"] if effect["text"] else [])
    if len(changes) != 1:
        every = ", ".join((*CHANGES, *unit_effects.UNIT_CHANGES, "text"))
        yield Fault(
            path,
            f"It names both `{changes[0]}` and `{changes[1]}`. Make it a list: then = [{{ … }}, {{ … }}]."
            if changes
            else f"Say what it changes, with one of: {every}.",
        )
        return
    (change,) = changes
    if effect["result"] and effect["result"] not in (results := _results_at(path, data)):
        whose = "table" if (path[0], *path[2:3]) == ("tables", "then") else "row"
        hint = suggestion(effect["result"], results)
        yield Fault((*path, "result"), f"It is not a cell of this {whose}. {hint}")
    for key, default in _DEFAULTS.items():
        if effect[key] != default and key not in KEYS_FOR_CHANGE.get(change, ()):
            yield Fault((*path, key), f"`{key}` does not go with `{change}`. Leave it out.")
    if change in ("flag", "counter"):
        value = values_by_id(data)[effect[change]]
        to = True if change == "flag" and effect["to"] is None else effect["to"]
        if counts_by_itself(value):
            yield Fault(
                (*path, change), "That counter counts by itself, so nothing can change it. Use another."
            )
        elif to is not None and effect["by"] != 1:
            yield Fault(path, "Give `by` or `to`, not both.")
        elif (
            to is not None
            and not (change == "counter" and isinstance(to, str))
            and (why := value_error(value, to))
        ):
            yield Fault((*path, "to"), why)
    elif change == "loses" and str(effect["by"]).startswith("-"):
        yield Fault((*path, "by"), "Give how many stands it loses, without a minus.")
    elif change in ("joins", "element"):
        from_a_variant = path[0] == "levers" and data["levers"][int(path[1])]["variants"]
        if not data["roster"]:
            yield Fault(path, "New stands need a [roster], if only an empty one.")
        elif change == "joins" and not (effect["stands"] or from_a_variant):
            yield Fault(path, 'Say who joins, such as stands = [{ name = "Scout" }].')
    elif change == "roll":
        yield from _check_roll(path, effect["roll"], effect["column"], data)
    elif change == "cup":
        kinds = ids(next(cup for cup in data["cups"] if cup["id"] == effect["cup"])["kinds"])
        if effect["kind"] not in kinds:
            yield Fault(
                (*path, "kind"), f"Name one of the cup's kinds. {suggestion(effect['kind'] or '', kinds)}"
            )


def _check_roll(path: KeyPath, id: str, column: str | None, data: ScenarioData) -> Iterator[Fault]:
    table = next(each for each in data["tables"] if each["id"] == id)
    if not table["dice"]:
        yield Fault(path, f"The table “{id}” has no `dice` to roll. Give it some.")
    elif (column or (table["columns"] and not table["column"])) and column not in table["columns"]:
        wrong = f"It has no column {quoted(column)}." if column else f"Say which `column` of “{id}” is read."
        yield Fault((*path, "column"), f"{wrong} {suggestion(column or '', table['columns'])}")


def _links(effects: list[EffectData]) -> list[Link]:
    """Return the tables and cups that these effects are certain to roll on or draw from."""
    return [
        ("tables", each["roll"]) if each["roll"] else ("cups", each["draw"] or "")
        for each in effects
        if (each["roll"] or each["draw"]) and not (each["when"] or unit_effects.selector_of(each))
    ]


def _can_be_rolled(dice: str, row: RowData) -> bool:
    results = read_throw(dice).results()
    return any(row["range"][0] <= each <= row["range"][1] for each in results)


def _check_chains(data: ScenarioData) -> Iterator[Fault]:
    """Yield a fault for each chain that cannot end, or that is always longer than the limit.

    "Roll again" is a common result, so a loop is a fault only if no result leads out of it.
    """
    # For each table and cup, this lists where each of its results leads.
    leads_to: dict[Link, list[list[Link]]] = {
        ("tables", table["id"]): [
            _links([*row["then"], *(each for each in table["then"] if not each["result"])])
            for row in table["rows"]
            if table["modifiers"] or table["under"] is not None or _can_be_rolled(table["dice"], row)
        ]
        for table in data["tables"]
        if table["dice"]
    }
    for cup in data["cups"]:
        leads_to["cups", cup["id"]] = [_links(kind["then"]) for kind in cup["kinds"]]
        if not cup["replace"] and cup["refill"] != "when empty":
            leads_to["cups", cup["id"]].append([])  # The cup can run out, which ends the chain.
    leads_to = {
        link: [list(each) for each in dict.fromkeys(map(tuple, results))]
        for link, results in leads_to.items()
    }

    # This finds the fewest rolls and draws in which the chain from each link can end.
    shortest, settled = dict.fromkeys(leads_to, inf), False
    while not settled:
        before = dict(shortest)
        for link, results in leads_to.items():
            fewest = min((1 + sum(shortest[each] for each in result) for result in results), default=1)
            shortest[link] = fewest if fewest == inf else min(fewest, LONGEST_CHAIN + 1)
        settled = before == shortest

    reported: set[Link] = set()
    for link, fewest in shortest.items():
        path = (link[0], ids(data[link[0]]).index(link[1]))
        if fewest == inf and link not in reported:
            loop = [link]
            while loop.count(loop[-1]) < 2:
                loop.append(next(each for each in leads_to[loop[-1]][0] if shortest[each] == inf))
            reported.update(loop)
            chain = " → ".join(id for _, id in loop)
            yield Fault(
                path, f"The chain {chain} never ends. Give one of them a result that leads no further."
            )
        elif LONGEST_CHAIN < fewest < inf:
            yield Fault(
                path,
                f"Its chain takes more than {LONGEST_CHAIN} rolls and draws, which is the limit. Shorten it.",
            )
