"""Fixtures that run WebKitGTK, which is Safari's engine, and Firefox. A missing browser fails its tests."""

import pytest

from tests.browser.engines import browsers
from tests.browser.engines.window import Window


@pytest.fixture
def server(own_server):
    return own_server


@pytest.fixture(params=["webkit", "firefox"])
def window(request, tmp_path, network):
    """Yield the window of a new browser. An error that its pages report fails the test."""
    with getattr(browsers, request.param)(tmp_path / "browser", network) as driver:
        window = Window(driver)
        yield window
        window.activate()
        assert window.errors == ""
