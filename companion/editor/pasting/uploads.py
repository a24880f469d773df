"""Turns an uploaded file into the text that pasting its cells would have given."""

import csv
import io
import zipfile
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from companion import scenario_files
from companion.engine.errors import Refused, require
from companion.engine.words import listed

from .cells import TOO_MUCH
from .grid import quoted

MB = 2**20
LARGEST_FILE, LARGEST_UNPACKED = 2 * MB, 8 * MB
_MOST_CELLS_VISITED = 1_500_000  # A sheet may be formatted, though empty, far past its last value.
_UNREADABLE = "That file is not CSV, plain text or an XLSX workbook. Save it as one, or copy its cells."


class Uploaded(NamedTuple):
    text: str
    remark: str = ""  # This names any sheets that were not read.


def read(content: bytes) -> Uploaded:
    """Return the text of a text file, or of the sheet that a workbook was saved at. Raises Refused."""
    require(len(content) <= LARGEST_FILE, f"That file is too big: the limit is {LARGEST_FILE // MB} MB.")
    if content.startswith(b"PK"):
        try:
            return _read_workbook(content)
        except Refused:
            raise
        except Exception:
            # A damaged workbook can raise nearly anything, from the ZIP, the XML or the library.
            raise Refused(_UNREADABLE) from None
    require(len(content) <= 2 * scenario_files.LARGEST_SCENARIO, TOO_MUCH)
    try:
        return Uploaded(scenario_files.decode(content))
    except scenario_files.BadScenario:
        raise Refused(_UNREADABLE) from None


def _read_workbook(content: bytes) -> Uploaded:
    try:
        # A phone unpacks this library only when a workbook is uploaded.
        from openpyxl import load_workbook
    except ImportError:
        raise Refused(
            "This phone has yet to download the part that reads workbooks. Copy the cells and paste them."
        ) from None
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        require(
            sum(part.file_size for part in archive.infolist()) <= LARGEST_UNPACKED,
            f"That workbook unpacks to more than {LARGEST_UNPACKED // MB} MB. Copy the cells and paste them.",
        )
    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    sheet = next((each for each in book.worksheets if each is book.active), book.worksheets[0])
    sheet.reset_dimensions()  # Some programs state a sheet's size wrongly.
    text = _as_text(sheet.iter_rows(values_only=True))
    if others := [quoted(name) for name in book.sheetnames if name != sheet.title]:
        return Uploaded(text, f"This is the sheet {quoted(sheet.title)}. Not read: {listed(others[:20])}.")
    return Uploaded(text)


def _as_text(rows: Iterable[tuple[object, ...]]) -> str:
    text, visited = io.StringIO(), 0
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        visited += max(len(row), 30)  # An empty row takes as long to pass as this many cells.
        require(visited <= _MOST_CELLS_VISITED and text.tell() <= LARGEST_UNPACKED, TOO_MUCH)
        last = max((at for at, value in enumerate(row) if value is not None), default=-1)
        # The tab at the end shows that any commas belong to the cells, even if there is only one column.
        writer.writerow([*map(_shown, row[: last + 1]), ""] if last >= 0 else [])
    return text.getvalue().rstrip("\n")


def _shown(value: object) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
