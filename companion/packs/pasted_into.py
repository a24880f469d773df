"""Puts a pasted table or roster into a scenario's text."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.engine import words
from companion.engine.errors import Refused, require

from . import pasted_rosters, pasted_tables, rewriting

MOST_UNITS = 80


class Outline(NamedTuple):
    """What a scenario has already, with what it extends. Each by id."""

    sides: dict[str, str]
    tables: dict[str, Mapping[str, Any]]
    elements: dict[str, Mapping[str, Any]]

    @classmethod
    def of(cls, *layers: Mapping[str, Any]) -> "Outline":
        """The layers need not have passed the check. Later ones win."""
        sides = _by_id([layer.get("sides") for layer in layers])
        rosters = [layer["roster"] for layer in layers if isinstance(layer.get("roster"), dict)]
        return cls(
            {id: str(side.get("name", id)) for id, side in sides.items()},
            _by_id([layer.get("tables") for layer in layers]),
            _by_id([roster.get("elements") for roster in rosters]),
        )


class Pasted(NamedTuple):
    text: str
    line: int  # where it went
    said: str


def table(
    text: str, outline: Outline, cells: str, *, title: str = "", dice: str = "", id: str = ""
) -> Pasted:
    """Replaces the table of that `id`, or of the same title. Raises Refused."""
    try:
        keys = pasted_tables.read(cells, dice)
    except Refused as refusal:
        # Where the rolls leave the dice open, a table keeps those that it had.
        if dice.strip() or refusal.field != "dice" or not outline.tables.get(id, {}).get("dice"):
            raise
        keys = pasted_tables.read(cells, str(outline.tables[id]["dice"]))
    title_above = keys.pop("title", "")
    title = " ".join(title.split()) or title_above
    if id not in outline.tables:
        require(title, "What is this table called? Fill in Title.", "title")
        same = (id for id, each in outline.tables.items() if _is_called(title, id, each.get("title")))
        id = next(same, None) or rewriting.new_id(title, outline.tables, "table")
    old = outline.tables.get(id)
    title = title or str((old or {}).get("title", id))
    if old and old.get("columns") and "columns" not in keys:
        keys = {"dice": keys["dice"], "columns": []} | keys
    changed, line = rewriting.with_entry(text, "tables", {"id": id, "title": title, **keys})
    rewriting.require_unbroken(text, changed, "tables")
    size = words.count(len(keys["rows"]), "row")
    size += f" and {len(keys['columns'])} columns" if keys.get("columns") else ""
    said = f"{'Replaced' if old else 'Added'} the table “{title}”: {size}, rolled on {keys['dice']}."
    old_rows = old.get("rows") if old else None
    if isinstance(old_rows, list) and any(map(_does_more, old_rows)):
        said += " Its old rows also had effects on the game, which the new ones lack."
    return Pasted(changed, line, said)


def roster(text: str, outline: Outline, cells: str, *, side: str = "") -> Pasted:
    """A unit with the name and the side of one that is there takes its place. Raises Refused."""
    require(outline.sides, "A roster needs the scenario’s sides, which cannot be read. Mend the text first.")
    elements, left_out = pasted_rosters.read(cells, outline.sides, side)
    require(len(elements) <= MOST_UNITS, f"That is {len(elements)} units: the limit is {MOST_UNITS}.")
    there = {
        (str(each.get("side")), str(each.get("name")).casefold()): id for id, each in outline.elements.items()
    }
    changed, taken, lines, replaced = text, set(outline.elements), [], 0
    for element in elements:
        id = there.pop((element["side"], element["name"].casefold()), None)
        replaced += id is not None
        id = id or rewriting.new_id(element["name"], taken, "unit")
        taken.add(id)
        changed, line = rewriting.with_entry(changed, "roster.elements", {"id": id, **element})
        lines.append(line)
    rewriting.require_unbroken(text, changed, "roster.elements")
    stands = sum(kind["count"] for element in elements for kind in element["stands"])
    said = f"Put {words.count(len(elements), 'unit')} with {words.count(stands, 'stand')} in the roster"
    said += f", {replaced} in the place of a unit of the same name." if replaced else "."
    if left_out:
        said += f" Left out: {words.listed(f'“{each}”' for each in left_out)}."
    return Pasted(changed, min(lines), said)


def _is_called(title: str, *names: object) -> bool:
    return title.casefold() in [str(name).casefold() for name in names]


def _does_more(row: object) -> bool:
    return isinstance(row, dict) and any(value for key, value in row.items() if key in ("then", "gives"))


def _by_id(lists: list[Any]) -> dict[str, Mapping[str, Any]]:
    found: dict[str, Mapping[str, Any]] = {}
    for entries in lists:
        for entry in entries if isinstance(entries, list) else []:
            if isinstance(entry, dict) and isinstance(entry.get("id"), str):
                found[entry["id"]] = {**found.get(entry["id"], {}), **entry}
    return found
