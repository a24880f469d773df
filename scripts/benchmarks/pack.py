"""Times print packs of several sizes, actions while one is made, and the report of a very long game."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

from .client import Client, companion
from .figures import Figures, percentile_95, target
from .processes import cpu_seconds

TABLE_COUNTS = (12, 24, 48)
RUNS = 3
# A table of the largest pack may take this many times as long as one of the smallest, to allow for noise.
TARGET_GROWTH = 1.1
LONG_GAME_ACTIONS = 3000


class _Game:
    def __init__(self, client: Client) -> None:
        self.client, self.rev = client, 0
        made = client.api("/games", body={"scenario": "causeway", "seed": 1})
        self.id, self.token = made["id"], made["seats"]["referee"]

    def do(self, action: str, **args: Any) -> float:
        """Take an action, and return the milliseconds that it took."""
        body = {"action": action, "args": args, "rev": self.rev, "key": secrets.token_hex(8)}
        began = time.perf_counter()
        self.rev = self.client.api(f"/games/{self.id}/actions", self.token, body)["rev"]
        return (time.perf_counter() - began) * 1000


def _time_fetch(port: int, path: str, token: str) -> float:
    client = Client(port)
    try:
        return client.send(f"/api/v1{path}", headers={"Authorization": f"Bearer {token}"}).ms
    finally:
        client.close()


def _spread(waits: list[float]) -> dict[str, float]:
    return {
        "median_ms": round(median(waits), 1),
        "p95_ms": round(percentile_95(waits), 1),
        "longest_ms": round(max(waits), 1),
    }


def measure() -> Figures:
    figures: Figures = {}
    with companion() as client, ThreadPoolExecutor(1) as other_laptop:
        each_table = []
        for tables in TABLE_COUNTS:
            plan = {"name": "Bench", "scenario": "causeway", "tables": tables, "dice": "each"}
            event = client.api("/events", body=plan)
            pack = (client.port, f"/events/{event['id']}/pack.pdf", event["token"])
            before = cpu_seconds(client.pid)
            seconds = median(_time_fetch(*pack) for _ in range(RUNS)) / 1000
            busy = (cpu_seconds(client.pid) - before) / RUNS
            each_table.append(seconds / tables)
            figures[f"A print pack of {tables} pre-rolled Causeway tables"] = {
                "seconds": round(seconds, 2),
                "ms_a_table": round(1000 * seconds / tables),
                "cpu_ms_a_table": round(1000 * busy / tables),
            }
        growth = round(each_table[-1] / each_table[0], 2)
        figures["A table's time in the largest pack, to that in the smallest"] = {"ratio": growth} | target(
            growth, TARGET_GROWTH
        )

        game = _Game(client)

        def tap() -> float:
            time.sleep(0.01)
            return game.do("roll_dice")

        figures["An API action with no pack being made"] = _spread([tap() for _ in range(100)])
        making, waits = other_laptop.submit(_time_fetch, *pack), [tap()]
        while not making.done():
            waits.append(tap())
        making.result()
        figures[f"An API action while a {TABLE_COUNTS[-1]}-table pack is made"] = _spread(waits)

        while game.rev < LONG_GAME_ACTIONS:
            game.do("note", text=f"Note {game.rev}: the patrol works its way along the hedge.")
        page = client.send(f"/join/{game.token}").location + "report"
        pdf = (client.port, f"/games/{game.id}/sheets/report.pdf", game.token)
        figures[f"The report of a game of {LONG_GAME_ACTIONS} actions"] = {
            "page_ms": round(median(client.send(page).ms for _ in range(RUNS))),
            "pdf_seconds": round(median(_time_fetch(*pdf) for _ in range(RUNS)) / 1000, 2),
        }
    return figures
