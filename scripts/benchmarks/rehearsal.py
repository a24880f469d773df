"""Times `companion rehearse`, the rehearsal page, and actions while that page is at work."""

import os
import secrets
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from companion import scenario_files

from .client import Client, companion
from .figures import Figures, percentile_95, target

RUNS = 3
LIMIT_SECONDS = 3
# A game must have a turn, so this is the set-up, the drop and one turn.
ONLY_THE_DROP = 'id = "the_drop"\ntitle = "The drop"\nextends = "causeway"\nturns = 1\n'


def _time_command(scenario: str, runs: int) -> dict[str, float]:
    """Return the median seconds of the whole command, by the clock and of all its processes together."""
    by_clock, by_processor = [], []
    for _ in range(runs):
        began, before = time.perf_counter(), os.times()
        command = [sys.executable, "-m", "companion", "rehearse", scenario, "--json"]
        subprocess.run(command, check=True, capture_output=True)
        by_clock.append(time.perf_counter() - began)
        by_processor.append(sum(os.times()[2:4]) - sum(before[2:4]))
    return {"seconds": round(median(by_clock), 1), "processor_seconds": round(median(by_processor), 1)}


def _time_page(port: int) -> float:
    client, began = Client(port), time.perf_counter()
    while "data-running" in client.send("/rehearse/causeway").text:
        pass
    client.close()
    return time.perf_counter() - began


def _page_figures() -> Figures:
    with companion() as client, ThreadPoolExecutor(1) as other_phone:
        game = client.api("/games", body={"scenario": "causeway", "seed": 1})
        waits: list[float] = []
        rehearsing = other_phone.submit(_time_page, client.port)
        while not rehearsing.done():
            body = {"action": "roll_dice", "args": {}, "rev": len(waits), "key": secrets.token_hex(8)}
            began = time.perf_counter()
            client.api(f"/games/{game['id']}/actions", game["seats"]["referee"], body)
            waits.append((time.perf_counter() - began) * 1000)
            time.sleep(0.1)
    return {
        "The page: 1,000 games of Causeway": {"seconds": round(rehearsing.result(), 1)},
        "An API action meanwhile": {"p95_ms": round(percentile_95(waits)), "longest_ms": round(max(waits))},
    }


def measure() -> Figures:
    figures: Figures = {}
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "the_drop.toml").write_text(ONLY_THE_DROP, encoding="utf-8")
        for title, scenario in (("Causeway drops", str(file)), ("whole games of Causeway", "causeway")):
            timed = _time_command(scenario, RUNS)
            figures[f"1,000 {title}"] = {**timed, **target(timed["seconds"], LIMIT_SECONDS)}
    for id, each in scenario_files.installed().items():
        if id != "causeway":
            figures[f"1,000 games of {each.title}"] = _time_command(id, 1)
    return figures | _page_figures()
