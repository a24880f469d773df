"""Values fit their kinds, conditions can hold, and the parts go together."""

from collections.abc import Iterator
from typing import Any, cast

from companion.engine.errors import Refused
from companion.engine.fields import Turns, declared, turns_in
from companion.engine.scenario import MOST_TURNS
from companion.engine.scenario_data import AnyValueData
from companion.engine.words import span
from companion.mechanics.forces.roster import MOST_STANDS
from companion.mechanics.tables.dice_notation import read_throw

from ..problems import Doubt, Fault, Trail, quoted, suggestion
from ..schema.common import Condition
from ..validation import walk
from .names import VALUES, ids, values_in

Data = dict[str, Any]


def faults(data: Data) -> Iterator[Fault]:
    values = values_in(data)
    for kind in VALUES:
        for at, value in enumerate(data[kind]):
            yield from _declaration((kind, at), value)
    for trail, schema, record in walk(data):
        if schema is Condition:
            yield from _condition(trail, record, values)
            # A shorter variant leaves the later turns' doings unused.
            first, last = (
                (0, 0)
                if trail[0] == "setup"
                else (1 if trail[0] == "phases" else 0, data["turns"] or MOST_TURNS)
            )
            if (turns := record["turns"]) and (turns[0] > last or turns[1] < first) and not data["extends"]:
                yield Doubt((*trail, "turns"), f"This can never hold: here it is turn {span(first, last)}.")
    yield from _track(data, values)
    yield from _cups(data)
    yield from _forces(data, values)


def misfit(value: Data, given: Any) -> str:
    """Why that option, flag, counter or secret cannot hold this. Nothing if it can."""
    if value["kind"] == "choice" and given not in value["choices"]:
        capitals = {each.lower(): each for each in value["choices"]}
        hint = f"Did you mean “{capitals[str(given).lower()]}”?" if str(given).lower() in capitals else ""
        return (
            f"{quoted(given)} is not one of its choices. {hint or suggestion(str(given), value['choices'])}"
        )
    try:
        read = declared(cast(AnyValueData, value), None).read(given)
    except Refused as refusal:
        return refusal.message
    if (read, type(read)) == (given, type(given)):
        return ""
    return (
        f"Write it as {str(read).lower()}, without quotes."
        if isinstance(read, int)
        else f"Write it as “{read}”."
    )


def _declaration(trail: Trail, value: Data) -> Iterator[Fault]:
    choices = value.get("choices", [])
    if (value["kind"] in ("choice", "several")) != bool(choices) or len(set(choices)) < len(choices):
        yield Fault((*trail, "choices"), 'The kinds "choice" and "several" take `choices`, all different.')
    elif value.get("least", 0) > value.get("most", 0):
        yield Fault((*trail, "least"), f"It is above `most`, which is {value['most']}.")
    elif why := misfit(value, value["default"]):
        yield Fault((*trail, "default"), why)


def _condition(trail: Trail, condition: Data, values: dict[str, Data]) -> Iterator[Fault]:
    for key in ("flag", "unless"):
        for id in condition[key]:
            if values[id]["kind"] == "choice":
                example = f'equals = {{ {id} = "{next(iter(values[id]["choices"]), "")}" }}'
                yield Fault((*trail, key), f"“{id}” is a choice. Say which one: {example}.")
    for id in {*condition["flag"]} & {*condition["unless"]}:
        yield Doubt(trail, f"This can never hold: “{id}” is under both `flag` and `unless`.")
    for id, wanted in condition["equals"].items():
        if why := misfit(values[id], wanted):
            yield Fault((*trail, "equals", id), why)
    for id in condition["at_least"] | condition["at_most"]:
        value = values[id]
        if value["kind"] != "whole":
            yield Fault(trail, f"“{id}” is not a number. Use `flag`, `unless` or `equals` for it.")
        elif max(value["least"], condition["at_least"].get(id, value["least"])) > min(
            value["most"], condition["at_most"].get(id, value["most"])
        ):
            yield Doubt(trail, f"This can never hold: “{id}” runs from {value['least']} to {value['most']}.")


def _track(data: Data, values: dict[str, Data]) -> Iterator[Fault]:
    for at, marked in enumerate(data["marked_turns"]):
        if marked["option"] and values[marked["option"]]["kind"] != "turns":
            yield Fault(("marked_turns", at, "option"), 'That option must have kind = "turns".')
        try:
            Turns("turns", "The turns", longest=200, may_be_empty=bool(marked["option"])).read(
                marked["turns"]
            )
        except Refused as refusal:
            yield Fault(("marked_turns", at, "turns"), refusal.message)
            continue
        turns, last = turns_in(marked["turns"]), data["turns"] or MOST_TURNS
        # A range may run on past the end, and a shorter variant leaves the later ones unused.
        if (late := [each for each in turns if each > last and each - 1 not in turns]) and not data[
            "extends"
        ]:
            yield Doubt(("marked_turns", at, "turns"), f"There is no turn {min(late)}: the last is {last}.")
    for at, secret in enumerate(data["secrets"]):
        if secret["step"] == data["verdict"]["id"]:
            yield Fault(
                ("secrets", at, "step"), "A secret is written down before the verdict. Name another step."
            )


def _cups(data: Data) -> Iterator[Fault]:
    for at, cup in enumerate(data["cups"]):
        values = {value["id"]: value for value in cup["values"]}
        for number, value in enumerate(cup["values"]):
            yield from _declaration(("cups", at, "values", number), value)
        for number, kind in enumerate(cup["kinds"]):
            for id, given in kind["values"].items():
                stranger = f"The cup has no value “{id}”. {suggestion(id, values)}"
                if why := misfit(values[id], given) if id in values else stranger:
                    yield Fault(("cups", at, "kinds", number, "values", id), why)
        if cup["draws"] and not cup["steps"]:
            yield Fault(("cups", at, "draws"), "Say in which `steps` they are drawn.")
        if cup["draws"] == "all" and cup["replace"] and not any(kind["last"] for kind in cup["kinds"]):
            yield Fault(
                ("cups", at, "draws"),
                "With `replace` the draws never end. Give a number, or a kind `last = true`.",
            )


def _forces(data: Data, values: dict[str, Data]) -> Iterator[Fault]:
    elements = data["roster"]["elements"] if data["roster"] else []
    if (total := sum(each["count"] for element in elements for each in element["stands"])) > MOST_STANDS:
        yield Fault(("roster", "elements"), f"That makes {total} stands; the limit is {MOST_STANDS}.")
    for at, element in enumerate(elements):
        if element["size"] and values[element["size"]]["kind"] != "whole":
            yield Fault(("roster", "elements", at, "size"), "That option must be a number.")
        elif element["size"] and not values[element["size"]]["at_start"]:
            yield Doubt(
                ("roster", "elements", at, "size"),
                "That option is read once, as a game is made. Give it at_start = true. "
                'To change the size in set-up, give a step panels = ["sizes"].',
            )
    for at, each in enumerate(data["reinforcements"]):
        if strangers := [id for id in each["elements"] if id not in ids(elements)]:
            yield Fault(
                ("reinforcements", at, "elements"), f"“{strangers[0]}” is not on the roster at the start."
            )
        if each["step"] not in ids(data["phases"]):
            yield Fault(("reinforcements", at, "step"), "Reinforcements come in one of the `phases`.")
        needs = each["needs"].values() if isinstance(each["needs"], dict) else [each["needs"] or 0]
        if min(needs) > read_throw(each["dice"]).results()[-1]:
            yield Doubt(
                ("reinforcements", at, "needs"), f"{each['dice']} cannot roll that. Give other `dice`."
            )
    for at, each in enumerate(data["arrivals"]):
        if each["roll"] and values.get(each["roll"]["succeeds_from"], {"kind": "whole"})["kind"] != "whole":
            yield Fault(("arrivals", at, "roll", "succeeds_from"), "That option must be a number.")
    for at, counter in enumerate(data["counters"]):
        if counter["losses_of"] and (counter["points_of"] or not data["roster"]):
            yield Fault(("counters", at, "losses_of"), "It needs a roster, and cannot count points too.")
