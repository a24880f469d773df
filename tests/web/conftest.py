import pytest

from tests.web.clients import Server
from tests.web.forms import Browser


@pytest.fixture
def serve(tmp_path, database_url):
    """For a server with other settings."""
    started = []

    def start(**settings):
        started.append(Server(tmp_path / "data", database_url=database_url, **settings))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def game(server):
    return server.new_game()


@pytest.fixture
def referee(game):
    return game.referee


@pytest.fixture
def phone(server, referee):
    """The referee's browser, on the game's page."""
    return Browser(server, f"/join/{referee.token}")
