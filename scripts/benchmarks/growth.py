"""What a long game costs, in time and in room, and how soon the server is ready."""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from statistics import median, quantiles
from typing import Any

from .actions import SAMPLES, Referee, casualties, causeway_at_turn_1
from .client import Client, companion

# They would end a game, or take it back to its start.
_NEVER = ("end_game", "call_time", "correct", "remove_element")


def _argument(field: dict[str, Any], chance: Random) -> Any:
    options = [option["value"] for option in field.get("options", ())]
    if field["default"] is not None:
        return field["default"]
    if field["kind"] == "several":
        return chance.sample(options, field["least"])
    return chance.choice(options) if options else field.get("least", "A few words about the game so far")


def _play_at_random(referee: Referee, actions: int) -> None:
    """The big button one time in four, and otherwise anything on offer. A verdict is undone."""
    chance, view = Random(1), referee.view()
    while view["rev"] < actions:
        offered = [each for each in view["actions"] if each["name"] not in _NEVER]
        wanted = [each for each in offered if (each["name"] == "undo" if view["over"] else each["primary"])]
        action = chance.choice(wanted if wanted and (view["over"] or chance.random() < 0.25) else offered)
        args = {field["name"]: _argument(field, chance) for field in action["fields"]}
        body = {"action": action["name"], "args": args, "rev": view["rev"], "key": secrets.token_hex(20)}
        with suppress(RuntimeError):  # against the rules
            view = referee.client.api(f"/games/{referee.id}/actions", referee.token, body)


def _after(client: Client, actions: int) -> Referee:
    """Causeway at turn 1, with a stand lost and brought back over and over."""
    referee = causeway_at_turn_1(client)
    casualty = casualties(referee)
    while referee.rev < actions:
        casualty()
        casualty()
    referee.page = client.send(referee.address).text
    return referee


def _exported(referee: Referee) -> bytes:
    return referee.client.send(f"{referee.address}export").text.encode()


def _room(scenario: str) -> dict[str, float]:
    with companion() as client:
        referee = Referee(client, scenario)
        _play_at_random(referee, 1000)
        on_disk = sum(file.stat().st_size for file in client.data.iterdir() if file.is_file())
        return {"on_disk_mb": round(on_disk / 1e6, 2), "exported_mb": round(len(_exported(referee)) / 1e6, 2)}


def _meanwhile(referee: Referee, work: Callable[[], object]) -> dict[str, float]:
    """How long the work takes, and how long another table's actions take during it."""
    action, times, began = casualties(referee), list[float](), time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done() or len(times) < 2:
            times.append(action().ms)
            time.sleep(0.02)
        working.result()
    return {
        "seconds": round(time.perf_counter() - began, 1),
        "action_p95_ms": round(quantiles(times, n=20, method="inclusive")[-1]),
        "worst_ms": round(max(times)),
    }


def _ready() -> float:
    began = time.perf_counter()
    with companion() as client:
        client.send("/")
        return time.perf_counter() - began


def measure() -> dict[str, Any]:
    with companion() as client:
        scenarios = [each["id"] for each in client.api("/scenarios")["scenarios"]]
        old, young = _after(client, 10_000), _after(client, 100)
        pairs = [(old.press().ms, young.press().ms) for _ in range(SAMPLES)]
        late, early = (median(times) for times in zip(*pairs, strict=True))

        file = _exported(old)
        importing = _meanwhile(young, lambda: Client(client.port).send("/api/v1/games/import", file))
    return {
        "Action 10,000 against action 100": {
            "ms": round(late, 2),
            "early_ms": round(early, 2),
            "times_early": round(late / early, 2),
        },
        "Importing 10,000 actions": {"mb": round(len(file) / 1e6, 1), **importing},
        **{f"1,000 actions: {scenario}": _room(scenario) for scenario in scenarios},
        "Ready, with a new data folder": {"seconds": round(median(_ready() for _ in range(5)), 2)},
    }
