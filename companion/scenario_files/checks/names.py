"""Every id is given once, and every name leads somewhere."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from companion.engine.rules import Rules
from companion.engine.scenario import REFEREE, TABLE

from ..problems import Fault, Trail, quoted, suggestion
from ..schema.chance import Effect
from ..schema.forces import Element
from ..validation import keys_of, walk

VALUES = ("options", "flags", "counters", "secrets")
_NO_ROSTER: dict[str, Any] = dict.fromkeys(("elements", "marks", "traits", "pools", "stand_actions"), ())


def ids(records: Iterable[dict[str, Any]]) -> list[str]:
    return [record["id"] for record in records]


def values_in(data: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {each["id"]: each for kind in VALUES for each in data[kind]}


def faults(data: dict[str, Any], rules: Rules, templates: Collection[str]) -> Iterator[Fault]:
    yield from _repeats(data)
    known = _known(data, rules, templates)
    for trail, schema, record in walk(data):
        for key, declared in keys_of(schema).items():
            if (what := declared.kind.names) and (named := record[key]):
                for at, name in enumerate(named if isinstance(named, list | dict) else [named]):
                    if isinstance(name, str) and name.partition(":")[0] not in known[what]:
                        yield Fault(
                            (*trail, key, *[at] * isinstance(named, list)), _stranger(name, what, known)
                        )
    for at, action in enumerate(ids((data["roster"] or _NO_ROSTER)["stand_actions"])):
        if action not in rules.actions:
            yield Fault(("roster", "stand_actions", at), _stranger(action, "action", known))


def _stranger(name: str, what: str, known: dict[str, Collection[str]]) -> str:
    what_else = next(
        (kind for kind in ("flag", "counter", "option", "table", "cup") if name in known[kind]), None
    )
    kinds = {"value": "option, flag, counter or secret", "number": "counter", "force": "side or element"}
    instead = f" (it is the id of {'an' if what_else == 'option' else 'a'} {what_else})" if what_else else ""
    return f"There is no {kinds.get(what, what)} {quoted(name)}{instead}. {suggestion(name, known[what])}"


def _known(data: dict[str, Any], rules: Rules, templates: Collection[str]) -> dict[str, Collection[str]]:
    roster, values = data["roster"] or _NO_ROSTER, values_in(data)
    made = [each["element"] for _, schema, each in walk(data) if schema is Effect and each["element"]]
    elements = ids([*roster["elements"], *made])
    return {
        "side": ids(data["sides"]),
        "seat": [*ids(data["seats"]), REFEREE, TABLE],
        "set-up step": ids(data["setup"]),
        "phase": ids(data["phases"]),
        "step": ids([*data["setup"], *data["phases"], data["verdict"]]),
        "mark of the track": ids(data["marked_turns"]),
        "value": values,
        "number": [id for id, each in values.items() if each["kind"] == "whole"],
        **{kind: ids(data[f"{kind}s"]) for kind in ("option", "flag", "counter", "table", "cup")},
        "element": elements,
        "force": [*ids(data["sides"]), *elements],
        **{kind: ids(roster[f"{kind}s"]) for kind in ("mark", "trait", "pool")},
        "action": rules.actions,
        "panel": [name for name in rules.panels if name in templates],
    }


def _repeats(data: dict[str, Any]) -> Iterator[Fault]:
    # Lists that share their ids with others, and ids that the app has taken.
    shared: dict[Trail, str] = {(key,): "steps" for key in ("setup", "phases")}
    shared |= {(key,): "values" for key in VALUES} | {("sides",): "sides", ("seats",): "seats"}
    taken: dict[Trail | str, set[str]] = {"sides": {REFEREE, TABLE, "neutral"}, "seats": {REFEREE, TABLE}}
    reserved = {group: set(each) for group, each in taken.items()}
    for trail, schema, record in walk(data):
        if trail and record.get("id"):
            holder = trail[:-1] if isinstance(trail[-1], int) else trail
            group = "steps" if trail == ("verdict",) else shared.get(holder, holder)
            kept = record["id"] in reserved.get(group, ()) or (holder[-1], record["id"]) in _RESERVED
            kept |= schema is Element and bool(_A_STANDS_ID.fullmatch(record["id"]))
            if kept or record["id"] in taken.setdefault(group, set()):
                why = "is one that the app keeps for itself" if kept else "is used twice"
                yield Fault((*trail, "id"), f"The id “{record['id']}” {why}. Give this one another.")
            taken.setdefault(group, set()).add(record["id"])


# Who may see or change a thing goes by its id, so an element must not have a stand's.
_A_STANDS_ID = re.compile("s[0-9]+")

# They would be mistaken for a part of a form, or for a state that every stand has.
_RESERVED = {
    ("kinds", "new"),
    ("statuses", "lost"),
    *(("values", id) for id in ("cup", "kind", "name", "count", "game")),
    *((kind, id) for kind in VALUES for id in ("what", "reason", "game", "csrf_token")),
}
