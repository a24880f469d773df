"""Checks that `actor`, `target` and `enemy` are named only where a roll has an actor or a target."""

from collections.abc import Iterator

from companion.engine.scenario_data import ScenarioData, TableData
from companion.mechanics.formulas.names import declared_elements
from companion.mechanics.formulas.syntax import ACTOR, ENEMY, TARGET, nodes_in, parse

from ..problems import Fault, KeyPath
from ..schema.chance import Effect
from ..validation import walk
from .formulas import following_from, formulas_in
from .names import ids, values_by_id

_EXAMPLES = {ACTOR: 'actor = "alive"', TARGET: 'target = "enemy"'}


def faults(data: ScenarioData) -> Iterator[Fault]:
    tables: dict[KeyPath, TableData] = {("tables", at): each for at, each in enumerate(data["tables"])}
    for path, table in tables.items():
        if table["target"] and not table["actor"]:
            yield Fault((*path, "target"), f"It needs someone to roll against it. Add {_EXAMPLES[ACTOR]}.")
        elif table["actor"] and not (data["roster"] and table["dice"]):
            yield Fault((*path, "actor"), "A roll for an element needs a [roster], and the table's `dice`.")
        yield from _check_needs(path, table)
    if not any(each["actor"] for each in data["tables"]):
        return
    within = {
        ACTOR: following_from(data, {path for path, each in tables.items() if each["actor"]}),
        TARGET: following_from(data, {path for path, each in tables.items() if each["target"]}),
    }
    yield from _check_names(data, within)
    needing = [each["id"] for each in data["tables"] if each["target"]]
    for path, schema, record in walk(data):
        rolled = record["roll"] if schema is Effect else record.get("table")
        if rolled in needing and path[:2] not in within[TARGET]:
            advice = "Roll on a table with no `target` here."
            yield Fault(path, f"Only the referee can pick the target of “{rolled}”. {advice}")


def _check_needs(path: KeyPath, table: TableData) -> Iterator[Fault]:
    for key in ("once", "any_side"):
        if table[key] and not table["actor"]:
            yield Fault((*path, key), f"`{key}` is about the units that roll. Add {_EXAMPLES[ACTOR]}.")
    for role in table["per_stand"]:
        if not table[role]:
            yield Fault((*path, "per_stand"), f"The table has no {role}. Add {_EXAMPLES[role]}.")
    if table["per_stand"] and table["attack"] is not None:
        yield Fault((*path, "per_stand"), "A combined attack is made by whole elements. Leave this out.")


def _check_names(data: ScenarioData, within: dict[str, set[KeyPath]]) -> Iterator[Fault]:
    own = {*values_by_id(data), *ids(data["sides"]), *ids(declared_elements(data))}
    if roster := data["roster"]:
        own.update(ids([*roster["elements"], *roster["traits"], *roster["marks"], *roster["numbers"]]))
    for path, written in formulas_in(data):
        named = {node.value for node in nodes_in(parse(written)) if node.op in ("name", "of")} - own
        for name, role in ((ACTOR, ACTOR), (ENEMY, ACTOR), (TARGET, TARGET)):
            # These keys are read before the choice is made.
            is_too_early = path[0] == "tables" and path[2] in ("when", ACTOR, role)
            if name in named and (is_too_early or path[:2] not in within[role]):
                advice = f"Give the table {_EXAMPLES[role]}, and use “{name}” in its modifiers and effects."
                yield Fault(path, f"There is no {role} here. {advice}")
