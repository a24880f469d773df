"""The phone alone, in Chromium at phone size, with the server's process stopped."""

import json
import os
import shutil
import tempfile
from collections.abc import Mapping
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Page, sync_playwright

from companion.engine.history import forks
from companion.offline import release, runtime

from .actions import Referee, compared
from .client import Client, Reply, companion, serving

STARTS, TAPS = 5, 100
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--no-first-run"]

# From the start of the navigation until the game is on screen.
NOTE_START = """window.started = new Promise((resolve) => addEventListener("replaced", () => {
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}))"""
# From the form being sent until the frame that shows the result has been drawn.
TAP = """() => new Promise((resolve) => {
  const [button, began] = [document.querySelector("[data-primary]"), performance.now()];
  const drawn = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
  addEventListener("shown", drawn, { once: true });
  button.form.requestSubmit(button);
})"""


def _game(client: Client, scenario: str, actions: int) -> Referee:
    referee = Referee(client, scenario)
    referee.do("quick_start")
    while referee.view()["turn"] < 1:
        referee.press()
    while referee.rev < actions:
        referee.press()
        referee.do("undo")
    return referee


def _with_a_copy() -> dict[str, float]:
    """Online, a phone that is ready to play alone has each reply carry the new rows."""
    with companion() as client, serving("scripts.benchmarks.bare") as bare:
        referee, has = _game(client, "causeway", 0), "0"
        send = client.send

        def with_news(
            path: str, body: bytes | None = None, headers: Mapping[str, str] | None = None
        ) -> Reply:
            nonlocal has
            reply = send(path, body, {**(headers or {}), "X-Phone-Has": has})
            news, _, page = reply.text.partition("\n")
            last = json.loads(news)["rows"][-1]
            has = f"{last['rev'] + 1} {forks.mark(last)}"
            return reply._replace(text=page)

        client.send = with_news  # type: ignore[method-assign]
        return compared(bare, referee.press)


def _figures(page: Page, address: str) -> dict[str, float]:
    starts, taps = [], []
    for _ in range(STARTS):
        page.goto("about:blank")
        page.goto(address)
        starts.append(page.evaluate("() => window.started"))
    for _ in range(TAPS):
        page.wait_for_timeout(60)
        taps.append(page.evaluate(TAP))
    return {
        "start_ms": round(median(starts)),
        "tap_ms": round(median(taps), 1),
        "tap_p95_ms": round(quantiles(taps, n=20)[-1], 1),
    }


def measure() -> dict[str, Any]:
    python = runtime.install()
    browser = shutil.which(os.environ.get("COMPANION_CHROMIUM", "chromium"))
    with tempfile.TemporaryDirectory() as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=browser, args=FLAGS, viewport={"width": 390, "height": 844}
        )
        context.add_init_script(NOTE_START)
        page, addresses = context.pages[0], {}
        with companion() as client:
            files = [f"/runtime/{python['digest']}/{name}" for name in python["sizes"]]
            app = client.send(f"/static/{release.version()}/{release.APP}").size
            size = app + sum(client.send(file).size for file in files)
            games = {
                "Causeway": _game(client, "causeway", 0),
                "Causeway from action 1,000": _game(client, "causeway", 1000),
                "Airborne!": _game(client, "airborne", 0),
            }
            for name, referee in games.items():
                page.goto(f"http://localhost:{client.port}/join/{referee.token}")
                page.wait_for_selector("[data-offline-ready]", state="attached", timeout=120_000)
                addresses[name] = page.url
        figures = {f"Offline: {name}": _figures(page, address) for name, address in addresses.items()}
        context.close()
    download = {"mb": round(size / 1e6, 2), "of_which_app_mb": round(app / 1e6, 2)}
    online = {"Causeway: the big button, for a phone with a copy": _with_a_copy()}
    return {"Offline: the download": download, **figures, **online}
