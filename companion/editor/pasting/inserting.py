"""Puts a pasted table or roster into a scenario's unchecked data."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from itertools import count
from typing import NamedTuple

from companion.engine import words
from companion.engine.errors import require
from companion.engine.fields import NAME_LENGTH
from companion.mechanics.forces.roster import MOST_ELEMENTS
from companion.scenario_files.raw_data import RawData, as_list, records

from ..top_keys import new_id
from . import rolls, table_dice
from .grid import normalized, quoted
from .rosters import Unit
from .tables import Table

_EFFECTS = ("then", "gives")
_PLUS_OR_MINUS_ONE = [{"amount": 1, "reason": "Modifier"}, {"amount": -1, "reason": "Modifier"}]


class Inserted(NamedTuple):
    data: RawData
    ids: list[str]  # These are the ids of the table, or of the units.
    summary: list[str]  # These sentences tell the referee what changes.


def table(data: RawData, pasted: Table, replaces: str = "", steps: Sequence[str] = ()) -> Inserted:
    """Return the data with a table added and offered in `steps`, or put in the place of another.

    A replaced table keeps the keys that the paste does not give. Raises Refused.
    """
    require(pasted.title, "What is this table called? Fill in its title.", "title")
    data = deepcopy(data)
    tables = data["tables"] = as_list(data.get("tables", []))
    target = next((each for each in records(data, "tables") if replaces and each.get("id") == replaces), None)
    summary = [_size_of(pasted)]
    if target is None:
        target = {"id": new_id(pasted.title, _ids(records(data, "tables")), "table")}
        tables.append(target)
    else:
        summary.append(f"It takes the place of {quoted(str(target.get('title', replaces)))}.")
        target["steps"], steps = target.get("steps"), ()
    rows: list[RawData] = [
        {"range": rolls.written(row.span)}
        | ({"cells": row.cells} if pasted.columns else {"text": row.cells[0]})
        for row in pasted.rows
    ]
    summary += _keep_effects(rows, records(target, "rows"))
    modifiers = _merged_modifiers(pasted.modifiers, records(target, "modifiers"), summary)
    spans = [row.span for row in pasted.rows]
    if pasted.dice and not modifiers and table_dice.needs_modifier(pasted.dice, spans):
        modifiers = deepcopy(_PLUS_OR_MINUS_ONE)
        summary.append(f"Its rows reach past a {pasted.dice}, so it is given a +1 and a −1 modifier.")
    keys = {
        "title": pasted.title,
        "text": " ".join(pasted.notes) or target.get("text"),
        "dice": pasted.dice,
        "steps": list(steps) or target.get("steps"),
        "columns": pasted.columns,
        "rows": rows,
        "modifiers": modifiers,
        "meanings": pasted.meanings or target.get("meanings"),
    }
    for name, value in keys.items():
        if value:
            target[name] = value
        else:
            target.pop(name, None)
    return Inserted(data, [target["id"]], summary)


def roster(data: RawData, units: Sequence[Unit], sides: Mapping[str, str]) -> Inserted:
    """Return the data with units added, each in the place of any of its name and side. Raises Refused.

    `sides` has the id of the side for each word that the units have for one.
    """
    data = deepcopy(data)
    require(isinstance(data.setdefault("roster", {}), dict), "The scenario’s forces cannot be read.")
    elements = data["roster"]["elements"] = as_list(data["roster"].get("elements", []))
    old = records(data["roster"], "elements")
    existing = {(str(each.get("side")), str(each.get("name")).casefold()): each for each in reversed(old)}
    ids, summary = [], []
    for unit, name in zip(units, _distinct_names(units, sides), strict=True):
        stands: list[RawData] = [{"name": stand, "count": number} for stand, number in unit.stands]
        sentence = f"{name}: {', '.join(f'{number} × {stand}' for stand, number in unit.stands)}."
        if element := existing.pop((sides[unit.side], name.casefold()), None):
            sentence += f" It updates the unit of that name.{_keep_marks(stands, records(element, 'stands'))}"
            element.pop("placeholder", None)
            if element.pop("size", None):
                sentence += " No option sets its size any more."
        else:
            element = {}
            elements.append(element)
        if not isinstance(element.get("id"), str):
            element["id"] = new_id(name, _ids(records(data["roster"], "elements")), "unit")
        element |= {"name": name, "side": sides[unit.side], "stands": stands}
        element |= {"note": unit.note} if unit.note else {}
        ids.append(element["id"])
        summary.append(sentence)
    return Inserted(data, ids, summary)


def _ids(items: Iterable[RawData]) -> set[str]:
    return {str(each.get("id")) for each in items}


def _size_of(pasted: Table) -> str:
    parts = [words.count(len(pasted.rows), "row")]
    parts += [words.count(len(pasted.columns), "column")] if pasted.columns else []
    parts += [words.count(len(pasted.modifiers), "modifier")] if pasted.modifiers else []
    how = f"rolled on {pasted.dice}" if pasted.dice else "read by the turn"
    return f"{quoted(pasted.title)} has {words.listed(parts)}, and is {how}."


def _keep_effects(rows: list[RawData], old_rows: Sequence[RawData]) -> list[str]:
    """Give each row the effects of the old row with the same words. Return sentences for the referee."""
    old_by_wording: dict[str, list[RawData]] = {}
    for each in old_rows:
        old_by_wording.setdefault(_wording(each), []).append(each)
    lost = [each for each in old_rows if any(each.get(key) for key in _EFFECTS)]
    for row in rows:
        if same := old_by_wording.get(_wording(row)):
            # Several rows with the same words are matched in order.
            old_row = same.pop(0) if len(same) > 1 else same[0]
            row |= {key: old_row[key] for key in _EFFECTS if old_row.get(key)}
            lost = [each for each in lost if each is not old_row]
    said = []
    if any(row.get(key) for row in rows for key in _EFFECTS):
        said.append("Results with the same words keep what they do in the game.")
    if lost:
        said.append(f"Gone, with what they did in the game: {_listed(map(_result, lost))}.")
    new = [_result(row) for row in rows if not row.get("gives")]
    if new and old_rows and all(each.get("gives") for each in old_rows):
        said.append(f"The app acts on this table. On the next page, set what happens on {_listed(new)}.")
    return said


def _result(row: RawData) -> str:
    return ", ".join(map(str, as_list(row.get("cells") or row.get("text", ""))))


def _wording(row: RawData) -> str:
    return re.sub(r"[\s.,]", "", re.sub("[‐-―−]", "-", _result(row).casefold()))


def _merged_modifiers(pasted: Sequence[RawData], old: list[RawData], summary: list[str]) -> list[RawData]:
    """Return a table's new modifiers, and add to `summary` what becomes of the old ones.

    A pasted modifier keeps the conditions of the old one with its reason. An old one that is not pasted
    stays if it has conditions, since no paste could give those again.
    """
    if not pasted:
        return old

    def likeness(new: RawData, earlier: RawData) -> tuple[bool, bool, bool]:
        ours, theirs = (set(normalized(str(each.get("reason"))).split()) for each in (new, earlier))
        return ours == theirs, ours <= theirs or theirs <= ours, new["amount"] == earlier.get("amount")

    def has_conditions(modifier: RawData) -> bool:
        return bool(modifier.keys() - {"amount", "reason"}) or isinstance(modifier.get("amount"), str)

    merged, unmatched, matched = [dict(each) for each in pasted], list(old), list[RawData]()
    for wanted in ((True, True, True), (True, True, False), (False, True, True)):
        for new in merged:
            earlier = next((each for each in unmatched if likeness(new, each) == wanted), None)
            if earlier is not None and not any(new is each for each in matched):
                new |= earlier | new
                unmatched.remove(earlier)
                matched.append(new)
    kept = [each for each in unmatched if has_conditions(each)]
    for sentence, modifiers in (
        ("These modifiers keep their conditions", [each for each in matched if has_conditions(each)]),
        ("These modifiers are not in the paste, but stay for their conditions", kept),
        ("These modifiers are gone", [each for each in unmatched if not has_conditions(each)]),
    ):
        if modifiers:
            summary.append(f"{sentence}: {_listed(str(each.get('reason')) for each in modifiers)}.")
    return merged + kept


def _distinct_names(units: Sequence[Unit], sides: Mapping[str, str]) -> list[str]:
    """Return the units' names, with a number after each that a side has more than once."""
    require(len(units) <= MOST_ELEMENTS, f"That is {len(units)} units: the limit is {MOST_ELEMENTS}.")
    taken = Counter((sides[unit.side], unit.name.casefold()) for unit in units)
    names = []
    for unit in units:
        name, side = unit.name, sides[unit.side]
        if taken[side, name.casefold()] > 1:
            numbered = (f"{unit.name[: NAME_LENGTH - 3]} {number}" for number in count(1))
            name = next(each for each in numbered if (side, each.casefold()) not in taken)
            taken[side, name.casefold()] = 1
        names.append(name)
    return names


def _keep_marks(stands: list[RawData], old_stands: Sequence[RawData]) -> str:
    """Give each stand the marks of the old stand of its name. Return a sentence if any marks are lost."""
    marked = {str(each.get("name")).casefold(): each for each in old_stands if each.get("marks")}
    for stand in stands:
        if old := marked.get(stand["name"].casefold()):
            stand["marks"] = old["marks"]
    kept = [mark for stand in stands for mark in as_list(stand.get("marks", []))]
    lost = [
        str(old.get("name")) for old in marked.values() if any(e not in kept for e in as_list(old["marks"]))
    ]
    return f" No stand has the marks of {_listed(lost)}: tick them on the next page." if lost else ""


def _listed(texts: Iterable[str]) -> str:
    return words.listed(map(quoted, dict.fromkeys(texts)))
