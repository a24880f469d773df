"""Sheets, and names and notes staying text wherever they go."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.support.paper import words
from tests.web.clients import error, ok, stands
from tests.web.forms import Browser

MARKUP = "\"'><blink x=1>&amp;{{7*7}}</title>"
PAGES = ["./", "forces", "roster", "log", "more", "tray", "tables", "briefings", "rulings", "corrections"]


def only_page(reply):
    assert ok(reply).mimetype == "application/pdf"
    (page,) = PdfReader(BytesIO(reply.data)).pages
    return page


@pytest.mark.parametrize(
    ("query", "size"), [("", (595, 842)), ("?paper=a4", (595, 842)), ("?paper=letter", (612, 792))]
)
def test_the_dispersal_record_is_one_page(referee, query, size):
    sticks = referee.go_to_turn(1)["facts"]["sticks"]
    page = only_page(referee.get(f"/sheets/dispersal.pdf{query}"))
    assert sorted(map(round, (page.mediabox.width, page.mediabox.height))) == list(size)
    text = page.extract_text()
    assert all(stick["name"] in text for stick in sticks)


def test_the_report_gives_the_result(referee):
    referee.go_to_turn(1)
    referee.do("answer", {"question": "exit", "answer": "us_clear"})
    referee.do("end_game")
    assert "US victory (US 20, German 0)" in " ".join(words(referee.get("/sheets/report.pdf").data))


def test_an_unknown_paper_or_sheet_is_told_what_there_is(referee):
    assert "letter" in error(referee.get("/sheets/dispersal.pdf?paper=a3"), 422)["message"]
    assert "dispersal" in error(referee.get("/sheets/menu.pdf"), 404)["message"]


def test_a_blank_record_needs_no_game(server):
    assert only_page(server.client.get("/scenarios/causeway/dispersal_blank.pdf")).extract_text()
    ok(server.client.get("/scenarios/causeway/dispersal_blank"))
    assert server.client.get("/scenarios/waterloo/dispersal_blank").status_code == 404
    assert server.everything()["games"] == []


def test_markup_stays_text_on_every_page_and_sheet(server):
    referee = server.new_game(name=MARKUP).referee
    referee.do("edit_stand", {"stand": "s1", "name": MARKUP})
    view = referee.go_to_turn(1)
    element = view["facts"]["elements"][0]["id"]
    referee.do("edit_element", {"element": element, "name": MARKUP, "player": MARKUP, "note": MARKUP})
    referee.do("edit_stand", {"stand": stands(view)[0], "name": MARKUP})
    referee.do("roll_dice", {"purpose": MARKUP})
    referee.do("note", {"text": MARKUP})

    phone = Browser(server, f"/join/{referee.token}")
    root, sheets = phone.address, ["print/dispersal", "print/position"]
    forms = [f"form?_do=edit_element&element={element}", "page-drop", "page-score", "./?_said=1"]
    for page in (*PAGES, *forms, *sheets, "/"):
        phone.address = root
        ok(phone.open(page))
        assert MARKUP in phone.page.text, page
        # The home page's drawings have rectangles with an x of their own.
        assert {each["tag"] for each in phone.page.having("x")} <= {"rect"}, page
        assert not phone.page.all(tag="blink"), page
    for sheet in ("dispersal", "position"):
        assert MARKUP in only_page(referee.get(f"/sheets/{sheet}.pdf")).extract_text()


@pytest.mark.parametrize("name", ['a"; filename="b.exe', "../../x\r\nSet-Cookie: a=b", "Юрий 将棋", "🎲"])
def test_a_name_cannot_break_a_download_header(server, name):
    referee = server.new_game(name=name).referee
    for path, ending in (("/export", "json"), ("/sheets/position.pdf", "pdf")):
        reply = ok(referee.get(path))
        plain = rf"\w+; filename=[\w-]*\.{ending}(; filename\*=UTF-8''[\w%-]+\.{ending})?"
        assert re.fullmatch(plain, reply.headers["Content-Disposition"], re.ASCII)
        assert "Set-Cookie" not in reply.headers
