"""A relay between a phone and the server, which fails when told to, as a table's Wi-Fi might."""

import re
import select
import socket
import threading
from contextlib import suppress

GATEWAY_FAULTS = ("502", "503", "504")
GATEWAY_REPLY = b"HTTP/1.1 %b Away\r\nContent-Length: 4\r\nConnection: close\r\n\r\nAway"
# A browser that has the relay as its proxy asks for a whole address, where the server expects a path.
WHOLE_ADDRESS = re.compile(rb"^([A-Z]+ )http://[\w.]+:\d+")
# The server's own 503, for Playwright to give in its place.
FULL_DISK = {
    "status": 503,
    "headers": {"Content-Type": "text/html", "X-Problem": "1"},
    "body": "<p data-problem>The disk is full.</p>",
}
# Chromium's console reports these faults in these words.
NETWORK_ERRORS = r"net::ERR_|status of 50[234]"


class Network:
    """Relays connections from its own port to the server's. Its `fault` is None or one of:

    - "cut": every connection is dropped;
    - "502", "503" or "504": a gateway answers so in the server's place;
    - "silent": streams stay open, and carry no more data;
    - "lost replies": a post reaches the server, but its reply does not come back.
    """

    def __init__(self, server):
        self.server = server
        self.fault = None
        self.failed_requests = 0
        self.streams = set()  # It holds the open streams that still carry data.
        self._closed = False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._closed = True

    def _accept(self):
        with self._listener:
            while not self._closed:
                if select.select([self._listener], [], [], 0.1)[0]:
                    phone, _ = self._listener.accept()
                    threading.Thread(target=self._connect, args=[phone], daemon=True).start()

    def _connect(self, phone):
        with suppress(OSError), phone, socket.create_connection(("127.0.0.1", self.server.port)) as server:
            for end in (phone, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._relay(phone, server)
        self.streams.discard(phone)

    def _relay(self, phone, server):
        posting = silenced = False
        while not self._closed:
            ready = select.select([phone, server], [], [], 0.05)[0]
            if phone in self.streams and self.fault in ("cut", *GATEWAY_FAULTS):
                return
            if phone in self.streams and self.fault == "silent":
                silenced = True
                self.streams.discard(phone)
            for end in ready:
                if not (data := end.recv(65536)):
                    return
                if end is server:
                    if posting and self.fault == "lost replies":
                        self.failed_requests += 1
                        return
                    if not silenced:
                        phone.sendall(data)
                elif self.fault in ("cut", *GATEWAY_FAULTS):
                    self.failed_requests += 1
                    phone.sendall(b"" if self.fault == "cut" else GATEWAY_REPLY % self.fault.encode())
                    return
                else:
                    if data.startswith((b"GET ", b"POST ")):
                        posting = data.startswith(b"POST ")
                    if b"/stream HTTP/" in data:
                        self.streams.add(phone)
                    server.sendall(WHOLE_ADDRESS.sub(rb"\1", data))
