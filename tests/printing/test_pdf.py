import re
from collections import Counter
from io import BytesIO

import pytest
from pypdf import PdfReader

from companion.engine.paper import Lines, Sheet
from companion.printing import PAPERS
from companion.printing.font import MISSING
from companion.printing.pdf import write_pdf
from tests.printing.samples import FIGURES, LINK, LONG, ONE_PAGE, PLACES, SHEETS, long_story, saying, texts
from tests.support.paper import scanned


def read(sheet, paper="a4"):
    return PdfReader(BytesIO(write_pdf(sheet, paper)))


def printed(line):
    return read(Sheet("", "", [Lines("", [line])])).pages[0].extract_text().strip()


def ink(text):
    return Counter("".join(text.split()))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", ONE_PAGE)
def test_every_character_is_on_the_one_page(name, paper):
    (page,) = read(SHEETS[name], paper).pages
    assert ink(page.extract_text()) == ink("".join(texts(SHEETS[name])).replace("✕", "✗"))


def test_a_long_sheet_runs_on_and_loses_nothing():
    text = " ".join(page.extract_text() for page in read(long_story()).pages)
    assert re.findall(r"Line (\d+)\.", text) == [str(row) for row in range(150)]
    assert (text.count("word"), text.count("left"), text.count("The end")) == (2500, 90, 1)


def test_qr_codes_can_be_read_from_the_page():
    assert scanned(write_pdf(FIGURES, "letter")) == [[LINK, *(f"{LINK}{at}" for at in range(8))]]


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


@pytest.mark.parametrize("character", ["ก", "🪂", "\x00", "\x1b", "\ud800"], ids=ascii)
def test_a_character_that_the_font_lacks_leaves_a_mark(character):
    assert read(saying(f"a{character}b")).pages[0].extract_text().count(f"a{MISSING}b") == PLACES


@pytest.mark.parametrize("text", ["<b>x</b>", "<img src=x>", "&amp; &", "a) \\ (b", "Ωж<i>"])
def test_markup_stays_text(text):
    pdf = read(saying(text))
    assert ink(pdf.pages[0].extract_text()) == ink(text * PLACES)
    assert pdf.metadata.title == text
