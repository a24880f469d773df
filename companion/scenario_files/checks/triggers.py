"""Checks the events that units roll for until they succeed."""

from collections.abc import Iterator

from companion.engine.scenario_data import ScenarioData

from ..problems import Fault
from .names import ids


def faults(data: ScenarioData) -> Iterator[Fault]:
    for at, event in enumerate(data["events"]):
        if not (until := event["until"]):
            continue
        path, who = ("events", at), until["each_unit"] or until["each_stand"]
        for key in ("table", "once", "automatic"):
            if event[key]:
                yield Fault((*path, key), f"Give `until` or `{key}`, not both.")
        if event["id"] in ids(data["recurring"]):
            yield Fault((*path, "id"), "One of the `recurring` rolls has that id. Give this one another.")
        if until["each_unit"] and until["each_stand"]:
            yield Fault((*path, "until"), "Give `each_unit` or `each_stand`, not both.")
        elif not (who or data["rules"]):
            yield Fault((*path, "until"), 'Say who rolls, such as each_unit = "bogged".')
        elif who and not data["roster"]:
            yield Fault((*path, "until"), "Units roll for this. Add a [roster].")
        elif who and not event["then"]:
            yield Fault(path, 'Say what a success changes, such as then = { clears = "bogged" }.')
        if until["succeeds"][0] > until["sides"]:
            yield Fault(
                (*path, "until", "succeeds"), f"A D{until['sides']} cannot roll that. Give more `sides`."
            )
