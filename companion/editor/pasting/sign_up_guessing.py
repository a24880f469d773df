"""Lays a pasted sign-up list out as a grid, and guesses what each column and line is."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from . import cells, sign_ups
from .grid import HEADINGS, LEFT_OUT, Grid, GridLine, counts_up, normalized, quoted
from .sign_ups import (
    CANCELLED,
    NAME_ROLES,
    NOT_COMING_WORDS,
    REFEREE_WORDS,
    TABLE_NUMBER,
    WAITING,
    WAITING_WORDS,
)

# Every pattern here matches normalized words. A heading may be one of these, or a question that has one.
_HEADINGS = {
    "first": r"(?:first|given|fore) ?name|^first$",
    "last": r"(?:last|family|sur) ?name|^last$",
    "name": r"(?:(?:full|your|players?|attendee|participant) )?names?"
    r"|^(?:player|attendee|participant)s?$|^who(?: are you)?$",
    "status": r"status|rsvp|attending|coming|confirmed|cancell?ed|waitlist(?:ed)?",
    "seat": r"seat|side|role|army|faction|^plays$|^playing(?: as)?$",
    "slot": r"(?:time ?)?slots?|sessions?|rounds?",
    "table": r"(?:table|tbl)(?: (?:no|nr|num|number))?",
    "scenario": r"scenario|game",
}
_ABOUT_SOMETHING_ELSE = re.compile(
    r"\b(?:club|team|event|character|user|emergency|ticket|payment|e ?mail|phone|id|badge|rules)\b"
)
_COMING = re.compile(
    r"(?:confirmed|yes|y|x|true|1|ok|paid|attending|going|coming|registered|booked|accepted|approved|active"
    r"|complete|completed|checked in)(?: .*)?|"
)
_SLOT = re.compile(
    r"(?:(?:morning|afternoon|evening|night|am|pm|(?:mon|tues|wednes|thurs|fri|satur|sun)day|sat|sun|fri"
    r"|(?:slot|session|round)(?: \w\b)?|\d\d? ?(?:\d\d|am|pm)) ?)++"
)
_TITLE = re.compile(r"\b(?:sign ?ups?|players|list|attendees|participants|registrations?|confirmed|names)\b")


def guess(
    text: str, columns: Sequence[str] = (), seats: Collection[str] = (), slots: Collection[str] = ()
) -> Grid:
    """Return the grid for a sign-up list. `seats` and `slots` have the normalized words for the event's."""
    grid = Grid.of(cells.read_lines(text))

    def is_slot(words: str) -> bool:
        return normalized(words) in slots or bool(_SLOT.fullmatch(normalized(words)))

    heading = _heading_line(grid, seats)
    _guess_lines_that_are_no_people(grid, heading, seats, is_slot)
    if len(columns) == len(grid.columns):
        grid.columns = list(columns)
    elif heading:
        _guess_columns_by_heading(grid, heading, seats, is_slot)
    else:
        _guess_columns_by_content(grid, seats, is_slot)
    if grid.columns_for(*NAME_ROLES):
        _fill_merged_cells(grid)
        _leave_out_repeats(grid, _mark_those_not_coming(grid))
    return grid


def _role(heading: str, seats: Collection[str]) -> tuple[str, bool]:
    """Return the role of the column under a heading, and whether the heading says no more than that."""
    words = normalized(heading.replace("#", " no "))
    if words in seats or REFEREE_WORDS.fullmatch(words) or re.fullmatch(r"player ?[0-9]", words):
        return "seated", True
    for role, pattern in _HEADINGS.items():
        if re.fullmatch(pattern, words):
            return role, True
    if owner := re.fullmatch(r"(table|game|scenario|session|slot|army|side) name", words):
        return _role(owner[1], ())[0], False
    found = (role for role, pattern in _HEADINGS.items() if re.search(rf"\b(?:{pattern})\b", words))
    return LEFT_OUT if _ABOUT_SOMETHING_ELSE.search(words) else next(found, LEFT_OUT), False


def _heading_line(grid: Grid, seats: Collection[str]) -> GridLine | None:
    """Return the line with the most known headings, since a title above it may use such a word too."""

    def known_headings(line: GridLine) -> int:
        roles = [(*_role(cell, seats), cell) for cell in line.filled]
        known = [
            role
            for role, is_exact, cell in roles
            if is_exact or (role != LEFT_OUT and (cell.endswith("?") or role in NAME_ROLES))
        ]
        is_numbered = any(TABLE_NUMBER.fullmatch(normalized(cell)) for cell in line.filled)
        is_someones = (
            set(known) <= {"seated", "status"} and len(known) < len(roles) and known.count("seated") < 2
        )
        return 0 if is_numbered or is_someones or known in (["seated"], ["status"]) else len(known)

    # One word below a list's start, such as "Players" under the referees, heads only a part of it.
    candidates = [
        line
        for at, line in enumerate(grid.lines[:10])
        if at == 0 or len(line.filled) > 1 or normalized(line.text) != "players"
    ]
    best = max(candidates, key=known_headings)
    return best if known_headings(best) else None


def _guess_lines_that_are_no_people(
    grid: Grid, heading: GridLine | None, seats: Collection[str], is_slot: Callable[[str], bool]
) -> None:
    """Mark the headings, titles and totals, and everyone under a heading such as "Waiting list"."""
    section = ""
    most_have_several_cells = 2 * sum(len(line.filled) > 1 for line in grid.lines) > len(grid.lines)
    for line in grid.lines:
        words, is_alone = normalized(line.text), len(line.filled) == 1
        if heading and line.cells == heading.cells:
            line.role = HEADINGS
        elif is_alone and re.match(r"table \d+\b", words):
            line.role, section = "table", ""
        elif is_alone and is_slot(line.text):
            line.role, section = "slot", ""
        elif heading and line.number < heading.number:
            line.leave_out("It is above the headings.")
        elif is_alone and (words in seats or words == "players" or REFEREE_WORDS.fullmatch(words)):
            line.role, section = "seat", ""
        elif line.is_total or re.fullmatch(r"\d+ (?:players|people|attendees)\b.*", words):
            line.leave_out("It is a total.")
        elif is_alone and NOT_COMING_WORDS.fullmatch(words):
            section = line.text.removesuffix(":")
            line.leave_out("It is a heading.")
        elif is_alone and (
            line.text.endswith(":") or (_TITLE.search if line is grid.lines[0] else _TITLE.fullmatch)(words)
        ):
            section = ""
            line.leave_out("It is a heading.")
        elif section:
            _mark_as_not_seated(line, section, f"It is under {quoted(section)}.")
        elif is_alone and line is grid.lines[0] and most_have_several_cells:
            line.leave_out("It is taken for a title.")
            line.ask("Or is it someone’s name?")
        else:
            line.role = "people"


def _mark_as_not_seated(line: GridLine, reason: str, remark: str) -> None:
    line.role, line.remark = WAITING if WAITING_WORDS.search(normalized(reason)) else CANCELLED, remark


def _cells_in(grid: Grid, column: int) -> list[str]:
    return [line.cells[column] for line in grid.having("people") if line.cells[column]]


def _mostly(test: Callable[[str], object], found: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in found) > len(found)


def _is_yes_or_no(cell: str) -> bool:
    return sign_ups.is_tick(cell) or normalized(cell) in ("no", "n", "false", "0", "")


def _has_words(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}|^[^\W\d]+$", cell))


def _may_be_name(cell: str) -> bool:
    return _has_words(cell) and not re.search(r"@|\d\d", cell) and not _is_yes_or_no(cell)


def _is_table(cell: str) -> bool:
    return bool(TABLE_NUMBER.fullmatch(normalized(cell)))


def _guess_columns_by_heading(
    grid: Grid, heading: GridLine, seats: Collection[str], is_slot: Callable[[str], bool]
) -> None:
    def is_day_or_part_of_one(cell: str) -> bool:
        # A cell with digits may be the time at which someone signed up.
        return is_slot(cell) and not re.search(r"\d", cell)

    roles = [_role(cell, seats) for cell in heading.cells]
    has_seats = any(role in ("seated", "table") for role, _ in roles)
    # An exact heading has the first claim to its role, and a ticket's buyer the last.
    ranks = [(not roles[at][1], "buyer" in cell.lower()) for at, cell in enumerate(heading.cells)]
    for column in sorted(range(len(roles)), key=ranks.__getitem__):
        (role, is_exact), words, found = roles[column], heading.cells[column], _cells_in(grid, column)
        are_ticks = bool(found) and all(map(_is_yes_or_no, found))
        if are_ticks and is_slot(re.sub(r".*\[", "", words)):
            role = "in_slot"
        elif are_ticks and any(map(REFEREE_WORDS.fullmatch, normalized(words).split())):
            role = "referees"
        elif (
            role in NAME_ROLES
            and found
            and (are_ticks or not (any(map(_has_words, found)) if is_exact else _mostly(_may_be_name, found)))
        ):
            role = LEFT_OUT
        elif role == "name" and normalized(words) in ("players", "names", "player names") and has_seats:
            role = "players"
        elif (
            role not in (*NAME_ROLES, "status")
            and not is_exact
            and (are_ticks or (role == "table" and not _mostly(_is_table, found)))
        ):
            role = LEFT_OUT
        if role in grid.columns and role not in ("seated", "in_slot", LEFT_OUT):
            if ranks[rival := grid.columns.index(role)] == ranks[column]:
                heading.ask(f"Is {quoted(heading.cells[rival])} the column to read, and not {quoted(words)}?")
        else:
            grid.columns[column] = role
    # A day may be read along with a session, as in "Saturday" and "Morning".
    for column in grid.columns_for(LEFT_OUT) if "in_slot" not in grid.columns else ():
        if roles[column][0] == LEFT_OUT and _mostly(is_day_or_part_of_one, _cells_in(grid, column)):
            grid.columns[column] = "slot"
    if {"name", "first"} <= set(grid.columns):
        for column in grid.columns_for("name") if "last" in grid.columns else grid.columns_for("first"):
            grid.columns[column] = LEFT_OUT
    _ask_about_unknown_columns(grid, heading)


def _ask_about_unknown_columns(grid: Grid, heading: GridLine) -> None:
    for column in grid.columns_for(LEFT_OUT):
        if not _mostly(_may_be_name, _cells_in(grid, column)):
            continue
        words = heading.cells[column]
        if not grid.columns_for(*NAME_ROLES):
            grid.columns[column] = "name"
            heading.ask(f"Does the column {quoted(words)} hold the names?")
        elif words and "seated" in grid.columns and not grid.columns_for("name", "first", "players"):
            is_a_note = re.search("note|comment|remark", words, re.IGNORECASE)
            if not is_a_note and not _ABOUT_SOMETHING_ELSE.search(normalized(words)):
                grid.columns[column] = "seated"
                heading.ask(f"Is {quoted(words)} a seat, with its players’ names below?")
        elif not words and grid.columns[column - 1] == "players":
            grid.columns[column] = "players"
        elif not words and grid.columns[column - 1] in NAME_ROLES:
            for line in grid.having("people"):
                if line.cells[column]:
                    line.ask(f"{quoted(line.cells[column])} is under no heading. Is it part of a name?")


def _guess_columns_by_content(grid: Grid, seats: Collection[str], is_slot: Callable[[str], bool]) -> None:
    def is_seat(cell: str) -> bool:
        return normalized(cell) in seats or bool(REFEREE_WORDS.fullmatch(normalized(cell)))

    def is_status(cell: str) -> bool:
        return bool(NOT_COMING_WORDS.fullmatch(normalized(cell)) or _COMING.fullmatch(normalized(cell)))

    first = (grid.having("people") or grid.lines)[0]
    tests = {"table": _is_table, "seat": is_seat, "slot": is_slot, "status": is_status, "name": _may_be_name}
    for column in range(len(grid.columns)):
        found = _cells_in(grid, column)
        role = next((role for role, test in tests.items() if _mostly(test, found)), LEFT_OUT)
        if role == "table" and len(found) > 1 and counts_up(found):
            if len(found) < 3:
                first.ask("Do these numbers only count the lines, or are they tables?")
        elif role == "table" and any(len(cell) > 2 and cell.isdigit() for cell in found):
            first.ask("Are these numbers tables? They are left out.")
        elif role == "name" and role in grid.columns:
            grid.columns[column] = "last" if all(" " not in cell for cell in found) else "players"
            first.ask("There are no headings. Is the role over each column right?")
        elif role not in grid.columns:
            grid.columns[column] = role
    if len(grid.columns) == 1:
        grid.columns = ["name"]


def _fill_merged_cells(grid: Grid) -> None:
    """Give a line the table or slot of the one above, where those seem to be written once for each group."""
    lines = grid.having("people")
    for column in grid.columns_for("table", "slot"):
        found = _cells_in(grid, column)
        if len(set(found)) == len(found) and lines and lines[0].cells[column]:
            for above, line in pairwise(lines):
                if not line.cells[column] and sign_ups.names_on(grid, line):
                    line.cells[column] = above.cells[column]
                    line.ask(f"It gives no {grid.columns[column]}. Is it the same as the line above?")


def _mark_those_not_coming(grid: Grid) -> list[GridLine]:
    """Mark and return the lines that are cancelled or waiting, and leave out those without a name."""
    is_inverted = any(
        NOT_COMING_WORDS.fullmatch(normalized(grid.headings[at])) for at in grid.columns_for("status")
    )
    not_coming = []
    for line in grid.having("people"):
        status, names = grid.cell(line, "status"), sign_ups.names_on(grid, line)
        # A cancellation may also be written in a note, or beside the name.
        asides = [line.cells[at] for at in grid.columns_for(LEFT_OUT, "seat", "table", "slot")]
        asides += sign_ups.ASIDE.findall(names[0][0]) if len(names) == 1 else []
        reason = next((each for each in asides if NOT_COMING_WORDS.fullmatch(normalized(each))), "")
        if is_inverted and status and _is_yes_or_no(status):
            reason = reason or (
                grid.headings[grid.columns.index("status")] if sign_ups.is_tick(status) else ""
            )
        elif re.match(rf"(?:.* )?(?:{NOT_COMING_WORDS.pattern})\b|(?:no|n|false)\b", normalized(status)):
            reason = status
        elif not _COMING.fullmatch(normalized(status)):
            line.ask(f"Does {quoted(status)} mean that they are coming?")
        if not names:
            line.leave_out("It has no name.")
        elif reason or re.fullmatch("~~.+~~", names[0][0]):
            _mark_as_not_seated(
                line, reason, f"It is marked {quoted(reason)}." if reason else "It is struck out."
            )
            not_coming.append(line)
        elif "in_slot" in grid.columns and not any(
            sign_ups.is_tick(line.cells[at]) for at in grid.columns_for("in_slot")
        ):
            line.leave_out("It has no slot ticked.")
        elif aside := next(
            (each for each in asides if re.search("cancel|wait ?list|withdr", each.lower())), ""
        ):
            line.ask(f"Does {quoted(aside)} mean that they are not coming?")
        elif len(line.filled) == 1 and _looks_like_heading(line, grid):
            line.leave_out("It is taken for a heading.")
            line.ask("Or is it someone’s name?")
    return not_coming


def _looks_like_heading(line: GridLine, grid: Grid) -> bool:
    """Return whether a line's one cell is in capitals, or has a year, where no other name is like it."""
    is_shouted = line.text.isupper() and len(line.text) > 4
    return bool(re.search(r"\b\d{4}\b", line.text)) or (
        is_shouted
        and not _mostly(str.isupper, [each.text for each in grid.lines[:40] if each is not line] or ["A"])
    )


def _leave_out_repeats(grid: Grid, not_coming: list[GridLine]) -> None:
    """Leave out a line that says again what another does. Where they differ, the later is the one kept."""
    earlier: dict[tuple[str, str], tuple[GridLine, object]] = {}
    for line, table, slots, seat_above, _ in list(sign_ups.placed_lines(grid)):
        names = sign_ups.names_on(grid, line, seat_above)
        wishes = (table, [normalized(seat) for _, seat in names], grid.cell(line, "scenario"), sorted(slots))
        for name, slot in ((name, slot) for name, _ in names for slot in slots or [""]):
            other, other_wishes = earlier.setdefault(
                key := (normalized(name), normalized(slot)), (line, wishes)
            )
            if other is line or LEFT_OUT in (line.role, other.role):
                continue
            if (
                len(names) > 1
                or len(sign_ups.names_on(grid, other)) > 1
                or _addresses(line) != _addresses(other)
            ):
                line.ask(f"Line {other.number} also has {quoted(name)}. Are they two people?")
            elif wishes == other_wishes:
                line.leave_out(f"It repeats line {other.number}.")
            else:
                other.leave_out(f"Line {line.number} has the same name.")
                other.ask("Does that line take the place of this one, or are they two people?")
                earlier[key] = line, wishes
    for line in not_coming:
        for name, _ in sign_ups.names_on(grid, line):
            other, _ = earlier.get((normalized(name), normalized(grid.cell(line, "slot"))), (line, None))
            if other.number < line.number and len(sign_ups.names_on(grid, other)) == 1:
                other.leave_out(f"Line {line.number} takes it back.")
                other.ask("Is that the same person?")


def _addresses(line: GridLine) -> list[str]:
    return [cell.casefold() for cell in line.cells if "@" in cell]
