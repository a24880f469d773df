"""Awkward content fits the smallest phone too. test_accessibility.py goes through every kind of page."""

import pytest

from tests.browser.axe import violations
from tests.browser.layout import faults

PAGES = [
    *("forces", "roster", "log", "more", "tray", "tables", "briefings", "rulings", "corrections"),
    *("page-score", "page-support", "page-levers", "page-secrets", "page-drop"),
    "form?_do=edit_element&element=easy",
    "form?_do=edit_stand&stand=s15",
    "form?_do=add_stands&element=easy",
    "form?_do=add_element",
    "form?_do=correct",
    "form?_do=split&element=easy",
    "dice?_do=roll_dice&sides=20&count=3",
    "report",
    "print/report",
    "print/dispersal",
    "print/position",
]


@pytest.fixture
def phone(new_phone):
    return new_phone(host="table.test", viewport={"width": 320, "height": 568})


def test_a_games_pages_with_long_names(phone, game):
    game.play_to("us_start", turn=2).act("edit_element", element="easy", name="W" * 40, player="W" * 20)
    game.act("pull_lever", lever="stray_p47")
    game.act("note", text="W" * 200)
    game.act("lose_stand", stand="s15")
    game.act("undo")
    phone.join(game)
    found = faults(phone)
    for page in PAGES:
        phone.visit(page)
        assert page.partition("?")[0] in phone.page.url
        found += faults(phone)
    assert found == []


def test_the_header_is_one_line_and_its_wind_leads_to_the_winds_dice(phone, server):
    phone.join(server.new_game("airborne").play_to("us_air", turn=1))
    assert faults(phone) + violations(phone) == []
    for part in phone.find(".where span:not(.unseen), .seat").all():
        assert part.bounding_box()["height"] < 24
        assert part.evaluate("(part) => part.scrollWidth <= part.clientWidth")
    phone.follow(phone.find(".now-badge"))
    assert "wind" in phone.find("main").text_content() and "mend" in phone.page.url


def test_the_drops_keypad(phone, server):
    phone.join(server.new_game().play_to("drop")).visit("dice?_do=disperse")
    phone.tap(phone.find("[data-face='8']"))
    assert faults(phone) == []


def test_pages_outside_a_game(phone, server):
    phone.allow("status of 404")
    phone.join(server.new_game(), "us").join(server.new_game()).join(server.new_game())
    found = []
    for address in ("/away", "/scenarios/causeway/dispersal_blank", "/nowhere", "/"):
        assert phone.page.goto(address).ok == (address != "/nowhere")
        found += faults(phone)
    phone.follow(phone.find("button").filter(has_text="Delete").first)
    assert found + faults(phone) == []
