"""A roster from a spreadsheet's cells: a line for each unit, or for each kind of stand in it."""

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
    """Elements without their ids, and the headings of columns that were left out. Raises Refused.

    `sides` are the names by id, and `side` is for units that name none.
    """
    lines = read_lines(text)
    require(lines, "Paste the roster’s cells into the box first.")
    known = {_plain(word): id for id, name in sides.items() for word in (id, name)}
    heading, body = _parts(lines, known)
    columns = _by_heading(heading, body) if heading else _by_content(body, known)
    elements: dict[tuple[str, str], dict[str, Any]] = {}
    unit = ""
    for line in body:
        cells = {role: line.cells[place] for role, place in columns.items()}
        if alone := _side_alone(line, known):
            side, unit = alone, ""
            continue
        if (heading and line.cells == heading.cells) or _is_total(line):
            continue
        # An empty cell is a merged one: it goes on from the line above.
        side, unit = _side(cells.get("side", ""), side, known, sides, line), cells["unit"] or unit
        require(unit, f"Line {line.number} names no unit.")
        dates.refuse_as_text(cells["unit"], line.number)
        name = re.sub(r"^'(?=\d)", "", unit)
        element = elements.setdefault((side, name), {"name": name, "side": side, "stands": []})
        if cells.get("note"):
            element.setdefault("note", cells["note"])
        if cells.get("stand") or cells.get("count"):
            stands = _stands(cells, name, line)
            # Two lines that each give a whole unit are two units, and would be taken for one.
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
    return list(elements.values()), [cell for place, cell in unused if cell and place not in columns.values()]


def _plain(words: str) -> str:
    return re.sub("[.:]", "", unicodedata.normalize("NFKC", words).casefold())


def _role(cell: str) -> str | None:
    """Of a heading. "Number of stands" is a count, "Unit name" a unit and "Unit type" a kind of stand."""
    words = _plain(cell)
    roles = [role for role, names in _HEADINGS.items() if re.search(rf"(?<!\w)({names})s?(?!\w)", words)]
    rest = re.sub(rf"(?<!\w)({'|'.join(_HEADINGS.values())}|of)s?(?!\w)", "", words)
    first = (role for role in ("count", "stand", "side", "note", "unit") if role in roles)
    return None if rest.strip() else next(first, None)


def _parts(lines: list[PastedLine], known: Mapping[str, str]) -> tuple[PastedLine | None, list[PastedLine]]:
    """The line of headings, if there is one, and the units. A title is dropped."""
    for at, line in enumerate(lines):
        roles = [role for role in map(_role, line.cells) if role]
        if len(roles) >= min(2, len(line.cells)) or (_plain(line.cells[0]) == "unit" and any(line.cells[1:])):
            return line, [each for each in lines[:at] if _side_alone(each, known)] + lines[at + 1 :]
        if sum(map(bool, line.cells)) > 1 and any(map(_NUMBER.fullmatch, line.cells)):
            break
    if len(lines[0].cells) > 1 and sum(map(bool, lines[0].cells)) == 1 and not _side_alone(lines[0], known):
        # It is a unit if the next line leaves that cell empty, as its stands would.
        return None, lines[1:] if lines[1].cells[0] else lines
    return None, lines


def _by_heading(heading: PastedLine, body: list[PastedLine]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for place, cell in enumerate(heading.cells):
        role, cells = _role(cell), [line.cells[place] for line in body if line.cells[place] not in ("", cell)]
        if role == "stand" and cells and _NUMBER.fullmatch(cells[0]):
            role = "count"
        if role == "unit" and role in columns:  # "Company", then "Name"
            role = "stand"
        if role:
            columns.setdefault(role, place)
    if "unit" not in columns and "stand" in columns:
        columns["unit"] = columns["stand"]
    require("unit" in columns, f"Line {heading.number}: head the column of the units’ names “Unit”.")
    return columns


def _by_content(body: list[PastedLine], known: Mapping[str, str]) -> dict[str, int]:
    units = [line for line in body if not _side_alone(line, known) and not _is_total(line)]
    require(units, "There are only headings here. Copy the units along with them.")
    columns: dict[str, int] = {}
    for place in range(len(units[0].cells)):
        if not (cells := [line.cells[place] for line in units if line.cells[place]]):
            continue
        if any(_plain(cell) in known for cell in cells):
            role = "side"
        elif any(map(_NUMBER.fullmatch, cells)):
            role = "count"
        else:
            role = "stand" if "unit" in columns else "unit"
        if columns.setdefault(role, place) != place:
            columns = {}
            break
    require(
        "unit" in columns,
        "It is not clear which column is which. Put a line of headings on top: Side, Unit, Stand, Count.",
    )
    return columns


def _side_alone(line: PastedLine, known: Mapping[str, str]) -> str | None:
    first, *others = [cell for cell in line.cells if cell]
    return None if others else known.get(_plain(first))


def _is_total(line: PastedLine) -> bool:
    return _plain(next(cell for cell in line.cells if cell)) in ("total", "totals", "sum")


def _side(
    cell: str, otherwise: str, known: Mapping[str, str], sides: Mapping[str, str], line: PastedLine
) -> str:
    if not cell:
        require(otherwise in sides, "Whose units are these? Choose a side, or add a Side column.", "side")
        return otherwise
    if _plain(cell) not in known:
        raise Refused(
            f"Line {line.number}: this scenario has no side called “{cell}”. Its sides are "
            f"{listed(sides.values())}. Use one of those, or rename the side in the text first."
        )
    return known[_plain(cell)]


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
