"""Starts servers as separate processes, and sends them timed requests."""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode


class Reply(NamedTuple):
    status: int
    text: str
    size: int  # This counts the bytes as sent, before they are decompressed.
    ms: float
    location: str


class Client:
    """Sends requests over one kept-alive connection, and keeps the server's cookie."""

    def __init__(self, port: int, pid: int = 0, data: Path = Path()) -> None:
        self.port, self.pid, self.data = port, pid, data
        self._connection = HTTPConnection("127.0.0.1", port, timeout=300)
        self.cookie = ""

    def send(self, path: str, body: bytes | None = None, headers: Mapping[str, str] | None = None) -> Reply:
        sent = {"Accept-Encoding": "gzip", "Cookie": self.cookie, **(headers or {})}
        began = time.perf_counter()
        self._connection.request("GET" if body is None else "POST", path, body, sent)
        reply = self._connection.getresponse()
        content = reply.read()
        ms = (time.perf_counter() - began) * 1000
        self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
        text = (gzip.decompress(content) if reply.getheader("Content-Encoding") else content).decode(
            errors="replace"
        )
        if reply.status >= 400:
            raise RuntimeError(f"{path}: {reply.status} {text[-2000:]}")
        return Reply(reply.status, text, len(content), ms, reply.getheader("Location", ""))

    def close(self) -> None:
        self._connection.close()

    def post_form(
        self, path: str, fields: Mapping[str, Any], headers: Mapping[str, str] | None = None
    ) -> Reply:
        usual = {"Content-Type": "application/x-www-form-urlencoded", "X-In-Page": "1"}
        return self.send(path, urlencode(fields).encode(), {**usual, **(headers or {})})

    def api(self, path: str, token: str = "", body: object = None) -> Any:
        content = None if body is None else json.dumps(body).encode()
        return json.loads(self.send(f"/api/v1{path}", content, {"Authorization": f"Bearer {token}"}).text)


@contextmanager
def serving(*module_and_arguments: str) -> Iterator[Client]:
    """Run a module as a server, with a new data folder as its last argument, and yield a client for it."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", *module_and_arguments, data]
        on_sqlite = os.environ | {"DATABASE_URL": ""}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=on_sqlite) as process:
            try:
                port = re.search(r":(\d+)/", process.stdout.readline() if process.stdout else "")
                if not port:
                    raise RuntimeError(f"{command} did not start.")
                yield Client(int(port[1]), process.pid, Path(data))
            finally:
                process.terminate()


def companion() -> AbstractContextManager[Client]:
    return serving("companion", "serve", "--host", "127.0.0.1", "--port", "0", "--data")
