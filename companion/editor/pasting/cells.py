"""Splits text that was pasted or saved from a spreadsheet into rows of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from companion.engine.errors import Refused, require

LONGEST = 100_000  # A paste has at most this many characters.
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 2000, 100, 30_000
TOO_MUCH = (
    f"That is too much to paste: the limit is {LONGEST:,} characters, in {MOST_ROWS:,} rows, "
    f"{MOST_COLUMNS} columns and {MOST_CELLS:,} cells."
)

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\ufeff\u200b\u2060\u00ad\u200e\u200f\x00-\x08\x0e-\x1f\x7f]")
# These hold no words: a code fence, a ruled line, and the line under a Markdown table's headings.
_RULED_LINES = re.compile(r"^ *+(?:```\w*|[-=_+:| ]{3,}+)$", re.MULTILINE)
_EXCEL_SEPARATOR_LINE = re.compile(r'\s*+"?sep=(.)"?[,;\t ]*+(?=\n|\Z)', re.IGNORECASE)
_MARKDOWN = re.compile(
    r"^#{1,6} (?=\w)|(\*{1,3}|__|`)(?P<stressed>[^\s*_`][^*`]{0,500}?)\1"
    r"|\[\[(?:[^][|]*+\|)?(?P<page>[^][|]++)]]|\[(?P<link>[^][]++)]\(http[^()]*+\)"
    r"|^_(?P<slanted>[^_]++)_$|\\(?P<escaped>[-+.*_#!])"
)
_PROGRAMS_FORMATS = {
    r"<(?:!doctype html|html|table)\b": "HTML",
    r"<\?xml|<[a-z]{3,}+[ >]": "XML",
    r'\[?\s*+{\s*+"': "JSON",
}
# Two spaces set cells apart, unless they only follow the end of a sentence.
_CELL_AMONG_SPACES = re.compile(r"\S(?:\S| (?=\S)|(?<=[a-z][.!?])  (?=\S))*+")


class PastedLine(NamedTuple):
    number: int  # This is the line's number in the pasted text, counting from 1.
    cells: list[str]


def plain_text(text: str) -> str:
    """Return the text without invisible characters or ruled lines, line for line. Raises Refused."""
    require(len(text) <= LONGEST, TOO_MUCH)
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text.encode(errors="replace").decode()))
    text = re.sub("\r++\n?|[\x0b\x85\u2028]", "\n", text.replace("\xa0", " "))
    for start, name in _PROGRAMS_FORMATS.items():
        require(
            not re.match(start, text.lstrip(), re.IGNORECASE),
            f"That is {name}, which is written for programs. Export it as text or CSV, or copy it as it "
            "shows on the screen.",
        )
    return _RULED_LINES.sub("", re.sub(r"(?m)^> (?![\d ])", "", text))  # Markdown quotes a line with ">".


def read_lines(text: str, *, punctuation_separates: bool = True) -> list[PastedLine]:
    """Return rows of equal width, without empty rows, empty columns or extra spaces. Raises Refused.

    Cells are set apart by tabs, wide gaps or, if `punctuation_separates`, commas, semicolons or bars.
    """
    text = plain_text(text)
    if hint := _EXCEL_SEPARATOR_LINE.match(text):
        text = "\n" * hint[0].count("\n") + text[hint.end() :]
    separator = hint[1] if hint and hint[1] in ",;\t|" else _separator(text)
    if separator == "|" and punctuation_separates:
        found = _split_at_bars(text)
    elif separator == " " or not punctuation_separates:
        found = _split(text, "\t") if "\t" in text else _split_at_gaps(text)
    else:
        found = _split(text, separator)
    return even([PastedLine(number, [*map(tidy, cells)]) for number, cells in found if cells])


def even(lines: list[PastedLine]) -> list[PastedLine]:
    """Return the lines that are not empty, with a cell for each column that is not. Raises Refused."""
    lines = [line for line in lines if any(line.cells)]
    used = sorted({column for line in lines for column, cell in enumerate(line.cells) if cell})
    require(
        len(lines) <= MOST_ROWS and len(used) <= MOST_COLUMNS and len(lines) * len(used) <= MOST_CELLS,
        TOO_MUCH,
    )
    return [
        PastedLine(number, [cells[column] if column < len(cells) else "" for column in used])
        for number, cells in lines
    ]


def tidy(cell: str) -> str:
    """Return a cell's words, without Markdown's marks, its HTML or extra spaces."""
    words = " ".join(re.sub(r"</?(?:b|i|u|em|strong)>", "", re.sub(r"<br ?/?>|&nbsp;", " ", cell)).split())
    return _MARKDOWN.sub(lambda found: found[found.lastgroup] if found.lastgroup else "", words)


def as_typed(cell: str) -> str:
    """Return a cell that the user has edited, on one line and without invisible characters."""
    return " ".join(_INVISIBLE.sub("", cell).split())


def _separator(text: str) -> str:
    """Return the character that separates the cells, which is a space if they are lined up in columns.

    Commas and semicolons also occur inside cells, but there a space follows them.
    """
    lines = re.sub(r'(?<![^,;\t\n])"(?:[^"]|"")*+"', "x", text).split("\n")
    if sum(line.lstrip().startswith("|") for line in lines) > 1:
        return "|"

    def evidence(mark: str) -> tuple[int, int]:
        widths = Counter(line.count(mark) for line in lines if mark in line)
        without_space = sum(bool(re.search(f"[{mark}](?! )", line)) for line in lines)
        return without_space, max(widths.values(), default=0)

    best = max("|;,", key=evidence)
    without_space, lines_of_one_width = evidence(best)
    if 2 * sum("\t" in line.strip() for line in lines) > without_space:
        return "\t"
    # Copied cells with empty neighbours still end in a tab, and any commas are part of their text.
    if "\t" in text and not without_space:
        return "\t"
    with_gaps = sum(len(_CELL_AMONG_SPACES.findall(line)) > 1 for line in lines)
    return " " if with_gaps > max(1, without_space, lines_of_one_width) else best


def _split_at_bars(text: str) -> list[PastedLine]:
    return [
        PastedLine(number, [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)])
        for number, line in enumerate(re.sub(r"(?m)^ *+\|", "", text).split("\n"), 1)
    ]


def _split_at_gaps(text: str) -> list[PastedLine]:
    """Split lines at wide gaps. In a line that lacks some cells, each goes to the column that it is under."""
    lines = [list(_CELL_AMONG_SPACES.finditer(line)) for line in text.split("\n")]
    starts = [cell.start() for cell in max(lines, key=len)]
    require(len(starts) <= MOST_COLUMNS, TOO_MUCH)
    found = []
    for number, line in enumerate(lines, 1):
        cells: list[str] = []
        for at, cell in enumerate(line):
            free = range(len(cells), len(starts) - len(line) + at + 1)
            column = min(free, key=lambda each: abs(starts[each] - cell.start()))
            cells += [""] * (column - len(cells)) + [cell[0]]
        found.append(PastedLine(number, cells))
    return found


def _split(text: str, separator: str) -> list[PastedLine]:
    try:
        return _read(text, separator, strict=True)
    except csv.Error:
        if separator == "\t":  # A copied cell may begin with a quotation mark that is part of its text.
            return _read(text, separator, ignore_quotes=True)
    # An unclosed quotation mark takes every later row into its cell. An added last row shows if one has.
    *_, last = _read(f"{text}\n.", separator)
    if last.number <= text.count("\n") + 1:
        raise Refused(
            f'Line {last.number} opens a quotation mark (") that never closes. Close it or remove it.'
        )
    return _read(text, separator)


def _read(
    text: str, separator: str, *, strict: bool = False, ignore_quotes: bool = False
) -> list[PastedLine]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_NONE if ignore_quotes else csv.QUOTE_MINIMAL,
    )
    found, number = [], 1
    for row in reader:
        found.append(PastedLine(number, row))
        number = reader.line_num + 1
    return found
