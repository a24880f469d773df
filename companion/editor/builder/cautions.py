"""Finds probable oversights in house rules whose forces differ from the original's. None is a fault."""

from companion.engine.words import listed
from companion.mechanics.forces.drops.records import declared
from companion.scenario_files.raw_data import RawData, as_list, records

from ..document import Document
from .names import Names
from .unit_grid import jumpers, stands_of


def cautions(document: Document, names: Names) -> list[str]:
    """Return a sentence for each mark that a side has lost, and for its new units that do not jump."""
    if not (document.base and names.data["roster"]):
        return []
    before = records(document.base.get("roster", {}), "elements")
    now, found = [dict(each) for each in names.data["roster"]["elements"]], []
    jumping = [id for drop in declared(names.data) for id in jumpers(drop, names)]
    for side, name, _ in names.options("side"):
        if lost := [names.label("mark", id) for id in _marks(before, side) if id not in _marks(now, side)]:
            found.append(f"No {name} stand is marked {' or '.join(lost)} now. In the original some are.")
        known = [each["id"] for each in before]
        standing = [
            f"“{each['name']}”"
            for each in now
            if each["side"] == side and not each["reinforcement"] and each["id"] not in (*jumping, *known)
        ]
        if standing and any(drop["side"] == side and not drop["cup"] for drop in declared(names.data)):
            found.append(f"{listed(standing)} will start on the table, and will not jump.")
    return found


def _marks(units: list[RawData], side: str) -> list[str]:
    stands = (e for unit in units if unit["side"] == side for e in stands_of(unit))
    return list(dict.fromkeys(mark for stand in stands for mark in as_list(stand.get("marks", []))))
