"""An uploaded file reads as its cells would if they were pasted."""

import zipfile
from datetime import datetime
from io import BytesIO

import pytest

from companion.editor.pasting import cells, uploads
from companion.engine.errors import Refused
from tests.support.workbooks import workbook


def rows(content):
    return [line.cells for line in cells.read_lines(uploads.read(content).text)]


def with_part(content, name, change):
    changed = BytesIO()
    with zipfile.ZipFile(BytesIO(content)) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return changed.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_csv_file_in_any_usual_encoding(encoding):
    assert rows("Name;Table\r\nZoë Müller;1\r\n".encode(encoding)) == [["Name", "Table"], ["Zoë Müller", "1"]]


def test_a_workbooks_numbers_dates_and_awkward_texts():
    content = workbook(
        Chart=[["D6", None, "Result"], [], [datetime(2026, 1, 3), None, 'Back 6",\nor more'], [4.0, None, 2]]
    )
    assert rows(content) == [["D6", "Result"], ["2026-01-03", 'Back 6", or more'], ["4", "2"]]


def test_commas_in_a_workbook_of_one_column_separate_nothing():
    assert rows(workbook(Names=[["Ek, Bo"], ["Wu, Cy"]])) == [["Ek, Bo"], ["Wu, Cy"]]


def test_the_sheets_that_are_not_read_are_named():
    uploaded = uploads.read(workbook(Saturday=[["Al"]], Sunday=[["Bo"]]))
    assert (uploaded.text.strip(), uploaded.remark) == (
        "Al",
        "This is the sheet “Saturday”. Not read: “Sunday”.",
    )


SHEET = "xl/worksheets/sheet1.xml"
ONE_CELL = workbook(Names=[["Al"]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"%PDF-1.7", "not CSV, plain text or an XLSX"),
        (ONE_CELL[:-200], "not CSV, plain text or an XLSX"),
        (with_part(ONE_CELL, SHEET, lambda xml: xml[:-30]), "not CSV, plain text or an XLSX"),
        (with_part(ONE_CELL, SHEET, lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml), "not CSV"),
        (with_part(ONE_CELL, SHEET, lambda xml: xml + b" " * 8 * 2**20), "unpacks to more than 8 MB"),
        (
            with_part(ONE_CELL, SHEET, lambda xml: xml.replace(b'<row r="1"', b'<row r="999999999"')),
            "too much",
        ),
        (b"a" * (2 * 2**20 + 1), "the limit is 2 MB"),
    ],
    ids=["a PDF", "cut short", "bad XML", "entities", "unpacks too far", "a far row", "too big"],
)
def test_a_file_that_cannot_be_read_is_refused(content, message):
    with pytest.raises(Refused, match=message):
        uploads.read(content)
