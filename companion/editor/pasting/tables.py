"""Reads a table of rolls and results from a grid, as its roles say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from companion.engine.errors import Refused, require
from companion.mechanics.dice.notation import read_throw
from companion.mechanics.ranges import HIGHEST, LOWEST, shown

from . import rolls, table_dice
from .grid import HEADINGS, LEFT_OUT, Doubt, Grid, GridLine, normalized, quoted

COLUMN_ROLES = {
    "roll": "Roll",
    "to": "Roll, up to",
    "result": "Result",
    "more": "More of it",
    "detail": "Note on it",
    LEFT_OUT: "Leave out",
}
LINE_ROLES = {
    "row": "A row",
    "wrapped": "More of the row above",
    HEADINGS: "Headings",
    "title": "The title",
    "modifier": "A modifier",
    "meaning": "What a result means",
    "note": "A note",
    LEFT_OUT: "Leave out",
}
PLAIN_HEADINGS = ("", "result", "results", "effect", "outcome")
LONGEST_RESULT, LONGEST_CELL = 500, 60

_AMOUNT = r"[-+−–] ?\d\d?"
# A spreadsheet drops the plus of +1, so a number needs no sign if it has a cell to itself.
_MODIFIERS = (
    rf"(?:[•*] )?(?P<amount>{_AMOUNT}|\d\d?(?=\t)):?\s(?P<reason>.+)",
    rf"(?:[-•*] )?(?P<reason>.+?):?\s(?P<amount>{_AMOUNT}|(?<=\t)\d\d?)",
)


@dataclass
class Row:
    span: rolls.Span
    cells: list[str]  # The last is for the notes on the result, until the row is finished.
    first_line: GridLine
    last_line: GridLine


@dataclass
class Table:
    title: str
    columns: list[str]  # This is empty if the table has one column of results.
    rows: list[Row] = field(default_factory=list)
    dice: str = table_dice.BY_THE_TURN
    notes: list[str] = field(default_factory=list)
    modifiers: list[dict[str, Any]] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)

    def must_mend(self, line: GridLine, message: str) -> None:
        self.doubts.append(Doubt(line, message, must_be_mended=True))


def read(grid: Grid, dice: str | None = None, usual_dice: str | None = None) -> Table:
    """Return the table in a grid, with its lowest roll first. Raises Refused if it has no row.

    `dice` are those that the user has given, and `usual_dice` those of the table that this one replaces.
    """
    blocks = _blocks(grid)
    headings = _results(grid, blocks[0], grid.headings)
    require(headings, "Mark the column that holds the results.")
    title = " ".join(line.text for line in grid.having("title"))
    if len(headings) == 1 and normalized(headings[0]) not in PLAIN_HEADINGS:
        title = title or headings[0]
    table = Table(title, headings if len(headings) > 1 else [])
    for block in blocks:
        table.rows += _rows(grid, block, table)
    require(table.rows, "No line starts with a roll, such as 4 or 1-3.")
    require(any(any(row.cells) for row in table.rows), "Those are only the rolls. Copy the results too.")
    _read_footnotes(grid, table)
    _order_rows(table)
    naming_the_dice = [grid.headings[grid.columns.index("roll")], title, *table.notes]
    _finish_rows(table)
    if table.columns and (len(set(headings)) < len(headings) or not all(headings)):
        top = (grid.having(HEADINGS) or grid.having("row"))[0]
        table.must_mend(top, "Give each column of results a heading of its own, or another role.")
    if table.columns == list("123456") == [rolls.written(row.span) for row in table.rows] and "D66" in (
        str(dice or table_dice.named_in(" ".join(naming_the_dice))).upper()
    ):
        _unfold_d66(table)
    if dice is None:
        dice, question = table_dice.choose(naming_the_dice, [row.span for row in table.rows], usual_dice)
        if question:
            table.doubts.append(Doubt(grid.having(HEADINGS, "title", "row")[0], question))
    table.dice = dice
    table.doubts += _gaps_and_overlaps(table)
    return table


def modifier_in(line: GridLine) -> dict[str, Any] | None:
    for form in _MODIFIERS:
        if (found := re.fullmatch(form, "\t".join(line.filled)[:300])) and not rolls.span_of(found["reason"]):
            amount = int(re.sub("[−–]", "-", found["amount"]).replace(" ", ""))
            return {"amount": amount, "reason": found["reason"].replace("\t", ", ")}
    return None


def meaning_in(line: GridLine) -> tuple[str, str] | None:
    found = re.fullmatch(r"(.{1,60}?)(?:\t| ?= ?|: | [-–—] )(.+)", "\t".join(line.filled))
    return (found[1], found[2].replace("\t", ", ")) if found else None


def _blocks(grid: Grid) -> list[list[int]]:
    """Return the columns of each part of a table that is printed in parts, side by side."""
    parts, used = grid.columns.count("roll"), grid.columns_for("roll", "to", "result", "more", "detail")
    require(parts, "Mark the column that holds the rolls.")
    width = len(used) // parts
    blocks = [used[start : start + width] for start in range(0, len(used), width)]
    if len({tuple(grid.columns[column] for column in block) for block in blocks}) > 1:
        raise Refused("Where several columns hold rolls, each needs the same columns beside it.")
    return blocks


def _rows(grid: Grid, block: list[int], table: Table) -> list[Row]:
    rows: list[Row] = []
    for line in grid.having("row", "wrapped"):
        filled = [(grid.columns[column], line.cells[column]) for column in block if line.cells[column]]
        roll = "-".join(dict.fromkeys(cell for role, cell in filled if role in ("roll", "to")))
        notes = " ".join(cell for role, cell in filled if role == "detail")
        results = [*_results(grid, block, line.cells), notes]
        if not (roll or any(results)):
            continue
        if line.role == "wrapped" and rows:
            results[0] = f"{roll} {results[0]}".strip()
            rows[-1].cells = list(map(_joined, rows[-1].cells, results))
            rows[-1].last_line = line
        elif line.role == "wrapped":
            table.must_mend(line, "There is no row above this line to join it to.")
        elif span := rolls.span_of(roll):
            rows.append(Row(span, results, line, line))
        else:
            fault = f"{quoted(roll)} is not a roll." if roll else "This row has no roll."
            table.must_mend(line, f"{fault} Write it as 4, 1-3, 6+ or 1 or less.")
    return rows


def _results(grid: Grid, block: list[int], cells: list[str]) -> list[str]:
    results: list[str] = []
    for column in block:
        if grid.columns[column] == "result":
            results.append(re.sub(r"^'(?=[-+=\d])", "", cells[column]))
        elif grid.columns[column] == "more" and results:
            results[-1] = f"{results[-1]} {cells[column]}".strip()
        else:
            require(grid.columns[column] != "more", "“More of it” needs a column of results on its left.")
    return results


def _joined(start: str, rest: str) -> str:
    if re.search(r"[^\W\d]-$", start) and rest[:1].islower():
        return start[:-1] + rest
    return f"{start} {rest}".strip()


def _read_footnotes(grid: Grid, table: Table) -> None:
    for line in grid.having("modifier", "meaning", "note"):
        if line.role == "note":
            table.notes.append(line.text)
        elif line.role == "modifier" and (modifier := modifier_in(line)):
            table.modifiers.append(modifier)
        elif line.role == "meaning" and (meaning := meaning_in(line)):
            table.meanings.update([meaning])
        else:
            example = "+1 In cover" if line.role == "modifier" else "DR = Defender retreats"
            table.must_mend(line, f"Write it in this form: {example}.")


def _order_rows(table: Table) -> None:
    """Sort the rows by their rolls. A 0 or 00 is the highest roll if it is last, and the lowest if first."""
    first, last = table.rows[0], table.rows[-1]
    if len(table.rows) > 1 and last.span == (0, 0) and (before := table.rows[-2].span[1]) in (9, 99):
        last.span = (before + 1, before + 1)
    if len(table.rows) > 1 and first.span == (100, 100) and table.rows[1].span[0] == 1:
        first.span = (0, 0)
    table.rows.sort(key=lambda row: row.span)


def _finish_rows(table: Table) -> None:
    """Put each row's notes in their place, and check its results."""
    longest = LONGEST_CELL if table.columns else LONGEST_RESULT
    for row in table.rows:
        if (note := row.cells.pop()) and table.columns:
            table.notes.append(f"{shown(*row.span)}: {note}")
        elif note:
            row.cells = [": ".join(filter(None, [row.cells[0], note]))]
        if not any(row.cells):
            table.must_mend(row.first_line, "This roll has no result. Give it one, or a dash.")
        for cell in row.cells:
            if re.fullmatch(r"#(NAME\?|REF!|VALUE!|ERROR!|##+)", cell):
                table.must_mend(
                    row.first_line, f"{quoted(cell)} is the spreadsheet’s own error. Type it again."
                )
            elif len(cell) > longest:
                table.must_mend(row.first_line, f"Shorten {quoted(cell)} to {longest} characters.")


def _unfold_d66(table: Table) -> None:
    """Give a row to each cell of a D66 whose tens run down, and whose units run across."""
    table.columns, table.rows = [], [
        Row((roll, roll), [cell or "—"], row.first_line, row.last_line)
        for row in table.rows
        for roll, cell in enumerate(row.cells, 10 * row.span[0] + 1)
    ]  # fmt: skip


def _gaps_and_overlaps(table: Table) -> Iterator[Doubt]:
    try:
        possible = read_throw(table.dice).results()
    except ValueError:
        possible = []

    def gap(line: GridLine, low: int, high: int) -> Iterator[Doubt]:
        if missed := [roll for roll in possible if low <= roll <= high]:
            yield Doubt(line, f"No row covers {shown(missed[0], missed[-1])}. Is a roll or a line missing?")

    yield from gap(table.rows[0].first_line, LOWEST, table.rows[0].span[0] - 1)
    for above, below in pairwise(table.rows):
        yield from gap(above.last_line, above.span[1] + 1, below.span[0] - 1)
        if below.span[0] <= above.span[1]:
            both = shown(below.span[0], min(above.span[1], below.span[1]))
            earlier, later = sorted((above.first_line, below.first_line), key=lambda line: line.number)
            yield Doubt(later, f"Line {earlier.number} also covers {both}. Which is right?")
    yield from gap(table.rows[-1].last_line, max(row.span[1] for row in table.rows) + 1, HIGHEST)
