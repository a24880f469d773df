"""Times an action with its page against a bare Flask POST."""

import json
import re
import secrets
from collections.abc import Callable
from itertools import cycle
from statistics import median
from typing import Any

from companion.engine.history import forks

from .client import Client, Reply, companion, serving
from .figures import Figures, target

SAMPLES = 140
TARGET_TIMES_BARE = 5


class Referee:
    """Starts a game, and posts its forms as the page's script does."""

    def __init__(self, client: Client, scenario: str, **choices: str) -> None:
        self.client = client
        made = client.api("/games", body={"scenario": scenario, "seed": 1, **choices})
        self.id, self.token = made["id"], made["seats"]["referee"]
        self.seats: dict[str, str] = made["seats"]
        self.address = client.send(f"/join/{self.token}").location
        self.page = client.send(self.address).text
        self.headers: dict[str, str] = {}

    @property
    def rev(self) -> int:
        return int(self._find(r'data-rev="(\d+)"'))

    def view(self) -> Any:
        return self.client.api(f"/games/{self.id}", self.token)

    def form(self, request: str) -> dict[str, Any]:
        token = self._find(r'name="csrf_token"\s+value="([^"]+)"')
        return {"csrf_token": token, "_rev": self.rev, "_key": secrets.token_hex(8), "_do": request}

    def do(self, request: str, page: str = "") -> Reply:
        reply = self.client.post_form(self.address + page, self.form(request), self.headers)
        self.page = reply.text
        return reply

    def press(self) -> Reply:
        """Press the big button."""
        return self.do(self._find(r'(?s)id="task-[^"]+".*?name="_do"\s+value="(\w+)"'))

    def _find(self, pattern: str) -> str:
        found = re.search(pattern, self.page)
        if not found:
            raise RuntimeError(f"The page has no {pattern}.")
        return found[1]


def compare(bare: Client, action: Callable[[], Reply], samples: int = SAMPLES) -> dict[str, Any]:
    """Time an action and the bare POST in turn, so that a busy computer slows both alike."""
    pairs = [(action().ms, bare.post_form("/", {"text": "an action"}).ms) for _ in range(samples)]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    return {
        "ms": round(ours, 2),
        "bare_ms": round(theirs, 2),
        "times_bare": round(ours / theirs, 2),
        **target(ours / theirs, TARGET_TIMES_BARE),
    }


def causeway_at_turn_1(client: Client, actions_before: int = 0) -> Referee:
    referee = Referee(client, "causeway")
    for action in ("quick_start", "disperse", "next", "next"):
        referee.do(action)
    while referee.rev < actions_before:
        referee.do("next")
        referee.do("undo")
    return referee


def casualties(referee: Referee) -> Callable[[], Reply]:
    """Return a function that loses a stand on one call and restores it on the next."""
    stand = referee.view()["facts"]["elements"][0]["stands"][0]["id"]
    actions = cycle(["lose_stand", "restore_stand"])
    return lambda: referee.do(f"{next(actions)}?stand={stand}", "forces")


def repeatable(referee: Referee, request: str) -> Callable[[], Reply]:
    """Return a function that takes an action and undoes it. Only the action is timed."""

    def do_and_undo() -> Reply:
        reply = referee.do(request)
        referee.do("undo")
        return reply

    return do_and_undo


def presses_with_a_copy(referee: Referee) -> Callable[[], Reply]:
    """Return a function that presses the big button as a phone with an offline copy does.

    Such a phone says which rows it has, and the first line of the reply brings the rest.
    """
    position = "0"

    def press() -> Reply:
        nonlocal position
        referee.headers = {"X-Phone-Has": position}
        reply = referee.press()
        news, _, referee.page = reply.text.partition("\n")
        last = json.loads(news)["rows"][-1]
        position = f"{last['rev'] + 1} {forks.fingerprint(last)}"
        return reply

    return press


def measure() -> Figures:
    with companion() as client, serving("scripts.benchmarks.bare") as bare:
        # Templates compile on first use, so the first game is not counted.
        compare(bare, causeway_at_turn_1(client).press)
        at_the_drop = Referee(client, "causeway")
        at_the_drop.do("quick_start")
        full_planes = Referee(client, "airborne")
        full_planes.do("quick_start")
        for request in ("1&load=empty", "2&load=infantry", "1&load=infantry"):
            full_planes.do(f"ready_load?plane={request}")
        whole_game = Referee(client, "airborne")
        while full_planes.view()["turn"] < 1:
            full_planes.press()
        return {
            "Causeway: the big button, through 12 turns": compare(bare, causeway_at_turn_1(client).press),
            "Causeway: the same from action 1,000": compare(bare, causeway_at_turn_1(client, 1000).press),
            "Causeway: the same for a phone with an offline copy": compare(
                bare, presses_with_a_copy(causeway_at_turn_1(client))
            ),
            "Causeway: a casualty, with the Forces page": compare(
                bare, casualties(causeway_at_turn_1(client))
            ),
            "Causeway: the drop": compare(bare, repeatable(at_the_drop, "disperse")),
            "Airborne!: the big button, through 20 turns": compare(bare, whole_game.press, 160),
            "Airborne!: a drop of 48 LGOPs": compare(bare, repeatable(full_planes, "drop")),
        }
