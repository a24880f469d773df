"""Print pages fill one sheet of paper."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader


def assert_one_page(phone):
    last_words = "".join(phone.find(".sheet p, .sheet td").last.text_content().split())
    for paper in ("A4", "Letter"):
        pages = PdfReader(BytesIO(phone.page.pdf(format=paper))).pages
        assert len(pages) == 1, paper
        text = "".join(pages[0].extract_text().split())
        assert last_words[-20:] in text
        assert "PDFLetter" not in text


@pytest.mark.parametrize("sheet", ["dispersal", "position"])
@pytest.mark.parametrize("points", [range(1, 13), [7] * 12], ids=["scattered", "together"])
def test_a_games_sheet_is_one_page(phone, server, sheet, points):
    game = server.new_game().play_to("drop")
    game.act("disperse", dice=[face for point in points for face in (7, point)])
    phone.join(game.play_to("us_start")).visit(f"print/{sheet}")
    assert_one_page(phone)
    phone.follow("Back")
    expect(phone.heading).to_have_text("Start of turn")


def test_the_blank_record_is_one_page_and_needs_no_game(phone):
    phone.page.goto("/")
    phone.follow("Print a blank dispersal record")
    assert_one_page(phone)
