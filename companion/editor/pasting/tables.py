"""Reads a table of rolls and results from a spreadsheet's cells."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from companion.engine.errors import Refused, require
from companion.mechanics.dice.notation import AFTER_THE_D, read_throw
from companion.mechanics.ranges import read_range

from . import dates
from .cells import PastedLine, read_lines

# Headings also write "2 D6" and the German "W6". A bare "DF" is more likely to be direct fire than a die.
_TERM = rf"(?:[0-9]{{1,2}} ?)?(?:w(?=[0-9%])|d(?!f)|(?<=[0-9])d){AFTER_THE_D}"
_DICE = re.compile(rf"(?<![^\W_]){_TERM}(?: ?[-+−] ?(?:{_TERM}|[0-9]+))*(?![^\W_])", re.IGNORECASE)
_ROLL_HEADING = re.compile(rf"(?:roll|die|dice|score|{_DICE.pattern}|[ ()])+", re.IGNORECASE)
_CLOSED_RANGE = re.compile(r"-?\d+(--?\d+)?")
_TYPED_ROW = re.compile(r"^ *(\d+(?: ?[-–—] ?\d+|\+| or (?:less|more))?)[:.)]? +(?=\S)", re.MULTILINE)
_DESCRIPTION_HEADING = re.compile(
    r"(?:effect|description|detail|explanation|meaning|note|rule)s?", re.IGNORECASE
)
_FOOT_HEADING = re.compile(r"(?:(?:die|dice)?[- ]?(?:roll )?modifier|drm|key|legend|note)s?:?", re.IGNORECASE)
_RANGE_HEADINGS = {("from", "to"), ("min", "max"), ("low", "high"), ("minimum", "maximum")}
_DICE_BY_RANGE = {
    **{(1, sides): f"D{sides}" for sides in (2, 3, 4, 6, 8, 10, 12, 20, 100)},
    **{(count, count * sides): f"{count}D{sides}" for count in (2, 3, 4) for sides in (6, 10)},
    (11, 66): "D66",
    (111, 666): "D666",
}


def read(text: str, dice: str = "") -> dict[str, Any]:
    """Return the table's keys. Their `dice` is "" if the rows go by the turn. Raises Refused."""
    above, body, below = _split_sections(_with_rolls_first(text))
    heading = above.pop() if above and any(above[-1].cells[1:]) else None
    # A table from a document may repeat its headings on each page.
    body = [line for line in body if not heading or line.cells != heading.cells]
    titles, corner = [_line_text(line) for line in above], heading.cells[0] if heading else ""
    table: dict[str, Any] = {"title": titles[0]} if titles else {}
    if dice.strip():
        table["dice"] = _dice_notation(dice.strip())
    elif named := next(filter(None, map(_DICE.search, [corner, *titles])), None):
        # "Roll a D6!" is an exclamation, unless the table goes on past the die's highest face.
        is_open = any(mark in body[-1].cells[0].lower() for mark in ("+", "more", ">", "≥"))
        table["dice"] = _dice_notation(named[0] if is_open else named[0].removesuffix("!"))
    elif corner.casefold() in ("turn", "turns", "game turn"):
        table["dice"] = ""
    table |= _results(heading, body, is_d66=table.get("dice") == "D66")
    return table | _footnotes(titles[1:], below, table["rows"])


def dice_that_span(ranges: Sequence[str]) -> str | None:
    """Return the dice whose lowest and highest rolls are those of these ranges, if there are such dice."""
    ends = [end for each in ranges for end in read_range(each)]
    # An open end means modifiers, which hide how far the dice themselves reach.
    return _DICE_BY_RANGE.get((min(ends), max(ends))) if all(map(_CLOSED_RANGE.fullmatch, ranges)) else None


def _results(heading: PastedLine | None, body: list[PastedLine], *, is_d66: bool) -> dict[str, Any]:
    lines = [*body, heading] if heading else body
    used = [column for column in range(1, len(body[0].cells)) if any(line.cells[column] for line in lines)]
    require(used, "Those are only the rolls. Copy the column of results along with them.")
    ranges = _ranges(body)
    results = [[_result(line, column) for column in used] for line in body]
    columns = [_result(heading, column) for column in used] if heading and len(used) > 1 else []
    if is_d66 and ranges == columns == list("123456"):  # The tens run down, and the units across.
        ranges = [tens + units for tens in ranges for units in columns]
        texts = [cell or "—" for cells in results for cell in cells]
    elif len(used) == 1 or (columns and all(map(_DESCRIPTION_HEADING.fullmatch, columns[1:]))):
        texts = [": ".join(filter(None, cells)) for cells in results]
        for line, text in zip(body, texts, strict=True):
            require(text, f"Line {line.number} has a roll but no result. Give it one, or a dash.")
    elif columns and all(columns):
        rows = [{"range": range, "cells": cells} for range, cells in zip(ranges, results, strict=True)]
        return {"columns": columns, "rows": rows}
    else:
        raise Refused(
            f"Line {(heading or body[0]).number}: with {len(used)} columns of results, each needs a heading. "
            "Put a line of headings above the first row. If there should be only one column, put each "
            "result that has a comma in “double quotes”."
        )
    return {"rows": [{"range": range, "text": text} for range, text in zip(ranges, texts, strict=True)]}


def _footnotes(notes: list[str], below: list[PastedLine], rows: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the `modifiers`, `meanings` and `text` that the lines below a table give."""
    results = {cell for row in rows for cell in row.get("cells") or [row["text"]]}
    modifiers, meanings = [], {}
    for line in below:
        if modifier := _modifier(line):
            modifiers.append(modifier)
        elif len(cells := _filled_cells(line)) == 2 and cells[0] in results:
            meanings[cells[0]] = cells[1]
        elif not _FOOT_HEADING.fullmatch(_line_text(line)):
            notes = [*notes, _line_text(line)]
    found = {"modifiers": modifiers, "meanings": meanings, "text": " ".join(notes)}
    return {key: value for key, value in found.items() if value}


def _modifier(line: PastedLine) -> dict[str, Any] | None:
    cells = _filled_cells(line)
    for amount, reason in (cells, cells[::-1]) if len(cells) == 2 else ():
        # A spreadsheet drops the plus of +1.
        if re.fullmatch(r"[-+]?\d\d?", _tidy_roll(amount)) and not _is_roll(reason):
            return {"amount": int(_tidy_roll(amount)), "reason": reason}
    return None


def _with_rolls_first(text: str) -> list[PastedLine]:
    """Return the lines with the rolls in the first column, however they were laid out."""
    lines = read_lines(text)
    require(lines, "Paste the table’s cells into the box first.")
    if column := _column_of_rolls(lines):
        return [
            PastedLine(number, [cells[column], *cells[:column], *cells[column + 1 :]])
            if any(cells[1:])
            else PastedLine(number, cells)
            for number, cells in lines
        ]
    if not any(map(_is_row, lines)):
        for at, line in enumerate(lines):
            rolls = [cell for cell in line.cells[1:] if cell]
            if len(rolls) > 1 and all(map(_is_roll, rolls)):  # The rolls run across the top.
                across = zip(*(each.cells for each in lines[at:]), strict=True)
                titles = [
                    PastedLine(each.number, [_line_text(each)] + [""] * len(lines[at + 1 :]))
                    for each in lines[:at]
                ]
                return titles + [PastedLine(line.number, list(cells)) for cells in across if any(cells)]
        # In a table that was typed or copied from a rulebook, only a space follows the roll.
        return read_lines(_TYPED_ROW.sub("\\1\t", text.replace("\r\n", "\n")))
    for at, line in enumerate(lines):
        if tuple(cell.casefold() for cell in line.cells[:2]) in _RANGE_HEADINGS:
            return lines[:at] + [_join_range_cells(each) for each in lines[at:]]
    return lines


def _column_of_rolls(lines: list[PastedLine]) -> int:
    """Return the index of the column of rolls. It is 0 unless just one other heading names the dice."""
    heading, *rows = [line.cells for line in lines if any(line.cells[1:])] or [[]]
    named = [
        column for column, cell in enumerate(heading) if len(cell) < 30 and _ROLL_HEADING.fullmatch(cell)
    ]
    if len(named) != 1 or not rows or _is_roll(heading[0]):
        return 0
    return named[0] if _is_roll(rows[0][named[0]]) else 0


def _join_range_cells(line: PastedLine) -> PastedLine:
    """Return the line with its From and To cells joined into one range."""
    low, high, *rest = line.cells
    return PastedLine(line.number, [f"{low}-{high}" if high not in ("", low) else low, *rest])


def _split_sections(lines: list[PastedLine]) -> tuple[list[PastedLine], list[PastedLine], list[PastedLine]]:
    """Return the lines above the rows, the rows, and the notes below them."""
    first = next((at for at, line in enumerate(lines) if _is_row(line)), None)
    if first is None:
        raise Refused("No line starts with a roll, such as 4 or 1-3. The rolls go in the first column.")
    # A first row whose range cannot be read must not pass for a heading.
    while first and any(lines[first - 1].cells[1:]) and _starts_like_a_roll(lines[first - 1].cells[0]):
        first -= 1
    foot = (at for at in range(first + 1, len(lines)) if _FOOT_HEADING.fullmatch(_line_text(lines[at])))
    end = next(foot, len(lines))
    results = {cell for line in lines if _is_row(line) for cell in line.cells[1:]}
    while end > first + 1 and _is_footnote(lines[end - 1], results):
        end -= 1
    return lines[:first], lines[first:end], lines[end:]


def _is_footnote(line: PastedLine, results: set[str]) -> bool:
    # A last row whose roll cannot be read must not be taken for a footnote.
    explains = len(_filled_cells(line)) == 2 and _filled_cells(line)[0] in results
    return not _is_row(line) and (explains or not any(line.cells[1:]))


def _starts_like_a_roll(cell: str) -> bool:
    return bool(re.match(r"\W*\d", cell)) and not _DICE.search(cell)


def _is_row(line: PastedLine) -> bool:
    # A date by itself is part of the title.
    return _is_roll(line.cells[0]) and (any(line.cells[1:]) or not dates.is_date(line.cells[0]))


def _is_roll(cell: str) -> bool:
    try:
        read_range(_tidy_roll(cell))
    except ValueError:
        return dates.is_date(cell)
    return True


def _tidy_roll(cell: str) -> str:
    """Return a cell that holds a roll in the form that `read_range` reads."""
    # People write '1-3 or ="1-3" to stop a spreadsheet from making a date of it.
    cell = re.sub(r"""^['’]|^="(.*)"$""", r"\1", unicodedata.normalize("NFKC", cell))
    cell = re.sub(r"(?<=\d)[.,]0+$", "", re.sub("[‐-―−]", "-", cell))
    cell = re.sub(r"(?<=\d) ?(?:-|to|\.\.\.?) ?(?=-?\d)", "-", cell)
    if re.fullmatch(r"\d\d?(?:(?:, ?|,? or )\d\d?)+", cell):  # This matches "3, 4 or 5".
        faces = [int(each) for each in re.findall(r"\d+", cell)]
        if faces == list(range(faces[0], faces[-1] + 1)):
            return f"{faces[0]}-{faces[-1]}"
    return re.sub(r"(?<=\d) \+$", "+", cell).lower()


def _ranges(body: list[PastedLine]) -> list[str]:
    ranges = [_range(line) for line in body]
    # The highest face of a D10 shows 0, and a spreadsheet makes 0 of a D100's 00.
    if len(ranges) > 1 and ranges[-1] == "0" and (before := read_range(ranges[-2])[1]) in (9, 99):
        ranges[-1] = str(before + 1)
    return ranges


def _range(line: PastedLine) -> str:
    cell = line.cells[0]
    require(cell, f"Line {line.number} has a result but no roll. Give it one, or join it to the line above.")
    dates.refuse_as_range(cell, line.number)
    try:
        read_range(_tidy_roll(cell))
    except ValueError as error:
        message = str(error).replace(f"“{_tidy_roll(cell)}”", f"“{cell}”")
        hint = "" if _starts_like_a_roll(cell) else " Above any modifiers or notes, put a line “Notes”."
        raise Refused(f"Line {line.number}: {message}{hint}") from None
    return _tidy_roll(cell)


def _result(line: PastedLine, column: int) -> str:
    cell = line.cells[column]
    dates.refuse_as_text(cell, line.number)
    require(
        not re.fullmatch(r"#(NAME\?|REF!|VALUE!|ERROR!|##+)", cell),
        f"Line {line.number}: “{cell}” is the spreadsheet’s own error, often for a cell that starts with "
        "+, - or =. Format that column as Text and type it again.",
    )
    return re.sub(r"^'(?=[-+=\d])", "", cell)


def _filled_cells(line: PastedLine) -> list[str]:
    return [cell for cell in line.cells if cell]


def _line_text(line: PastedLine) -> str:
    return ", ".join(_filled_cells(line))


def _dice_notation(written: str) -> str:
    try:
        return str(read_throw(re.sub(r"(?i)(?<![a-z])w(?=[0-9%])", "D", written)))
    except ValueError as error:
        raise Refused(str(error), "dice") from None
