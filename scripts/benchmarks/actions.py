"""An action with its page, against the bare POST. The two take turns, so both meet the same machine."""

import re
import secrets
from collections.abc import Callable
from itertools import cycle
from statistics import median
from typing import Any

from .client import Client, Reply, companion, serving

SAMPLES = 140


class Referee:
    """Posts forms as the page's script does."""

    def __init__(self, client: Client, scenario: str) -> None:
        self.client = client
        made = client.api("/games", body={"scenario": scenario, "seed": 1})
        self.id, self.token = made["id"], made["seats"]["referee"]
        self.seats: dict[str, str] = made["seats"]
        self.address = client.send(f"/join/{self.token}").location
        self.page = client.send(self.address).text

    @property
    def rev(self) -> int:
        return int(self._find(r'data-rev="(\d+)"'))

    def view(self) -> Any:
        return self.client.api(f"/games/{self.id}", self.token)

    def form(self, request: str) -> dict[str, Any]:
        token = self._find(r'name="csrf_token" value="([^"]+)"')
        return {"csrf_token": token, "_rev": self.rev, "_key": secrets.token_hex(8), "_do": request}

    def do(self, request: str, page: str = "") -> Reply:
        reply = self.client.post_form(self.address + page, self.form(request))
        self.page = reply.text
        return reply

    def press(self) -> Reply:
        return self.do(self._find(r'(?s)id="task-[^"]+".*?name="_do" value="(\w+)"'))

    def _find(self, pattern: str) -> str:
        found = re.search(pattern, self.page)
        if not found:
            raise RuntimeError(f"The page has no {pattern}.")
        return found[1]


def compared(bare: Client, action: Callable[[], Reply], samples: int = SAMPLES) -> dict[str, float]:
    pairs = [(action().ms, bare.post_form("/", {"text": "an action"}).ms) for _ in range(samples)]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    return {"ms": round(ours, 2), "bare_ms": round(theirs, 2), "times_bare": round(ours / theirs, 2)}


def causeway_at_turn_1(client: Client, actions_before: int = 0) -> Referee:
    referee = Referee(client, "causeway")
    for action in ("quick_start", "disperse", "next", "next"):
        referee.do(action)
    while referee.rev < actions_before:
        referee.do("next")
        referee.do("undo")
    return referee


def casualties(referee: Referee) -> Callable[[], Reply]:
    stand = referee.view()["facts"]["elements"][0]["stands"][0]["id"]
    turns = cycle(["lose_stand", "restore_stand"])
    return lambda: referee.do(f"{next(turns)}?stand={stand}", "forces")


def after_undo(referee: Referee, request: str) -> Callable[[], Reply]:
    def again() -> Reply:
        reply = referee.do(request)
        referee.do("undo")
        return reply

    return again


def measure() -> dict[str, Any]:
    with companion() as client, serving("scripts.benchmarks.bare") as bare:
        compared(bare, causeway_at_turn_1(client).press)  # templates compile on first use
        at_the_drop = Referee(client, "causeway")
        at_the_drop.do("quick_start")
        over_the_route = Referee(client, "airborne")
        over_the_route.do("quick_start")
        for request in ("1&load=empty", "2&load=infantry", "1&load=infantry"):
            over_the_route.do(f"ready_load?plane={request}")
        whole_game = Referee(client, "airborne")
        while over_the_route.view()["turn"] < 1:
            over_the_route.press()
        return {
            "Causeway: the big button, through 12 turns": compared(bare, causeway_at_turn_1(client).press),
            "Causeway: the same from action 1,000": compared(bare, causeway_at_turn_1(client, 1000).press),
            "Causeway: a casualty, with the Forces page": compared(
                bare, casualties(causeway_at_turn_1(client))
            ),
            "Causeway: the drop": compared(bare, after_undo(at_the_drop, "disperse")),
            "Airborne!: the big button, through 20 turns": compared(bare, whole_game.press, 160),
            "Airborne!: a drop of 48 LGOPs": compared(bare, after_undo(over_the_route, "drop")),
        }
