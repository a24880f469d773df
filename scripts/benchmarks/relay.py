"""A relay between the browser and the server that adds latency, and times the server's replies.

DevTools' own latency is only a lower limit on a request's time, so it would hide the server's share.
"""

import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread


class Relay:
    """Passes connections from its own port to the server's, with half of the latency in each direction."""

    def __init__(self, server_port: int, latency_ms: float) -> None:
        self._server_port, self._delay = server_port, latency_ms / 2000
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(0.1)
        self._sockets = [self._listener]
        self._requested_at: dict[socket.socket, float] = {}
        self.port: int = self._listener.getsockname()[1]
        # This holds the server's time for each request that a tap sends, up to its reply's first byte.
        self.server_ms: list[float] = []
        Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        """Drop every connection and refuse new ones, so that the browser is offline."""
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self) -> None:
        while self._listener.fileno() >= 0:
            with suppress(OSError):
                browser, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self._server_port))
                for source, destination in ((browser, server), (server, browser)):
                    self._sockets.append(source)
                    source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    in_transit = SimpleQueue[tuple[float, bytes]]()
                    Thread(target=self._receive, args=[source, in_transit], daemon=True).start()
                    Thread(target=self._deliver, args=[in_transit, destination], daemon=True).start()

    def _receive(self, source: socket.socket, in_transit: SimpleQueue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while data := source.recv(2**20):
                now = time.perf_counter()
                in_transit.put((now + self._delay, data))
                if source in self._requested_at:
                    self.server_ms.append((now - self._requested_at.pop(source)) * 1000)
        in_transit.put((0, b""))

    def _deliver(self, in_transit: SimpleQueue[tuple[float, bytes]], destination: socket.socket) -> None:
        with suppress(OSError):
            for due, data in iter(in_transit.get, (0, b"")):
                time.sleep(max(0, due - time.perf_counter()))
                if b"\r\nx-in-page:" in data.lower():
                    self._requested_at[destination] = time.perf_counter()
                destination.sendall(data)
            destination.shutdown(socket.SHUT_WR)
