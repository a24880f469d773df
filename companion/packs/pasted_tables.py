"""A table of rolls and results, from a spreadsheet's cells."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from companion.engine.errors import Refused, require
from companion.mechanics.ranges import read_range

from . import pasted, pasted_dates
from .pasted import Line

_DICE = re.compile(r"(?<![^\W_])(\d{0,2}) ?[dw](\d{1,3}|%)(?: ?([-+−]) ?(\d+))?(?![^\W_])", re.IGNORECASE)
_ROLL = re.compile(rf"(?:roll|die|dice|score|{_DICE.pattern}|[ ()])+", re.IGNORECASE)
_CLOSED = re.compile(r"-?\d+(--?\d+)?")
_TYPED_ROW = re.compile(r"^ *(\d+(?: ?[-–—] ?\d+|\+| or (?:less|more))?)[:.)]? +(?=\S)", re.MULTILINE)
_ENDS = {("from", "to"), ("min", "max"), ("low", "high"), ("minimum", "maximum")}
_BY_SPREAD = {
    **{(1, sides): f"D{sides}" for sides in (2, 3, 4, 6, 8, 10, 12, 20, 100)},
    **{(count, count * sides): f"{count}D{sides}" for count in (2, 3, 4) for sides in (6, 10)},
    (11, 66): "D66",
}


def read(text: str, dice: str = "") -> dict[str, Any]:
    """The keys of a table but its id. `title` and `text` are there if the cells give them. Raises Refused."""
    above, body, below = _parts(_upright(text))
    heading = above.pop() if above and any(above[-1].cells[1:]) else None
    used = [
        place
        for place in range(1, len(body[0].cells))
        if any(line.cells[place] for line in ([*body, heading] if heading else body))
    ]
    require(used, "Those are only the rolls. Copy the column of results along with them.")
    body = [line for line in body if not heading or line.cells != heading.cells]  # repeated on each page
    ranges = [_range(line) for line in body]
    titles = [_words(line) for line in above]
    named_in = [heading.cells[0] if heading else "", *titles]

    table: dict[str, Any] = {"title": titles[0]} if titles else {}
    if notes := [*titles[1:], *map(_words, below)]:
        table["text"] = " ".join(notes)
    table["dice"] = _typed_dice(dice) if dice.strip() else _dice(named_in, ranges)
    results = [[_result(line, place) for place in used] for line in body]
    if len(used) == 1:
        for line in body:
            require(
                line.cells[used[0]], f"Line {line.number} has a roll but no result. Give it one, or a dash."
            )
        rows = [{"range": range, "text": cells[0]} for range, cells in zip(ranges, results, strict=True)]
        return table | {"rows": rows}
    if not heading or not all(heading.cells[place] for place in used):
        raise Refused(
            f"Line {(heading or body[0]).number}: with {len(used)} columns of results, each needs a heading. "
            "Put a line of headings above the first row. If there should be only one column, put each "
            "result that has a comma in “double quotes”."
        )
    return table | {
        "columns": [_result(heading, place) for place in used],
        "rows": [{"range": range, "cells": cells} for range, cells in zip(ranges, results, strict=True)],
    }


def _upright(text: str) -> list[Line]:
    """With the rolls in the first column, however they were laid out."""
    lines = pasted.lines(text)
    require(lines, "Paste the table’s cells into the box first.")
    if place := _column_of_rolls(lines):
        return [
            Line(number, [cells[place], *cells[:place], *cells[place + 1 :]])
            if any(cells[1:])
            else Line(number, cells)
            for number, cells in lines
        ]
    if not any(map(_is_row, lines)):
        for at, line in enumerate(lines):
            rolls = [cell for cell in line.cells[1:] if cell]
            if len(rolls) > 1 and all(map(_is_roll, rolls)):  # they run across
                across = zip(*(each.cells for each in lines[at:]), strict=True)
                titles = [
                    Line(each.number, [_words(each)] + [""] * len(lines[at + 1 :])) for each in lines[:at]
                ]
                return titles + [Line(line.number, list(cells)) for cells in across if any(cells)]
        # Typed, or copied from a rulebook: only a space follows the roll.
        return pasted.lines(_TYPED_ROW.sub("\\1\t", text.replace("\r\n", "\n")))
    for at, line in enumerate(lines):
        if tuple(cell.casefold() for cell in line.cells[:2]) in _ENDS:
            return lines[:at] + [_ends_joined(each) for each in lines[at:]]
    return lines


def _column_of_rolls(lines: list[Line]) -> int:
    """The first, unless the headings name the dice in another and only there."""
    heading, *rows = [line.cells for line in lines if any(line.cells[1:])] or [[]]
    named = [place for place, cell in enumerate(heading) if len(cell) < 30 and _ROLL.fullmatch(cell)]
    if len(named) != 1 or not rows or _is_roll(heading[0]):
        return 0
    return named[0] if _is_roll(rows[0][named[0]]) else 0


def _ends_joined(line: Line) -> Line:
    low, high, *rest = line.cells
    return Line(line.number, [f"{low}-{high}" if high not in ("", low) else low, *rest])


def _parts(lines: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """What stands above the rows, the rows, and the notes below them."""
    first = next((at for at, line in enumerate(lines) if _is_row(line)), None)
    if first is None:
        raise Refused("No line starts with a roll, such as 4 or 1-3. The rolls go in the first column.")
    # A first row whose range cannot be read must not pass for a heading.
    while first and any(lines[first - 1].cells[1:]) and _starts_like_a_roll(lines[first - 1].cells[0]):
        first -= 1
    end = len(lines)
    while not (any(lines[end - 1].cells[1:]) or _is_row(lines[end - 1])):
        end -= 1
    return lines[:first], lines[first:end], lines[end:]


def _starts_like_a_roll(cell: str) -> bool:
    return bool(re.match(r"\W*\d", cell)) and not _DICE.search(cell)


def _is_row(line: Line) -> bool:
    # A date by itself is part of the title.
    return _is_roll(line.cells[0]) and (any(line.cells[1:]) or not pasted_dates.is_date(line.cells[0]))


def _is_roll(cell: str) -> bool:
    try:
        read_range(_tidied(cell))
    except ValueError:
        return pasted_dates.is_date(cell)
    return True


def _tidied(cell: str) -> str:
    cell = re.sub(
        r"""^['’]|^="(.*)"$""", r"\1", unicodedata.normalize("NFKC", cell)
    )  # ways to keep a spreadsheet's hands off
    cell = re.sub(r"(?<=\d)[.,]0+$", "", re.sub("[‐-―−]", "-", cell))
    cell = re.sub(r"(?<=\d) ?(?:-|to|\.\.\.?) ?(?=-?\d)", "-", cell)
    return re.sub(r"(?<=\d) \+$", "+", cell).lower()


def _range(line: Line) -> str:
    cell = line.cells[0]
    require(cell, f"Line {line.number} has a result but no roll. Give it one, or join it to the line above.")
    pasted_dates.refuse_as_range(cell, line.number)
    try:
        read_range(_tidied(cell))
    except ValueError as error:
        raise Refused(f"Line {line.number}: “{cell}” cannot be read as a roll. {error}") from None
    return _tidied(cell)


def _result(line: Line, place: int) -> str:
    cell = line.cells[place]
    pasted_dates.refuse_as_text(cell, line.number)
    require(
        not re.fullmatch(r"#(NAME\?|REF!|VALUE!|ERROR!|##+)", cell),
        f"Line {line.number}: “{cell}” is the spreadsheet’s own error, often for a cell that starts with "
        "+, - or =. Format that column as Text and type it again.",
    )
    return re.sub(r"^'(?=[-+=\d])", "", cell)


def _words(line: Line) -> str:
    return ", ".join(cell for cell in line.cells if cell)


def _typed_dice(typed: str) -> str:
    if found := _DICE.fullmatch(typed.strip()):
        return _spelled(found)
    raise Refused(f"“{typed.strip()[:20]}” are not dice. Give them as D6, 2D6, D66 or D100.", "dice")


def _dice(headings: Sequence[str], ranges: Sequence[str]) -> str:
    if found := next(filter(None, map(_DICE.search, headings)), None):
        return _spelled(found)
    ends = [end for each in ranges for end in read_range(each)]
    dice = _BY_SPREAD.get((min(ends), max(ends)))
    # An open end means modifiers, which hide how far the dice themselves reach.
    if dice and all(map(_CLOSED.fullmatch, ranges)):
        return dice
    raise Refused(
        f"Which dice does this table use? Its rolls run from {ranges[0]} to {ranges[-1]}, which does not "
        "settle it. Fill in Dice: D6, 2D6, D66 or D100, say.",
        "dice",
    )


def _spelled(found: re.Match[str]) -> str:
    count, sides, sign, added = found.groups()
    dice = f"{'' if count == '1' else count}D{sides.replace('%', '100')}"
    require(
        not sign,
        f"“{found[0]}” has a modifier. Fill in Dice as {dice}, then list {sign}{added} under modifiers.",
        "dice",
    )
    return dice
