"""Puts a pasted table or roster into a scenario's text."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.engine import words
from companion.engine.errors import Refused, require
from companion.mechanics.forces.roster import MOST_ELEMENTS
from companion.mechanics.ranges import HIGHEST, LOWEST, read_range
from companion.mechanics.tables.dice_notation import read_throw

from .. import rewriting
from ..outline import Data, Outline, items
from . import rosters, tables

_EFFECTS = ("then", "gives")
_UP_OR_DOWN = [{"amount": 1, "reason": "Modifier"}, {"amount": -1, "reason": "Modifier"}]


class Pasted(NamedTuple):
    text: str
    line: int  # where it went
    said: str


def table(
    text: str,
    outline: Outline,
    cells: str,
    *,
    title: str = "",
    dice: str = "",
    id: str = "",
    steps: Sequence[str] = (),
) -> Pasted:
    """Replaces the table of that `id`, or of the same title. A new one shows in `steps`. Raises Refused."""
    keys = tables.read(cells, dice)
    title_above = keys.pop("title", "")
    title = " ".join(title.split()) or title_above
    if id not in outline.tables:
        require(title, "What is this table called? Fill in Title.", "title")
        same = (id for id, each in outline.tables.items() if _is_called(title, id, each.get("title")))
        id = next(same, None) or rewriting.new_id(title, outline.tables, "table")
    old = outline.tables.get(id, {})
    title = title or str(old.get("title", id))
    dice = _dice(keys, old)
    keys.pop("dice", None)

    size = words.count(len(keys["rows"]), "row")
    size += f" and {len(keys['columns'])} columns" if "columns" in keys else ""
    if "modifiers" in keys:
        size += f", with {words.count(len(keys['modifiers']), 'modifier')}"
    how = f"rolled on {dice}" if dice else "read by the turn"
    said = f"{'Replaced' if old else 'Added'} the table “{title}”: {size}, {how}."
    said += _keep_effects(keys["rows"], items(old.get("rows")))
    if old.get("columns"):
        keys = {"columns": []} | keys
    if dice and not (keys.get("modifiers") or old.get("modifiers")) and _reaches_past(dice, keys["rows"]):
        keys["modifiers"] = _UP_OR_DOWN
        said += f" Its rows reach past a {dice}, so it asks for a modifier."
    if not old and steps:
        keys = {"steps": list(steps)} | keys
    elif not old:
        said += " In a game it is under More."
    keys = {"id": id, "title": title} | ({"dice": dice} if dice else {}) | keys
    changed, line = rewriting.with_entry(text, "tables", keys)
    rewriting.require_unbroken(text, changed, "tables")
    return Pasted(changed, line, said)


def _dice(keys: Data, old: Data) -> str:
    """Empty for a table that is read by the turn."""
    if "dice" in keys:
        require(
            keys["dice"] or not old.get("dice"), "That table is rolled on, but these rows go by the turn."
        )
        return str(keys["dice"])
    if old and not old.get("dice"):
        return ""
    ranges = [row["range"] for row in keys["rows"]]
    if dice := tables.dice_that_span(ranges) or old.get("dice"):
        return str(dice)
    raise Refused(
        f"Which dice does this table use? Its rolls run from {ranges[0]} to {ranges[-1]}, which does not "
        "settle it. Fill in Dice: D6, 2D6, D66 or D100, say.",
        "dice",
    )


def _reaches_past(dice: str, rows: Sequence[Data]) -> bool:
    try:
        results = read_throw(dice).results()
    except ValueError:
        return False  # the check tells of it
    ends = [end for row in rows for end in read_range(row["range"]) if LOWEST < end < HIGHEST]
    # A D10 that is numbered from 0 does not reach past itself: it lacks its last row.
    has_the_top = max(read_range(row["range"])[1] for row in rows) >= results[-1]
    return has_the_top and any(not results[0] <= end <= results[-1] for end in ends)


def _keep_effects(rows: list[dict[str, Any]], old_rows: Sequence[Data]) -> str:
    """A result does what it did before, at its new rolls. Says what came of that."""
    twins: dict[str, list[Data]] = {}
    for each in old_rows:
        twins.setdefault(_wording(each), []).append(each)
    is_read_by_rules = old_rows and all(each.get("gives") for each in old_rows)
    acting = [each for each in old_rows if any(each.get(key) for key in _EFFECTS)]
    kept: set[int] = set()
    for row in rows:
        if same := twins.get(_wording(row)):
            twin = same.pop(0) if len(same) > 1 else same[0]  # rows with the same words go in their order
            row |= {key: twin[key] for key in _EFFECTS if twin.get(key)}
            kept.add(id(twin))
        elif is_read_by_rules:
            known = "; ".join(f"“{_result(each)}”" for each in old_rows)
            raise Refused(
                f"The scenario’s rules act on this table, and do not know the result “{_result(row)}”. "
                f"Change only the rolls, and word each result as one of these: {known}. "
                "For a new result, edit the table and its `gives` under Text."
            )
    if lost := [f"“{_result(each)}”" for each in acting if id(each) not in kept]:
        named = lost if len(lost) < 3 else [lost[0], f"{len(lost) - 1} more"]
        return f" Gone, with what they did in the game: {words.listed(named)}."
    return " Its results keep their effects on the game." if acting else ""


def _result(row: Data) -> str:
    cells = row.get("cells")
    return ", ".join(map(str, cells)) if isinstance(cells, list) else str(row.get("text", ""))


def _wording(row: Data) -> str:
    return re.sub(r"[\s.,]", "", re.sub("[‐-―−]", "-", _result(row).casefold()))


def roster(text: str, outline: Outline, cells: str, *, side: str = "") -> Pasted:
    """A unit with the name and the side of one that is there takes its place. Raises Refused."""
    require(outline.sides, "A roster needs the scenario’s sides, which cannot be read. Mend the text first.")
    elements, left_out = rosters.read(cells, outline.sides, side)
    require(len(elements) <= MOST_ELEMENTS, f"That is {len(elements)} units: the limit is {MOST_ELEMENTS}.")
    there = {
        (str(each.get("side")), str(each.get("name")).casefold()): id for id, each in outline.elements.items()
    }
    changed, taken, lines, replaced, unmarked = text, set(outline.elements), [], 0, []
    for element in elements:
        id = there.pop((element["side"], element["name"].casefold()), None)
        if id:
            replaced += 1
            unmarked += _keep_marks(element["stands"], items(outline.elements[id].get("stands")))
            element |= {"placeholder": False} if outline.elements[id].get("placeholder") else {}
        id = id or rewriting.new_id(element["name"], taken, "unit")
        taken.add(id)
        changed, line = rewriting.with_entry(changed, "roster.elements", {"id": id, **element})
        lines.append(line)
    rewriting.require_unbroken(text, changed, "roster.elements")
    stands = sum(kind["count"] for element in elements for kind in element["stands"])
    said = f"Put {words.count(len(elements), 'unit')} with {words.count(stands, 'stand')} in the roster"
    said += f", {replaced} in the place of a unit of the same name." if replaced else "."
    if there:
        said += f" It still has {words.count(len(there), 'other unit')}."
    if unmarked:
        said += (
            f" Marks that no new stand has: {words.listed(f'“{each}”' for each in dict.fromkeys(unmarked))}."
        )
    if left_out:
        said += f" Left out: {words.listed(f'“{each}”' for each in left_out)}."
    return Pasted(changed, min(lines), said)


def _keep_marks(stands: list[dict[str, Any]], old_stands: Sequence[Data]) -> list[str]:
    """A stand keeps its namesake's marks, such as a commander's. Gives those that none has now."""
    marks = {
        str(each.get("name")).casefold(): [*map(str, given if isinstance(given, list) else [given])]
        for each in old_stands
        if (given := each.get("marks"))
    }
    for stand in stands:
        if stand["name"].casefold() in marks:
            stand["marks"] = marks[stand["name"].casefold()]
    kept = {mark for stand in stands for mark in stand.get("marks", [])}
    return [mark for each in marks.values() for mark in each if mark not in kept]


def _is_called(title: str, *names: object) -> bool:
    return title.casefold() in [str(name).casefold() for name in names]
