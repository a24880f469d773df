"""Checks that each asset has a limit or a duration, and takes no name that is in use."""

from collections.abc import Iterator

from companion import mechanics
from companion.engine import gate
from companion.engine.scenario_data import ScenarioData
from companion.mechanics import formulas
from companion.mechanics.assets.using import use_rolls
from companion.mechanics.effects import rolls_or_draws

from ..problems import Doubt, Fault
from ..schema.chance import Effect
from ..validation import walk
from .names import values_by_id

_FOR_LASTING = ("until", "strikes_in", "reminder", "remind_in", "end_button", "at_end")
# Corrections go by these names, and by an asset's id.
_RESERVED_IDS = ("position", "wind", "weather", "value", "stand", "arrival", "lever")


def _effect_faults(data: ScenarioData) -> Iterator[Fault]:
    assets = {each["id"]: each for each in data["assets"]}
    for path, schema, effect in walk(data) if assets else ():
        if schema is not Effect:
            continue
        if effect["asset"] and assets[effect["asset"]]["uses"] is None:
            yield Fault((*path, "asset"), "That asset has no limit. Give it `uses`.")
        if effect["ends"] and assets[effect["ends"]]["lasts"] is None:
            yield Fault((*path, "ends"), "That asset does not last. Give it `lasts`.")
        if effect["use"] and use_rolls(assets[effect["use"]]) and path[0] not in ("tables", "cups"):
            yield Fault((*path, "use"), "That asset rolls or draws. Use it from a table's row or a cup.")


def faults(data: ScenarioData) -> Iterator[Fault]:
    yield from _effect_faults(data)
    own_names = {f"{each['id']}_left" for each in data["assets"]} | {"band", "band_modifier"}
    others = mechanics.rules_for(data | {"assets": []}) if data["assets"] else gate.RULES
    taken = {*gate.RULES.actions, *others.actions}
    for at, asset in enumerate(data["assets"]):
        path = ("assets", at)
        # A variant may have had a value of this id before the scenario that it extends had the asset.
        is_hidden = asset["lasts"] is not None and asset["id"] in values_by_id(data) and not data["extends"]
        if is_hidden or asset["id"] in _RESERVED_IDS:
            yield Doubt((*path, "id"), f"The id “{asset['id']}” is in use. Give this one another.")
        for key in ("action", "end_action"):
            if asset[key] in taken:
                yield Fault(
                    (*path, key), f"There is an action “{asset[key]}” already. Give `{key}` another name."
                )
            taken.add(asset[key])
        if asset["uses"] is None and asset["lasts"] is None:
            yield Doubt(path, "Nothing limits it. Give it `uses`, or say how many turns it `lasts`.")
        for key in _FOR_LASTING if asset["lasts"] is None else ():
            if asset.get(key):
                yield Doubt(
                    (*path, key), f"`{key}` is for an asset that lasts. Add lasts = 1, or more turns."
                )
        if asset["each"] and not data["roster"]:
            yield Fault((*path, "each"), "Stands need a [roster]. For a whole side, write `side` instead.")
        if asset["per"] == "element" and not asset["each"]:
            yield Doubt((*path, "per"), 'Say which elements have it, such as each = "artillery".')
        if rolls_or_draws(asset["at_end"]):
            yield Fault((*path, "at_end"), "It ends with no tap, so this cannot roll or draw. Use an event.")
        if asset["id"] in formulas.names_in(asset["each"]):
            yield Fault((*path, "each"), "It cannot depend on itself. Pick by a side, a trait or a mark.")
        for key, formula in (("each", asset["each"]), ("uses", asset["uses"])):
            if own_names.intersection(formulas.names_in(formula)):
                yield Fault(
                    (*path, key), "It cannot depend on uses left or on a band. Let an effect give uses."
                )
