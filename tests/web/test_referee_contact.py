"""What players and the table's display are told of a referee who has fallen silent."""

import json

import pytest

from companion.web import referee_contact, streams
from tests.phone.fake_phone import FakePhone
from tests.web.clients import ok
from tests.web.forms import Browser


@pytest.fixture(autouse=True)
def wait(server, monkeypatch):
    """Return a function that moves the server's clock on."""
    now = [0]
    monkeypatch.setattr(referee_contact, "time", lambda: now[0])
    monkeypatch.setattr(streams, "PAGE_BEAT_SECONDS", 0)
    server.restart()
    return lambda seconds: now.append(now.pop() + seconds)


def listen(browser):
    """Return a function that gives what the page's stream has said of the referee since it was last asked."""
    events = browser.client.get(browser.address.rpartition("/")[0] + "/stream").iter_encoded()

    def said():
        until_a_beat = iter(lambda: next(events), b"event: beat\ndata:\n\n")
        return [json.loads(each.split()[-1]) for each in until_a_beat if each.startswith(b"event: referee")]

    return said


def seated(server, game, seat="us"):
    return Browser(server, f"/join/{game.tokens[seat]}")


def check_in(browser):
    assert browser.client.get(browser.address.rpartition("/")[0] + "/here").status_code == 204


@pytest.mark.parametrize("seat", ["us", "table"])
def test_a_silence_is_told_once_even_if_the_stream_stays_open(server, game, phone, wait, seat):
    own, said = listen(phone), listen(seated(server, game, seat))
    assert said() == [None]
    for _ in range(5):
        wait(12)
        assert said() == []
        check_in(phone)
    wait(13)
    assert said() == [13]
    wait(60)
    assert said() == own() == []
    assert listen(seated(server, game, "german"))() == [73]


@pytest.mark.parametrize(
    "comes_back",
    [
        lambda phone, game: listen(phone),
        lambda phone, game: check_in(phone),
        lambda phone, game: phone.open("log"),
        lambda phone, game: FakePhone(phone.client).sync(game.id),
        lambda phone, game: ok(phone.press()),
        lambda phone, game: game.referee.do("next"),
    ],
)
def test_any_word_from_the_referee_ends_it(server, game, phone, wait, comes_back):
    listen(phone)
    said = listen(seated(server, game))
    wait(30)
    assert said() == [30]
    comes_back(phone, game)
    assert said() == [None]


def test_a_player_cannot_end_it(server, game, phone, wait):
    listen(phone)
    player = seated(server, game)
    wait(30)
    game.us.do("note", {"text": "Hello?"})
    for seat in ("us", "referee"):
        player.client.get(f"/games/{game.id}/{seat}/here")
    assert listen(player)() == [30]


def test_a_player_without_javascript_reads_it_on_the_page(server, game, phone, wait):
    listen(phone)
    player = seated(server, game)
    assert "has been out of touch" not in player.page.text
    wait(180)
    player.open("./")
    assert "The referee has been out of touch for 3\u00a0min." in player.page.text


def test_a_referee_who_never_checks_in_is_not_missed(server, game, wait):
    said = listen(seated(server, game))
    assert said() == [None]
    for step in (
        lambda: None,
        lambda: game.referee.do("next"),
        lambda: seated(server, game, "referee").press(),
    ):
        step()
        wait(600)
        assert said() == []


def test_a_game_with_no_referee_says_nothing(server, wait):
    player = Browser(server)
    player.submit("games", scenario="causeway", starter="us")
    said = listen(player)
    wait(600)
    assert said() == []


def test_after_a_restart_the_silence_counts_from_the_start(server, game, phone, wait):
    listen(phone)
    wait(500)
    server.restart()
    said = listen(seated(server, game))
    assert said() == [None]
    wait(20)
    assert said() == [20]


def test_the_game_heard_from_longest_ago_is_forgotten(monkeypatch, wait):
    monkeypatch.setattr(referee_contact, "_MOST_GAMES", 2)
    contacts = referee_contact.RefereeContacts()
    for id in "abac":
        contacts.heard(id, checks_in=True)
    wait(20)
    assert [contacts.silent_for(id) for id in "abc"] == [20, None, 20]
