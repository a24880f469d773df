from tests.web.conftest import game, referee

__all__ = ["game", "referee"]
