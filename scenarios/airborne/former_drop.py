"""Keeps what release 0.1.0 stored and printed of the drop working with the `[[drops]]` of today."""

from dataclasses import replace
from typing import Any

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from companion.mechanics.forces.drops import grounds, record_sheet

from .drop import DROP, landed_units, the_drop
from .units import FACE_DOWN

rules = Rules()
rules.sheets["drop"] = replace(record_sheet.rules.sheets["dispersal"], listed=False)


@rules.data_upgrades
def _add_drop(data: Any, today: Any) -> None:
    known = [each["id"] for each in data["drops"]]
    data["drops"] += [each for each in today["drops"] if each["id"] not in known]


@rules.version_1_upgrades
def _move_the_record(state: dict[str, Any], scenario: Scenario) -> None:
    old = state.pop("drop") or {"turn": None, "wind": [], "units": []}
    units = old.pop("units")
    state["near_koni"] = {each["unit"]: each["koni"] for each in units if each["koni"] != "no"}
    state["attacked_on_landing"] = sorted(each["unit"] for each in units if each["attacked"])
    names = {each["id"]: each["name"] for each in state["stands"]}
    status = scenario.data["roster"]["statuses"][0]["id"] if scenario.data["roster"] else ""
    sticks: list[Any] = [
        {"element": FACE_DOWN, "name": each["place"], "landing": None, "modifier": 0, "point": None}
        | {"direction": each["direction"], "distance": each["hexes"], "placed": each["placed"]}
        | {"ground": None if each["ground"] == "clear" else each["ground"], "lost_there": []}
        | {"stands": [{"id": each["unit"], "name": names[each["unit"]], "status": status}]}
        for each in units
    ]
    state["drops"] = {DROP: old | {"intact": [], "intact_sizes": [], "groups": {}, "sticks": sticks}}
    game = Game(scenario, state)
    for stick, unit in landed_units(game):
        was_lost, unit["lost"] = unit["lost"], False
        stick["lost_there"] = [each["id"] for each in grounds.killed_by(game, the_drop(game), stick)]
        unit["lost"] = was_lost
