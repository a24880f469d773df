"""Text that was pasted or saved from a spreadsheet, as rows of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from companion.engine.errors import Refused

LONGEST = 100_000  # characters
MOST_ROWS = 2000
MOST_COLUMNS = 100

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\ufeff\u200b\u2060\u00ad\u200e\u200f\x00-\x08\x0e-\x1f\x7f]")
# Chats and wikis draw a table with these.
_RULES_AND_FENCES = re.compile(r"^ *(?:```\w*|\|[-:| ]*+) *$", re.MULTILINE)
_EXCELS_HINT = re.compile(r'\s*"?sep=(.)"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)


class PastedLine(NamedTuple):
    number: int  # in the text, from 1
    cells: list[str]


def read_lines(text: str) -> list[PastedLine]:
    """All of one width, with no empty row or column, and single spaces in the cells. Raises Refused."""
    if len(text) > LONGEST:
        raise Refused(f"That is too much to paste: the limit is {LONGEST:,} characters.")
    text = re.sub("\r+\n?", "\n", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))
    text = _RULES_AND_FENCES.sub("", text)
    if hint := _EXCELS_HINT.match(text):
        text = "\n" * hint[0].count("\n") + text[hint.end() :]
    found = _split(text, hint[1] if hint and hint[1] in ",;\t|" else _separator(text))
    used = sorted({place for line in found for place, cell in enumerate(line.cells) if cell})
    if len(found) > MOST_ROWS or len(used) > MOST_COLUMNS:
        raise Refused(
            f"That is too much to paste: the limit is {MOST_ROWS:,} rows of {MOST_COLUMNS} columns."
        )
    return [
        PastedLine(number, [cells[place] if place < len(cells) else "" for place in used])
        for number, cells in found
    ]


def _separator(text: str) -> str:
    """Commas and semicolons also turn up inside cells, but there a space follows them."""
    unquoted = re.sub(r'(?<![^,;\t\n])"(?:[^"]|"")*"', "x", text).split("\n")
    if sum(line.lstrip().startswith("|") for line in unquoted) > 1:
        return "|"

    def evidence(mark: str) -> tuple[int, int]:
        widths = Counter(line.count(mark) for line in unquoted if mark in line)
        tight = sum(bool(re.search(f"{mark}(?! )", line)) for line in unquoted)
        return tight, max(widths.values(), default=0)

    best = max(";,", key=evidence)
    if 2 * sum("\t" in line.strip() for line in unquoted) > evidence(best)[0]:
        return "\t"
    # Copied cells with nothing beside them still end in a tab, and their commas are their own.
    return "\t" if "\t" in text and not evidence(best)[0] else best


def _split(text: str, separator: str) -> list[PastedLine]:
    try:
        return _read(text, separator, strict=True)
    except csv.Error:
        if separator == "\t":  # a copied cell may begin with a quotation mark of its own
            return _read(text, separator, plain=True)
    # Left open, a quotation mark would take every later row into its cell.
    *_, last = _read(f"{text}\n.", separator)
    if last.number <= text.count("\n") + 1:
        raise Refused(
            f'Line {last.number} opens a quotation mark (") that never closes. Close it or remove it.'
        )
    return _read(text, separator)


def _read(text: str, separator: str, *, strict: bool = False, plain: bool = False) -> list[PastedLine]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
    )
    found, number = [], 1
    for row in reader:
        cells = [" ".join(cell.split()) for cell in row]
        if any(cells):
            found.append(PastedLine(number, cells))
        number = reader.line_num + 1
    return found
