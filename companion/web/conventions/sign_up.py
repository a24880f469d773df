"""Reads a sign-up list that was pasted from a spreadsheet. `seat_assignment` then seats its names."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.editor.pasting import cells
from companion.editor.pasting.cells import PastedLine
from companion.engine.errors import Refused
from companion.engine.scenario import REFEREE, TABLE, Scenario
from companion.engine.words import listed
from companion.store.conventions import standings
from companion.store.conventions.events import Event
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
_REFEREES = ("ref", "gm", "umpire", "judge", "game master", "gamemaster")
TABLE_NUMBER = re.compile(r"(?:table|tbl|t)? ?(?:no )?([0-9]{1,4})(?: 0+)?")
_TITLE = re.compile(r"\b(sign ?ups?|players|list|attendees|participants|registrations?)\b")
_NOBODY = ("", "tbd", "tba", "tbc", "n a")
_ADVICE = "Put a line of headings above the list, such as: Table, Seat, Name."


class Entry(NamedTuple):
    """One name on the list. The seat, table, slot and scenario are as written, and may be empty."""

    line: int
    name: str
    seat: str
    table: str
    slot: str
    scenario: str


class SignUp(NamedTuple):
    entries: list[Entry]
    unread: list[str]  # the headings of columns that were ignored
    title: str  # a first line that was taken for a title, though it could have been a name


def read(text: str, event: Event) -> SignUp:
    """Return the entries of a pasted list. Raises Refused, naming the line that is at fault."""
    lines = cells.read_lines(text)
    scenarios = {table.scenario for table in event.tables if standings.is_readable(table)}
    seat_words = {word for scenario in scenarios for word in seats_by_word(scenario)}
    heading, unread, title = _heading_line(lines, seat_words), [], ""
    if heading:
        kinds = [_column_kind(cell, seat_words) for cell in heading.cells]
        unread = [cell for cell, kind in zip(heading.cells, kinds, strict=True) if cell and not kind]
        body = [line for line in lines if line.number > heading.number and line.cells != heading.cells]
        _check_headings(heading, kinds, body)
    else:
        body = _without_a_title(lines, event)
        title = "" if body == lines else " ".join(lines[0].cells).strip()
        kinds = _guessed_kinds(body, seat_words)
    entries = list(_entries(body, kinds, heading))
    if not entries:
        raise Refused("There is no name in that. Copy the cells of the sign-up sheet, and paste them here.")
    return SignUp(entries, unread, title)


def normalized(text: str) -> str:
    """Return the text in lower case, without accents or punctuation, so that it can be compared."""
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’.](?![0-9])", "", "".join(letters).casefold())))


@lru_cache(maxsize=64)
def seats_by_word(scenario: Scenario) -> dict[str, list[str]]:
    """Return the seats that each word can mean. A side's name means all the seats of that side."""
    words = {word: [REFEREE] for word in _REFEREES}
    for id, seat in scenario.seats.items():
        names = [id, seat.name, seat.name.removesuffix(" player")] if id != TABLE else []
        words |= {normalized(name): [id] for name in names}
    for side, name in scenario.sides.items():
        if seats := scenario.seats_of(side):
            words |= {normalized(each): seats for each in (side, name, f"{name} side")}
    return {
        f"{word}{ending}": seats for word, seats in words.items() for ending in ("s", " name", " player")
    } | words


def _column_kind(heading: str, seat_words: set[str]) -> str | None:
    """Return what a column with this heading holds: a key of `_HEADINGS`, "names", or None if unknown.

    "names" is a column for one seat, in a list that has a line for each table.
    """
    word = normalized(heading)
    if word in seat_words or re.fullmatch(r"player ?[0-9]", word):
        return "names"
    return next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, word)), None)


def _heading_line(lines: Sequence[PastedLine], seat_words: set[str]) -> PastedLine | None:
    """Return the line of headings, or None if the list has none.

    It is the line with the most known headings, since a title above it may use such a word too.
    """

    def known_headings(line: PastedLine) -> int:
        kinds = [kind for cell in line.cells if (kind := _column_kind(cell, seat_words))]
        numbered = any(TABLE_NUMBER.fullmatch(normalized(cell)) for cell in line.cells)
        return 0 if numbered or kinds == ["names"] else len(kinds)

    best = max(lines[:10], key=known_headings, default=None)
    return best if best and known_headings(best) else None


def _check_headings(heading: PastedLine, kinds: Sequence[str | None], body: Sequence[PastedLine]) -> None:
    """Refuse headings that are ambiguous, or that leave the names without a column."""

    def headings_of(*wanted: str) -> str:
        return listed(f"“{cell}”" for cell, kind in zip(heading.cells, kinds, strict=True) if kind in wanted)

    where = f"Line {heading.number}"
    for kind in _HEADINGS:
        if kinds.count(kind) > 1:
            raise Refused(f"{where}: {headings_of(kind)} could each be the {kind}. Remove or rename one.")
    name_kinds = {"name", "first name", "last name"}
    if "names" in kinds and name_kinds & {*kinds}:
        raise Refused(
            f"{where}: {headings_of('names', *name_kinds)} could each hold the names. Remove or rename one."
        )
    if not {"names", *name_kinds} & {*kinds}:
        raise Refused(f"{where} has no heading for the names. Call their column Name, or after their seat.")
    for column in range(1, len(kinds)):
        if not heading.cells[column] and kinds[column - 1] in ("names", *name_kinds):
            for line in body:
                if line.cells[column]:
                    raise Refused(
                        f"Line {line.number}: “{line.cells[column][:60]}” is under no heading. "
                        "Give its column one, or put a name that has a comma in quotation marks."
                    )


def _without_a_title(lines: list[PastedLine], event: Event) -> list[PastedLine]:
    def is_title(line: PastedLine) -> bool:
        first, *others = filter(None, line.cells)
        reads_like_title = (
            _TITLE.search(normalized(first))
            or normalized(first) == normalized(event.name)
            or first.endswith(":")
        )
        return not others and bool(
            reads_like_title or all(sum(map(bool, each.cells)) > 1 for each in lines[1:] or lines)
        )

    return lines[1:] if lines and is_title(lines[0]) else lines


def _guessed_kinds(body: Sequence[PastedLine], seat_words: set[str]) -> list[str | None]:
    """Return what each column holds, in a list without headings. An ambiguous list is refused."""
    kinds: list[str | None] = []
    for column in zip(*(line.cells for line in body), strict=True):
        words = [normalized(cell) for cell in column if cell]
        if not words:
            kinds.append(None)
        elif all(map(TABLE_NUMBER.fullmatch, words)):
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
    for position, line in enumerate(body, 1):
        cells = dict(zip(kinds, line.cells, strict=True))
        if heading and "names" in kinds:
            names = [
                (line.cells[column], heading.cells[column])
                for column, kind in enumerate(kinds)
                if kind == "names"
            ]
            cells.setdefault("table", str(position))
        else:
            # Beside "Surname", "Name" is the first name.
            parts = (cells.get("first name") or cells.get("name", ""), cells.get("last name", ""))
            full_name = cells.get("name") if "first name" in cells else None
            names = [(full_name or " ".join(filter(None, parts)), cells.get("seat", ""))]
        for name, seat in names:
            if normalized(name) in _NOBODY:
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
