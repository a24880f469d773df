"""Checks that each asset has a limit or a duration, and takes no name that is in use."""

from collections.abc import Iterator

from companion.engine.scenario_data import ScenarioData
from companion.mechanics import formulas
from companion.mechanics.effects import rolls_or_draws

from ..problems import Doubt, Fault
from .names import values_by_id

_FOR_LASTING = ("until", "strikes_in", "reminder", "remind_in", "end_button", "at_end")
# Corrections go by these names, and by an asset's id.
_RESERVED_IDS = ("position", "wind", "weather", "value", "stand", "arrival", "lever")
_RESERVED_ACTIONS = ("use_record", "use_real_cup", "end_game")


def faults(data: ScenarioData) -> Iterator[Fault]:
    own_names = {f"{each['id']}_left" for each in data["assets"]} | {"band", "band_modifier"}
    taken = {*_RESERVED_ACTIONS}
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
        if rolls_or_draws(asset["at_end"]):
            yield Fault((*path, "at_end"), "It ends with no tap, so this cannot roll or draw. Use an event.")
        for key, formula in (("each", asset["each"]), ("uses", asset["uses"])):
            if own_names.intersection(formulas.names_in(formula)):
                yield Fault(
                    (*path, key), "It cannot depend on uses left or on a band. Let an effect give uses."
                )
