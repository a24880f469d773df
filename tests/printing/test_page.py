import subprocess
import sys
from html.parser import HTMLParser

import pytest

from companion.files import STATIC
from companion.pages.rendering import RequestContext
from companion.pages.sheets import print_page
from companion.printing import qr
from tests.printing.samples import FIGURES, PLACES, SHEETS, saying, texts

CONTEXT = RequestContext("/", "/static/", "test", "", "n", real_dice=False)


class Page(HTMLParser):
    def __init__(self, sheet, pdf="/sheet.pdf"):
        super().__init__()
        self.tags = []
        self.texts = []
        self.feed(print_page(sheet, CONTEXT, back="/game", pdf=pdf, qr_code=qr.svg_path))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)

    def values(self, tag, attribute):
        return [attributes.get(attribute) for name, attributes in self.tags if name == tag]


@pytest.mark.parametrize("name", SHEETS)
def test_everything_on_the_sheet_is_on_the_page(name):
    assert set(texts(SHEETS[name])) - {""} <= set(Page(SHEETS[name]).texts)


def test_charts_and_codes_are_drawn_and_described():
    labels = Page(FIGURES).values("svg", "aria-label")
    assert "German: 7, 6, 5, 4, 3, 2, 1, 0, −1" in labels[0]
    assert sum(label.startswith("The QR code for") for label in labels) == 9


def test_markup_stays_text():
    text = '<img src="x"> &amp;'
    page = Page(saying(text))
    assert page.texts.count(text) == PLACES + 1  # and the window's title
    assert page.values("img", "src") == []


@pytest.mark.parametrize(("pdf", "start"), [("/s.pdf", "/s.pdf?"), ("/s.pdf?blank=1", "/s.pdf?blank=1&")])
def test_the_toolbar_leads_back_and_to_both_papers(pdf, start):
    links = Page(SHEETS["blank"], pdf).values("a", "href")
    assert links == ["/game", f"{start}paper=a4", f"{start}paper=letter"]


def test_nothing_is_inline():
    page = Page(SHEETS["dispersal"])
    assert page.values("script", "src") == ["/static/js/print.js"]
    assert page.values("link", "href") == ["/static/icons/icon.svg", "/static/css/print.css"]
    names = {name for tag, attributes in page.tags for name in (tag, *attributes)}
    assert not [name for name in names if name == "style" or name.startswith("on")]


def test_short_rows_are_filled_with_cells_to_write_in():
    page = Page(SHEETS["blank"])
    assert page.values("table", "class") == ["roomy", "roomy", None]
    assert len(page.values("td", "class")) == 12 * 4 + 13 * 4 + 7 * 2


def test_fuller_sheets_get_smaller_type_from_the_stylesheet():
    css = (STATIC / "css" / "print.css").read_text(encoding="utf-8")
    sizes = []
    for name in ("hollow", "position", "dispersal-tripled"):
        _, points, tenths = Page(SHEETS[name]).values("article", "class")[0].split()
        assert f".{points} {{" in css
        assert f".{tenths} {{" in css
        sizes.append((int(points.removeprefix("points-")), int(tenths.removeprefix("tenths-"))))
    assert sizes == sorted(set(sizes), reverse=True)


def test_the_page_needs_nothing_that_the_phone_lacks():
    code = "import sys, companion.pages.sheets; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"reportlab", "fontpkg_inter", "flask"} & set(modules.split())
