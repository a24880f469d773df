"""Loads the server as a convention would: 500 phones on 50 games, at a steady rate of actions."""

import asyncio
import time
from typing import Any

from .actions import Referee
from .client import Client, companion
from .figures import Figures, percentile_95
from .phones import Phone
from .processes import cpu_seconds, peak_mb

GAMES, SECONDS = 50, 10
RATES = (20, 50)  # in actions a second, over all the games
PLAYERS = ["us", "us", "us", "us", "german", "german", "german", "german_352", "table"]
GRACE_SECONDS = 20


class SimulatedPhones:
    """Plays every referee and player, and times each action until each phone has its new page."""

    def __init__(self, client: Client, rate: int) -> None:
        self.client = client
        self.rate = rate
        self.sent: dict[tuple[str, int], float] = {}
        self.delays: list[float] = []
        self.listening = 0

    async def phone(self, id: str, phone: Phone) -> None:
        seen, is_referee = None, phone.address.endswith("/referee/")
        async for rev in phone.revisions_shown(fetches=not is_referee):
            if seen is None:
                self.listening += 1
            elif is_referee:
                continue  # The referee has the page already, as the reply to the action.
            missed = range(rev + 1 if seen is None else seen + 1, rev + 1)
            self.delays += [(time.perf_counter() - self.sent[id, each]) * 1000 for each in missed]
            seen = rev

    async def referee(self, referee: Referee, start: float) -> None:
        """Post the big button's form at a steady rate, and get the next page in reply."""
        phone, rev = Phone(self.client.port, referee.address, referee.client.cookie), referee.rev
        for number in range(SECONDS * self.rate // GAMES):
            due = start + number * GAMES / self.rate
            await asyncio.sleep(due - time.perf_counter())
            # The time runs from when the action was due, so a server that falls behind cannot hide it.
            self.sent[referee.id, rev + number + 1] = due
            await phone.post(referee.form("next") | {"_rev": rev + number})
            self.delays.append((time.perf_counter() - due) * 1000)

    def _warm_up(self) -> None:
        """Play a little first, since templates compile on first use."""
        referee = Referee(self.client, "causeway")
        while referee.view()["turn"] < 2:
            referee.press()

    async def run(self) -> dict[str, Any]:
        self._warm_up()
        referees, phones = [], []
        for _ in range(GAMES):
            referees.append(referee := Referee(Client(self.client.port), "causeway"))
            for action in ("quick_start", "disperse", "next", "next"):
                referee.do(action)
            referee.client.close()
            own = Phone(self.client.port, referee.address, referee.client.cookie)
            players = [Phone.joined(self.client.port, referee.seats[seat]) for seat in PLAYERS]
            phones += [asyncio.create_task(self.phone(referee.id, each)) for each in (own, *players)]
        async with asyncio.timeout(SECONDS + 3 * GRACE_SECONDS):
            while self.listening < len(phones):
                await asyncio.sleep(0.1)
            start, busy_before = time.perf_counter() + 1, cpu_seconds(self.client.pid)
            await asyncio.gather(
                *(self.referee(each, start + at / self.rate) for at, each in enumerate(referees))
            )
        expected, ended = len(self.sent) * (len(PLAYERS) + 1), time.perf_counter()
        while len(self.delays) < expected and time.perf_counter() < ended + GRACE_SECONDS:
            await asyncio.sleep(0.1)
        busy = (cpu_seconds(self.client.pid) - busy_before) / (time.perf_counter() - start + 1)
        for phone in phones:
            phone.cancel()
        p95 = round(percentile_95(self.delays), 1)
        return {
            "updates": len(self.delays),
            "of": expected,
            "p95_ms": p95,
            "server_cores": round(busy, 2),
            "server_mb": peak_mb(self.client.pid),
        }


def measure() -> Figures:
    figures: Figures = {}
    for rate in RATES:
        with companion() as client:
            title = f"A hall at {rate} actions a second: from an action to each phone's new page"
            figures[title] = asyncio.run(SimulatedPhones(client, rate).run())
    return figures
