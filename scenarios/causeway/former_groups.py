"""Moves the reorganizing, casualty bands, smoke, barrage and reminders of release 0.1.0 into today's keys."""

from typing import Any

from companion.engine.rules import Rules
from companion.engine.scenario import Scenario

rules = Rules()
rules.former_figures |= {
    "no_casualties": 1,
    "reorganize_from_turn": 2,
    "most_in_a_group": 20,
    "fewest_to_split": 13,
    "patrols_rejoin": "exit_sentry",
    "barrage_turns": 2,
    "smoke_rounds": {"us": {"mortar": 1}, "german": {"mortar": 2, "gun": 2}},
}

_REMINDERS = ("Patrols", "Partisans", "The partisans")
_PANELS = {"maneuver": "bands", "reorganize": "reorganize:paratroops", "patrols": "reorganize:patrols"}


@rules.data_upgrades
def _move_figures(data: Any, today: Any) -> None:
    own, roster = data["own"], data["roster"]
    if rules.former_figures.keys() & own.keys() and not data["groups"]:
        data |= {key: today[key] for key in ("groups", "command", "casualties", "assets")}
        data["reminders"] += [each for each in today["reminders"] if each["title"] in _REMINDERS]
    parts = {each["id"]: each for each in (*data["groups"], *data["assets"])} | {"": data["casualties"] or {}}
    if "reorganize_from_turn" in own:
        parts.get("paratroops", {})["when"] = f"turn >= {own.pop('reorganize_from_turn')}"
    if "smoke_rounds" in own:
        parts.get("smoke", {}).update(_smoke_keys(own.pop("smoke_rounds"), data))
    for figure, id, key in (
        ("no_casualties", "", "no_losses"),
        ("most_in_a_group", "paratroops", "most"),
        ("fewest_to_split", "paratroops", "split_from"),
        ("patrols_rejoin", "patrols", "joins"),
        ("barrage_turns", "barrage", "lasts"),
    ):
        if figure in own:
            parts.get(id, {})[key] = own.pop(figure)

    # A variant could remove a step, an element, a trait or a mark that only the Python rules named.
    gone = _ids(today["phases"]) - _ids(data["phases"])
    lost = {id for id, each in parts.items() if each.get("steps") and gone >= set(each["steps"])}
    if parts.get("patrols", {}).get("joins") not in _ids(roster["elements"]):
        lost.add("patrols")
    data["groups"] = [each for each in data["groups"] if each["id"] not in lost]
    for each in parts.values():
        each |= {
            key: [id for id in each[key] if id not in gone] for key in each.keys() & {"steps", "remind_in"}
        }
        each |= {"strikes_in": None} if each.get("strikes_in") in gone else {}
    for each in (each for each in data["reminders"] if each["title"] in _REMINDERS):
        each["steps"] = [id for id in each["steps"] if id not in gone]
        seats = _ids(data["seats"] or data["sides"]) | _ids(data["sides"])
        each["audience"] = each["audience"] and [id for id in each["audience"] if id in seats]
    data["reminders"] = [each for each in data["reminders"] if each["steps"]]
    for key in ("traits", "marks"):
        roster[key] += [each for each in today["roster"][key] if each["id"] not in _ids(roster[key])]


@rules.data_upgrades
def _rename_panels(data: Any, today: Any) -> None:
    for each in (*data["setup"], *data["phases"], *data["pages"]):
        panels = each["panels"] = [_PANELS.get(name, name) for name in each["panels"]]
        support = [at for at, name in enumerate(panels) if name in ("us_support", "german_support")]
        if support and data["assets"] and not {"assets", "assets:all"}.intersection(panels):
            panels.insert(support[-1] + 1, "assets" if "tasks" in each else "assets:all")


def _ids(records: Any) -> set[str]:
    return {each["id"] for each in records}


def _smoke_keys(rounds: dict[str, dict[str, int]], data: Any) -> dict[str, str]:
    """Return the asset's `each` and `uses` for rounds by side and mark."""
    carried = {
        f"{side} and {mark}": number
        for side in sorted(_ids(data["sides"]) & rounds.keys())
        for mark, number in sorted(rounds[side].items())
        if number and mark in _ids(data["roster"]["marks"])
    }
    most = ", ".join(f"{number} if {who} else 0" for who, number in carried.items())
    return {"each": " or ".join(carried) or "false", "uses": f"max(0, {most or 0})"}


@rules.version_1_upgrades
def _move_state(state: dict[str, Any], scenario: Scenario) -> None:
    first, stopped = state.pop("barrage_called"), state.pop("barrage_stopped")
    state["assets_used"] = {f"smoke:{stand}": fired for stand, fired in state.pop("smoke_fired").items()}
    state["assets_lasting"] = []
    if first:
        lasts = next(int(each["lasts"] or 1) for each in scenario.data["assets"] if each["id"] == "barrage")
        last = stopped or first + lasts - 1
        use = {"first": first, "last": last, "stopped": bool(stopped), "told": state["turn"] > last}
        state["assets_used"]["barrage"] = 1
        state["assets_lasting"].append({"asset": "barrage", "unit": None, **use})
