"""Getting a seat by its QR code or short code, and losing it."""

import re
from base64 import urlsafe_b64decode
from urllib.parse import urlsplit

import ifaddr
import pytest
import zxingcpp
from PIL import Image

from tests.web.clients import error, ok
from tests.web.forms import Browser


def scan(browser):
    """What a camera reads from the page's drawing."""
    (svg,) = browser.page.all(tag="svg", **{"class": "qr"})
    (path,) = browser.page.all(tag="path")
    size = int(svg["viewbox"].split()[-1])
    image = Image.new("L", (size, size), 255)
    for x, y in re.findall(r"M(\d+) (\d+)h1v1h-1z", path["d"]):
        image.putpixel((int(x), int(y)), 0)
    (found,) = zxingcpp.read_barcodes(image.resize((size * 4, size * 4), Image.NEAREST))
    return found.text


def invitation(browser, seat):
    """The link's path and the short code. None if the page will not show them."""
    ok(browser.open(f"seats?_seat={seat}"))
    codes = browser.page.all(**{"class": "code"})
    return (urlsplit(scan(browser)).path, codes[0]["text"]) if codes else None


def typing(server, code, browser=None):
    browser = browser or Browser(server)
    browser.open("/join")
    return browser, browser.submit("join", code=code)


def reissue(browser, seat):
    return browser.submit("act", _do=f"reissue?seat={seat}")


def without_referee(server, starter="us"):
    browser = Browser(server)
    ok(browser.submit("games", scenario="causeway", starter=starter))
    return browser


def test_each_seats_qr_code_leads_to_that_seat_and_no_other(server, game, phone):
    for seat, token in game.tokens.items():
        link, _ = invitation(phone, seat)
        assert link == f"/join/{token}"
        guest = Browser(server, link)
        landing = "" if seat in ("referee", "table") else "briefings"
        assert guest.address == f"/games/{game.id}/{seat}/{landing}"
        opened = [each for each in game.tokens if guest.open(f"../{each}/").status_code == 200]
        assert opened == [seat]


@pytest.fixture
def adapters(monkeypatch):
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "10.0.0.7"), ("wlan0", "192.168.1.20")]
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr("companion.web.address.is_connected", lambda ip: True)
    return adapters


def test_the_codes_hold_the_address_that_a_phone_reached_also_after_a_restart(serve, adapters):
    server = serve(bound="0.0.0.0", port=8044)
    game = server.new_game()

    def visit(host, caller):
        # The test client calls the app directly, and opens no socket.
        server.app.test_client().get(
            "/", base_url=f"http://{host}:8044", environ_base={"REMOTE_ADDR": caller}
        )

    def laptop():
        browser = Browser(server, f"/join/{game.referee.token}")
        browser.open("seats?_seat=us")
        return browser

    visit("172.17.0.1", caller="172.17.0.1")  # The laptop's own browser proves nothing.
    visit("elsewhere.test", caller="10.0.0.50")
    assert scan(laptop()).startswith("http://192.168.1.20:8044/")
    assert "A phone has got in" not in laptop().page.text
    assert "If nobody arrives" in laptop().page.text

    visit("10.0.0.7", caller="10.0.0.50")
    server.restart()
    assert scan(laptop()).startswith("http://10.0.0.7:8044/")
    assert "http://10.0.0.7:8044/ · A phone has got in by it" in laptop().page.text

    del adapters[2]
    assert scan(laptop()).startswith("http://192.168.1.20:8044/")


def test_the_codes_hold_the_lan_address_with_a_choice_of_the_others(serve, adapters):
    server = serve(bound="0.0.0.0", port=8044)
    game = server.new_game()
    phone = Browser(server, f"/join/{game.referee.token}")
    phone.open("seats?_seat=us")
    assert scan(phone) == f"http://192.168.1.20:8044/join/{game.us.token}"

    phone.open(next(a["href"] for a in phone.page.having("href") if "172.17.0.1" in a["href"]))
    phone.open(next(a["href"] for a in phone.page.having("href") if "_seat=german&" in a["href"]))
    assert scan(phone) == f"http://172.17.0.1:8044/join/{game.german.token}"

    phone.open("seats?_seat=us&_at=http://elsewhere.test/")
    assert scan(phone).startswith("http://192.168.1.20:8044/")

    adapters.clear()
    phone.open("seats")
    assert "Other phones cannot reach this server" in phone.page.text


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0", "[::]", "games.localhost"])
def test_the_codes_never_hold_a_name_that_only_the_laptop_has_for_itself(serve, adapters, host):
    server = serve(bound="0.0.0.0", port=8044)
    game, laptop, root = server.new_game(), server.app.test_client(), f"http://{host}:8044"
    laptop.get(f"/join/{game.referee.token}", base_url=root)
    page = ok(laptop.get(f"/games/{game.id}/referee/seats?_seat=us", base_url=root)).text
    assert "Or open <b>http://192.168.1.20:8044/</b>" in page


def test_behind_a_proxy_the_codes_hold_the_public_address(serve):
    server = serve(public_url="https://games.test/")
    game = server.new_game()
    assert "Secure" in server.client.get(f"/join/{game.us.token}").headers["Set-Cookie"]
    phone = Browser(server, f"/join/{game.referee.token}")
    phone.open("seats?_seat=us")
    assert scan(phone) == f"https://games.test/join/{game.us.token}"


def test_a_short_code_is_taken_as_people_type_it_also_after_a_restart(server, game, phone):
    _, code = invitation(phone, "german")
    assert re.fullmatch(r"[^01ILOU]{4}-[^01ILOU]{4}", code)
    server.restart()
    for typed in (code, code.lower(), code.replace("-", ""), f" {code.replace('-', ' – ')}. "):
        assert typing(server, typed)[0].address == f"/games/{game.id}/german/briefings"
    for typed in ("", code[:-1], code + "2", "%", "<b>", "é\0" * 500):
        guest, reply = typing(server, typed)
        assert reply.status_code == 404
        assert "No seat has that code" in guest.error


def test_a_new_link_shuts_out_the_old_link_code_browser_token_and_stream(server, game, phone):
    link, code = invitation(phone, "us")
    player, opponent = Browser(server, link), Browser(server, f"/join/{game.german.token}")
    stream = f"/games/{game.id}/us/stream"
    listening = [player.client.get(stream).iter_encoded(), game.us.get("/stream").iter_encoded()]
    assert all(b'"rev"' in next(each) for each in listening)

    ok(reissue(phone, "us"))

    assert [next(each, None) for each in listening] == [None, None]
    assert player.client.get(stream).text.startswith("event: refused")
    assert player.open("./").status_code == 403
    assert player.open(link).status_code == 404
    assert typing(server, code)[1].status_code == 404
    error(game.us.get(), 401)
    ok(opponent.open("./"))
    link, code = invitation(phone, "us")
    assert (
        Browser(server, link).address == typing(server, code)[0].address == f"/games/{game.id}/us/briefings"
    )


def test_a_player_neither_sees_nor_replaces_the_links_of_a_refereed_game(server, game):
    before = server.sql("SELECT * FROM seats")
    for mine in ("us", "table"):
        player = Browser(server, f"/join/{game.tokens[mine]}")
        assert [seat for seat in game.tokens if invitation(player, seat)] == [mine]
        for seat in game.tokens:
            player.open("seats")
            assert reissue(player, seat).status_code == 403
    assert server.sql("SELECT * FROM seats") == before


def test_with_no_referee_a_sides_codes_are_hidden_once_one_of_it_has_come(server):
    us = without_referee(server)
    assert us.address.endswith("/us/seats")
    assert invitation(us, "referee") is None
    spare, _ = invitation(us, "german_352")
    german = Browser(server, invitation(us, "german")[0])

    assert invitation(us, "german") is invitation(us, "german_352") is invitation(german, "us") is None
    assert reissue(us, "german").status_code == 403
    ok(reissue(german, "german_352"))
    assert us.open(spare).status_code == 404
    ally = Browser(server, invitation(german, "german_352")[0])
    assert invitation(ally, "german") is None
    assert reissue(ally, "german").status_code == 403


def test_people_share_a_seat_and_a_phone_holds_several(server, game, phone):
    one, other = (Browser(server, f"/join/{game.us.token}") for _ in range(2))
    one.open(f"/join/{game.us.token}")
    phone.open("seats")
    assert "US player 2 phones" in phone.page.text

    one.open(f"/join/{game.german.token}")
    one.open("more")
    assert one.page.all(href="curtain?_to=us")
    one.open("/")
    assert len(one.page.all(**{"class": "card game"})) == 1
    ok(one.submit("leave", seat="us"))
    assert [one.open(f"/games/{game.id}/{seat}/").status_code for seat in ("us", "german")] == [403, 200]
    ok(other.open("./"))


def leaving(server, game):
    """Return a browser that has just left the US seat."""
    player = Browser(server, f"/join/{game.us.token}")
    player.open("/")
    assert game.us.token not in ok(player.submit("leave", seat="us")).text + player.address
    return player


def test_leaving_a_seat_can_be_undone_after_a_double_tap_and_a_restart(server, game):
    player = leaving(server, game)
    ok(player.send(f"/shelf/{game.id}/leave", player.filled("rejoin", seat="us")[1]))
    landing, cookie = player.address, player.client.get_cookie(server.app.config["SESSION_COOKIE_NAME"])
    server.restart()
    player.client = server.app.test_client()
    player.client.set_cookie(cookie.key, cookie.value)
    assert "You left your seat in “Causeway" in player.page.text
    ok(player.submit("rejoin"))
    opened = [seat for seat in game.tokens if player.open(f"/games/{game.id}/{seat}/").status_code == 200]
    assert opened == ["us"]
    assert "You left" not in player.open(landing).text


@pytest.mark.parametrize("why", ["replaced", "deleted", "left last"])
def test_a_seat_that_cannot_be_taken_back_says_why(server, game, phone, why):
    player = leaving(server, game)
    landing, undo = player.address, player.filled("rejoin")
    if why == "replaced":
        ok(reissue(phone, "us"))
    elif why == "deleted":
        phone.open("/")
        ok(phone.submit("delete"))
    else:
        other = server.new_game()
        player.open(f"/join/{other.us.token}")
        player.open("/")
        player.submit("leave", seat="us")
    before = server.everything()
    assert player.send(*undo).status_code == 404
    assert why in player.error
    assert server.everything() == before
    assert "You left" not in player.open(landing).text


def test_only_the_browser_that_left_can_undo_it(server, game):
    stranger = Browser(server, leaving(server, game).address)
    assert "You left" not in stranger.page.text
    assert stranger.send(f"/shelf/{game.id}/rejoin", stranger.filled("games")[1]).status_code == 404


def test_a_shared_phone_resumes_at_the_curtain(server):
    phone = without_referee(server, "one phone")
    phone.open("/")
    ok(phone.open(phone.page.all(tag="a", **{"class": "row"})[0]["href"]))
    assert "Who has the phone?" in phone.page.text
    ok(phone.open(phone.page.all(text="I am US player")[0]["href"]))
    assert phone.address.endswith("/us/")


def test_wrong_guesses_stop_one_browser_and_not_the_hall(server, game, phone):
    link, code = invitation(phone, "us")
    guesser = Browser(server, "/join")
    address, wrong = guesser.filled("join", code="2222-2222")
    # More than the whole address is allowed.
    statuses = [guesser.client.post(address, data=wrong).status_code for _ in range(310)]
    assert statuses == [404] * 10 + [429] * 300
    assert typing(server, code, guesser)[1].status_code == 429
    assert "Wait a minute" in guesser.error
    ok(guesser.open(link))

    neighbour = Browser(server)
    for _ in range(12):
        ok(typing(server, code, neighbour)[1])


def test_dropping_the_cookie_runs_into_the_limit_of_the_address(serve):
    server = serve(public_url="http://games.test/", host_key="open sesame")
    client = server.app.test_client(use_cookies=False)

    def guess(address):
        return client.get("/host/wrong", headers={"X-Forwarded-For": address}).status_code

    assert [guess("192.0.2.1") for _ in range(301)] == [403] * 300 + [429]
    assert guess("192.0.2.2") == 403


def test_tokens_are_long_and_go_no_further_than_the_link(server, game):
    assert all(len(urlsafe_b64decode(token)) >= 16 for token in game.tokens.values())
    player = Browser(server)
    reply = player.client.get(f"/join/{game.us.token}")
    assert (reply.status_code, reply.headers["Cache-Control"]) == (303, "no-store")
    seen = str(reply.headers)
    for name in ("briefings", "", "more", "seats", "log"):
        seen += ok(player.open(f"/games/{game.id}/us/{name}")).text
    assert not [token for token in game.tokens.values() if token in seen]


def test_the_new_pages_need_nothing_that_the_policy_forbids(game, phone):
    here = phone.address
    phone.open(f"/join/{game.tokens['table']}")
    for address in (phone.address, f"{here}seats?_seat=us", f"{here}curtain", "/join", "/help", "/host"):
        headers = ok(phone.open(address)).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "same-origin"
        assert all("src" in script for script in phone.page.all(tag="script"))
        assert not [name for tag in phone.page.tags for name in tag if re.match("style|on", name)]


@pytest.mark.parametrize(
    "address", ["/join", "/host", "/host/games/{id}", "/shelf/{id}/leave", "/games/{id}/referee/seats"]
)
def test_the_new_forms_need_their_csrf_token(server, game, phone, address):
    _, code = invitation(phone, "us")
    before = server.everything()
    data = {"code": code, "seat": "referee", "_do": "reissue?seat=us"}
    assert phone.send(address.format(id=game.id), data).status_code == 400
    assert "out of date" in phone.error
    assert server.everything() == before
