"""Reads a roster's units and their stands from a grid, as its roles say."""

import re
from dataclasses import dataclass, field

from companion.engine.errors import require
from companion.engine.fields import NAME_LENGTH

from .grid import HEADINGS, LEFT_OUT, Doubt, Grid, GridLine, normalized, quoted

COLUMN_ROLES = {
    "side": "Side",
    "unit": "Unit",
    "stand": "Stands",
    "count": "How many",
    "kind": "How many of this kind",
    "note": "Note",
    LEFT_OUT: "Leave out",
}
LINE_ROLES = {
    "unit": "A unit",
    "stands": "More of a unit above",
    "side": "The side of those below",
    HEADINGS: "Headings",
    LEFT_OUT: "Leave out",
}
MOST_STANDS = 100
COUNT = re.compile(
    r"[x×]? ?(\d{1,9})(?:[.,]0+)? ?(?:[x×]|stands?|bases?|figures?|models?|men)?", re.IGNORECASE
)

_NAMES_WITH_A_COUNT = (
    r"(?P<count>\d{1,4}) ?(?:×|[x*](?= |[A-Z])|X(?= )) ?(?P<name>.+)",
    r"[x×](?P<count>\d{1,4}) (?P<name>.+)",
    r"(?P<name>.+?)(?: [xX*]| ?×) ?(?P<count>\d{1,4})",
    r"(?P<name>.+?) ?[(\[][x×]? ?(?P<count>\d{1,2}) ?(?:[x×]|stands?|bases?|figures?|models?|men)?[)\]]",
    r"(?P<name>.+?)[ :–-]+(?P<count>\d{1,3}) (?:stands?|bases?|figures?|models?|men)",
)


@dataclass
class Unit:
    name: str
    side: str  # This is as it is written, and may be empty.
    line: GridLine
    note: str = ""
    stands: list[tuple[str, int]] = field(default_factory=list)  # Each is a name and a count.


@dataclass
class Roster:
    units: list[Unit] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def must_mend(self, line: GridLine, message: str) -> None:
        self.doubts.append(Doubt(line, message, must_be_mended=True))


def read(grid: Grid) -> Roster:
    """Return the roster in a grid. Raises Refused if it has no unit."""
    require(grid.columns_for("unit", "stand"), "Mark the column that holds the units’ names.")
    roster, side, spellings = Roster(), "", dict[str, str]()
    for line in grid.having("unit", "stands", "side"):
        # An empty cell comes from merged cells, so it has the value of the line above.
        side = line.text if line.role == "side" else grid.cell(line, "side") or side
        side = spellings.setdefault(normalized(side), side)
        if line.role != "side" and (unit := _unit_for(grid, line, side, roster)):
            unit.note = "; ".join(
                dict.fromkeys(filter(None, [*unit.note.split("; "), grid.cell(line, "note")]))
            )
            unit.stands += _stands(grid, line, roster)
    require(roster.units, "There are only headings here. Copy the units along with them.")
    for unit in roster.units:
        if not unit.stands:
            unit.stands = [(unit.name, counted(grid.cell(unit.line, "unit"))[1] or 1)]
        for words in dict.fromkeys([unit.name, unit.note, *(name for name, _ in unit.stands)]):
            if len(words) > NAME_LENGTH:
                roster.must_mend(unit.line, f"Shorten {quoted(words)} to {NAME_LENGTH} characters.")
        if not all(name for name, _ in unit.stands):
            roster.must_mend(unit.line, "Head each column of stands with their name.")
        if not all(1 <= count <= MOST_STANDS for _, count in unit.stands):
            roster.must_mend(unit.line, f"A unit has from 1 to {MOST_STANDS} stands of each kind.")
    return roster


def counted(words: str) -> tuple[str, int | None]:
    """Return the name and the count in words such as "6x Rifle". The count is None if there is none."""
    for form in _NAMES_WITH_A_COUNT:
        if found := re.fullmatch(form, words[:300]):
            return found["name"], int(found["count"])
    return re.sub(r"^'(?=\d)", "", words), None


def _unit_for(grid: Grid, line: GridLine, side: str, roster: Roster) -> Unit | None:
    """Return the unit that a line is about, after adding it to the roster if the line starts it."""
    name, _ = counted(grid.cell(line, "unit"))
    if line.role == "stands" and roster.units:
        namesakes = (
            unit
            for unit in reversed(roster.units)
            if unit.side == side and unit.name.casefold() == name.casefold()
        )
        return next(namesakes, roster.units[-1])
    if line.role == "unit" and (name := name or counted(grid.cell(line, "stand"))[0]):
        roster.units.append(Unit(name, side, line))
        return roster.units[-1]
    roster.must_mend(line, "This line names no unit.")
    return None


def _stands(grid: Grid, line: GridLine, roster: Roster) -> list[tuple[str, int]]:
    """Return the stands on a line. One that only names a unit has none."""
    words, count = grid.cell(line, "stand"), grid.cell(line, "count")
    if "kind" in grid.columns:  # Each of these columns is headed by a kind of stand.
        cells = [(grid.headings[column], line.cells[column]) for column in grid.columns_for("kind")]
        return [(name, _count(cell, line, roster)) for name, cell in cells if cell.strip("0-–—")]
    if not (words or count or line.role == "stands"):
        return []
    several = [counted(each) for each in re.split(r", ?|; ?| \+ | and ", words)]
    if not count and len(several) > 1 and any(number for _, number in several):
        return [(name, 1 if number is None else number) for name, number in several if name]
    name, number = counted(words or grid.cell(line, "unit") or roster.units[-1].name)
    return [(name, _count(count, line, roster) if count else 1 if number is None else number)]


def _count(cell: str, line: GridLine, roster: Roster) -> int:
    if found := COUNT.fullmatch(cell):
        return int(found[1])
    roster.must_mend(line, f"{quoted(cell)} is not a number of stands. Give a whole number.")
    return 1
