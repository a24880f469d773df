"""Checks that groups, commanders and casualty bands have a roster, and that each rule allows something."""

from collections.abc import Iterator

from companion.engine.scenario_data import ScenarioData
from companion.mechanics import formulas

from ..problems import Doubt, Fault


def faults(data: ScenarioData) -> Iterator[Fault]:
    for key in ("groups", "command", "casualties"):
        if data[key] and not data["roster"]:
            yield Fault((key,), "It is about the forces. Add a [roster] with their elements.")
    for at, rule in enumerate(data["groups"]):
        if not rule["combine"] and rule["split_from"] is None:
            yield Doubt(("groups", at), "They can neither combine nor split. Give `split_from`, such as 2.")
        elif not rule["combine"] and (rule["joins"] or rule["most"]):
            yield Doubt(("groups", at), "`joins` and `most` are for combining. Leave out combine = false.")
    bands = data["casualties"]["bands"] if data["casualties"] else []
    for at in range(1, len(bands)):
        before, band = bands[at - 1], bands[at]
        low, high = before["percent"], band["percent"]
        if isinstance(low, int) and isinstance(high, int) and low >= high and before["who"] == band["who"]:
            yield Doubt(("casualties", "bands", at), "Put the bands in order, each with a higher `percent`.")
    if declared := data["casualties"]:
        used = [declared["no_losses"], declared["no_losses_for"]]
        used += [each for band in bands for each in (band["percent"], band["modifier"], band["who"])]
        if {"band", "band_modifier"}.intersection(formulas.names_in(*used)):
            yield Fault(("casualties",), "The bands cannot depend on themselves. Use `losses` and `size`.")
