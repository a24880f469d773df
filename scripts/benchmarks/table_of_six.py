"""Times how soon a table's seven phones show what its six commanders roll."""

import asyncio
import secrets
import time
from statistics import median
from typing import Any

from .actions import Referee
from .client import Client, companion
from .figures import Figures, percentile_95, target
from .phones import Phone

COMMANDERS, TURNS = 6, 12
TARGET_MS = 100
PAUSE_SECONDS = 0.05


class TableOfSix:
    """Plays Causeway on our rulebook, with the paratroops dealt among six commanders."""

    def __init__(self, client: Client) -> None:
        self.referee = referee = Referee(client, "causeway", rulebook="companion_rules")
        for action in ("quick_start", "disperse"):
            referee.do(action)
        self.commanders: dict[str, Phone] = {}
        for number in range(1, COMMANDERS + 1):
            body = {"side": "us", "name": f"Commander {number}"}
            added = client.api(f"/games/{referee.id}/seats", referee.token, body)
            self.commanders[added["seat"]] = Phone.joined(client.port, added["token"])
        referee.page = client.send(referee.address).text
        referee.do("deal_units?side=us")
        self.phones = [Phone(client.port, referee.address, client.cookie), *self.commanders.values()]
        self.shown = {phone.address: -1 for phone in self.phones}
        self.changed = asyncio.Condition()

    async def _follow(self, phone: Phone) -> None:
        async for rev in phone.revisions_shown():
            async with self.changed:
                self.shown[phone.address] = rev
                self.changed.notify_all()

    async def _until_all_show(self, rev: int) -> None:
        async with asyncio.timeout(30), self.changed:
            await self.changed.wait_for(lambda: min(self.shown.values()) >= rev)

    def _next_maneuver(self) -> Any:
        """Press the big button until the US maneuver phase begins, and return the referee's view."""
        self.referee.page = self.referee.client.send(self.referee.address).text
        while True:
            self.referee.press()
            if (view := self.referee.view())["step"]["id"] == "us_maneuver":
                return view

    async def _roll(self, units: dict[str, str], rev: int) -> float:
        """Have commanders roll for a unit each at one moment. Return the time until every phone shows all."""
        await self._until_all_show(rev)
        await asyncio.sleep(PAUSE_SECONDS)
        began = time.perf_counter()
        async with asyncio.TaskGroup() as posts:
            for seat, unit in units.items():
                phone = self.commanders[seat]
                form = {"csrf_token": phone.csrf_token, "_rev": rev, "_key": secrets.token_hex(8)}
                roll = {"_do": "roll_table", "table": "maneuver", "elements[]": unit}
                posts.create_task(phone.post(form | roll))
        await self._until_all_show(rev + len(units))
        return (time.perf_counter() - began) * 1000

    async def play(self, at_once: int) -> list[float]:
        """Return the time of each batch of rolls. The first turn, which compiles templates, is left out."""
        following = [asyncio.create_task(self._follow(phone)) for phone in self.phones]
        times = []
        for turn in range(TURNS):
            view = self._next_maneuver()
            units = {each["seat"]: each["id"] for each in view["facts"]["elements"] if each["seat"]}
            rolls = [(seat, units[seat]) for seat in self.commanders]
            for done in range(0, COMMANDERS, at_once):
                taken = await self._roll(dict(rolls[done : done + at_once]), view["rev"] + done)
                times += [taken] if turn else []
        for task in following:
            task.cancel()
        return times


def measure() -> Figures:
    figures: Figures = {}
    for at_once, title in ((1, "one roll"), (COMMANDERS, "six rolls at the same moment")):
        with companion() as client:
            times = asyncio.run(TableOfSix(client).play(at_once))
        p95 = round(percentile_95(times), 1)
        figures[f"A table of six: {title}, until every phone shows it"] = {
            "samples": len(times),
            "median_ms": round(median(times), 1),
            "p95_ms": p95,
            **target(p95, TARGET_MS),
        }
    return figures
