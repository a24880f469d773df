"""Fixtures that run Chromium at phone size, against a real server.

A test runs on localhost. One that asks for `plain_http` runs under another name instead, which is what a
phone on the table's Wi-Fi gets: no service worker, wake lock or share sheet. `either_origin` runs it on both.
"""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.network import NETWORK_ERRORS, Network
from tests.browser.phone import Phone
from tests.browser.server import Server

SECURE, INSECURE = "localhost", "table.test"
# Each window would load its address bar's pop-ups as pages, which doubles the cost of a test.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess"
)
# A second --disable-features replaces Playwright's own, so those that matter here are repeated.
DISABLED_BY_PLAYWRIGHT = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
FLAGS = [
    f"--disable-features={UNUSED_FEATURES},{DISABLED_BY_PLAYWRIGHT}",
    f"--host-resolver-rules=MAP {INSECURE} 127.0.0.1, MAP {SECURE} 127.0.0.1, MAP * ~NOTFOUND",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def chromium():
    """Yield the browser type and its launch options. With no path, Playwright takes its own browser."""
    chosen = os.environ.get("COMPANION_CHROMIUM")
    path = (shutil.which(chosen) or chosen) if chosen else shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": path, "args": FLAGS}


@pytest.fixture(scope="session")
def browser(chromium):
    """Yield the browser for phones with no profile on disk.

    It is Chromium's headless shell where one is installed beside it. That has the same engine, and builds
    no window around each page.
    """
    browser_type, options = chromium
    path = options["executable_path"]
    shell = path and shutil.which(f"{path}-headless-shell")
    browser = browser_type.launch(**options | {"executable_path": shell or path})
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    kill, server.kill = server.kill, lambda: pytest.fail("Other tests share this server. Use own_server.")
    yield server
    kill()


@pytest.fixture
def own_server(tmp_path):
    """Yield a server for one test alone, which may stop or kill it."""
    server = Server(tmp_path)
    yield server
    server.kill()


@pytest.fixture
def network(server):
    network = Network(server)
    yield network
    network.close()


@pytest.fixture(params=[SECURE, INSECURE])
def either_origin(request):
    return request.param


@pytest.fixture
def plain_http():
    return INSECURE


@pytest.fixture
def new_phone(request, browser, server):
    """Yield a function that makes a phone with its own cookies and storage.

    Any error on any of a phone's pages fails the test.
    """
    asked = {"either_origin", "plain_http"}.intersection(request.fixturenames)
    usual = request.getfixturevalue(*asked) if asked else SECURE
    phones = []

    def new(*, through=None, host=usual, **settings):
        phones.append(Phone(browser, f"http://{host}:{(through or server).port}", **settings))
        if through:
            phones[-1].allow(NETWORK_ERRORS)
        return phones[-1]

    yield new
    for phone in phones:
        phone.context.close()
    assert [problem for phone in phones for problem in phone.problems] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def game(server):
    """Return a game of Causeway at the start of turn 1."""
    game = server.new_game()
    game.act("quick_start")
    return game.play_to("us_start")
