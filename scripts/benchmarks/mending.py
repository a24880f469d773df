"""Measures mending the first action of a long game, which replays all the others."""

import secrets
import time
from random import Random
from statistics import median
from typing import Any

from .client import Client, companion
from .figures import Figures, target

ACTIONS = 2000
TARGET_SECONDS = 1


class _Game:
    """A game of Causeway that is played through the API."""

    def __init__(self, client: Client) -> None:
        created = client.api("/games", body={"scenario": "causeway", "seed": 1})
        self._client, self._token = client, created["seats"]["referee"]
        self._address = f"/games/{created['id']}"
        self.view = client.api(self._address, self._token)

    def do(self, action: str, args: dict[str, Any] | None = None, **more: Any) -> int:
        """Do an action, and return its revision."""
        body = {"action": action, "args": args, "rev": self.view["rev"], "key": secrets.token_hex(8), **more}
        self.view = self._client.api(f"{self._address}/actions", self._token, body)
        return int(self.view["rev"])

    def press(self) -> None:
        self.do(next(each["name"] for each in self.view["actions"] if each["primary"]))

    def seconds_for(self, action: str, of: int, **more: Any) -> float:
        """Return the median time that a mend takes. It is undone each time."""
        times = []
        for _ in range(5):
            began = time.perf_counter()
            self.do(action, {"of": of, "accept": True}, **more)
            times.append(time.perf_counter() - began)
            self.do("undo")
        return median(times)


def measure() -> Figures:
    with companion() as client:
        game, chance = _Game(client), Random(1)
        game.do("quick_start")
        drop = game.do("disperse", dice=[face for point in range(1, 13) for face in (8, point)])
        while not game.view["turn"]:
            game.press()
        first, *stands = (stand["id"] for each in game.view["facts"]["elements"] for stand in each["stands"])
        loss = game.do("lose_stand", {"stand": first})
        while game.view["rev"] < ACTIONS:
            for _ in range(4):
                stand = {"stand": chance.choice(stands)}
                for action, args in (("lose_stand", stand), ("restore_stand", stand), ("roll_dice", None)):
                    game.do(action, args)
                game.do("note", {"text": "A few words about the game"})
            game.press()
        seconds = {
            "Striking the first loss": game.seconds_for("strike", loss),
            "Changing a die of the drop": game.seconds_for("amend", drop, dice=[8, 20]),
        }
    return {
        f"{name}, of {ACTIONS:,} actions": {"seconds": round(each, 2), **target(each, TARGET_SECONDS)}
        for name, each in seconds.items()
    }
