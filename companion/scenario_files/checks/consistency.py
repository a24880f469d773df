"""Checks that values fit their kinds, that conditions can hold, and that cups and forces are consistent."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.engine.errors import Refused
from companion.engine.fields import Turns, declared, turns_in
from companion.engine.scenario import MOST_TURNS
from companion.engine.scenario_data import AnyValueData, ConditionData, ScenarioData
from companion.engine.words import span
from companion.mechanics.forces.roster import MOST_STANDS

from ..problems import Doubt, Fault, KeyPath, quoted, suggestion
from ..schema.common import Condition
from ..validation import walk
from .names import VALUE_LISTS, values_by_id


def faults(data: ScenarioData) -> Iterator[Fault]:
    values = values_by_id(data)
    for kind in VALUE_LISTS:
        declared_values: Sequence[AnyValueData] = data[kind]
        for at, value in enumerate(declared_values):
            yield from _check_declaration((kind, at), value)
    for path, schema, record in walk(data):
        if schema is Condition:
            yield from _check_condition(path, record, values)
            first = 1 if path[0] == "phases" else 0
            last = 0 if path[0] == "setup" else data["turns"] or MOST_TURNS
            # A variant may shorten the game, and so leave the conditions for later turns unused.
            if (turns := record["turns"]) and (turns[0] > last or turns[1] < first) and not data["extends"]:
                yield Doubt(
                    (*path, "turns"),
                    f"This can never hold: here it is turn {span(first, last)}. Name such turns.",
                )
    yield from _check_marked_turns(data, values)
    yield from _check_secrets(data)
    yield from _check_cups(data)
    yield from _check_forces(data, values)


def value_error(value: AnyValueData, given: Any) -> str:
    """Return why an option, flag, counter or secret cannot hold `given`, or "" if it can."""
    if value["kind"] == "choice" and given not in value["choices"]:
        by_lower_case = {each.lower(): each for each in value["choices"]}
        hint = (
            f"Did you mean “{by_lower_case[str(given).lower()]}”?"
            if str(given).lower() in by_lower_case
            else ""
        )
        return (
            f"{quoted(given)} is not one of its choices. {hint or suggestion(str(given), value['choices'])}"
        )
    try:
        read = declared(value, None).read(given)
    except Refused as refusal:
        return refusal.message
    if (read, type(read)) == (given, type(given)):
        return ""
    return (
        f"Write it as {str(read).lower()}, without quotes."
        if isinstance(read, int)
        else f"Write it as “{read}”."
    )


def _check_declaration(path: KeyPath, value: AnyValueData) -> Iterator[Fault]:
    keys: Mapping[str, Any] = value  # A counter has no `choices`, and a flag has no `least` or `most`.
    choices = keys.get("choices", [])
    if (value["kind"] in ("choice", "several")) != bool(choices) or len(set(choices)) < len(choices):
        yield Fault(
            (*path, "choices"), 'The kinds "choice" and "several" take `choices`. Give them, all different.'
        )
    elif keys.get("least", 0) > keys.get("most", 0):
        yield Fault((*path, "least"), f"It is above `most`, which is {keys['most']}. Raise `most`.")
    elif why := value_error(value, value["default"]):
        yield Fault((*path, "default"), why)


def _check_condition(
    path: KeyPath, condition: ConditionData, values: dict[str, AnyValueData]
) -> Iterator[Fault]:
    for key in ("flag", "unless"):
        for id in condition[key]:
            value = values[id]
            if value["kind"] == "choice":
                example = f'equals = {{ {id} = "{next(iter(value["choices"]), "")}" }}'
                yield Fault((*path, key), f"“{id}” is a choice. Say which one: {example}.")
    for id in {*condition["flag"]} & {*condition["unless"]}:
        yield Doubt(path, f"This can never hold: “{id}” is under `flag` and `unless`. Keep one.")
    for id, wanted in condition["equals"].items():
        if why := value_error(values[id], wanted):
            yield Fault((*path, "equals", id), why)
    for id in condition["at_least"] | condition["at_most"]:
        value = values[id]
        if value["kind"] != "whole":
            yield Fault(path, f"“{id}” is not a number. Use `flag`, `unless` or `equals` for it.")
        elif max(value["least"], condition["at_least"].get(id, value["least"])) > min(
            value["most"], condition["at_most"].get(id, value["most"])
        ):
            limits = f"from {value['least']} to {value['most']}"
            yield Doubt(path, f"This can never hold: “{id}” runs {limits}. Ask for a number in that range.")


def _check_marked_turns(data: ScenarioData, values: dict[str, AnyValueData]) -> Iterator[Fault]:
    for at, marked in enumerate(data["marked_turns"]):
        if marked["option"] and values[marked["option"]]["kind"] != "turns":
            yield Fault(("marked_turns", at, "option"), 'Give that option kind = "turns".')
        try:
            Turns("turns", "The turns", longest=200, may_be_empty=bool(marked["option"])).read(
                marked["turns"]
            )
        except Refused as refusal:
            yield Fault(("marked_turns", at, "turns"), refusal.message)
            continue
        turns, last = turns_in(marked["turns"]), data["turns"] or MOST_TURNS
        # A range may run past the last turn but not start past it, unless a variant has shortened the game.
        late = [each for each in turns if each > last and each - 1 not in turns]
        if late and not data["extends"]:
            yield Doubt(
                ("marked_turns", at, "turns"),
                f"There is no turn {min(late)}: the last is {last}. Take it out.",
            )


def _check_secrets(data: ScenarioData) -> Iterator[Fault]:
    for at, secret in enumerate(data["secrets"]):
        if secret["step"] == data["verdict"]["id"]:
            yield Fault(
                ("secrets", at, "step"), "A secret is written down before the verdict. Name another step."
            )


def _check_cups(data: ScenarioData) -> Iterator[Fault]:
    for at, cup in enumerate(data["cups"]):
        values = {value["id"]: value for value in cup["values"]}
        for number, value in enumerate(cup["values"]):
            yield from _check_declaration(("cups", at, "values", number), value)
        for number, kind in enumerate(cup["kinds"]):
            for id, given in kind["values"].items():
                unknown = f"The cup has no value “{id}”. {suggestion(id, values)}"
                if why := value_error(values[id], given) if id in values else unknown:
                    yield Fault(("cups", at, "kinds", number, "values", id), why)
        if cup["draws"] and not cup["steps"]:
            yield Fault(("cups", at, "draws"), "Say in which `steps` they are drawn.")
        if cup["draws"] == "all" and cup["replace"] and not any(kind["last"] for kind in cup["kinds"]):
            yield Fault(
                ("cups", at, "draws"),
                "With `replace` the draws never end. Give a number, or a kind `last = true`.",
            )


def _check_forces(data: ScenarioData, values: dict[str, AnyValueData]) -> Iterator[Fault]:
    elements = data["roster"]["elements"] if data["roster"] else []
    if (total := sum(each["count"] for element in elements for each in element["stands"])) > MOST_STANDS:
        yield Fault(
            ("roster", "elements"),
            f"That makes {total} stands; the limit is {MOST_STANDS}. Let a stand be more troops.",
        )
    for at, element in enumerate(elements):
        size = next((option for option in data["options"] if option["id"] == element["size"]), None)
        if size and size["kind"] != "whole":
            yield Fault(("roster", "elements", at, "size"), "That option must be a number. Give it a `most`.")
        elif size and not size["at_start"]:
            yield Doubt(
                ("roster", "elements", at, "size"),
                "That option is read once, as a game is made. Give it at_start = true. "
                'To change the size in set-up, give a step panels = ["sizes"].',
            )
    for at, counter in enumerate(data["counters"]):
        if counter["losses_of"] and (counter["points_of"] or not data["roster"]):
            yield Fault(
                ("counters", at, "losses_of"), "It counts losses. Add a [roster], and leave `points_of` out."
            )
