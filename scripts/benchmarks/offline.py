"""Measures the download for playing offline, and how soon a game opens once the server has stopped."""

from statistics import median

from playwright.sync_api import Page

from companion.offline import libraries, release, runtime

from .actions import Referee
from .browser import phone_page, wait_until_ready_offline
from .client import Client, companion
from .figures import Figures, target

STARTS = 5
TARGET_MS = 1000

# This resolves with the time from the start of the navigation until the game is on the screen.
TIME_THE_START = """window.started = new Promise((resolve) => addEventListener("replaced", () => {
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}))"""


def _game(client: Client, scenario: str, actions: int) -> Referee:
    """Return a game at turn 1 that has at least this many actions."""
    referee = Referee(client, scenario)
    referee.do("quick_start")
    while referee.view()["turn"] < 1:
        referee.press()
    while referee.rev < actions:
        referee.press()
        referee.do("undo")
    return referee


def _time_start(page: Page, address: str) -> float:
    page.goto("about:blank")
    page.goto(address)
    return float(page.evaluate("() => window.started"))


def measure() -> Figures:
    python = runtime.install()
    with phone_page() as page:
        page.add_init_script(TIME_THE_START)
        addresses = {}
        with companion() as client:
            files = [f"/runtime/{python['digest']}/{name}" for name in python["sizes"]]
            app = client.send(f"/static/{release.version()}/{release.APP}").size
            pdfs = client.send(f"/{libraries.extras_address()}").size
            size = app + pdfs + sum(client.send(file).size for file in files)
            games = {
                "Causeway": _game(client, "causeway", 0),
                "Causeway at action 1,000": _game(client, "causeway", 1000),
                "Airborne!": _game(client, "airborne", 0),
            }
            for name, referee in games.items():
                page.goto(f"http://localhost:{client.port}/join/{referee.token}")
                wait_until_ready_offline(page)
                addresses[name] = page.url
        sizes = {"mb": size, "of_which_app_mb": app, "of_which_for_pdfs_mb": pdfs}
        figures: Figures = {
            "Offline: the download": {name: round(each / 1e6, 2) for name, each in sizes.items()}
        }
        for name, address in addresses.items():
            ms = median(_time_start(page, address) for _ in range(STARTS))
            figures[f"Offline: opening {name}"] = {"ms": round(ms), **target(ms, TARGET_MS)}
    return figures
