"""A sign-up list that was pasted from a spreadsheet, as names on seats."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from companion.editor.pasting import cells
from companion.editor.pasting.cells import PastedLine
from companion.engine.errors import Refused
from companion.engine.scenario import REFEREE, TABLE, Scenario
from companion.engine.words import listed
from companion.store.conventions import standings
from companion.store.conventions.events import Event, Slot, Table
from companion.store.conventions.plans import PLAYER

_HEADINGS = {
    "name": r"((full|your|players?|attendee|participant) )?names?|players?|attendees?|participants?|who",
    "first name": r"(first|given|fore) ?name|first",
    "last name": r"(last|family|sur) ?name|last",
    "table": r"(table|tbl)( (no|nr|num|number))?",
    "seat": r"seat|side|role|army|faction|plays|playing|playing as",
    "slot": r"(time ?)?slot|session|round",
    "scenario": r"scenario|game",
}
_ANY_SEAT = re.compile(r"players? ?[0-9]*|any|either|no preference|")
_REFEREES = ("ref", "gm", "umpire", "judge", "game master", "gamemaster")
_TABLE_NUMBER = re.compile(r"(?:table|tbl|t)? ?(?:no )?([0-9]{1,4})(?: 0+)?")
_TITLE = re.compile(r"\b(sign ?ups?|players|list|attendees|participants|registrations?)\b")
_NOBODY = ("", "tbd", "tba", "tbc", "n a")
_ADVICE = "Put a line of headings above the list, such as: Table, Seat, Name."


Place = tuple[Table, str]  # with a seat


class Entry(NamedTuple):
    line: int
    name: str
    seat: str  # these four are as written, and empty if the list does not say
    table: str
    slot: str
    scenario: str


@dataclass
class Seating:
    players: dict[str, dict[str, str]] = field(default_factory=dict)  # by game, then by seat
    unread: list[str] = field(default_factory=list)  # the headings of columns that were left alone
    title: str = ""  # a first line that could have been a name
    lines: dict[tuple[str, str], int] = field(default_factory=dict)


def read(text: str, event: Event, slot: Slot) -> Seating:
    """`slot` is for lines that name none. Raises Refused, with the line that is at fault."""
    lines = cells.read_lines(text)
    tables = list(filter(standings.is_readable, event.tables))
    scenarios = {table.scenario for table in tables}
    seat_words = {word for scenario in scenarios for word in _seats_by_word(scenario)}
    seating = Seating()
    heading = _heading(lines, seat_words)
    if heading:
        kinds = [_kind(cell, seat_words) for cell in heading.cells]
        seating.unread = [cell for cell, kind in zip(heading.cells, kinds, strict=True) if cell and not kind]
        body = [line for line in lines if line.number > heading.number and line.cells != heading.cells]
        _check_headings(heading, kinds, body)
    else:
        body = _without_a_title(lines, event)
        seating.title = "" if body == lines else " ".join(lines[0].cells).strip()
        kinds = _guessed_kinds(body, seat_words)
    entries = list(_entries(body, kinds, heading))
    if not entries:
        raise Refused("There is no name in that. Copy the cells of the sign-up sheet, and paste them here.")
    places: dict[tuple[str, ...], list[Place]] = {}
    # Those who asked for a place get it before those who can sit anywhere.
    for entry in sorted(entries, key=lambda each: (not each.table, _is_any_seat(each.seat))):
        wish = (entry.seat, entry.table, entry.slot, entry.scenario)
        if wish not in places:
            places[wish] = _places(entry, _tables_for(entry, tables, event.slots, slot))
        _seat(entry, places[wish], seating)
    return seating


def _folded(text: str) -> str:
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’.](?![0-9])", "", "".join(letters).casefold())))


def _is_any_seat(written: str) -> bool:
    return bool(_ANY_SEAT.fullmatch(_folded(written)))


@lru_cache(maxsize=64)
def _seats_by_word(scenario: Scenario) -> dict[str, list[str]]:
    """A side's name stands for each of its seats in turn."""
    words = {word: [REFEREE] for word in _REFEREES}
    for id, seat in scenario.seats.items():
        names = [id, seat.name, seat.name.removesuffix(" player")] if id != TABLE else []
        words |= {_folded(name): [id] for name in names}
    for side, name in scenario.sides.items():
        if seats := scenario.seats_of(side):
            words |= {_folded(each): seats for each in (side, name, f"{name} side")}
    return {
        f"{word}{ending}": seats for word, seats in words.items() for ending in ("s", " name", " player")
    } | words


def _kind(heading: str, seat_words: set[str]) -> str | None:
    """What a column holds. "names" is a column for one seat, with a table on each line."""
    word = _folded(heading)
    if word in seat_words or re.fullmatch(r"player ?[0-9]", word):
        return "names"
    return next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, word)), None)


def _heading(lines: Sequence[PastedLine], seat_words: set[str]) -> PastedLine | None:
    """Above it there may be a title, which can be a heading's word too."""

    def worth(line: PastedLine) -> int:
        kinds = [kind for cell in line.cells if (kind := _kind(cell, seat_words))]
        numbered = any(_TABLE_NUMBER.fullmatch(_folded(cell)) for cell in line.cells)
        return 0 if numbered or kinds == ["names"] else len(kinds)

    best = max(lines[:10], key=worth, default=None)
    return best if best and worth(best) else None


def _check_headings(heading: PastedLine, kinds: Sequence[str | None], body: Sequence[PastedLine]) -> None:
    def called(*wanted: str) -> str:
        return listed(f"“{cell}”" for cell, kind in zip(heading.cells, kinds, strict=True) if kind in wanted)

    where = f"Line {heading.number}"
    for kind in _HEADINGS:
        if kinds.count(kind) > 1:
            raise Refused(f"{where}: {called(kind)} could each be the {kind}. Remove or rename one.")
    one_each = {"name", "first name", "last name"}
    if "names" in kinds and one_each & {*kinds}:
        raise Refused(
            f"{where}: {called('names', *one_each)} could each hold the names. Remove or rename one."
        )
    if not {"names", *one_each} & {*kinds}:
        raise Refused(f"{where} has no heading for the names. Call their column Name, or after their seat.")
    for place in range(1, len(kinds)):
        if not heading.cells[place] and kinds[place - 1] in ("names", *one_each):
            for line in body:
                if line.cells[place]:
                    raise Refused(
                        f"Line {line.number}: “{line.cells[place][:60]}” is under no heading. "
                        "Give its column one, or put a name that has a comma in quotation marks."
                    )


def _without_a_title(lines: list[PastedLine], event: Event) -> list[PastedLine]:
    def is_title(line: PastedLine) -> bool:
        first, *others = filter(None, line.cells)
        sounds_so = (
            _TITLE.search(_folded(first)) or _folded(first) == _folded(event.name) or first.endswith(":")
        )
        return not others and bool(
            sounds_so or all(sum(map(bool, each.cells)) > 1 for each in lines[1:] or lines)
        )

    return lines[1:] if lines and is_title(lines[0]) else lines


def _guessed_kinds(body: Sequence[PastedLine], seat_words: set[str]) -> list[str | None]:
    """With no headings, only a list that can be read in one way is taken."""
    kinds: list[str | None] = []
    for column in zip(*(line.cells for line in body), strict=True):
        words = [_folded(cell) for cell in column if cell]
        if not words:
            kinds.append(None)
        elif all(map(_TABLE_NUMBER.fullmatch, words)):
            kinds.append("table")
        else:
            kinds.append("seat" if sum(word in seat_words for word in words) * 2 > len(words) else "name")
    if body and (kinds.count("name") != 1 or kinds.count("table") > 1 or kinds.count("seat") > 1):
        shown = listed(f"“{cell[:40]}”" for cell in body[0].cells if cell)
        raise Refused(f"Line {body[0].number} has {shown}, and it is not clear which is the name. {_ADVICE}")
    return kinds


def _entries(
    body: Sequence[PastedLine], kinds: Sequence[str | None], heading: PastedLine | None
) -> Iterator[Entry]:
    for place, line in enumerate(body, 1):
        cells = dict(zip(kinds, line.cells, strict=True))
        if heading and "names" in kinds:
            names = [(line.cells[at], heading.cells[at]) for at, kind in enumerate(kinds) if kind == "names"]
            cells.setdefault("table", str(place))
        else:
            # Beside "Surname", "Name" is the first name.
            parts = (cells.get("first name") or cells.get("name", ""), cells.get("last name", ""))
            whole = cells.get("name") if "first name" in cells else None
            names = [(whole or " ".join(filter(None, parts)), cells.get("seat", ""))]
        for name, seat in names:
            if _folded(name) in _NOBODY:
                continue
            if cells.get("table") == "" or cells.get("slot") == "":
                missing = "table" if cells.get("table") == "" else "slot"
                raise Refused(
                    f"Line {line.number} gives “{name[:60]}” no {missing}. Fill it in, or remove the line."
                )
            try:
                checked = PLAYER.read(unicodedata.normalize("NFC", name))
            except Refused as refusal:
                raise Refused(f"Line {line.number}: {refusal.message}") from None
            yield Entry(
                line.number, checked, seat, *(cells.get(kind, "") for kind in ("table", "slot", "scenario"))
            )


def _tables_for(entry: Entry, every: Sequence[Table], slots: Sequence[Slot], slot: Slot) -> list[Table]:
    where = f"Line {entry.line}"
    if entry.slot and len(slots) > 1:
        word = _folded(entry.slot)
        named = [each for each in slots if word == _folded(each.label)]
        numbered = [
            each for each in slots if re.fullmatch(f"(slot |session |round )?0*{each.number}( 0+)?", word)
        ]
        if len(named or numbered) != 1:
            known = listed(each.label for each in slots)
            raise Refused(f"{where}: “{entry.slot[:60]}” is not one of the slots, which are {known}.")
        (slot,) = named or numbered
    tables = [table for table in every if table.slot == slot]
    in_slot = f" in {slot.label}" * (len(slots) > 1)
    if entry.table:
        number = _TABLE_NUMBER.fullmatch(_folded(entry.table))
        tables = [table for table in tables if number and table.number == int(number[1])]
        if not tables:
            raise Refused(
                f"{where}: there is no table “{entry.table[:60]}”{in_slot}. Give its number, or add it first."
            )
    elif entry.scenario:
        word = _folded(entry.scenario)
        tables = [
            each for each in tables if word in (_folded(each.scenario.title), _folded(each.scenario.id))
        ]
        if not tables:
            raise Refused(f"{where}: no table plays “{entry.scenario[:60]}”{in_slot}.")
    return tables


def _places(entry: Entry, tables: Sequence[Table]) -> list[Place]:
    """Where it could sit, the best first: every side of every table gets a player before any gets two."""
    places = []
    for table in tables:
        scenario = table.scenario
        if _is_any_seat(entry.seat):
            runs = [scenario.seats_of(side) for side in scenario.sides]
        else:
            runs = [_seats_by_word(scenario).get(_folded(entry.seat), [])]
        places += [(rank, table, seat) for run in runs for rank, seat in enumerate(run)]
    if not places and tables and not _is_any_seat(entry.seat):
        seats = listed(seat.name for id, seat in tables[0].scenario.seats.items() if id != TABLE)
        raise Refused(
            f"Line {entry.line}: there is no seat “{entry.seat[:60]}”. {tables[0].label} has {seats}."
        )
    return [(table, seat) for _, table, seat in sorted(places, key=lambda place: place[0])]


def _seat(entry: Entry, places: Sequence[Place], seating: Seating) -> None:
    """A line that names its table replaces who was there. One that does not takes a free seat."""
    if entry.table and any(
        seating.players.get(table.id, {}).get(seat) == entry.name for table, seat in places
    ):
        return  # the same line twice
    open_places = [(table, seat) for table, seat in places if (table.id, seat) not in seating.lines]
    own = [(table, seat) for table, seat in open_places if table.players.get(seat) == entry.name]
    free = [(table, seat) for table, seat in open_places if seat not in table.players]
    choices = own or (open_places if entry.table else free)
    if choices:
        table, seat = choices[0]
        seating.players.setdefault(table.id, {})[seat] = entry.name
        seating.lines[table.id, seat] = entry.line
    elif entry.table and places and not _is_any_seat(entry.seat):
        table, seat = places[0]
        raise Refused(
            f"Lines {seating.lines[table.id, seat]} and {entry.line} both fill the seat "
            f"“{table.scenario.seats[seat].name}” at {table.label}. To share it, put both names in one cell."
        )
    else:
        raise Refused(
            f"Line {entry.line}: there is no free seat for “{entry.name}”. Add a table, or remove the line."
        )
