"""Reads the people on a convention's sign-up list from a grid, as its roles say."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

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
TO_SEAT, WAITING, CANCELLED = "people", "waiting", "cancelled"
LINE_ROLES = {
    TO_SEAT: "To be seated",
    WAITING: "For the waiting list",
    CANCELLED: "Not coming",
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
WAITING_WORDS = re.compile(r"wait ?list(?:ed)?|waiting(?: list)?|reserves?|stand ?by")
NOT_COMING_WORDS = re.compile(
    rf"cancell?(?:ed|ation|ations)?|{WAITING_WORDS.pattern}|refund(?:ed)?|withdr(?:awn|ew)|dropped(?: out)?"
    r"|drop ?outs?|declined|no show|not (?:attending|coming|going)|deleted"
    r"|(?:cant|cannot) (?:come|attend|make it)"
)
ASIDE = re.compile(r"(?:\(| [-–] )([^()]{1,40})\)?$")  # It is written after a name.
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
    is_table_counted: bool = False  # The list has a line for each table, and gives no numbers.

    @property
    def is_referee(self) -> bool:
        return self.seat == REFEREE


@dataclass
class SignUp:
    people: list[Person] = field(default_factory=list)
    others: list[Person] = field(default_factory=list)  # Their lines say that they wait or are not coming.
    doubts: list[Doubt] = field(default_factory=list)


class PlacedLine(NamedTuple):
    line: GridLine
    table: str
    slots: list[str]
    seat_above: str  # A line above it gives this.
    is_table_counted: bool = False


def read(grid: Grid) -> SignUp:
    """Return the people in a grid. Raises Refused if it has none."""
    require(grid.columns_for(*NAME_ROLES), "Mark the column that holds the names.")
    sign_up = SignUp()
    for line, table, slots, seat_above, is_counted in placed_lines(grid, (TO_SEAT, WAITING, CANCELLED)):
        names = names_on(grid, line, seat_above)
        if line.role != TO_SEAT:
            slots = [each for each in slots if not NOT_COMING_WORDS.fullmatch(normalized(each))]
            sign_up.others += [Person(line, _without_status(name), slots=slots) for name, _ in names]
            if not names and line.role == WAITING:
                sign_up.doubts.append(Doubt(line, "It has no name in a column of names, so it is not used."))
            continue
        found = TABLE_NUMBER.fullmatch(normalized(table))
        if not found and not _ANY_SEAT.fullmatch(normalized(table)):
            sign_up.doubts.append(
                Doubt(line, f"{quoted(table)} is not a table’s number, so any table will do.")
            )
        number, scenario = int(found[1]) if found else None, grid.cell(line, "scenario")
        sign_up.people += [
            Person(line, name, seat, number, slots, scenario, is_counted) for name, seat in names
        ]
    require(
        sign_up.people or sign_up.others,
        "There is nobody to seat in that. Copy the names along with their headings.",
    )
    return sign_up


def placed_lines(grid: Grid, roles: Collection[str] = (TO_SEAT,)) -> Iterator[PlacedLine]:
    """Yield each line of people that has one of these roles, with where the list puts it.

    A list with a column for each seat and none for the table has a line for each table. Those tables are
    counted within each slot, so a line with several slots is yielded once for each.
    """
    table, slot, seat, counted = "", "", "", Counter[str]()
    has_a_line_for_each_table = "seated" in grid.columns and "table" not in grid.columns
    for line in grid.having(*roles, "table", "slot", "seat"):
        if line.role == "seat":
            seat = line.text.removesuffix(":")
        elif line.role == "table":
            table, seat = re.split(r"[,:(]| [-–] ", line.text)[0], ""
        elif line.role == "slot":
            table, seat, slot = "", "", line.text.removesuffix(":")
        else:
            slots = [each for each in _BETWEEN_ITEMS.split(grid.cell(line, "slot")) if each]
            slots += [
                re.sub(r".*\[(.+)]", r"\1", grid.headings[column])  # A form writes "Which slots? [Morning]".
                for column in grid.columns_for("in_slot")
                if is_tick(line.cells[column])
            ]
            slots = slots or ([slot] if slot else [])
            if has_a_line_for_each_table and not table and line.role == TO_SEAT:
                for key, each in {normalized(each): each for each in slots or [""]}.items():
                    counted[key] += 1
                    yield PlacedLine(line, str(counted[key]), [each] if each else [], seat, True)
            else:
                yield PlacedLine(line, grid.cell(line, "table") or table, slots, seat)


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


def _without_status(name: str) -> str:
    """Return a name that may be struck out or have "(cancelled)" after it, without that."""
    aside = ASIDE.search(name := name.strip("~"))
    return (
        name[: aside.start()].strip() if aside and NOT_COMING_WORDS.fullmatch(normalized(aside[1])) else name
    )
