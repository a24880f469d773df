"""Reads the people on a convention's sign-up list from a grid, as its roles say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.engine.errors import require
from companion.engine.scenario import REFEREE

from .grid import HEADINGS, LEFT_OUT, Doubt, Grid, GridLine, normalized, quoted

COLUMN_ROLES = {
    "name": "Name",
    "first": "First name",
    "last": "Surname",
    "players": "Several players",
    "seated": "Who has this seat",
    "table": "Table",
    "seat": "Seat",
    "referees": "Ticked if referee",
    "slot": "Slots",
    "in_slot": "Ticked for this slot",
    "scenario": "Scenario",
    "status": "Status",
    LEFT_OUT: "Leave out",
}
LINE_ROLES = {
    "people": "To be seated",
    "table": "The table of those below",
    "slot": "The slot of those below",
    "seat": "The seat of those below",
    HEADINGS: "Headings",
    LEFT_OUT: "Leave out",
}
NAME_ROLES = ("name", "first", "last", "players", "seated")

# These match normalized words.
TABLE_NUMBER = re.compile(r"(?:table|tbl|t)? ?(?:no )?([0-9]{1,4})(?: 0+)?")
REFEREE_WORDS = re.compile(r"(?:referee|ref|gm|dm|umpire|judge|games? ?master)s?(?: name)?")
_ANY_SEAT = re.compile(r"players? ?[0-9]*|any|either|any side|either side|no preference|dont mind|")
_NOBODY = re.compile(r"tb[dac]|n a|none|open|vacant|empty|")
_TICK = re.compile(r"y|yes|x|true|1|[✓✔☑✅]\W?", re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(r" ?[,;] ?| (?:and|[&+/]) ")
_REFEREE_BESIDE_NAME = re.compile(r"(?P<before>[\w ]{2,12}): .+|.+ (?:\((?P<after>[\w ]{2,12})\))")


@dataclass
class Person:
    """Someone to seat. The seat, slots and scenario are as written, and are empty where any will do."""

    line: GridLine
    name: str
    seat: str = ""
    table: int | None = None
    slots: list[str] = field(default_factory=list)
    scenario: str = ""

    @property
    def is_referee(self) -> bool:
        return self.seat == REFEREE


@dataclass
class SignUp:
    people: list[Person] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def read(grid: Grid) -> SignUp:
    """Return the people in a grid. Raises Refused if it has none."""
    require(grid.columns_for(*NAME_ROLES), "Mark the column that holds the names.")
    sign_up = SignUp()
    for line, table, slots, seat_above in placed_lines(grid):
        number = TABLE_NUMBER.fullmatch(normalized(table))
        if not number and not _ANY_SEAT.fullmatch(normalized(table)):
            message = f"{quoted(table)} is not a table’s number. Give the number, or empty the cell."
            sign_up.doubts.append(Doubt(line, message, must_be_mended=True))
        sign_up.people += [
            Person(line, name, seat, int(number[1]) if number else None, slots, grid.cell(line, "scenario"))
            for name, seat in names_on(grid, line, seat_above)
        ]
    require(sign_up.people, "There is nobody to seat in that. Copy the names along with their headings.")
    return sign_up


def placed_lines(grid: Grid) -> Iterator[tuple[GridLine, str, list[str], str]]:
    """Yield each line of people with its table and its slots, and the seat that a line above it gives."""
    table, slot, seat, position = "", "", "", 0
    has_a_line_for_each_table = "seated" in grid.columns and "table" not in grid.columns
    for line in grid.having("people", "table", "slot", "seat"):
        if line.role == "seat":
            seat = line.text.removesuffix(":")
        elif line.role == "table":
            table, seat = re.split(r"[,:(]| [-–] ", line.text)[0], ""
        elif line.role == "slot":
            table, seat, slot, position = "", "", line.text.removesuffix(":"), 0
        else:
            position += 1
            slots = [each for each in _BETWEEN_ITEMS.split(grid.cell(line, "slot")) if each]
            slots += [
                re.sub(r".*\[(.+)]", r"\1", grid.headings[column])  # A form writes "Which slots? [Morning]".
                for column in grid.columns_for("in_slot")
                if is_tick(line.cells[column])
            ]
            own_table = str(position) if has_a_line_for_each_table and not table else grid.cell(line, "table")
            yield line, own_table or table, slots or ([slot] if slot else []), seat


def names_on(grid: Grid, line: GridLine, seat_above: str = "") -> list[tuple[str, str]]:
    """Return each name on a line, with its seat."""
    seat = REFEREE if is_tick(grid.cell(line, "referees")) else grid.cell(line, "seat") or seat_above
    # Beside "Surname", "Name" is the first name.
    whole_name = " ".join(filter(None, (grid.cell(line, role) for role in ("name", "first", "last"))))
    found = [(whole_name, seat)]
    for column in grid.columns_for("players", "seated"):
        if grid.columns[column] == "seated":
            found.append((line.cells[column], grid.headings[column]))
        else:
            found += [(name, seat) for name in _BETWEEN_ITEMS.split(line.cells[column])]
    return [_tidied(name, seat) for name, seat in found if not _NOBODY.fullmatch(normalized(name))]


def is_tick(cell: str) -> bool:
    return bool(_TICK.fullmatch(cell))


def _tidied(name: str, seat: str) -> tuple[str, str]:
    """Return the name without any number or e-mail address, and the seat, which "(GM)" beside it may give."""
    name = re.sub(r"^(?:\d{1,3}[.)]|[-•*]|Players?:) | <[^<>@]*@[^<>]*>$", "", name)
    beside = _REFEREE_BESIDE_NAME.fullmatch(name)
    if beside and REFEREE_WORDS.fullmatch(normalized(word := beside["before"] or beside["after"])):
        return name.removeprefix(f"{word}: ").removesuffix(f" ({word})"), REFEREE
    if REFEREE_WORDS.fullmatch(normalized(seat)):
        return name, REFEREE
    return name, "" if _ANY_SEAT.fullmatch(normalized(seat)) else seat
