"""One phone passes between two sides, without JavaScript, on the server and in the phone's own Python."""

import pytest

from companion.pages.game_pages import PAGES
from tests.phone.fake_phone import FakePhone
from tests.web.clients import ok
from tests.web.forms import Browser, Page

SECRET = "Behind the dairy"
ADDRESSES = [*PAGES, "page-secrets", "print/reference", "print/reference.pdf", "export", "?_said=1"]


def is_curtain(page):
    return bool(page.all(id="page-curtain")) and SECRET not in page.text


def follow(browser, words):
    (link,) = (each for each in browser.page.having("href") if words in each["text"])
    return ok(browser.open(link["href"]))


@pytest.fixture
def shared(server):
    """The German player has just saved secret plans, which ended their step."""
    phone = Browser(server)
    ok(phone.submit("games", scenario="causeway", starter="one phone"))
    while not is_curtain(phone.page):
        ok(phone.press())
    follow(phone, "I am German")
    ok(phone.press(**{phone.page.all(tag="textarea")[0]["name"]: SECRET}))
    return phone


def test_it_stays_down_on_every_page_of_every_side(shared):
    assert is_curtain(shared.page)
    for seat in ("german", "german_352", "us"):
        for address in ADDRESSES:
            ok(shared.open(f"../{seat}/{address}"))
            assert is_curtain(shared.page), (seat, address)
            assert "Pass the phone to US player" in shared.page.text
    shared.open("/")
    ok(shared.open(shared.page.all(tag="a", **{"class": "row"})[0]["href"]))
    assert "Pass the phone to US player" in shared.page.text


def test_lifting_it_shows_one_side_only(shared):
    follow(shared, "I am US player")
    assert shared.address.endswith("/us/")
    assert "US companies" in shared.page.text
    for address in ADDRESSES:
        ok(shared.open(f"../german/{address}"))
        assert is_curtain(shared.page), address
    assert "Who has the phone?" in shared.page.text
    ok(shared.open("../us/forces"))
    assert not is_curtain(shared.page)


def test_the_side_that_played_can_take_the_phone_back_and_pass_it_again(shared):
    shared.open("../us/")
    follow(shared, "Not yet: back to German player")
    assert SECRET in ok(shared.open("page-secrets")).text
    shared.open("more")
    ok(shared.open(shared.page.all(href="../german_352/lift")[0]["href"]))
    follow(shared, "Pass the phone to US player")
    assert shared.address.endswith("/german_352/curtain")
    assert is_curtain(shared.page)


def test_a_tap_from_behind_it_counts_and_shows_nothing(shared):
    follow(shared, "Not yet")
    address, form = shared.filled("act", _do=f"seal?text={SECRET}")
    follow(shared, "Pass the phone to US player")
    ok(shared.send(address, form))
    assert is_curtain(shared.page)
    assert shared.send(f"{address}preview", form).text == ""

    form["_do"] = "lose_stand?stand=none"
    assert shared.send(address, form).status_code >= 400
    assert is_curtain(shared.page)
    assert "not counted" in shared.error
    follow(shared, "Not yet")
    assert SECRET in shared.open("plots").text


def test_a_tap_that_is_sent_again_after_a_lost_reply_lowers_it(shared):
    follow(shared, "I am US player")
    name = f"curtain_{shared.address.split('/')[2]}"
    while not is_curtain(shared.page):
        tap = shared.filled(shared.big_form)
        ok(shared.send(*tap))
    shared.client.set_cookie(name, "us")
    ok(shared.send(*tap))
    assert is_curtain(shared.page)


def test_each_game_has_its_own_and_the_display_has_none(server, shared):
    id = shared.address.split("/")[2]
    ((token,),) = server.sql("SELECT token FROM seats WHERE game_id = ? AND seat = 'table'", id)
    ok(shared.open(f"/join/{token}"))
    assert shared.page.all(**{"class": "display"})
    shared.open("/")
    ok(shared.submit("games", scenario="causeway", starter="one phone"))
    assert not is_curtain(shared.page)


@pytest.mark.parametrize("state", ["nobody", "us:nobody", ":", "<b>:us"])
def test_an_unreadable_cookie_asks_who_has_the_phone(shared, state):
    shared.client.set_cookie(f"curtain_{shared.address.split('/')[2]}", state)
    ok(shared.open("./"))
    assert "Who has the phone?" in shared.page.text


def test_it_stays_down_with_no_server():
    phone, curtain = FakePhone(client=None), ""
    game = phone.page("games", scenario="causeway", starter="one phone")["address"].removesuffix("us/")

    def visit(address, **form):
        nonlocal curtain
        answer = phone.call("page", address=game + address, form=[*form.items()] or None, curtain=curtain)
        curtain = answer["curtain"]
        return Page(answer["text"])

    for rev, action in enumerate(("pick_rubble", "next")):
        page = visit("us/", _do=action, _rev=str(rev), _key=action)
    assert is_curtain(page)
    phone.restart()
    assert all(is_curtain(visit(f"{seat}/{name}")) for seat in ("us", "german") for name in ADDRESSES)
    assert not is_curtain(visit("german/lift"))
    assert is_curtain(visit("us/log"))
