"""Starts WebKitGTK and Firefox under Selenium, each with a new profile.

Both use a `Network` as their proxy. That leads `table.test` to this computer, which WebKit has no setting
for, and leaves a browser no way to the internet. Neither optimises WebAssembly, which would take longer
than it saves in a short test.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.browser.engines.window import TIMEOUT_SECONDS

ADVICE = "CONTRIBUTING.md says how to install it, and how to test without it."
# Geckodriver turns off updates and telemetry by itself. These are the rest of Firefox's own requests.
FIREFOX_PREFERENCES = {
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def _program(*names):
    """Return the path of the first of these programs. Given none, Selenium would download its own."""
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is missing. {ADVICE}"
    return str(path)


def _proxy(network):
    address = f"127.0.0.1:{network.port}"
    # With a "noProxy" list, WebKitGTK 2.50 sometimes crashes as it starts.
    return Proxy({"httpProxy": address, "sslProxy": address})


def _environment(folder):
    """Return an environment in which a browser keeps all of its files in the folder."""
    folder.mkdir()
    others = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_"))}
    return others | {"HOME": str(folder), "NO_AT_BRIDGE": "1"}


@contextmanager
def _display():
    """Yield the name of a new X display, since WebKitGTK has no headless mode."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1024x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


@contextmanager
def _session(service, options):
    """Yield a driver whose every command has a time limit, so that a frozen browser fails its test."""
    service.start()
    try:
        config = ClientConfig(service.service_url, timeout=TIMEOUT_SECONDS)
        with webdriver.Remote(RemoteConnection(client_config=config), options=options) as driver:
            yield driver
    finally:
        service.stop()


@contextmanager
def webkit(folder, network):
    options = webdriver.WebKitGTKOptions()
    installed = [
        *Path("/usr").glob("lib*/*/webkit*/MiniBrowser"),
        *Path("/usr").glob("lib*/webkit*/MiniBrowser"),
    ]
    options.binary_location = _program("MiniBrowser", *installed)
    options.add_argument("--automation")
    options.proxy = _proxy(network)
    with _display() as display:
        # With no graphics card, compositing only costs time.
        settings = _environment(folder) | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        settings["JSC_useOMGJIT"] = "0"
        service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=settings)
        with _session(service, options) as driver:
            yield driver


@contextmanager
def firefox(folder, network):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.proxy = _proxy(network)
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    # Without this variable, Firefox ignores the preference for its settings server.
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    settings = _environment(folder) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(_program("geckodriver"), env=settings)
    with _session(service, options) as driver:
        yield driver
