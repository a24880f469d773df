from collections import Counter
from io import BytesIO

import pytest
from pypdf import PdfReader

from companion.engine.paper import Lines, Sheet
from companion.sheets.font import MISSING
from companion.sheets.pdf import PAPERS, write_pdf
from tests.sheets.samples import LONG, PLACES, SHEETS, saying, texts


def read(sheet, paper="a4"):
    return PdfReader(BytesIO(write_pdf(sheet, paper)))


def printed(line):
    return read(Sheet("", "", [Lines("", [line])])).pages[0].extract_text().strip()


def ink(text):
    return Counter("".join(text.split()))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", SHEETS)
def test_every_character_is_on_the_one_page(name, paper):
    (page,) = read(SHEETS[name], paper).pages
    assert ink(page.extract_text()) == ink("".join(texts(SHEETS[name])).replace("✕", "✗"))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_page_is_the_size_of_the_paper(paper, size):
    box = read(SHEETS["blank"], paper).pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_the_only_font_is_embedded():
    (font,) = read(SHEETS["dispersal"]).pages[0]["/Resources"]["/Font"].values()
    assert "/FontFile2" in font["/FontDescriptor"]


@pytest.mark.parametrize("text", [*LONG, "★ ✓ − ″ · –"])
def test_latin_greek_cyrillic_and_signs_print_as_they_are(text):
    assert printed(text) == text


def test_a_separate_accent_joins_its_letter():
    assert printed("Rene\N{COMBINING ACUTE ACCENT}") == "René"


@pytest.mark.parametrize("character", ["戦", "🪂", "\x00", "\x1b", "\ud800"], ids=ascii)
def test_a_character_that_the_font_lacks_leaves_a_mark(character):
    assert read(saying(f"a{character}b")).pages[0].extract_text().count(f"a{MISSING}b") == PLACES


@pytest.mark.parametrize("text", ["<b>x</b>", "<img src=x>", "&amp; &", "a) \\ (b", "Ωж<i>"])
def test_markup_stays_text(text):
    pdf = read(saying(text))
    assert ink(pdf.pages[0].extract_text()) == ink(text * PLACES)
    assert pdf.metadata.title == text
