"""Japanese, Chinese and Korean, and characters that no font has. `scripts/test` installs a system font."""

from io import BytesIO

import pypdfium2
import pytest
from pypdf import PdfReader

from companion.engine.paper import Lines, Sheet
from companion.printing import font
from companion.printing.pdf import write_pdf
from tests.printing.samples import PLACES, SHEETS, saying

NAMES = ["山田さくら", "张伟", "陳國華", "김민준"]


def line(text):
    return Sheet("", "", [Lines("", [text])])


def page(sheet):
    return PdfReader(BytesIO(write_pdf(sheet, "a4"))).pages[0]


def forget_fonts():
    font.runs.cache_clear()
    font.measure.cache_clear()


@pytest.fixture
def no_system_font(monkeypatch):
    monkeypatch.setattr(font, "SYSTEM_FONTS", ("absent.ttf",))
    forget_fonts()
    yield
    forget_fonts()


@pytest.mark.parametrize("name", NAMES)
def test_a_name_prints_as_itself_in_an_embedded_font(name):
    assert font.warning(saying(name)) == "", "Install a font that docs/printing.md lists."
    printed = page(saying(f"a{name}b"))
    assert printed.extract_text().count(f"a{name}b") == PLACES
    assert all("/FontFile2" in each["/FontDescriptor"] for each in printed["/Resources"]["/Font"].values())


def test_each_character_has_a_shape_of_its_own():
    pages = [pypdfium2.PdfDocument(write_pdf(line(each), "a4"))[0] for each in "山さ张김□ "]
    assert len({each.render().to_pil().tobytes() for each in pages}) == 6


def test_a_paragraph_with_no_spaces_stays_on_the_paper():
    text = "橋を守れ。" * 60
    [printed] = pypdfium2.PdfDocument(write_pdf(line(text), "a4"))
    letters = printed.get_textpage()
    assert "".join(letters.get_text_range().split()) == text
    assert max(letters.get_charbox(each)[2] for each in range(letters.count_chars())) < 595 - 20


def test_with_no_font_the_characters_are_boxes_and_are_named_once(no_system_font):
    assert page(line("Mr 山田")).extract_text().strip() == "Mr □□"
    assert font.warning(saying("Mr 山田")) == (
        "The PDF has no font for 山 (U+5C71), 田 (U+7530), and shows □ instead."
    )


def test_the_pdf_carries_the_warning_as_a_note_that_is_not_printed(no_system_font):
    [note] = [each.get_object() for each in page(line("Mr 山"))["/Annots"]]
    assert note["/Contents"] == "The PDF has no font for 山 (U+5C71), and shows □ instead."
    assert not note.get("/F", 0) & 4  # the flag that asks for printing
    assert "/Annots" not in page(line("Mr Yamada"))


def test_a_long_list_is_cut_short(no_system_font):
    assert font.warning(line("一二三四五六七八九十百千万億")).endswith(
        "千 (U+5343) and 2 more, and shows □ instead."
    )


def test_what_cannot_be_shown_is_named_by_its_number():
    assert "for U+001B, U+D800, and" in font.warning(line("a\x1b\ud800"))


def test_what_prints_needs_no_warning():
    assert font.warning([*SHEETS.values(), line("□ ✔\ufe0f Rene\u0301\tand\nЮрий")]) == ""


def test_invisible_marks_in_a_pasted_name_print_as_nothing():
    pasted = line("\u202aAnne\u00admarie\u202c \u2068Ito\u2069\u200e")
    assert font.warning(pasted) == ""
    assert page(pasted).extract_text().strip() == "Annemarie Ito"
