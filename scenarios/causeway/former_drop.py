"""Keeps what release 0.1.0 wrote and answered about the drop working with the `[[drops]]` of today."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from companion.engine.fields import Field
from companion.engine.game import Game
from companion.engine.rules import Correction, Rules
from companion.engine.scenario import Scenario
from companion.mechanics.forces.drops import correction, panels, rolling

DROP = "drop"
# The API names a stick's two rolls after their usual dice, whatever dice a variant rolls.
RELEASED_NAMES = {"landing": "d8", "point": "d20", "element": "company"}

rules = Rules()
rules.former_figures |= {"sticks_in_a_company": 6, "drop_points": 20}


@rules.data_upgrades
def _add_drop(data: Any, today: Any) -> None:
    own, steps = data["own"], [each["id"] for each in (*data["setup"], *data["phases"])]
    if "sticks_in_a_company" in own and not data["drops"]:
        data["drops"] = today["drops"]
    for drop in (each for each in data["drops"] if each["id"] == DROP):
        drop["sticks"] = own.pop("sticks_in_a_company", drop["sticks"])
        drop["points"] = own.pop("drop_points", drop["points"])
        # The woods west of town are Easy Company's place. Other companies go where their own file says.
        (original,) = (each["intact"] for each in today["drops"] if each["id"] == DROP)
        has_easy = any(each["id"] in original["default"] for each in data["roster"]["elements"])
        if drop["intact"] and drop["intact"]["where"] == original["where"] and not has_easy:
            drop["intact"]["where"] = ""
        # A variant did without the drop by removing its step.
        if drop["step"] == DROP not in steps:
            data["drops"] = [each for each in data["drops"] if each is not drop]
            for shown in (*data["setup"], *data["phases"], *data["pages"]):
                shown["panels"] = [each for each in shown["panels"] if each not in panels.rules.panels]


@rules.version_1_upgrades
def _move_the_record(state: dict[str, Any], scenario: Scenario) -> None:
    sticks, size = state.pop("sticks"), state.pop("intact_size")
    modifier = rolling.modifier(Game(scenario, state), "dispersal") if sticks else 0
    record = {
        "turn": None if sticks is None else 0,
        "intact": [state.pop("intact")],
        "intact_sizes": [] if sticks is None else [size],
        "wind": [],
        "groups": state.pop("groups"),
        "sticks": [
            {"element": each["company"], "name": each["name"], "landing": each["d8"], "point": each["d20"]}
            | {"modifier": modifier, "direction": None, "distance": None}
            | {"placed": False, "ground": None, "lost_there": []}
            | {"stands": [{key: one[key] for key in ("id", "name", "status")} for one in each["stands"]]}
            for each in sticks or ()
        ],
    }
    if scenario.data["drops"]:
        state["drops"] = {DROP: record}
    else:
        del state["jump_order"]


@rules.fact("sticks")
def _sticks_fact(game: Game) -> list[dict[str, Any]]:
    return [{RELEASED_NAMES.get(key, key): each[key] for key in each} for each in panels.sticks_fact(game)]


@rules.corrections
def _stick_corrections(game: Game) -> Iterator[Correction]:
    """Yield the drop's corrections again, which replaces them, with the released names for their fields."""

    def fields(plain: Correction) -> list[Field]:
        return [replace(each, name=RELEASED_NAMES.get(each.name, each.name)) for each in plain.fields()]

    def apply(plain: Correction, /, **given: Any) -> None:
        plain.apply(**{each.name: given[RELEASED_NAMES.get(each.name, each.name)] for each in plain.fields()})

    for each in correction.corrections(game):
        yield replace(each, fields=partial(fields, each), apply=partial(apply, each))
