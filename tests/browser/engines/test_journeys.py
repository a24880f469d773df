"""The core journeys work in WebKit and Firefox: on localhost, on plain HTTP and on the static site."""

import json

import pytest

from companion.offline import site
from tests.browser.static_host import Host

READY = "html[data-offline-ready]"


@pytest.fixture
def static_host(tmp_path):
    site.write(tmp_path / "host" / "companion")
    host = Host(tmp_path / "host")
    yield host
    host.stop()


def start_and_drop(referee, address):
    referee.open(address)
    referee.follow(selector="form:has([value=causeway]) [name=quick]")
    referee.press()
    referee.find("a", "Print the record")


def print_the_record(referee):
    referee.follow("Print the record")
    referee.find(".sheet", "Fox 6")
    referee.find("[data-print]")
    referee.follow("Back")
    referee.find(READY)


def play_to_turn(referee, turn):
    while referee.text(".track .now") != str(turn):
        referee.press()


def lose_a_stand(referee):
    referee.tab("Forces")
    referee.act("Easy para 3")
    referee.find("#undo", "Easy para 3")
    referee.tab("Play")


def join(referee, address):
    """Return another window, in which the German player has typed the code from the Seats page."""
    referee.tab("More")
    referee.follow(selector="main [href=seats]")
    referee.follow(selector="[href*='_seat=german']")
    code = referee.find(".code").text
    player = referee.another()
    player.open(address)
    player.tap("Join a game by its code")
    player.find("[name=code]").send_keys(code)
    player.follow("Join", "button")
    player.find(".in-touch", "German")
    referee.activate()
    referee.find(".badge", "1 phone in")
    referee.tab("Play")
    return player


def reload(referee):
    """Reload the page, and check that it shows what it did."""
    rev, heading = referee.rev, referee.text("h1")
    referee.reload()
    referee.find(READY)
    referee.shows(rev)
    assert referee.text("h1") == heading


# The player uses another name for the server, and so has other cookies and storage than the referee.
@pytest.mark.parametrize(
    ("name", "players_name"),
    [("localhost", "127.0.0.1"), ("table.test", "player.test")],
    ids=["local", "plain"],
)
def test_with_a_server(window, server, network, name, players_name):
    referee, secure = window, name == "localhost"
    start_and_drop(referee, f"http://{name}:{network.port}/")
    assert referee.run("return isSecureContext") == secure
    referee.find(READY)
    print_the_record(referee)
    player = join(referee, f"http://{players_name}:{network.port}/")
    play_to_turn(referee, 2)
    reload(referee)

    server.kill()
    lose_a_stand(referee)
    referee.press()
    referee.find("#phone-state", "2 actions waiting to be sent")
    if secure:
        network.fault = "503"
        reload(referee)
    else:
        assert referee.run("return getComputedStyle(document.documentElement).overscrollBehaviorY") == "none"
    referee.tab("More")
    saved = json.loads(referee.download("Save the game as a file"))
    referee.follow(selector="main [href=seats]")
    referee.find("main", "none is in reach")

    server.start()
    network.fault = None
    referee.find("main .row", "German")
    on_server = referee.driver.execute_script("return fetch('export').then((reply) => reply.json())")
    assert on_server == saved
    referee.tab("Play")
    referee.press()
    rev = referee.rev
    player.activate()
    player.shows(rev)
    assert player.errors == ""


def test_on_the_static_site(window, static_host, server, network):
    referee, network.server = window, static_host
    start_and_drop(referee, f"http://localhost:{network.port}/companion/")
    referee.find(READY)
    static_host.stop()
    print_the_record(referee)
    play_to_turn(referee, 2)
    lose_a_stand(referee)
    reload(referee)
    referee.tab("More")
    imported = server.api("games/import", json.loads(referee.download("Save the game as a file")))
    assert server.api(f"games/{imported['id']}", token=imported["seats"]["referee"])["rev"] == referee.rev
