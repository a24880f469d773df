"""Cells read the same however a spreadsheet wrote them."""

import pytest

from companion.editor.pasting import cells
from companion.engine.errors import Refused

CLEAN = [["Roll", "Result"], ["1-2", "Hit, and pinned"], ["3-6", 'Back 6"; no loss']]


def rows(text):
    return [line.cells for line in cells.read_lines(text)]


@pytest.mark.parametrize(
    "text",
    [
        'Roll\tResult\n1-2\tHit, and pinned\n3-6\tBack 6"; no loss',
        'Roll,Result\r\n1-2,"Hit, and pinned"\r\n3-6,"Back 6""; no loss"\r\n',
        'Roll;Result\r1-2;Hit, and pinned\r3-6;"Back 6""; no loss"\r',
        '\ufeffsep=;\nRoll;Result\n1-2;Hit, and pinned\n3-6;"Back 6""; no loss"',
        '\n\tRoll\t\tResult\t\n\t\t\t\n\t 1-2\t\tHit,\u00a0and  pinned\t\n\t3-6\t\tBack 6"; no loss\u200b',
        '"Roll", "Result"\n"1-2" , "Hit,\nand pinned"\n"3-6", "Back 6""; no loss"',
    ],
)
def test_every_way_of_saving_reads_the_same(text):
    assert rows(text) == CLEAN


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1,Hit; retreat\n2,Miss; stay", [["1", "Hit; retreat"], ["2", "Miss; stay"]]),
        ("Smith, Jo;1\nLee, Al;2", [["Smith, Jo", "1"], ["Lee, Al", "2"]]),
        ("A;1,5\nB;2,5", [["A", "1,5"], ["B", "2,5"]]),
        ("1, Hit\n2, Miss", [["1", "Hit"], ["2", "Miss"]]),
        ("Smith, Jo\t\nLee, Al\t", [["Smith, Jo"], ["Lee, Al"]]),
        ('1\t"Tiger" tank\n2\tNone', [["1", '"Tiger" tank'], ["2", "None"]]),
        ("Title\na,b", [["Title", ""], ["a", "b"]]),
        ("Le\u0301gion", [["Légion"]]),
        (" \n\n", []),
    ],
)
def test_punctuation_inside_cells_stays_there(text, cells):
    assert rows(text) == cells


def test_rows_keep_their_line_numbers():
    assert [line.number for line in cells.read_lines('sep=,\n\na,"two\nlines"\n,\nb,c')] == [3, 6]


def test_an_open_quotation_mark_is_named():
    with pytest.raises(Refused, match="Line 2 opens a quotation mark"):
        rows('1,Hit\n2,"Miss\n3,Rout')


@pytest.mark.parametrize("text", ["x" * 100_001, "a\n" * 2001, "a," * 101], ids=["text", "rows", "columns"])
def test_too_much_is_refused(text):
    with pytest.raises(Refused, match="the limit is"):
        rows(text)
