from tests.web.conftest import game, referee, server

__all__ = ["game", "referee", "server"]
