"""Serves a WSGI app with gevent. Nothing is monkey-patched, so the app must wait with gevent's tools."""

import errno
import gc
import http.client
import json
import selectors
import signal
import socket
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
import gevent.ssl
from gevent.event import Event
from gevent.pool import Pool
from gevent.pywsgi import WSGIHandler, WSGIServer

# Every phone at a convention reconnects at once after a restart.
_BACKLOG = 1024
# Stopping waits this long for replies that are under way. It cannot wait for event streams, which never end.
_GRACE_SECONDS = 0.25
# A silent connection is closed after this long, because a phone that leaves the network closes nothing.
SILENCE_SECONDS = 300
MOST_CONNECTIONS = 20_000
_RESERVED_FILES = 100  # These file descriptors are kept free, so that the database can still open.

_OTHER_HOST = "Give --host one of this computer's addresses, or leave it out to serve on all of them."


class ListenError(Exception):
    """The address cannot be served on. The message tells the user why, and what to do."""


def listen(host: str, port: int) -> socket.socket:
    """Return a socket that is already listening. Port 0 takes any free port. Raises ListenError."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (socket.gaierror, UnicodeError) as error:
        raise ListenError(f'"{host}" is not an address or a known host name. {_OTHER_HOST}') from error
    # A name such as localhost has both kinds of address, and IPv4 is the one that everything reaches.
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    dual_stack = address[0] == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(address, family=family, backlog=_BACKLOG, dualstack_ipv6=dual_stack)
    except OSError as error:
        raise ListenError(_explain(error, host, port)) from error


def _explain(error: OSError, host: str, port: int) -> str:
    other_port = "another port with --port N (--port 0 takes any free one)."
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use, perhaps by another Companion. "
            f"Stop that program, or choose {other_port}"
        )
    # Windows refuses its reserved ports with a code of its own.
    if error.errno in (errno.EACCES, errno.EPERM, getattr(errno, "WSAEACCES", errno.EACCES)):
        why = "ports below 1024 need an administrator" if 0 < port < 1024 else "the system has reserved it"
        return f"Port {port} is not allowed: {why}. Choose {other_port}"
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{host} is not an address of this computer. {_OTHER_HOST}"
    return f"Cannot serve on {host}, port {port} ({error.strerror}). {_OTHER_HOST}"


def certificate(cert: Path, key: Path) -> ssl.SSLContext:
    context = gevent.ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(cert, key, password=b"")
    except ssl.SSLError as error:
        raise ListenError(
            f"{cert} and {key} are not a PEM certificate and its own unencrypted key."
        ) from error
    except OSError as error:
        raise ListenError(f"Cannot read {cert} or {key} ({error.strerror}).") from error
    return context


class _Handler(WSGIHandler):
    def read_request(self, line: str) -> Any:
        try:
            return super().read_request(line)
        except http.client.HTTPException as error:
            raise ValueError(error) from None  # gevent prints a traceback for any other kind of error.

    def handle_one_request(self) -> Any:
        """Add a message in JSON to the refusals that gevent makes before the app sees the request."""
        outcome = super().handle_one_request()
        if not isinstance(outcome, tuple):
            return outcome
        status = HTTPStatus(int(outcome[0]))
        too_long = status == HTTPStatus.REQUEST_URI_TOO_LONG
        message = (
            "That address is too long: the limit is 8 KB." if too_long else "That request could not be read."
        )
        body = json.dumps({"error": {"message": message}})
        head = f"Connection: close\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        return outcome[0], f"HTTP/1.1 {status.value} {status.phrase}\r\n{head}\r\n\r\n{body}".encode()

    def handle_one_response(self) -> None:
        # After a restart every phone asks for its stream at once, and soon gives up and asks again. If the
        # abandoned requests were answered too, the queue would never shrink.
        if (self.environ or {}).get("HTTP_ACCEPT") == "text/event-stream" and _has_hung_up(self.socket):
            self.close_connection = True
        else:
            super().handle_one_response()

    def handle_error(self, kind: Any, error: Any, trace: Any) -> None:
        if isinstance(error, OSError):
            self.close_connection = True  # The phone has gone. Flask handles the app's own errors.
        else:
            super().handle_error(kind, error, trace)


def _has_hung_up(client: socket.socket) -> bool:
    """Return whether a stream's client has gone. It sends nothing more, so readable means closed."""
    with selectors.DefaultSelector() as selector:
        selector.register(client, selectors.EVENT_READ)
        return bool(selector.select(0))


class _Server(WSGIServer):
    handler_class = _Handler

    def wrap_socket_and_handle(self, client_socket: Any, address: Any) -> Any:
        client_socket.settimeout(SILENCE_SECONDS)
        # A phone that does not trust the certificate hangs up in the handshake, which is no fault of ours.
        with suppress(OSError):
            return super().wrap_socket_and_handle(client_socket, address)

    def handle(self, sock: Any, address: Any) -> None:
        # Headers and body are sent apart. With Nagle's algorithm the body waits 40 ms for a delayed ACK.
        try:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except OSError:
            return  # The client has already gone, which macOS reports here.
        sock.settimeout(SILENCE_SECONDS)
        super().handle(sock, address)


def _allow_connections() -> int:
    """Raise the limit on open files as far as is needed, and return how many connections fit in it.

    Each connection is an open file, and a process starts with a limit of 256 on macOS and 1,024 on Linux.
    """
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (MOST_CONNECTIONS + _RESERVED_FILES, 10_240, allowed[1]):  # macOS may stop at 10,240
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, allowed[1]))
            break
    return max(resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _RESERVED_FILES, 10)


def serve(
    listener: socket.socket,
    app: WSGIApplication,
    on_ready: Callable[[], object] | None = None,
    tls: ssl.SSLContext | None = None,
) -> None:
    """Serve until Ctrl-C or SIGTERM. `on_ready` is called once both requests and signals are handled."""
    listener.setblocking(False)
    secure: dict[str, Any] = {"ssl_context": tls} if tls else {}
    server = _Server(
        listener,
        app,
        spawn=Pool(_allow_connections()),
        # Both logs quote URLs, which hold seat tokens. The app's own errors still reach stderr.
        log=None,
        error_log=None,
        # Without a name gevent asks DNS for one, which stalls at a venue with no internet.
        environ={"SERVER_NAME": listener.getsockname()[0], "wsgi.errors": sys.stderr},
        **secure,
    )
    # A full garbage collection visits every loaded library and open stream, and stalls all phones meanwhile.
    # Freezing leaves the libraries out, and the threshold makes collections rare.
    gc.freeze()
    gc.set_threshold(20_000)
    # While an import or a backup runs on another thread, an action waits this long after each system call.
    sys.setswitchinterval(0.0005)
    stopping = Event()
    # These run between greenlets, so that a signal never cuts into an action being saved.
    handlers = [gevent.signal_handler(number, stopping.set) for number in (signal.SIGINT, signal.SIGTERM)]
    try:
        server.start()
        if on_ready:
            on_ready()
        stopping.wait()
    finally:
        server.stop(timeout=_GRACE_SECONDS)
        for handler in handlers:
            handler.cancel()
