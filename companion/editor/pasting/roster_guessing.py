"""Lays a pasted roster out as a grid, and guesses what each column and line is."""

import re
from collections.abc import Container, Iterable, Sequence

from . import army_lists, cells, dates
from .grid import HEADINGS, LEFT_OUT, PAGE_MARK, Grid, GridLine, counts_up, normalized, quoted
from .rosters import COUNT, counted

# Where a heading has words of several roles the first wins, so "Number of stands" is a count.
_HEADINGS = {
    "count": "count|number|no|nr|qty|quantity|strength|size|amount|how many|total|men",
    "stand": "stand|type|kind|figure|fig|model|troop|base|composition",
    "side": "side|army|force|faction|nation|nationality|team|player",
    "note": "note|quality|remark|comment",
    "unit": "unit|element|name|formation|company|platoon|group|regiment|battalion|battery|squad|squadron",
}
_KIND_OF_STAND = re.compile(
    r"rifle|mortar|mg|gun|leader|command|officer|tank|infantry|cavalry|pike|bow|musket"
)
_MAY_NUMBER_THE_ROWS = re.compile(r"(?:unit )?(?:no|nr|number)|")


def guess(text: str, columns: Sequence[str] = (), sides: Iterable[str] = ()) -> Grid:
    """Return the grid for a roster's text. `sides` has the words for the scenario's sides."""
    side_words = set(map(normalized, sides))
    grid = Grid.of(cells.read_lines(text, punctuation_separates=not army_lists.is_list(text)))
    if len(grid.columns) == 1 and (split := _split_at_counts(grid)):
        grid = split
    heading = _heading_line(grid)
    if not heading and (len(grid.columns) == 1 or army_lists.is_list(text)):
        grid = army_lists.guess(text, side_words)
        grid.columns = list(columns) if len(columns) == len(grid.columns) else grid.columns
        return grid
    if all(counted(cell)[1] for line in grid.lines for cell in line.filled):  # "6x Rifle, 2x Mortar"
        grid = Grid.of(cells.PastedLine(line.number, [cell]) for line in grid.lines for cell in line.filled)
    _guess_lines_that_are_no_units(grid, heading, side_words)
    if len(columns) == len(grid.columns):
        grid.columns = list(columns)
    elif heading:
        _guess_columns_by_heading(grid, heading)
    else:
        _guess_columns_by_content(grid, side_words)
    _guess_units(grid)
    return grid


def _role(heading: str) -> str | None:
    """Return the role of the column under a heading, or None if the heading has any unknown word."""
    words = normalized(heading.replace("#", " no "))
    if re.sub(rf"\b({'|'.join(_HEADINGS.values())}|of)s?\b", "", words).strip():
        return None
    return next((role for role, names in _HEADINGS.items() if re.search(rf"\b({names})s?\b", words)), None)


def _split_at_counts(grid: Grid) -> Grid | None:
    """Return a table whose columns only spaces set apart, cut at each line's last number, or else None."""
    for top in grid.lines[:10]:
        headings = top.text.split()
        roles = list(map(_role, headings))
        if (
            len(set(roles)) == len(roles) > 1
            and all(roles)
            and {"count", "stand"} & set(roles[1:])
            and roles[0] != "count"
        ):
            break
    else:
        return None
    at = roles.index("count" if "count" in roles[1:] else "stand")
    lines = []
    for line in grid.lines:
        found = re.fullmatch(r"(.+) (\d{1,3})(?: (.+))?", line.text) if len(line.text) < 300 else None
        row = list(found.groups("")) if found and not PAGE_MARK.fullmatch(line.text) else [line.text]
        if line is top:
            row = [" ".join(headings[:at]), headings[at], " ".join(headings[at + 1 :])]
        lines.append(cells.PastedLine(line.number, row))
    split = Grid.of(cells.even(lines))
    question = "Only spaces set these columns apart. If they are wrong, put commas between them in the text."
    split.lines[grid.lines.index(top)].ask(question)
    return split


def _heading_line(grid: Grid) -> GridLine | None:
    for line in grid.lines[:10]:
        known = [cell for cell in line.cells if _role(cell)]
        names_units = any(normalized(cell) in ("unit", "units", "name", "unit name") for cell in known)
        if any(map(COUNT.fullmatch, line.cells)) and len(line.filled) > 1:
            break
        if len(known) > 1 or (names_units and len(line.filled) >= min(2, len(line.cells))):
            return line
    return None


def _guess_lines_that_are_no_units(grid: Grid, heading: GridLine | None, sides: Container[str]) -> None:
    """Mark the headings, sides, titles and totals. Every other line is a unit for now."""
    for line in grid.lines:
        if heading and line.cells == heading.cells:
            line.role = HEADINGS
        elif len(line.filled) == 1 and normalized(line.text) in sides:
            line.role = "side"
        elif heading and line.number < heading.number:
            line.leave_out("It is above the headings.")
        elif line.is_total:
            line.leave_out("It is a total.")
        elif PAGE_MARK.fullmatch(line.text):
            line.leave_out("It is no part of the list.")
        else:
            line.role = "unit"


def _cells_in(grid: Grid, column: int) -> list[str]:
    return [line.cells[column] for line in grid.having("unit") if line.cells[column] and len(line.filled) > 1]


def _are_counts(found: list[str]) -> bool:
    return 2 * sum(bool(COUNT.fullmatch(cell)) for cell in found) > len(found)


def _guess_columns_by_heading(grid: Grid, heading: GridLine) -> None:
    # A column headed "#" is the last to be taken for the count.
    for column in sorted(range(len(grid.columns)), key=lambda at: _may_number_rows(heading.cells[at])):
        role, found = _role(heading.cells[column]), _cells_in(grid, column)
        if role == "stand" and _are_counts(found):
            role = "count"
        if (
            role == "unit" and role in grid.columns
        ):  # With "Company" and then "Name", the second holds stands.
            role = "stand"
        if role == "count" and role not in grid.columns and _may_number_rows(heading.cells[column]):
            if column == 0 and counts_up(found):
                continue
            if column == 0 or (counts_up(found) and len(found) > 2):
                heading.ask(f"Is {quoted(heading.cells[column])} the number of stands, or only of the row?")
        if role and role not in grid.columns:
            grid.columns[column] = role
    counting = [
        column
        for column in grid.columns_for(LEFT_OUT)
        if column
        and _are_counts(_cells_in(grid, column))
        and not re.search("(?i)points|pts|cost|total", heading.cells[column])
    ]
    if "stand" not in grid.columns and any(
        _KIND_OF_STAND.search(heading.cells[at].lower()) for at in counting
    ):
        for column in counting:
            grid.columns[column] = "kind"
        heading.ask("Does each of these columns count the stands that its heading names?")
    if "unit" not in grid.columns:
        unknown = (
            at for at, role in enumerate(grid.columns) if role == LEFT_OUT and not _role(heading.cells[at])
        )
        named = next(
            (at for at in unknown if (found := _cells_in(grid, at)) and not _are_counts(found)), None
        )
        if named is not None:
            grid.columns[named] = "unit"
            heading.ask(f"Does {quoted(heading.cells[named])} hold the units’ names?")


def _may_number_rows(heading: str) -> bool:
    return bool(_MAY_NUMBER_THE_ROWS.fullmatch(normalized(heading)))


def _guess_columns_by_content(grid: Grid, sides: Container[str]) -> None:
    first = next((line for line in grid.having("unit") if len(line.filled) > 1), grid.lines[0])
    for column in range(len(grid.columns)):
        if not (found := _cells_in(grid, column)):
            role = LEFT_OUT if "unit" in grid.columns or column else "unit"
        elif any(normalized(cell) in sides for cell in found):
            role = "side"
        elif (
            column == 0
            and len(set(found)) < 3
            and sum(not COUNT.fullmatch(cell) for cell in first.filled) > 2
        ):
            first.ask("There are no headings. Is the role over each column right?")
            role = "side"
        elif not _are_counts(found):
            role = next((each for each in ("unit", "stand") if each not in grid.columns), "note")
        elif column == 0 and len(found) > 1 and counts_up(found):
            role = LEFT_OUT
            if len(found) < 3:
                first.ask("Does the first column only number the rows, or does it count the stands?")
        else:
            role = "count"
        if role != LEFT_OUT and (role in grid.columns or role == "note"):
            first.ask("There are no headings. Is the role over each column right?")
        grid.columns[column] = LEFT_OUT if role in grid.columns else role


def _guess_units(grid: Grid) -> None:
    """Tell new units from more stands of an earlier one, and from headings among them."""
    lines, side = grid.having("unit", "side"), ""
    stands_by_unit: dict[tuple[str, str], set[str]] = {}
    latest = ("", "")
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        side = line.text if line.role == "side" else grid.cell(line, "side") or side
        if line.role == "side":
            continue
        for column in grid.columns_for("unit", "stand"):
            if dates.is_surely_changed(cell := line.cells[column]):
                line.ask(dates.question(cell))
                line.cells[column] = dates.as_typed(cell)
        if counted(grid.cell(line, "unit"))[1] and (grid.cell(line, "stand") or grid.cell(line, "count")):
            line.ask("The number beside the unit’s name is not used. Does it count the stands?")
        name, stand = grid.cell(line, "unit"), counted(grid.cell(line, "stand"))[0]
        key = (normalized(side), name.casefold())
        has_more = below and below.role == "unit" and grid.cell(below, "unit") in ("", name)
        if not (name or stand):
            if line.filled == [grid.cell(line, "side")] and not (below and grid.cell(below, "side")):
                line.role = "side"
            else:
                line.leave_out("It names no unit and no stand.")
                line.ask("Is it only a heading, a total or a note?")
        elif not name and latest[1] and latest[0] == key[0]:
            line.role = "stands"
            stands_by_unit[latest].add(stand)
        elif len(line.filled) == 1 and below and not has_more and _may_be_heading(line, lines):
            line.leave_out("It is taken for a heading.")
            if not (army_lists.is_heading(line.text) or line.text.endswith(":")):
                line.ask("Or is it a unit?")
        elif name and stand and stand not in stands_by_unit.get(key, {stand}):
            line.role = "stands"
            stands_by_unit[latest := key].add(stand)
        else:
            if name and key in stands_by_unit:
                line.remark = "It is another unit of the same name."
                if len(stands_by_unit[key]) > 1:
                    line.ask("Or is it more of the one above?")
            stands_by_unit[latest := key] = {stand}


def _may_be_heading(line: GridLine, lines: list[GridLine]) -> bool:
    """Return whether a line with one cell stands out: by its form, or since most of the others have more."""
    is_marked = line.text.endswith(":") or (line.text.isupper() and army_lists.is_heading(line.text))
    return is_marked or 2 * sum(len(each.filled) > 1 for each in lines) >= len(lines)
