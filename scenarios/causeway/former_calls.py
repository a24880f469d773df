"""Moves the calls for reinforcements of release 0.1.0 into today's `[[arrivals]]`."""

from typing import Any

from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from companion.mechanics.forces.arrivals.records import no_progress
from companion.mechanics.formulas.names import declared_elements

CALLS = ("us", "german")

rules = Rules()
rules.former_figures |= {"call_die": 8, "us_order": ["us_recon", "us_tanks"]}


@rules.data_upgrades
def _add_calls(data: Any, today: Any) -> None:
    own, phases = data["own"], {each["id"] for each in data["phases"]}
    if "call_die" in own and not any(each["call"] for each in data["arrivals"]):
        data["arrivals"] += today["arrivals"]
    die, order = own.pop("call_die", None), own.pop("us_order", None)
    # A variant could remove a phase or an element that only the Python rules named.
    gone = {each["id"] for each in today["phases"]} - phases
    known = [each["id"] for each in (*data["roster"]["elements"], *declared_elements(data))]
    removed = {each["id"] for each in today["roster"]["elements"]}.difference(known)
    for call in [each for each in data["arrivals"] if each["call"] and each["id"] in CALLS]:
        call |= {} if die is None else {"dice": f"D{die}"}
        if order is not None and call["id"] == "us":
            call["order"] = [id for id in order if id in known] if isinstance(order, list) else order
        else:
            call["order"] = [id for id in call["order"] if id not in removed]
        call |= {"enters_in": None} if call["enters_in"] in gone else {}
        call |= {"remind_in": None, "reminder": ""} if call["remind_in"] in gone else {}
        if call["step"] in gone:
            data["arrivals"].remove(call)
    for step in (*data["setup"], *data["phases"], *data["pages"]):
        panels = step["panels"] = ["arrivals" if each == "german_call" else each for each in step["panels"]]
        if "us_call" in panels and "arrivals" not in panels and data["arrivals"]:
            panels.insert(panels.index("us_call"), "arrivals")


@rules.version_1_upgrades
def _move_state(state: dict[str, Any], scenario: Scenario) -> None:
    for side, call in state.pop("calls").items():
        made = {"tried": True, "faces": [call["face"]] if call["face"] else [], "answer": call["text"]}
        state["arriving"][side] = no_progress(call["turn"]) | made
    if due := state.pop("on_the_road"):
        state["on_the_way"] = {id: {"arrival": "german", "turn": due[id], "entry": None} for id in due}
