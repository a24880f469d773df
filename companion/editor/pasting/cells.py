"""Splits text that was pasted or saved from a spreadsheet into rows of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from companion.engine.errors import Refused

LONGEST = 100_000  # A paste has at most this many characters.
MOST_ROWS = 2000
MOST_COLUMNS = 100

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\ufeff\u200b\u2060\u00ad\u200e\u200f\x00-\x08\x0e-\x1f\x7f]")
# Chats and wikis put these Markdown lines in and around a table.
_MARKDOWN_LINES = re.compile(r"^ *(?:```\w*|\|[-:| ]*+) *$", re.MULTILINE)
_EXCEL_SEPARATOR_LINE = re.compile(r'\s*"?sep=(.)"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)


class PastedLine(NamedTuple):
    number: int  # This is the line's number in the pasted text, counting from 1.
    cells: list[str]


def read_lines(text: str) -> list[PastedLine]:
    """Return rows of equal width, without empty rows, empty columns or extra spaces. Raises Refused."""
    if len(text) > LONGEST:
        raise Refused(f"That is too much to paste: the limit is {LONGEST:,} characters.")
    text = re.sub("\r+\n?", "\n", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))
    text = _MARKDOWN_LINES.sub("", text)
    if hint := _EXCEL_SEPARATOR_LINE.match(text):
        text = "\n" * hint[0].count("\n") + text[hint.end() :]
    found = _split(text, hint[1] if hint and hint[1] in ",;\t|" else _separator(text))
    used = sorted({column for line in found for column, cell in enumerate(line.cells) if cell})
    if len(found) > MOST_ROWS or len(used) > MOST_COLUMNS:
        raise Refused(
            f"That is too much to paste: the limit is {MOST_ROWS:,} rows of {MOST_COLUMNS} columns."
        )
    return [
        PastedLine(number, [cells[column] if column < len(cells) else "" for column in used])
        for number, cells in found
    ]


def _separator(text: str) -> str:
    """Return the character that separates the cells.

    Commas and semicolons also occur inside cells, but there a space follows them.
    """
    unquoted = re.sub(r'(?<![^,;\t\n])"(?:[^"]|"")*"', "x", text).split("\n")
    if sum(line.lstrip().startswith("|") for line in unquoted) > 1:
        return "|"

    def evidence(mark: str) -> tuple[int, int]:
        widths = Counter(line.count(mark) for line in unquoted if mark in line)
        without_space = sum(bool(re.search(f"{mark}(?! )", line)) for line in unquoted)
        return without_space, max(widths.values(), default=0)

    best = max(";,", key=evidence)
    if 2 * sum("\t" in line.strip() for line in unquoted) > evidence(best)[0]:
        return "\t"
    # Copied cells with empty neighbours still end in a tab, and any commas are part of their text.
    return "\t" if "\t" in text and not evidence(best)[0] else best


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
        cells = [" ".join(cell.split()) for cell in row]
        if any(cells):
            found.append(PastedLine(number, cells))
        number = reader.line_num + 1
    return found
