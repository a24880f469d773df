"""Reads a roster from a spreadsheet's cells, with a line for each unit or for each kind of stand in it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from companion.engine.errors import Refused, require
from companion.engine.words import listed

from . import dates
from .cells import PastedLine, read_lines

MOST_STANDS = 100

_HEADINGS = {
    "side": "side|army|force|faction|nation|nationality|team|player",
    "unit": "unit|element|name|formation|company|platoon|group|regiment|battalion|battery|squad|squadron",
    "stand": "stand|type|kind|figure|model|troop|base",
    "count": "count|number|no|nr|qty|quantity|strength|size|amount|how many|#",
    "note": "note|quality|remark|comment",
}
_NUMBER = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0+)? ?[x×]?")
_TIMES = re.compile(r"(?P<before>\d{1,4}) ?[x×] (?P<name>.+)|(?P<named>.+) [x×] ?(?P<after>\d{1,4})")


def read(text: str, sides: Mapping[str, str], side: str = "") -> tuple[list[dict[str, Any]], list[str]]:
    """Return the elements, without ids, and the headings of the columns that were ignored. Raises Refused.

    `sides` has the sides' names by id, and `side` is the side of any unit that names none.
    """
    lines = read_lines(text)
    require(lines, "Paste the roster’s cells into the box first.")
    side_ids = {_normalise(word): id for id, name in sides.items() for word in (id, name)}
    heading, body = _split_off_heading(lines, side_ids)
    columns = _columns_by_heading(heading, body) if heading else _columns_by_content(body, side_ids)
    elements: dict[tuple[str, str], dict[str, Any]] = {}
    unit = ""
    for line in body:
        cells = {role: line.cells[column] for role, column in columns.items()}
        if alone := _side_alone(line, side_ids):
            side, unit = alone, ""
            continue
        if (heading and line.cells == heading.cells) or _is_total(line):
            continue
        # An empty cell comes from merged cells, so it has the value of the line above.
        side, unit = _side(cells.get("side", ""), side, side_ids, sides, line), cells["unit"] or unit
        require(unit, f"Line {line.number} names no unit.")
        dates.refuse_as_text(cells["unit"], line.number)
        name = re.sub(r"^'(?=\d)", "", unit)
        element = elements.setdefault((side, name), {"name": name, "side": side, "stands": []})
        if cells.get("note"):
            element.setdefault("note", cells["note"])
        if cells.get("stand") or cells.get("count"):
            stands = _stands(cells, name, line)
            # Two identical lines are probably two units with one name, which would be merged silently.
            require(
                not (cells["unit"] and stands["count"] > 1 and stands in element["stands"]),
                f"Line {line.number}: “{name}” is there already. Give each unit a name of its own, such as "
                f"“{name} 2”. If these are more of its stands, leave Unit empty.",
            )
            element["stands"].append(stands)
    require(elements, "There are only headings here. Copy the units along with them.")
    for element in elements.values():
        element["stands"] = element.pop("stands") or [{"name": element["name"], "count": 1}]
    unused = enumerate(heading.cells if heading else [])
    return list(elements.values()), [
        cell for column, cell in unused if cell and column not in columns.values()
    ]


def _normalise(words: str) -> str:
    return re.sub("[.:]", "", unicodedata.normalize("NFKC", words).casefold())


def _role(cell: str) -> str | None:
    """Return what the column under a heading holds, or None if the heading is not known.

    "Number of stands" is a count, "Unit name" is a unit, and "Unit type" is a kind of stand.
    """
    words = _normalise(cell)
    roles = [role for role, names in _HEADINGS.items() if re.search(rf"(?<!\w)({names})s?(?!\w)", words)]
    rest = re.sub(rf"(?<!\w)({'|'.join(_HEADINGS.values())}|of)s?(?!\w)", "", words)
    first = (role for role in ("count", "stand", "side", "note", "unit") if role in roles)
    return None if rest.strip() else next(first, None)


def _split_off_heading(
    lines: list[PastedLine], side_ids: Mapping[str, str]
) -> tuple[PastedLine | None, list[PastedLine]]:
    """Return the line of headings, if there is one, and the lines of units. A title is dropped."""
    for at, line in enumerate(lines):
        roles = [role for role in map(_role, line.cells) if role]
        if len(roles) >= min(2, len(line.cells)) or (
            _normalise(line.cells[0]) == "unit" and any(line.cells[1:])
        ):
            return line, [each for each in lines[:at] if _side_alone(each, side_ids)] + lines[at + 1 :]
        if sum(map(bool, line.cells)) > 1 and any(map(_NUMBER.fullmatch, line.cells)):
            break
    if (
        len(lines[0].cells) > 1
        and sum(map(bool, lines[0].cells)) == 1
        and not _side_alone(lines[0], side_ids)
    ):
        # A first line with one cell is a title, unless the next line leaves that cell empty as a stand would.
        return None, lines[1:] if lines[1].cells[0] else lines
    return None, lines


def _columns_by_heading(heading: PastedLine, body: list[PastedLine]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(heading.cells):
        role, cells = (
            _role(cell),
            [line.cells[column] for line in body if line.cells[column] not in ("", cell)],
        )
        if role == "stand" and cells and _NUMBER.fullmatch(cells[0]):
            role = "count"
        if role == "unit" and role in columns:  # With "Company" and then "Name", the second holds stands.
            role = "stand"
        if role:
            columns.setdefault(role, column)
    if "unit" not in columns and "stand" in columns:
        columns["unit"] = columns["stand"]
    require("unit" in columns, f"Line {heading.number}: head the column of the units’ names “Unit”.")
    return columns


def _columns_by_content(body: list[PastedLine], side_ids: Mapping[str, str]) -> dict[str, int]:
    units = [line for line in body if not _side_alone(line, side_ids) and not _is_total(line)]
    require(units, "There are only headings here. Copy the units along with them.")
    columns: dict[str, int] = {}
    for column in range(len(units[0].cells)):
        if not (cells := [line.cells[column] for line in units if line.cells[column]]):
            continue
        if any(_normalise(cell) in side_ids for cell in cells):
            role = "side"
        elif any(map(_NUMBER.fullmatch, cells)):
            role = "count"
        else:
            role = "stand" if "unit" in columns else "unit"
        if columns.setdefault(role, column) != column:
            columns = {}
            break
    require(
        "unit" in columns,
        "It is not clear which column is which. Put a line of headings on top: Side, Unit, Stand, Count.",
    )
    return columns


def _side_alone(line: PastedLine, side_ids: Mapping[str, str]) -> str | None:
    """Return the id of the side if the line holds nothing but its name."""
    first, *others = [cell for cell in line.cells if cell]
    return None if others else side_ids.get(_normalise(first))


def _is_total(line: PastedLine) -> bool:
    return _normalise(next(cell for cell in line.cells if cell)) in ("total", "totals", "sum")


def _side(
    cell: str, otherwise: str, side_ids: Mapping[str, str], sides: Mapping[str, str], line: PastedLine
) -> str:
    if not cell:
        require(otherwise in sides, "Whose units are these? Choose a side, or add a Side column.", "side")
        return otherwise
    if _normalise(cell) not in side_ids:
        raise Refused(
            f"Line {line.number}: this scenario has no side called “{cell}”. Its sides are "
            f"{listed(sides.values())}. Use one of those, or rename the side in the text first."
        )
    return side_ids[_normalise(cell)]


def _stands(cells: Mapping[str, str], unit: str, line: PastedLine) -> dict[str, Any]:
    name, count = cells.get("stand") or unit, cells.get("count")
    if not count and (times := _TIMES.fullmatch(name)):
        name, count = times["name"] or times["named"], times["before"] or times["after"]
    number = _NUMBER.fullmatch(count or "1")
    if not number or not 1 <= int(number[1]) <= MOST_STANDS:
        raise Refused(
            f"Line {line.number}: “{count}” is not a number of stands. Give a whole number from 1 to "
            f"{MOST_STANDS}."
        )
    return {"name": name, "count": int(number[1])}
