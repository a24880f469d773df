"""Merges a rulebook into a scenario's data. The data may be as its author wrote it, and so malformed."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from companion.engine.words import listed

from . import variants
from .problems import Fault, FaultyData, quoted, suggestion
from .raw_data import RawData, as_list, records
from .rulebooks import STEPS, Rulebook
from .schema.rulebooks import FALLBACKS, OWN_PARTS, SHARED_IN_THE_ROSTER, SHARED_VALUES, TEXTS

# All of these give a formula a name of the whole game.
_NAMED = (*SHARED_VALUES, "secrets", "marked_turns", "weather", "assets")


def misfits(scenario: RawData, book: Rulebook) -> list[Fault]:
    """Return why a rulebook does not fit, as far as that shows without merging. Paths are the rulebook's."""
    if scenario.get("rulebook") not in (None, book.id):
        return [Fault((), f"It is always played with the rulebook “{scenario['rulebook']}”.")]
    return [*_missing_steps(scenario, book), *_roster_misfits(scenario, book), *_taken_ids(scenario, book)]


def merged(scenario: RawData, book: Rulebook) -> RawData:
    """Return a scenario's data with a rulebook in it. Raises FaultyData, with paths through the rulebook."""
    if faults := misfits(scenario, book):
        raise FaultyData(faults)
    data, written = deepcopy(scenario), deepcopy(book.written)
    steps = _merge_phases(data, book) if data.get("phases") else _write_phases(data, book)
    for table in records(written, "tables"):
        table["text"] = _joined(table.get("text"), f"From {book.title}.")
    for key in (*SHARED_VALUES, *OWN_PARTS, *TEXTS):
        taken = _ids(data, *_NAMED) if key in SHARED_VALUES else []
        new = [each for each in records(written, key) if each.get("id") not in taken]
        _append(data, key, [placed for each in new for placed in _in_steps(each, steps)])
    for key in FALLBACKS:
        if key in written and not data.get(key):
            (data[key],) = _in_steps(written[key], steps)
    if "roster" in written:
        _merge_roster(data["roster"], written["roster"])
    data["credit"] = _joined(data.get("credit"), f"Played with {book.title}.", book.credit)
    data["rulebook"] = book.id
    for id, changes in _changes_for(scenario, book).items():
        changes = {key: deepcopy(value) for key, value in changes.items() if key != STEPS}
        faults += variants.change(data, changes, ("scenarios", id))
    if faults:
        raise FaultyData(faults)
    _put_charts_first(data, _ids(scenario, "tables"))
    return data


def _ids(parent: RawData, *keys: str) -> list[Any]:
    return [each["id"] for key in keys for each in records(parent, key) if "id" in each]


def _joined(*texts: Any) -> str:
    return " ".join(str(each) for each in texts if each)


def _append(parent: RawData, key: str, new: list[RawData]) -> None:
    if new:
        parent[key] = [*as_list(parent.get(key, [])), *new]


def _changes_for(scenario: RawData, book: Rulebook) -> dict[str, RawData]:
    """Return the rulebook's sections for this scenario and for those that it comes from, oldest first."""
    lineage = [*as_list(scenario.get("rules", [])), scenario.get("extends"), scenario.get("id")]
    sections = book.written.get("scenarios", {})
    return {id: sections[id] for id in lineage if isinstance(id, str) and id in sections}


# Steps


def _named_steps(scenario: RawData, book: Rulebook) -> dict[str, tuple[str, list[str]]]:
    """Return the steps that the rulebook names outright for each phase, with the section that does."""
    return {
        phase: (id, as_list(steps))
        for id, changes in _changes_for(scenario, book).items()
        for phase, steps in changes.get(STEPS, {}).items()
    }


def _steps_of_phases(scenario: RawData, book: Rulebook) -> dict[str, list[RawData]]:
    """Return the scenario's steps that stand for each of the rulebook's phases."""
    phases, named = records(book.written, "phases"), _named_steps(scenario, book)

    def phase_of(step: RawData) -> str | None:
        # The longest id counts, so that `us_indirect_fire` is `fire` only if there is no `indirect_fire`.
        by_id = [each["id"] for each in phases if f"_{step.get('id')}".endswith(f"_{each['id']}")]
        by_title = (e["id"] for e in phases if str(e["title"]).lower() == str(step.get("title")).lower())
        return max(by_id, key=len, default=next(by_title, None))

    return {
        id: [
            step
            for step in records(scenario, "phases")
            if "id" in step and (step["id"] in named[id][1] if id in named else phase_of(step) == id)
        ]
        for id in _ids(book.written, "phases")
    }


def _missing_steps(scenario: RawData, book: Rulebook) -> Iterator[Fault]:
    if not scenario.get("phases"):
        return
    own, named = [str(each) for each in _ids(scenario, "phases")], _named_steps(scenario, book)
    for phase, (section, steps) in named.items():
        for id in steps:
            if id not in own:
                message = f"It has no step {quoted(id)}. {suggestion(id, own)}"
                yield Fault(("scenarios", section, STEPS, phase), message)
    found = _steps_of_phases(scenario, book)
    missing = [
        each["id"]
        for each in records(book.written, "phases")
        if not (found[each["id"]] or each["id"] in named)
        and not (each.get("add_if_missing") and any(found.values()))
    ]
    if missing:
        yield Fault(
            ("phases",),
            f"It has no step for {listed(map(quoted, missing))}. Under [scenarios.{scenario.get('id')}], say "
            f"which it is, as steps = {{ {missing[0]} = [...] }}. {suggestion('', own)}",
        )


def _new_step(phase: RawData, side: Any, book: Rulebook) -> RawData:
    step = {key: deepcopy(value) for key, value in phase.items() if key != "add_if_missing"}
    step["text"] = _text_of(phase, book)
    return step | {"id": f"{side}_{phase['id']}", "side": side} if side else step


def _text_of(phase: RawData, book: Rulebook) -> str:
    return f"{book.title}: {phase['text']}" if phase.get("text") else ""


def _write_phases(data: RawData, book: Rulebook) -> dict[str, list[str]]:
    """Give a scenario that has no phases the rulebook's, and return the ids of each phase's steps."""
    sides, phases = _ids(data, "sides") if book.written.get("side_turns") else [None], book.written["phases"]
    made = [(each["id"], _new_step(each, side, book)) for side in sides for each in as_list(phases)]
    data["phases"] = [step for _, step in made]
    return {id: [step["id"] for of, step in made if of == id] for id in _ids(book.written, "phases")}


def _merge_phases(data: RawData, book: Rulebook) -> dict[str, list[str]]:
    """Add each phase's text to its steps, add those that are missing, and return each phase's steps' ids."""
    found, named = _steps_of_phases(data, book), _named_steps(data, book)
    steps = data["phases"] = as_list(data["phases"])
    order = list(found)
    for at, phase in enumerate(records(book.written, "phases")):
        for step in found[phase["id"]]:
            step["text"] = _joined(step.get("text"), _text_of(phase, book))
        if found[phase["id"]] or phase["id"] in named:
            continue
        earlier = [step for id in order[:at] for step in found[id]]
        known = earlier + [step for id in order[at:] for step in found[id]]
        for side in dict.fromkeys(str(step.get("side") or "") for step in known):
            own = [step for step in steps if step in known and (step.get("side") or "") == side]
            after = [steps.index(step) + 1 for step in own if step in earlier]
            found[phase["id"]].append(new := _new_step(phase, side, book))
            steps.insert(max(after, default=steps.index(own[0]) if own else 0), new)
    return {id: [step["id"] for step in each] for id, each in found.items()}


def _put_charts_first(data: RawData, own_tables: list[Any]) -> None:
    """Put the rolls at the top of each step that has a rulebook's chart, unless it has a task to explain."""
    charts = [each for each in records(data, "tables") if each.get("id") not in own_tables and "dice" in each]
    rolled_in = [id for each in charts for id in as_list(each.get("steps", []))]
    for step in records(data, "phases"):
        panels = as_list(step.get("panels", []))
        if step.get("id") in rolled_in and not step.get("tasks") and "rolls" not in panels:
            at = panels.index("outcome") + 1 if "outcome" in panels else 0
            step["panels"] = [*panels[:at], "rolls", *panels[at:]]


def _in_steps(part: RawData, steps: dict[str, list[str]]) -> list[RawData]:
    """Return a part with the scenario's steps in place of phases. An event is repeated for each step."""
    if "step" in part:
        own = steps[part["step"]]
        return [
            part | {"step": id, "id": f"{part['id']}_{n}" if n > 1 else part["id"]}
            for n, id in enumerate(own, 1)
        ]
    if "steps" in part:
        return [part | {"steps": list(dict.fromkeys(id for e in as_list(part["steps"]) for id in steps[e]))}]
    return [part]


# The roster and other parts


def _roster_misfits(scenario: RawData, book: Rulebook) -> Iterator[Fault]:
    if "roster" not in book.written:
        return
    if not isinstance(roster := scenario.get("roster"), dict):
        yield Fault(("roster",), "It has no [roster], so there are no units for the charts.")
        return
    own, wanted = _ids(roster, "statuses"), _ids(book.written["roster"], "statuses")
    if own[1:] and wanted and own[0] != wanted[0]:
        message = f"Its stands start as “{own[0]}”. Give the rulebook’s first status that id."
        yield Fault(("roster", "statuses", 0), message)


def _merge_roster(roster: RawData, units: RawData) -> None:
    if "statuses" in units and not records(roster, "statuses")[1:]:
        roster["statuses"] = []  # A single status says only that a stand is in play.
    for key in SHARED_IN_THE_ROSTER:
        taken = _ids(roster, *SHARED_IN_THE_ROSTER)
        _append(roster, key, [each for each in records(units, key) if each["id"] not in taken])


def _taken_ids(scenario: RawData, book: Rulebook) -> Iterator[Fault]:
    for key in OWN_PARTS:
        for at, id in enumerate(_ids(book.written, key)):
            if id in _ids(scenario, key):
                yield Fault((key, at, "id"), f"Its own {key} have the id “{id}” too. Give this one another.")
