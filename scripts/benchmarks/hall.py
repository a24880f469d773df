"""Loads the server as a convention would: 500 phones on 50 games, at a steady rate of actions."""

import asyncio
import re
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from .actions import Referee
from .client import Client, companion
from .figures import Figures, percentile_95

GAMES, SECONDS = 50, 10
RATES = (20, 50)  # in actions a second, over all the games
FORM_HEADERS = "Content-Type: application/x-www-form-urlencoded\r\nX-In-Page: 1\r\nAccept-Encoding: gzip"
PLAYERS = ["us", "us", "us", "us", "german", "german", "german", "german_352", "table"]
GRACE_SECONDS = 20


async def _request(connection: tuple[Any, Any], head: str, body: bytes = b"") -> bytes:
    reader, writer = connection
    writer.write(f"{head}\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
    reply = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"(?i)content-length: (\d+)", reply)
    if b" 200 " not in reply[:16] or not length:
        raise RuntimeError(reply)
    content: bytes = await reader.readexactly(int(length[1]))
    return content


class SimulatedPhones:
    """Plays every referee and player, and times each action until each phone has its new page."""

    def __init__(self, client: Client, rate: int) -> None:
        self.client = client
        self.rate = rate
        self.sent: dict[tuple[str, int], float] = {}
        self.delays: list[float] = []
        self.listening = 0

    async def _connect(self) -> tuple[Any, Any]:
        return await asyncio.open_connection("127.0.0.1", self.client.port, limit=2**20)

    async def phone(self, id: str, address: str, cookie: str) -> None:
        """Listen to a game's stream as a page does, and fetch the page if the stream did not bring it."""
        (reader, writer), pages = await self._connect(), await self._connect()
        writer.write(f"GET {address}stream HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n".encode())
        seen = None
        while line := await reader.readline():
            if not line.startswith(b"id: "):
                continue
            rev = int(line[4:])
            if seen is None:
                self.listening += 1
            elif address.endswith("/referee/"):
                continue  # The referee has the page already, as the reply to the action.
            elif b'"page":' not in await reader.readline():
                await _request(pages, f"GET {address} HTTP/1.1\r\nCookie: {cookie}\r\nAccept-Encoding: gzip")
            missed = range(rev + 1 if seen is None else seen + 1, rev + 1)
            self.delays += [(time.perf_counter() - self.sent[id, each]) * 1000 for each in missed]
            seen = rev

    async def referee(self, referee: Referee, start: float) -> None:
        """Post the big button's form at a steady rate, and get the next page in reply."""
        connection, rev = await self._connect(), referee.rev
        head = f"POST {referee.address} HTTP/1.1\r\nCookie: {referee.client.cookie}\r\n{FORM_HEADERS}"
        for number in range(SECONDS * self.rate // GAMES):
            due = start + number * GAMES / self.rate
            await asyncio.sleep(due - time.perf_counter())
            # The time runs from when the action was due, so a server that falls behind cannot hide it.
            self.sent[referee.id, rev + number + 1] = due
            await _request(
                connection, head, urlencode(referee.form("next") | {"_rev": rev + number}).encode()
            )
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
            phones.append(asyncio.create_task(self.phone(referee.id, referee.address, referee.client.cookie)))
            for seat in PLAYERS:
                browser, address = Client(self.client.port), f"/games/{referee.id}/{seat}/"
                browser.send(f"/join/{referee.seats[seat]}")
                browser.send(address)
                browser.close()
                phones.append(asyncio.create_task(self.phone(referee.id, address, browser.cookie)))
        async with asyncio.timeout(SECONDS + 3 * GRACE_SECONDS):
            while self.listening < len(phones):
                await asyncio.sleep(0.1)
            start, busy_before = time.perf_counter() + 1, _cpu_seconds(self.client.pid)
            await asyncio.gather(
                *(self.referee(each, start + at / self.rate) for at, each in enumerate(referees))
            )
        expected, ended = len(self.sent) * (len(PLAYERS) + 1), time.perf_counter()
        while len(self.delays) < expected and time.perf_counter() < ended + GRACE_SECONDS:
            await asyncio.sleep(0.1)
        busy = (_cpu_seconds(self.client.pid) - busy_before) / (time.perf_counter() - start + 1)
        for phone in phones:
            phone.cancel()
        p95 = round(percentile_95(self.delays), 1)
        return {
            "updates": len(self.delays),
            "of": expected,
            "p95_ms": p95,
            "server_cores": round(busy, 2),
            "server_mb": _peak_mb(self.client.pid),
        }


def _process_file(pid: int, name: str) -> str:
    """Return a process's file in /proc. Without Linux it is empty, so memory and processor time read 0."""
    file = Path(f"/proc/{pid}/{name}")
    return file.read_text() if file.exists() else ""


def _peak_mb(pid: int) -> int:
    found = re.search(r"VmHWM:\s+(\d+)", _process_file(pid, "status"))
    return round(int(found[1]) / 1024) if found else 0


def _cpu_seconds(pid: int) -> float:
    return sum(map(int, _process_file(pid, "stat").split()[13:15])) / 100


def measure() -> Figures:
    figures: Figures = {}
    for rate in RATES:
        with companion() as client:
            title = f"A hall at {rate} actions a second: from an action to each phone's new page"
            figures[title] = asyncio.run(SimulatedPhones(client, rate).run())
    return figures
