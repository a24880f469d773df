"""Checks that no id is declared twice, and that every id that the file refers to is declared."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, Final

from companion.engine.rules import Rules
from companion.engine.scenario import REFEREE, TABLE
from companion.engine.scenario_data import AnyValueData, ScenarioData

from ..problems import Fault, KeyPath, quoted, suggestion
from ..schema.chance import Effect
from ..schema.forces import Element
from ..validation import keys_of, walk
from . import missing_sections
from .missing_sections import Reference

VALUE_LISTS: Final = ("options", "flags", "counters", "secrets")
_NO_ROSTER: dict[str, Any] = dict.fromkeys(
    ("elements", "marks", "traits", "pools", "stand_actions", "numbers", "statuses"), ()
)


def ids(records: Iterable[Mapping[str, Any]]) -> list[str]:
    return [record["id"] for record in records]


def values_by_id(data: ScenarioData) -> dict[str, AnyValueData]:
    """Return the options, flags, counters and secrets, which share one set of ids."""
    return {each["id"]: each for kind in VALUE_LISTS for each in data[kind]}


def faults(data: ScenarioData, rules: Rules, templates: Collection[str]) -> Iterator[Fault]:
    yield from _duplicate_ids(data)
    known = declared_ids(data, rules, templates)
    by_section: dict[str, list[Reference]] = {}
    for each in _references(data):
        if each.name.partition(":")[0] in known[each.what]:
            continue
        if section := missing_sections.section_of(each, data):
            by_section.setdefault(section, []).append(each)
        else:
            yield Fault(each.path, _unknown_id_message(each, known))
    yield from (missing_sections.fault(section, named, data) for section, named in by_section.items())


def _references(data: ScenarioData) -> Iterator[Reference]:
    """Yield each place where the file names something that it, or the app, must have declared."""
    for path, schema, record in walk(data):
        for key, declared in keys_of(schema).items():
            if (what := declared.kind.refers_to) and (named := record[key]):
                for at, name in enumerate(named if isinstance(named, list | dict) else [named]):
                    if isinstance(name, str):
                        place = (*path, key, at) if isinstance(named, list) else (*path, key)
                        yield Reference(place, what, name)
    for at, action in enumerate(ids((data["roster"] or _NO_ROSTER)["stand_actions"])):
        yield Reference(("roster", "stand_actions", at), "action", action)


def _unknown_id_message(named: Reference, known: dict[str, Collection[str]]) -> str:
    path, what, name = named
    if what in ("flag", "counter", "status") and path[-1] == what and "then" in path:
        if name in known["unit's number"]:
            return (
                f"“{name}” is a unit's number. Write add = {{ {name} = 1 }}, for `each_unit` that it changes."
            )
        if name in known["trait or mark"]:
            return f'“{name}” is a trait or a mark. Write gains = "{name}", for `each_unit` that it changes.'
    actual_kind = next(
        (kind for kind in ("flag", "counter", "option", "table", "cup") if name in known[kind]), None
    )
    kinds = {"value": "option, flag, counter or secret", "number": "counter", "force": "side or element"}
    instead = (
        f" (it is the id of {'an' if actual_kind == 'option' else 'a'} {actual_kind})" if actual_kind else ""
    )
    return f"There is no {kinds.get(what, what)} {quoted(name)}{instead}. {suggestion(name, known[what])}"


def declared_ids(data: ScenarioData, rules: Rules, templates: Collection[str]) -> dict[str, Collection[str]]:
    """Return the declared ids for each thing that a key can refer to."""
    roster: Mapping[str, Any] = data["roster"] or _NO_ROSTER
    values = values_by_id(data)
    added_by_effects = [
        each["element"] for _, schema, each in walk(data) if schema is Effect and each["element"]
    ]
    elements = ids([*roster["elements"], *added_by_effects])
    return {
        "side": ids(data["sides"]),
        "seat": [*ids(data["seats"]), REFEREE, TABLE],
        "set-up step": ids(data["setup"]),
        "phase": ids(data["phases"]),
        "step": ids([*data["setup"], *data["phases"], data["verdict"]]),
        "mark of the track": ids(data["marked_turns"]),
        "value": values,
        "number": [id for id, each in values.items() if each["kind"] == "whole"],
        **{
            key.removesuffix("s"): ids(data[key])
            for key in ("options", "flags", "counters", "tables", "cups", "assets")
        },
        "score line": ids(data["score"]["lines"]) if data["score"] else [],
        "element": elements,
        "force": [*ids(data["sides"]), *elements],
        **{kind: ids(roster[f"{kind}s"]) for kind in ("mark", "trait", "pool")},
        "unit's number": ids(roster["numbers"]),
        "trait or mark": ids([*roster["traits"], *roster["marks"]]),
        "status": ids(roster["statuses"]),
        "action": rules.actions,
        "panel": [name for name in rules.panels if name in templates],
    }


def _duplicate_ids(data: ScenarioData) -> Iterator[Fault]:
    """Yield a fault for each id that is used twice, or that the app keeps for itself."""
    # An id must be unique in its own list or, for these lists, in the named group.
    shared: dict[KeyPath, str] = {(key,): "steps" for key in ("setup", "phases")}
    shared |= {(key,): "values" for key in VALUE_LISTS} | {("sides",): "sides", ("seats",): "seats"}
    taken: dict[KeyPath | str, set[str]] = {"sides": {REFEREE, TABLE, "neutral"}, "seats": {REFEREE, TABLE}}
    reserved = {group: set(each) for group, each in taken.items()}
    for path, schema, record in walk(data):
        if path and record.get("id"):
            parent = path[:-1] if isinstance(path[-1], int) else path
            group = "steps" if path == ("verdict",) else shared.get(parent, parent)
            is_reserved = record["id"] in reserved.get(group, ()) or (parent[-1], record["id"]) in _RESERVED
            is_reserved |= schema is Element and bool(_STAND_ID.fullmatch(record["id"]))
            if is_reserved or record["id"] in taken.setdefault(group, set()):
                why = "is one that the app keeps for itself" if is_reserved else "is used twice"
                yield Fault((*path, "id"), f"The id “{record['id']}” {why}. Give this one another.")
            taken.setdefault(group, set()).add(record["id"])


# Permissions go by id, so an element must not have an id of the form that stands have.
_STAND_ID = re.compile("s[0-9]+")

# In these lists, these ids would be mistaken for a form's own field or for a status that every stand has.
_RESERVED = {
    ("kinds", "new"),
    ("statuses", "lost"),
    *(("values", id) for id in ("cup", "kind", "name", "count", "game")),
    *((kind, id) for kind in VALUE_LISTS for id in ("what", "reason", "game", "csrf_token")),
}
