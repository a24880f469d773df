"""Puts a pasted table or roster into a scenario's text."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.engine import words
from companion.engine.errors import Refused, require
from companion.mechanics.dice.notation import read_throw
from companion.mechanics.forces.roster import MOST_ELEMENTS
from companion.mechanics.ranges import HIGHEST, LOWEST, read_range

from ..outline import Data, Outline, items
from . import old_rewriting as rewriting
from . import rosters, tables

_EFFECTS = ("then", "gives")
_PLUS_OR_MINUS_ONE = [{"amount": 1, "reason": "Modifier"}, {"amount": -1, "reason": "Modifier"}]


class Pasted(NamedTuple):
    text: str
    line: int  # The table or roster starts on this line of the text.
    said: str  # This tells the referee what was done.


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
    """Put a pasted table into the text. Raises Refused.

    It replaces the table with that `id` or with the same title. Otherwise it is added, and shown in `steps`.
    """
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
    if dice and not (keys.get("modifiers") or old.get("modifiers")) and _needs_modifier(dice, keys["rows"]):
        keys["modifiers"] = _PLUS_OR_MINUS_ONE
        said += f" Its rows reach past a {dice}, so it asks for a modifier."
    if not old and steps:
        keys = {"steps": list(steps)} | keys
    elif not old:
        said += " In a game it is under More."
    keys = {"id": id, "title": title} | ({"dice": dice} if dice else {}) | keys
    changed, line = rewriting.with_entry(text, "tables", keys)
    rewriting.require_still_valid(text, changed, "tables")
    return Pasted(changed, line, said)


def _dice(keys: Data, old: Data) -> str:
    """Return the table's dice, or "" for a table that is read by the turn."""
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


def _needs_modifier(dice: str, rows: Sequence[Data]) -> bool:
    """Return whether the rows have results that the dice can reach only with a modifier."""
    try:
        results = read_throw(dice).results()
    except ValueError:
        return False  # The scenario's check reports dice that cannot be read.
    ends = [end for row in rows for end in read_range(row["range"]) if LOWEST < end < HIGHEST]
    # Rows from 0 to 9 for a D10 need no modifier. They are told apart by having no row for the top face.
    has_the_top = max(read_range(row["range"])[1] for row in rows) >= results[-1]
    return has_the_top and any(not results[0] <= end <= results[-1] for end in ends)


def _keep_effects(rows: list[dict[str, Any]], old_rows: Sequence[Data]) -> str:
    """Give each row the effects of the old row with the same words. Return a sentence for the referee."""
    old_by_wording: dict[str, list[Data]] = {}
    for each in old_rows:
        old_by_wording.setdefault(_wording(each), []).append(each)
    is_read_by_rules = old_rows and all(each.get("gives") for each in old_rows)
    with_effects = [each for each in old_rows if any(each.get(key) for key in _EFFECTS)]
    kept: set[int] = set()
    for row in rows:
        if same := old_by_wording.get(_wording(row)):
            # Several rows with the same words are matched in order.
            old_row = same.pop(0) if len(same) > 1 else same[0]
            row |= {key: old_row[key] for key in _EFFECTS if old_row.get(key)}
            kept.add(id(old_row))
        elif is_read_by_rules:
            known = "; ".join(f"“{_result(each)}”" for each in old_rows)
            raise Refused(
                f"The scenario’s rules act on this table, and do not know the result “{_result(row)}”. "
                f"Change only the rolls, and word each result as one of these: {known}. "
                "For a new result, edit the table and its `gives` under Text."
            )
    if lost := [f"“{_result(each)}”" for each in with_effects if id(each) not in kept]:
        named = lost if len(lost) < 3 else [lost[0], f"{len(lost) - 1} more"]
        return f" Gone, with what they did in the game: {words.listed(named)}."
    return " Its results keep their effects on the game." if with_effects else ""


def _result(row: Data) -> str:
    cells = row.get("cells")
    return ", ".join(map(str, cells)) if isinstance(cells, list) else str(row.get("text", ""))


def _wording(row: Data) -> str:
    return re.sub(r"[\s.,]", "", re.sub("[‐-―−]", "-", _result(row).casefold()))


def roster(text: str, outline: Outline, cells: str, *, side: str = "") -> Pasted:
    """Put pasted units into the text. Each replaces any unit of its name and side. Raises Refused."""
    require(outline.sides, "A roster needs the scenario’s sides, which cannot be read. Mend the text first.")
    elements, left_out = rosters.read(cells, outline.sides, side)
    require(len(elements) <= MOST_ELEMENTS, f"That is {len(elements)} units: the limit is {MOST_ELEMENTS}.")
    existing = {
        (str(each.get("side")), str(each.get("name")).casefold()): id for id, each in outline.elements.items()
    }
    changed, taken, lines, replaced, lost_marks = text, set(outline.elements), [], 0, []
    for element in elements:
        id = existing.pop((element["side"], element["name"].casefold()), None)
        if id:
            replaced += 1
            lost_marks += _keep_marks(element["stands"], items(outline.elements[id].get("stands")))
            element |= {"placeholder": False} if outline.elements[id].get("placeholder") else {}
        id = id or rewriting.new_id(element["name"], taken, "unit")
        taken.add(id)
        changed, line = rewriting.with_entry(changed, "roster.elements", {"id": id, **element})
        lines.append(line)
    rewriting.require_still_valid(text, changed, "roster.elements")
    stands = sum(kind["count"] for element in elements for kind in element["stands"])
    said = f"Put {words.count(len(elements), 'unit')} with {words.count(stands, 'stand')} in the roster"
    said += f", {replaced} in the place of a unit of the same name." if replaced else "."
    if existing:
        said += f" It still has {words.count(len(existing), 'other unit')}."
    if lost_marks:
        marks = words.listed(f"“{each}”" for each in dict.fromkeys(lost_marks))
        said += f" Marks that no new stand has: {marks}."
    if left_out:
        said += f" Left out: {words.listed(f'“{each}”' for each in left_out)}."
    return Pasted(changed, min(lines), said)


def _keep_marks(stands: list[dict[str, Any]], old_stands: Sequence[Data]) -> list[str]:
    """Give each stand the marks of the old stand of the same name. Return the marks that no stand gets."""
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
