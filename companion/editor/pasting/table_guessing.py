"""Lays a pasted table out as a grid, and guesses what each column and line is."""

import re
from collections.abc import Sequence
from itertools import pairwise

from . import cells, dates, rolls, table_dice, tables
from .cells import PastedLine
from .grid import HEADINGS, LEFT_OUT, PAGE_MARK, Grid, GridLine, normalized, quoted

_ROLL_WORDS = re.compile(r"(?:(?:rolls?|die|dice|score|total|modified|turns?|game|d\d+|\d+d\d+) ?)++")
_DETAIL_HEADING = re.compile(r"(?:effect|description|detail|explanation|meaning|note|rule|remark|comment)s?")
_FOOT_HEADING = re.compile(r"(?:(?:die |dice )?(?:roll )?modifier|drm|key|legend|note)s?")
_RANGE_HEADINGS = {("from", "to"), ("min", "max"), ("low", "high"), ("minimum", "maximum")}
_UNFINISHED = re.compile(r"(?:,| (?:the|an?|of|and|or|to|by|with|in|on|from|for|is|are))$")
_END_OF_SENTENCE = (".", "!", "?", ".)", '."', ".”")


def guess(text: str, columns: Sequence[str] = ()) -> Grid:
    """Return the grid for a table's text. The columns' roles are guessed too, unless they are given."""
    grid = Grid.of(_laid_out(text))
    is_chosen = len(columns) == len(grid.columns)
    grid.columns = list(columns) if is_chosen else _with_only_the_rolls(grid)
    if "roll" in grid.columns:
        _guess_lines(grid)
        if not is_chosen:
            _guess_other_columns(grid)
        _put_back_dates(grid)
        _join_lines_that_start_with_a_number(grid, text)
        _ask_about_columns(grid, text)
    for line in grid.having(""):
        line.role = "row"
    return grid


def _laid_out(text: str) -> list[PastedLine]:
    """Return the lines in cells, with the rolls running down."""
    # In text from a PDF only a space follows the roll, and the commas belong to the sentences.
    as_prose = _split_at_spaces(cells.read_lines(text, punctuation_separates=False))
    lines = as_prose
    if 2 * _count_rows(as_prose) <= len(as_prose) or "|" in text:
        as_cells = cells.read_lines(text)
        if _count_rows(as_cells) > _count_rows(as_prose) or not _count_rows(as_prose):
            lines = as_cells
    if lines and not _count_rows(lines):  # The rolls may run across, with only spaces between.
        lines = cells.even([PastedLine(line.number, _at_capitals(" ".join(line.cells))) for line in lines])
    if lines and len(lines[0].cells) == 1:  # Each roll has a line of its own, and its result the next.
        return [PastedLine(number, [cell, ""]) for number, (cell,) in lines]
    return _with_rolls_running_down(lines)


def _count_rows(lines: list[PastedLine]) -> int:
    return sum(
        any(map(rolls.looks_like_roll, line.cells)) and sum(map(bool, line.cells)) > 1 for line in lines
    ) or sum(bool(rolls.span_of(line.cells[0])) for line in lines)


def _split_at_spaces(lines: list[PastedLine]) -> list[PastedLine]:
    """Split off the roll, or the heading of the rolls, where only a space follows it."""
    split: dict[int, list[str]] = {}
    # Beside "3 - Rout", "1 - 2 stands lost" is a row for 1.
    has_dashes = any(re.match(r"\d\S* [-–—] [^\W\d]", line.cells[0]) for line in lines)
    for at, (_, (first, *others)) in enumerate(lines):
        if not any(others[:1]) and not _is_roll_heading(first):
            words = re.sub(r"^(\d+) [-–—] (?=\d+ \w)", r"\1: ", first) if has_dashes else first
            row, heading = rolls.split_off_roll(words), _split_off_roll_heading(first)
            is_heading = heading and not split and _are_codes(heading[1].split())  # such as "Roll 10 20 30"
            if parts := heading if is_heading else row or heading:
                split[at] = parts + others[1:]
    # Each word with a capital may start a column, if that gives every line the same number of them.
    pieces = _pieces(split, lines)
    widths = {len(each) for each in pieces.values()}
    has_headings = any(not rolls.span_of(split[at][0]) for at in pieces)
    is_one_result = any(len(each) == 2 and each[1] == "Result" for each in pieces.values())
    if (
        len(widths) == 1
        and len(pieces) > 1
        and not is_one_result
        and (has_headings or _are_codes(*pieces.values()))
    ):
        split |= {at: [split[at][0], *each] for at, each in pieces.items()}
    return cells.even([PastedLine(line.number, split.get(at, line.cells)) for at, line in enumerate(lines)])


def _pieces(split: dict[int, list[str]], lines: list[PastedLine]) -> dict[int, list[str]]:
    """Return what follows the roll of the headings and of each row, cut up as if it were in columns."""
    pieces: dict[int, list[str]] = {}
    for at, (roll, words, *others) in split.items():
        is_signed = re.fullmatch(r"[-+−–]\d\d?", roll)
        if is_signed and pieces and re.match(r"[1-9]\d*(?![dD])", split[max(pieces)][0]):
            break  # The modifiers start here.
        if not any(others):
            pieces[at] = _at_capitals(words)
            # A dash after the roll is a result of its own, if the row would be one short without it.
            dash = lines[at].cells[0].removesuffix(words).split()[-1:]
            if len(pieces[at]) + 1 == len(pieces[min(pieces)]) and dash and dash[0] in "-–—":
                pieces[at] = dash + pieces[at]
    return pieces


def _split_off_roll_heading(line: str) -> list[str] | None:
    words = line.split(" ")
    for length in range(min(len(words) - 1, 6), 0, -1):
        heading, rest = " ".join(words[:length]), " ".join(words[length:])
        is_sentence = rest.endswith(_END_OF_SENTENCE) or (rest[0].islower() and rest.count(" ") > 1)
        if (
            _is_roll_heading(heading)
            and not is_sentence
            and (table_dice.named_in(heading) or line[0].isupper())
        ):
            return [heading, rest]
    return None


def _at_capitals(words: str) -> list[str]:
    return re.split(r" ?\| ?" if "|" in words else " " if words.islower() else r" (?![a-zß-ÿ(])", words)


def _are_codes(*rows: Sequence[str]) -> bool:
    return all(re.fullmatch(r"[^a-z ]{1,5}", cell) for row in rows for cell in row if cell)


def _is_roll_heading(cell: str) -> bool:
    """Return whether a cell only names the dice or the roll, as "Die roll" and "3d6 (count 5+)" do."""
    words = normalized(
        re.sub(r"\([^()]*\)|\b\d+ ?[x×]? (?=[dD])|[-+] ?(?:\d+|mod\w*|DRMs?)\b", "", cell[:60])
    )
    return bool(
        _ROLL_WORDS.fullmatch(re.sub(r"\b(?:average|percentile|exploding) |^d$|^dav$", "die ", words))
    )


def _with_rolls_running_down(lines: list[PastedLine]) -> list[PastedLine]:
    """Swap the rows and the columns if the rolls run across the top, and none run down."""
    if any(
        rolls.looks_like_roll(line.cells[0]) and not all(map(rolls.span_of, line.cells)) for line in lines
    ):
        return lines
    for at, line in enumerate(lines[:-1]):
        across = [cell for cell in line.cells[1:] if cell]
        is_top = not any(any(each.cells[1:]) for each in lines[:at])
        if is_top and len(across) > 1 and all(map(rolls.looks_like_roll, across)):
            if any(rolls.span_of(each.cells[0]) for each in lines[at + 1 :]):
                break
            swapped = zip(*(each.cells for each in lines[at:]), strict=True)
            return cells.even(lines[:at] + [PastedLine(line.number, list(each)) for each in swapped])
    return lines


def _with_only_the_rolls(grid: Grid) -> list[str]:
    """Return roles in which one column holds the rolls, and all the others results."""

    def evidence(column: int) -> tuple[bool, bool, bool]:
        found = [line.cells[column] for line in grid.lines if len(line.filled) > 1]
        count = sum(map(rolls.looks_like_roll, found))
        is_headed = any(map(_is_roll_heading, found[:2])) and "total" not in map(normalized, found[:2])
        is_numbering = any(cell.casefold() in ("#", "no", "no.", "row") for cell in found[:1])
        return count > 0 and is_headed, count > 0 and not is_numbering, count > 0

    best = max(range(len(grid.columns)), key=evidence)
    return ["roll" if column == best else "result" for column in range(len(grid.columns))]


def _guess_lines(grid: Grid) -> None:
    column = grid.columns.index("roll")

    def is_row(line: GridLine) -> bool:
        return rolls.looks_like_roll(line.cells[column]) and len(line.filled) > 1

    # A roll may stand on a line of its own, but so may a date or a number above the headings.
    first = next((at for at, line in enumerate(grid.lines) if is_row(line)), len(grid.lines))
    alone = [at for at, line in enumerate(grid.lines[:first]) if rolls.span_of(line.cells[column])]
    if alone and not any(len(line.filled) > 1 for line in grid.lines[alone[0] : first]):
        first = alone[0]
    _guess_lines_above(grid.lines[:first], column)
    repeated = [line.cells for line in grid.lines[:first]]
    above: GridLine | None = None  # This is the last line of the row before.
    last_row = _last_row(grid, column)
    for at, line in enumerate(grid.lines[first:], first):
        if _starts_the_foot(line, above, column):
            _guess_lines_below(grid, grid.lines[at:])
            return
        if above and _starts_another_table(grid, at, column):
            _leave_out_the_rest(grid.lines[at - (above.role == "wrapped" and bool(above.doubt)) :])
            return
        if line.cells in repeated:
            line.leave_out("It repeats a line above.")
        elif PAGE_MARK.fullmatch(line.text) or (line.is_total and not is_row(line)):
            line.leave_out("It is no part of the table.")
        elif _is_page_number(line, grid.lines[at + 1 : at + 2], column):
            line.leave_out("It is a number with no result.")
            line.ask("Is it only a page’s number?")
        elif rolls.looks_like_roll(line.cells[column]) or above is None:
            line.role = "row"
            repeated.append(line.cells)
        elif at > last_row and not _goes_on(line, above, grid, column):
            _guess_lines_below(grid, grid.lines[at:])
            return
        elif line.cells[column] and len(line.filled) > 1:
            line.role = "row"
        else:
            _join(line, above, column)
        above = above if line.role == LEFT_OUT else line


def _last_row(grid: Grid, column: int) -> int:
    """Return the index of the last line with a roll, which a modifier such as "+1 In cover" is not."""
    last, above = 0, None
    for at, line in enumerate(grid.lines):
        if rolls.span_of(line.cells[column]):
            if _starts_the_foot(line, above, column):
                break
            last, above = at, line
    return last


def _guess_lines_above(lines: list[GridLine], column: int) -> None:
    """Find the title and the headings among the lines above the first roll."""
    wide = [line for line in lines if len(line.filled) > 1]
    named = [line for line in wide if _is_roll_heading(line.cells[column])]
    heading = next(reversed(named or wide), None)
    if named and wide[-1] is not heading and not wide[-1].cells[column]:
        heading = wide[-1]  # The headings take two lines, and the lower names the columns.
        heading.cells[column] = named[-1].cells[column]
    is_above = True
    for line in lines:
        if line is heading:
            line.role, is_above = HEADINGS, False
        elif not is_above and len(line.filled) > 1:
            line.role = "row"
        elif _is_roll_heading(line.text) and not heading:
            line.role, heading = HEADINGS, line
        elif normalized(line.text) in tables.PLAIN_HEADINGS:
            line.leave_out("It is a heading.")
        elif is_above and not any(each.role == "title" for each in lines) and not line.text.endswith("."):
            line.role = "title"
        else:
            line.role = "note"
            if not is_above:
                line.ask("This stands between the headings and the first roll. Is it a note, or a row?")
    if heading and not named and len(heading.filled) == 2 and heading.cells[column]:
        is_plain = any(normalized(cell) in tables.PLAIN_HEADINGS for cell in heading.filled)
        if not (is_plain or table_dice.named_in(heading.cells[column])):
            heading.ask("Are these the headings, or a row whose roll cannot be read?")


def _starts_the_foot(line: GridLine, above: GridLine | None, column: int) -> bool:
    """Return whether a line is a heading such as "Modifiers", or a signed number below unsigned rolls."""
    if above is None:
        return False
    is_modifier = re.fullmatch(r"[-+−–]\d\d?", line.cells[column]) and tables.modifier_in(line)
    return bool(
        _FOOT_HEADING.fullmatch(normalized(line.text))
        or (is_modifier and not re.match(r"[-+−–0<≤]", above.cells[column]))
    )


def _is_page_number(line: GridLine, below: Sequence[GridLine], column: int) -> bool:
    has_a_result = any(
        len(each.filled) == 1 and not rolls.span_of(each.text) and not PAGE_MARK.fullmatch(each.text)
        for each in below
    )
    return line.text.isdigit() and line.text == line.cells[column] and not has_a_result


def _starts_another_table(grid: Grid, at: int, column: int) -> bool:
    """Return whether a line has the headings of rolls, and the rolls below it begin again."""
    if at + 1 == len(grid.lines) or not _is_roll_heading(grid.lines[at].cells[column]):
        return False
    return _is_covered(grid.lines[at + 1], grid.having("row"), column)


def _is_covered(line: GridLine, rows: Sequence[GridLine], column: int) -> bool:
    """Return whether a line's lowest roll is one that any of these rows has."""
    span = rolls.span_of(line.cells[column])
    others = (rolls.span_of(row.cells[column]) for row in rows)
    return bool(span) and any(other and span and other[0] <= span[0] <= other[1] for other in others)


def _leave_out_the_rest(lines: Sequence[GridLine]) -> None:
    for line in lines:
        line.leave_out("It belongs to another table.")
    lines[0].doubt = "Does a second table start here? Paste that one by itself."


def _goes_on(line: GridLine, above: GridLine, grid: Grid, column: int) -> bool:
    """Return whether a line below the last roll still belongs to the rows."""
    if _explains_a_result(line, grid) or (len(line.filled) == 1 and tables.modifier_in(line)):
        return False
    if len(line.filled) > 1 or not line.cells[column]:
        return not tables.modifier_in(line)
    ends = [each.text.endswith(_END_OF_SENTENCE) for each in grid.having("row", "wrapped")[-40:]]
    is_roll_alone = above.filled == [above.cells[column]] and above.role == "row"
    is_cut_short = bool(_UNFINISHED.search(above.text)) or (any(ends) and not ends[-1])
    return is_roll_alone or is_cut_short or line.text[0].islower()


def _join(line: GridLine, above: GridLine, column: int) -> None:
    line.role, line.remark = "wrapped", "It is joined to the row above."
    is_awaited = (above.role == "row" and len(above.filled) == 1) or _UNFINISHED.search(above.text)
    if re.search(r"[^\W\d]-$", above.text) and line.text[0].islower():
        line.ask("Is the hyphen above only there to break a word? It is taken out.")
    elif not (is_awaited or line.text[0].islower() or line.text.endswith(_END_OF_SENTENCE)):
        line.ask("This has no roll. Does it belong to the row above?")
    if line.filled == [line.cells[column]] and column + 1 < len(line.cells):
        line.cells[column : column + 2] = "", line.cells[column]


def _guess_lines_below(grid: Grid, lines: list[GridLine]) -> None:
    for line in lines:
        if _FOOT_HEADING.fullmatch(normalized(line.text)):
            line.leave_out("It is a heading.")
        elif PAGE_MARK.fullmatch(line.text):
            line.leave_out("It is no part of the table.")
        elif _explains_a_result(line, grid):
            line.role = "meaning"
        else:
            line.role = "modifier" if tables.modifier_in(line) else "note"
    is_prose = grid.having("wrapped") or any(
        each.text.endswith(_END_OF_SENTENCE) for each in grid.having("row")
    )
    if lines[0].role == "note" and is_prose and not re.match(r"[*†]|Note", lines[0].text):
        lines[0].ask("Is this a note on the whole table, or more of the row above?")
    for line in lines:
        if line.role == "note" and len(line.filled) > 1 and rolls.span_of(line.filled[0]):
            line.ask("This is below the table. Is it a note, or a row?")


def _explains_a_result(line: GridLine, grid: Grid) -> bool:
    meaning = tables.meaning_in(line)
    return bool(meaning and any(meaning[0] in row.cells for row in grid.having("row")))


def _guess_other_columns(grid: Grid) -> None:
    """Find further rolls, the upper ends of ranges, and notes among the columns taken for results."""
    first, rows = grid.columns.index("roll"), grid.having("row")
    headings = [normalized(cell) for cell in grid.headings]
    first_rolls = {rolls.span_of(line.cells[first]) for line in rows}
    for column in grid.columns_for("result"):
        found = [line.cells[column] for line in rows if line.cells[column]]
        are_rolls = found and all(map(rolls.looks_like_roll, found))
        if grid.headings[column].casefold() in ("#", "no", "no.", "row") and column < first:
            grid.columns[column] = LEFT_OUT
        elif not (headings[column] or any(line.cells[column] for line in grid.having("row", "wrapped"))):
            grid.columns[column] = LEFT_OUT if rows and len(rows[0].filled) > 1 else "result"
        elif (headings[column - 1], headings[column]) in _RANGE_HEADINGS:
            grid.columns[column] = "to"
        elif (
            are_rolls
            and column > first + 1
            and (headings[column] == headings[first] or _is_roll_heading(grid.headings[column]))
            and column + 1 < len(headings)
        ):
            grid.columns[column] = "roll"
            is_another = (
                headings[first] and headings[column + 1 : column + 2] != headings[first + 1 : first + 2]
            )
            if is_another or first_rolls & set(map(rolls.span_of, found)):
                grid.columns[column:] = [LEFT_OUT] * (len(headings) - column)
                rows[0].ask("Is that a second table on the right? It is left out. Paste it by itself.")
                break
    results = grid.columns_for("result")
    details = [column for column in results if _DETAIL_HEADING.fullmatch(headings[column])]
    if "result" in headings:  # Columns to pick from would not have one that is called so.
        details = [column for column in results if headings[column] not in ("result", "")]
    if len(details) == len(results):  # One of them must be the result.
        main = "effect" if "effect" in headings else "".join(headings[column] for column in results[:1])
        details = [column for column in details if headings[column] != main]
    for column in details:
        grid.columns[column] = "detail"


def _put_back_dates(grid: Grid) -> None:
    """Put the likeliest entry in the place of each that a spreadsheet has made into a date."""
    rolled = grid.columns_for("roll", "to")
    for line in grid.having("row", HEADINGS):
        for column, cell in enumerate(line.cells):
            is_roll = column in rolled and line.role == "row"
            if grid.columns[column] != LEFT_OUT and (dates.is_date if is_roll else dates.is_surely_changed)(
                cell
            ):
                line.ask(dates.question(cell))
                line.cells[column] = dates.as_typed(cell)


def _join_lines_that_start_with_a_number(grid: Grid, text: str) -> None:
    """Find the wrapped lines, such as "3 inches and is pinned.", that have been taken for rows."""
    rows = grid.having("row")
    if grid.columns != ["roll", "result"] or not rows:
        return
    lines = grid.having("row", "wrapped")
    for above, line in pairwise(lines):
        if line.role != "row" or above.text.endswith(_END_OF_SENTENCE) or " ".join(line.cells) not in text:
            continue
        starts_small = line.cells[1][:1].islower() and not rows[0].cells[1][:1].islower()
        ends_a_sentence = line.text.endswith(_END_OF_SENTENCE)
        if starts_small or (ends_a_sentence and _is_covered(line, rows[: rows.index(line)][-20:], 0)):
            line.role = "wrapped"
            line.ask(f"Does {quoted(' '.join(line.cells))} go on from the line above, or is it a row?")


def _ask_about_columns(grid: Grid, text: str) -> None:
    rows, heading = grid.having("row"), next(iter(grid.having(HEADINGS)), None)
    results = grid.columns_for("result")
    if not rows:
        return
    if len(results) > grid.columns.count("roll") and not all(grid.headings[column] for column in results):
        if heading is None:
            heading = GridLine(rows[0].number, [""] * len(grid.columns), HEADINGS)
            grid.lines.insert(grid.lines.index(rows[0]), heading)
        for place, column in enumerate(results, 1):
            heading.cells[column] = heading.cells[column] or f"Column {place}"
        heading.ask("What is each column of results called? Or is one only more of the result?")
    elif heading and " ".join(heading.filled) in text and results:  # Only spaces set the columns apart.
        pieces = [len(_at_capitals(line.cells[results[0]])) for line in [heading, *rows]]
        if len(results) > grid.columns.count("roll"):
            if not _are_codes(*(line.cells[1:] for line in rows)):
                heading.ask("Only spaces set these columns apart. Are they right, or is it one result?")
        elif min(pieces) > 1 and not any(line.text.endswith(_END_OF_SENTENCE) for line in rows):
            heading.ask("Is this one column of results? If not, put a | between the columns in the text.")
