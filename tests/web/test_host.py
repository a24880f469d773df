"""The host key, and the page that gets a game back."""

from io import BytesIO

import pytest

from companion.web import host
from tests.web.clients import API, Game, error, ok
from tests.web.forms import Browser

KEY = "sésame, ouvre-toi"


def own_link(server):
    return f"/host/{host.own_key(server.app.config['SECRET_KEY'])}"


def test_every_way_of_making_a_game_takes_the_host_key(serve):
    game = serve().new_game()
    saved, server = game.referee.export(), serve(host_key=KEY)
    browser = Browser(server, f"/join/{game.referee.token}")
    browser.open("/")
    assert "Quick start" not in browser.page.text
    token = {"csrf_token": browser.filled("host")[1]["csrf_token"]}

    def attempts():
        post = browser.client.post
        replies = [
            post("/games", data={**token, "scenario": "causeway"}),
            post("/games", data={**token, "scenario": "causeway", "starter": "us"}),
            post(f"/shelf/{game.id}/again", data=token),
            post("/import", data={**token, "file": (BytesIO(saved), "game.json")}),
            post("/games/0123456789ab/referee/sync", json={"has": "0", "file": saved.decode()}),
        ]
        return [reply.status_code for reply in replies], len(server.sql("SELECT id FROM games"))

    assert attempts() == ([403] * 5, 1)
    assert browser.submit("host", key="not the key").status_code == 403
    assert attempts() == ([403] * 5, 1)
    browser.open("/")
    ok(browser.submit("host", key=KEY))
    assert "Quick start" in browser.page.text
    assert attempts() == ([303, 303, 303, 303, 200], 6)


def test_a_program_sends_the_host_key_and_may_not_go_on_guessing(serve):
    server = serve(host_key="open sesame")

    def create(key):
        headers = {"Authorization": f"Bearer {key}"}
        return server.client.post(f"{API}/games", json={"scenario": "causeway"}, headers=headers)

    game = Game(server, create("open sesame"))
    saved = game.referee.export()
    assert "host key" in error(server.create(), 401)["message"]
    error(server.upload(saved), 401)
    error(create(game.referee.token), 401)
    Game(
        server,
        server.client.post(
            f"{API}/games/import", data=saved, headers={"Authorization": "Bearer open sesame"}
        ),
    )
    assert [create("wrong").status_code for _ in range(8)] == [401] * 7 + [429]


def test_changing_the_host_key_signs_the_host_out(serve):
    browser = Browser(serve(host_key=KEY), "/host")
    ok(browser.submit("host", key=KEY))
    assert "There are none yet" in browser.page.text
    server = serve(host_key="another key")
    name, later = server.app.config["SESSION_COOKIE_NAME"], Browser(server)
    later.client.set_cookie(name, browser.client.get_cookie(name).value)
    later.open("/host")
    assert later.page.all(name="key")


@pytest.mark.parametrize(
    ("bound", "caller"), [("0.0.0.0", "127.0.0.1"), ("::", "::ffff:127.0.0.1"), ("192.0.2.7", "192.0.2.7")]
)
def test_the_servers_own_machine_gets_a_game_back(serve, bound, caller):
    server = serve(bound=bound)
    game, laptop = server.new_game(), Browser(server)
    laptop.client.environ_base["REMOTE_ADDR"] = caller
    ok(laptop.open(own_link(server)))
    assert laptop.address == "/host"
    assert [seat["text"] for seat in laptop.page.all(name="seat")][:2] == ["Referee", "US player"]
    ok(laptop.submit(game.id, seat="referee"))
    assert laptop.address == f"/games/{game.id}/referee/"


def test_the_host_page_refuses_everyone_else(server, game):
    afar, local = Browser(server), Browser(server)
    afar.client.environ_base["REMOTE_ADDR"] = "192.0.2.9"
    afar.client.environ_base["HTTP_X_FORWARDED_FOR"] = "127.0.0.1"
    for browser, link in ((afar, own_link(server)), (local, "/host/é")):
        data = {"csrf_token": browser.filled("join")[1]["csrf_token"], "seat": "referee"}
        assert browser.open(link).status_code == 403
        assert game.id not in ok(browser.open("/host")).text
        assert browser.send(f"/host/games/{game.id}", data).status_code == 403
    assert server.sql("SELECT * FROM holdings") == []
