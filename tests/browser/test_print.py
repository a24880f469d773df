"""Print pages on paper, and making a print pack."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.layout import faults
from tests.support.paper import scanned, words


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
    phone.follow(phone.find("a[href$='causeway/dispersal_blank']"))
    assert_one_page(phone)


def test_a_long_report_runs_on_to_its_end(phone, game):
    for number in range(12):
        game.act("note", text=f"Note {number}. " + "The patrol works along the hedge. " * 12)
    phone.join(game).visit("print/report")
    pages = words(phone.page.pdf(format="Letter"))
    assert len(pages) > 1 and "Note 11." in pages[-1]


def test_each_force_card_starts_a_page_with_its_own_code(phone, server):
    game = server.new_game()
    for name, unit in (("Ann", "easy"), ("Bob", "dog")):
        game.assign(game.add_commander("us", name), unit)
    phone.join(game).visit("print/forces")
    assert faults(phone) == []
    pdf = phone.page.pdf(format="A4")
    coded = [(page, links) for page, links in zip(words(pdf), scanned(pdf), strict=True) if links]
    assert [page.split()[2] for page, _ in coded[:3]] == ["Ann", "Bob", "US"]
    assert len({link for _, (link,) in coded}) == len(coded) == 5


def test_the_pack_shows_its_progress_and_is_saved(new_phone, server):
    event = server.api("events", {"name": "Salute", "scenario": "causeway", "tables": 2})
    phone = new_phone(host="table.test", real_time=True, viewport={"width": 320, "height": 568})
    phone.page.goto(f"/organise/{event['token']}")
    phone.follow("Print")
    expect(phone.find(".note")).to_contain_text("may differ at the venue")
    assert faults(phone) == []
    held = []
    phone.page.route("**/pack.pdf?*", lambda route: held.append(route))
    phone.page.route("**/pack/progress", lambda route: route.fulfill(json={"done": 1, "of": 2}))
    phone.tap("Make the pack")
    expect(phone.find("#pack-status")).to_contain_text("1 of 2 tables")
    phone.until(lambda: held)
    with phone.page.expect_download() as saved:
        held[0].continue_()
    assert saved.value.suggested_filename == "Salute pack.pdf"
    assert len(words(saved.value.path().read_bytes())) == 22
    expect(phone.find("progress")).to_be_hidden()

    phone.follow("Show the codes as a page")
    links = [f"{phone.origin}/join/{token}" for table in event["tables"] for token in table["seats"].values()]
    assert scanned(phone.page.pdf(format="A4")) == [sorted(links)]
