"""Times the desk of events of several sizes, and making, saving and restoring the largest."""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice, takewhile
from statistics import mean, median
from typing import Any

from .client import Client, companion
from .figures import Figures, target
from .processes import cpu_seconds

TABLE_COUNTS = (50, 100, 200)
RUNS = 7
TARGET_DESK_MS = 100
STREAM_SECONDS = 10
TARGET_RESTORE_SECONDS = 3
# This many presses of the big button take each table from its set-up into play.
PRESSES = 12
SCENARIOS = ("causeway", "airborne", "france_1940", "bridgehead")


class _Table:
    def __init__(self, client: Client, made: dict[str, Any]) -> None:
        self._client, self._id, self._token = client, made["id"], made["seats"]["referee"]
        self._view = client.api(f"/games/{self._id}", self._token)

    def press(self) -> None:
        self._do(next(each["name"] for each in self._view["actions"] if each["primary"]))

    def roll(self) -> None:
        self._do("roll_dice")

    def _do(self, action: str) -> None:
        body = {"action": action, "rev": self._view["rev"], "key": secrets.token_hex(8)}
        self._view = self._client.api(f"/games/{self._id}/actions", self._token, body)


def _plan(tables: int) -> dict[str, Any]:
    return {
        "name": "Bench",
        "slots": [{"ends": "2100-01-01T18:00"}],
        "tables": [
            {"scenario": each, "players": {"referee": "A referee"}}
            for each in islice(cycle(SCENARIOS), tables)
        ],
    }


def _timed(port: int, work: Callable[[], Any]) -> tuple[Any, dict[str, Any]]:
    """Return the work's result, with its time and the longest that another client waited meanwhile."""
    other, waits, began = Client(port), [], time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not wait([working], timeout=0.02).done:
            waits.append(other.send("/api/v1/scenarios").ms)
    seconds = round(time.perf_counter() - began, 2)
    other.close()
    return working.result(), {"seconds": seconds, "longest_wait_ms": round(max(waits, default=0))}


def _export(port: int, event: dict[str, Any]) -> bytes:
    connection = HTTPConnection("127.0.0.1", port, timeout=600)
    headers = {"Authorization": f"Bearer {event['token']}"}
    connection.request("GET", f"/api/v1/events/{event['id']}/export", headers=headers)
    return connection.getresponse().read()


def _changes_told(port: int, event: dict[str, Any], tables: list[_Table]) -> dict[str, float]:
    """Count the changes that an event's stream tells of, while its tables tap as fast as they can."""
    connection = HTTPConnection("127.0.0.1", port, timeout=600)
    connection.request("GET", f"/events/{event['id']}/stream")
    stream, end = connection.getresponse(), time.perf_counter() + STREAM_SECONDS

    def listen() -> int:
        lines = takewhile(lambda _: time.perf_counter() < end, stream)
        return sum(line.startswith(b"data: {") for line in lines) - 1  # The first only opens the stream.

    with ThreadPoolExecutor(1) as thread:
        told, taps = thread.submit(listen), 0
        while not told.done():
            tables[taps % len(tables)].roll()
            taps += 1
    connection.close()
    return {"seconds": STREAM_SECONDS, "taps": taps, "changes_told": told.result()}


def measure() -> Figures:
    figures: Figures = {}
    with companion() as client:
        for size in TABLE_COUNTS:
            event, to_make = _timed(client.port, partial(client.api, "/events", body=_plan(size)))
            tables = [_Table(client, made) for made in event["tables"]]
            desk = client.send(f"/organise/{event['token']}").location
            moved, still, busy = [], [], []
            for _ in range(PRESSES):
                for table in tables:
                    table.press()
                before = cpu_seconds(client.pid)
                moved.append(client.send(desk).ms)
                busy.append(cpu_seconds(client.pid) - before)
                still.append(client.send(desk).ms)
            all_moved = median(moved[-RUNS:])
            figures[f"The desk of {size} tables"] = {
                "all_moved_ms": round(all_moved, 1),
                "ms_a_table": round(all_moved / size, 2),
                "none_moved_ms": round(median(still[-RUNS:]), 1),
                "cpu_ms": round(1000 * mean(busy[-RUNS:])),
            } | target(all_moved, TARGET_DESK_MS)
        file, to_save = _timed(client.port, partial(_export, client.port, event))
        _, to_restore = _timed(client.port, partial(client.send, "/api/v1/events/import", file))
        figures[f"Making an event of {TABLE_COUNTS[-1]} tables"] = to_make
        figures[f"Saving it, after {PRESSES} actions at each"] = to_save | {
            "file_kb": round(len(file) / 1000)
        }
        figures["Restoring it"] = to_restore | target(to_restore["seconds"], TARGET_RESTORE_SECONDS)
        figures["Its stream, while the tables tap"] = _changes_told(client.port, event, tables)
    return figures
