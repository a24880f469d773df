"""A phone whose server will not take its game yet loses nothing."""

from tests.phone.fake_phone import FakePhone
from tests.web.clients import Server
from tests.web.forms import Browser


def test_a_referee_who_was_shut_out_syncs_again_by_the_new_link(tmp_path):
    server = Server(tmp_path)
    game = server.new_game()
    link = f"/join/{game.referee.token}"
    phone, other = FakePhone(Browser(server, link).client), Browser(server, link)
    phone.sync(game.id)
    phone.do(game.id, "quick_start")
    other.submit("act", _do="reissue?seat=referee")
    assert phone.send(game.id).status_code == 403
    assert server.sql("SELECT rev FROM games") == [(0,)]

    ((token,),) = server.sql("SELECT token FROM seats WHERE seat = 'referee'")
    phone.client.get(f"/join/{token}")
    phone.sync(game.id)
    assert server.sql("SELECT rev FROM games") == [(1,)]
    assert phone.servers_file(game.id) == phone.file(game.id)
    server.stop()


def test_a_game_begun_on_the_phone_waits_for_the_host_key(tmp_path):
    server = Server(tmp_path, host_key="open sesame")
    browser = Browser(server)
    phone = FakePhone(browser.client)
    id = phone.page("games", scenario="causeway", quick="1")["address"].split("/")[1]
    assert "host key" in phone.send(id).text
    browser.submit("host", key="open sesame")
    phone.sync(id)
    assert phone.servers_file(id) == phone.file(id)
    server.stop()
