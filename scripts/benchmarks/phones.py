"""Sends what a phone's page sends, without a browser, so that one process can play hundreds."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlencode

from .client import Client

_FORM_HEADERS = "Content-Type: application/x-www-form-urlencoded\r\nX-In-Page: 1"

_Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


@dataclass
class Phone:
    """A seat's Play page."""

    port: int
    address: str
    cookie: str
    csrf_token: str = ""
    _idle: list[_Connection] = field(default_factory=list)

    @classmethod
    def joined(cls, port: int, token: str) -> Self:
        """Return the phone that has opened a seat's link."""
        browser = Client(port)
        address = browser.send(f"/join/{token}").location.removesuffix("briefings")
        found = re.search(r'name="csrf_token"\s+value="([^"]+)"', browser.send(address).text)
        browser.close()
        return cls(port, address, browser.cookie, found[1] if found else "")

    async def post(self, form: Mapping[str, Any]) -> None:
        """Post a form, and wait for the page that answers it."""
        await self._request(f"POST {self.address} HTTP/1.1\r\n{_FORM_HEADERS}", urlencode(form).encode())

    async def revisions_shown(self, *, fetches: bool = True) -> AsyncIterator[int]:
        """Yield the present revision, and each later one once its page is here, by the stream or fetched."""
        reader, writer = await self._connect()
        writer.write(self._message(f"GET {self.address}stream HTTP/1.1"))
        is_first = True
        while line := await reader.readline():
            if line.startswith(b"id: "):
                if b'"page":' not in await reader.readline() and fetches and not is_first:
                    await self._request(f"GET {self.address} HTTP/1.1")
                is_first = False
                yield int(line[4:])

    async def _connect(self) -> _Connection:
        return await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)

    def _message(self, head: str, body: bytes = b"") -> bytes:
        usual = f"Host: 127.0.0.1\r\nCookie: {self.cookie}\r\nContent-Length: {len(body)}"
        return f"{head}\r\n{usual}\r\n\r\n".encode() + body

    async def _request(self, head: str, body: bytes = b"") -> None:
        reader, writer = connection = self._idle.pop() if self._idle else await self._connect()
        writer.write(self._message(f"{head}\r\nAccept-Encoding: gzip", body))
        reply = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"(?i)content-length: (\d+)", reply)
        if b" 200 " not in reply[:16] or not length:
            raise RuntimeError(reply)
        await reader.readexactly(int(length[1]))
        self._idle.append(connection)
