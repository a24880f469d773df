"""Times what a referee feels: from a tap to its painted result, on a slowed phone with a slow network."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from typing import Literal, NamedTuple

from playwright.sync_api import Page

from companion.offline import runtime

from .actions import Referee
from .browser import phone_page, wait_until_ready_offline
from .client import companion
from .figures import Figures, percentile_95, target
from .relay import Relay

Mode = Literal["online", "online with no copy", "offline"]

SLOWDOWN, LATENCY_MS, TARGET_MS = 4, 40, 100
# The page ignores a second tap on the same spot within 550 ms.
BETWEEN_TAPS_MS = 600
PARTS = ("input", "network", "server", "python", "storage", "patching", "paint", "other")
HERE = Path(__file__).parent
DECLINE_OFFLINE = """try { localStorage.setItem("offline /", '"declined"') } catch {}"""


class Tap(NamedTuple):
    kind: str
    ms: float
    parts: dict[str, float]


class SlowPhone:
    """Taps a game's page with the processor slowed, and keeps the time of every tap."""

    def __init__(self, page: Page, relay: Relay, mode: Mode) -> None:
        self.page, self._relay, self._mode = page, relay, mode
        self._devtools = page.context.new_cdp_session(page)
        self.taps: list[Tap] = []

    def open(self, address: str) -> None:
        """Load a game at full speed, and then slow down the page and its worker."""
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self.page.goto(address)
        self.page.wait_for_selector("[data-primary]")
        if self._mode != "online with no copy":
            wait_until_ready_offline(self.page)
            (worker,) = self.page.workers
            worker.evaluate((HERE / "slow-worker.js").read_text(encoding="utf-8"), SLOWDOWN)
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        self.page.wait_for_timeout(2000)

    @property
    def turn(self) -> int:
        return int(self._place()[0])

    @property
    def step(self) -> str:
        return self._place()[1]

    def _place(self) -> list[str]:
        return (self.page.locator("#game").get_attribute("data-place") or "").split()

    def press(self, kind: str = "the big button") -> None:
        self.tap(kind, "[data-primary]")

    def open_tab(self, name: str) -> None:
        self.tap("a tab", f".dock nav a:has-text('{name}')")

    def tap(self, kind: str, selector: str) -> None:
        """Tap the first control that matches. No other work is sent to the page while the tap is timed."""
        control = self.page.locator(selector).first
        x, y = control.evaluate(
            """async (control) => {
              if (!control.closest(".dock, .top")) control.scrollIntoView({ block: "center" });
              await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
              window.tapTimes = null;
              const box = control.getBoundingClientRect();
              return [box.x + box.width / 2, box.y + box.height / 2];
            }"""
        )
        self._relay.server_ms.clear()
        self.page.touchscreen.tap(x, y)
        self.page.wait_for_timeout(BETWEEN_TAPS_MS)
        times = self.page.wait_for_function("() => window.tapTimes?.painted && window.tapTimes").json_value()
        if refusal := self.page.locator("#error").inner_text().strip():
            raise RuntimeError(f"The tap on {selector} was refused: {refusal}")
        self.taps.append(Tap(kind, times["painted"] - times["tapped"], self._parts(times)))

    def _parts(self, times: dict[str, float]) -> dict[str, float]:
        """Divide a tap's time between the parts. The worker counts only while the page waits for it."""
        parts = dict.fromkeys(PARTS, 0.0)
        if self._mode == "offline":
            sent = waiting_since = times["calledWorker"]
        else:
            sent, waiting_since = times["requested"], times["received"]
            parts["server"] = self._relay.server_ms[0]
            parts["network"] = times["received"] - sent - parts["server"]
        parts["input"] = sent - times["tapped"]
        for worker in self.page.workers:
            for span in worker.evaluate("() => self.spans.splice(0)"):
                overlap = min(span["end"], times["parsing"]) - max(span["start"], waiting_since)
                parts[span["part"]] += max(0, overlap)
        if self._mode == "offline" and not parts["python"]:
            raise RuntimeError("Python was not slowed down. slow-worker.js must follow how the worker runs.")
        parts["patching"] = times["patched"] - times["parsing"]
        parts["paint"] = times["painted"] - times["patched"]
        parts["other"] = times["painted"] - times["tapped"] - sum(parts.values())
        return parts


def _play_turn(phone: SlowPhone) -> None:
    turn = phone.turn
    while phone.turn == turn and phone.step != "verdict":
        is_drop = phone.page.locator("[name=_do]:is([value=disperse], [value=drop])").count()
        phone.press("a drop" if is_drop else "the big button")


def _record_casualty(phone: SlowPhone) -> None:
    phone.open_tab("Forces")
    phone.tap("a casualty", ".stand:not(.is-lost)")
    phone.open_tab("Play")


def _play_causeway(phone: SlowPhone) -> None:
    """Play from the drop to the verdict, with a casualty each turn, and an Undo and the log every third."""
    while phone.step != "verdict":
        if phone.turn:
            _record_casualty(phone)
        if phone.turn % 3 == 1:
            phone.tap("Undo", "#undo")
            phone.open_tab("Log")
            phone.open_tab("Play")
        _play_turn(phone)


def _play_opening(phone: SlowPhone) -> None:
    """Play the rest of the set-up and two turns."""
    while phone.turn <= 2:
        _play_turn(phone)


GAMES: dict[str, Callable[[SlowPhone], None]] = {
    "causeway": _play_causeway,
    "airborne": _play_opening,
    "bridgehead": _play_opening,
}


def _play(mode: Mode) -> list[Tap]:
    runtime.install()
    with companion() as client, closing(Relay(client.port, LATENCY_MS)) as relay, phone_page() as page:
        page.add_init_script(path=HERE / "time-page.js")
        if mode == "online with no copy":
            page.add_init_script(DECLINE_OFFLINE)
        addresses = {}
        for scenario in GAMES:
            referee = Referee(client, scenario)
            referee.do("quick_start")
            page.goto(f"http://localhost:{relay.port}/join/{referee.token}")
            if mode != "online with no copy":
                wait_until_ready_offline(page)
            addresses[scenario] = page.url
        if mode == "offline":
            relay.close()
        phone = SlowPhone(page, relay, mode)
        for scenario, play in GAMES.items():
            phone.open(addresses[scenario])
            play(phone)
        return phone.taps


def _mean_parts(taps: list[Tap]) -> dict[str, int]:
    return {part: round(mean(tap.parts[part] for tap in taps)) for part in PARTS}


def _spread(taps: list[Tap]) -> dict[str, int]:
    times = [tap.ms for tap in taps]
    return {"taps": len(taps), "median_ms": round(median(times)), "longest_ms": round(max(times))}


def measure(mode: Mode) -> Figures:
    taps = _play(mode)
    p95 = percentile_95(tap.ms for tap in taps)
    figures: Figures = {
        f"Taps {mode}": {**_spread(taps), "p95_ms": round(p95), **target(p95, TARGET_MS)},
        f"Taps {mode}: mean ms of all": _mean_parts(taps),
        f"Taps {mode}: mean ms of the slowest 5%": _mean_parts([tap for tap in taps if tap.ms >= p95]),
    }
    for kind in sorted({tap.kind for tap in taps}):
        of_kind = [tap for tap in taps if tap.kind == kind]
        figures[f"Taps {mode}: {kind}"] = _spread(of_kind) | _mean_parts(of_kind)
    return figures
