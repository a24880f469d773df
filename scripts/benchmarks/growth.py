"""Measures the time and the disk space that a long game costs, and how soon the server is ready."""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from statistics import median
from typing import Any

from .actions import SAMPLES, Referee, casualties, causeway_at_turn_1
from .client import Client, companion
from .figures import Figures, percentile_95, target

TARGET_TIMES_EARLY = 1.2
TARGET_IMPORT_SECONDS = 2

# These actions would end a game, or take much of it back.
_AVOIDED = (
    "end_game",
    "call_time",
    "set_last_turn",
    "correct",
    "remove_element",
    "amend",
    "strike",
    "enter_late",
)


def _argument(field: dict[str, Any], chance: Random) -> Any:
    options = [option["value"] for option in field.get("options", ())]
    if field["default"] is not None:
        return field["default"]
    if field["kind"] == "several":
        return chance.sample(options, field["least"])
    return chance.choice(options) if options else field.get("least", "A few words about the game so far")


def _play_at_random(referee: Referee, actions: int) -> None:
    """Press the big button one time in four, and otherwise take any action on offer. Undo any verdict."""
    chance, view = Random(1), referee.view()
    while view["rev"] < actions:
        offered = [each for each in view["actions"] if each["name"] not in _AVOIDED]
        wanted = [each for each in offered if (each["name"] == "undo" if view["over"] else each["primary"])]
        action = chance.choice(wanted if wanted and (view["over"] or chance.random() < 0.25) else offered)
        args = {field["name"]: _argument(field, chance) for field in action["fields"]}
        body = {"action": action["name"], "args": args, "rev": view["rev"], "key": secrets.token_hex(20)}
        with suppress(RuntimeError):  # The rules may refuse random arguments.
            view = referee.client.api(f"/games/{referee.id}/actions", referee.token, body)


def _long_game(client: Client, actions: int) -> Referee:
    """Return Causeway at turn 1, lengthened by losing and restoring one stand over and over."""
    referee = causeway_at_turn_1(client)
    casualty = casualties(referee)
    while referee.rev < actions:
        casualty()
        casualty()
    referee.page = client.send(referee.address).text
    return referee


def _exported(referee: Referee) -> bytes:
    return referee.client.send(f"{referee.address}export").text.encode()


def _sizes(scenario: str) -> dict[str, float]:
    with companion() as client:
        referee = Referee(client, scenario)
        _play_at_random(referee, 1000)
        on_disk = sum(file.stat().st_size for file in client.data.iterdir() if file.is_file())
        file = _exported(referee)
        return {
            "on_disk_mb": round(on_disk / 1e6, 2),
            "exported_mb": round(len(file) / 1e6, 2),
            "import_seconds": round(client.send("/api/v1/games/import", file).ms / 1000, 2),
        }


def _time_beside_a_game(referee: Referee, work: Callable[[], object]) -> dict[str, float]:
    """Return how long the work takes, and how long the referee's actions take meanwhile."""
    action, times, began = casualties(referee), list[float](), time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done() or len(times) < 2:
            times.append(action().ms)
            time.sleep(0.02)
        working.result()
    return {
        "seconds": round(time.perf_counter() - began, 1),
        "action_p95_ms": round(percentile_95(times)),
        "longest_ms": round(max(times)),
    }


def _seconds_to_start() -> float:
    began = time.perf_counter()
    with companion() as client:
        client.send("/")
        return time.perf_counter() - began


def measure() -> Figures:
    with companion() as client:
        scenarios = [each["id"] for each in client.api("/scenarios")["scenarios"]]
        long, short = _long_game(client, 10_000), _long_game(client, 100)
        pairs = [(long.press().ms, short.press().ms) for _ in range(SAMPLES)]
        late, early = (median(times) for times in zip(*pairs, strict=True))

        file = _exported(long)
        importing = _time_beside_a_game(short, lambda: Client(client.port).send("/api/v1/games/import", file))
    return {
        "Action 10,000 against action 100": {
            "ms": round(late, 2),
            "early_ms": round(early, 2),
            "times_early": round(late / early, 2),
            **target(late / early, TARGET_TIMES_EARLY),
        },
        "Importing 10,000 actions": {
            "mb": round(len(file) / 1e6, 1),
            **importing,
            **target(importing["seconds"], TARGET_IMPORT_SECONDS),
        },
        **{f"1,000 actions: {scenario}": _sizes(scenario) for scenario in scenarios},
        "Ready, with a new data folder": {"seconds": round(median(_seconds_to_start() for _ in range(5)), 2)},
    }
