"""A scenario's `[[dice]]`, which have their own faces and go by their own names."""

import re

from companion.engine.scenario_data import ScenarioData

from .notation import read_throw, with_own_dice


def spelt_out(data: ScenarioData, written: str) -> str:
    """Return dice with the faces of each of the scenario's dice in place of its id."""
    return with_own_dice(written, {die["id"]: die["faces"] for die in data["dice"]})


def named(data: ScenarioData, notation: str) -> str:
    """Return dice as the players read them, with "3 × Battle die" in place of a list of faces."""
    labels = {str(read_throw(spelt_out(data, die["id"]))): die["label"] for die in data["dice"]}

    def name(found: re.Match[str]) -> str:
        if not (label := labels.get(found["die"])):
            return found[0]
        number = f"{found['number']} × " if found["number"] else ""
        return f"{number}{label}{', counting ' if found['counts'] else ''}"

    return re.sub(r"(?P<number>[0-9]*)(?P<die>D\[[^][]*\])(?P<counts>=?)", name, notation)
