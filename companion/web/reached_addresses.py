"""Remembers the addresses by which other devices have reached the server, so that QR codes can hold one."""

from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, current_app, request

from companion.pages.protocols import ServerAddress

from . import address, settings

FILE_NAME = "reached-addresses.txt"
MOST_REMEMBERED = 8


def stored(data: Path) -> list[str]:
    """Return the hosts that other devices have used, latest first."""
    try:
        return (data / FILE_NAME).read_text(encoding="utf-8", errors="replace").split()
    except OSError:
        return []


class _Reached:
    def __init__(self, data: Path) -> None:
        self._file = data / FILE_NAME
        self._since_start: set[str] = set()
        self.hosts = stored(data)

    def note_request(self) -> None:
        # A host is noted once in a run, so that phones on two networks do not keep swapping the order.
        host = _host()
        if host in self._since_start or len(self._since_start) >= MOST_REMEMBERED or not _is_other_device():
            return
        self._since_start.add(host)
        self.hosts = list(dict.fromkeys([host, *self.hosts]))[:MOST_REMEMBERED]
        with suppress(OSError):  # On a full disk it is remembered only until the server stops.
            self._file.write_text("\n".join(self.hosts), encoding="utf-8")


def attach(app: Flask, data: Path) -> None:
    reached = app.extensions["reached_addresses"] = _Reached(data)
    app.before_request(reached.note_request)


def is_local(host: str) -> bool:
    """Return whether a name or an IP address means the computer that it is used on, as 0.0.0.0 does too."""
    try:
        ip = ip_address(_plain(host))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return ip.is_loopback or ip.is_unspecified


def for_codes() -> list[ServerAddress]:
    """Return the addresses that a QR code can hold, likeliest first."""
    server = settings.current()
    if server.public_url:
        return [ServerAddress(server.public_url, "The public address", is_reached=False)]
    reached = current_app.extensions["reached_addresses"].hosts
    # The addresses are looked up each time, since a laptop's change with the network.
    found = [
        ServerAddress(
            address.url(each.ip, server.port, https=server.https),
            each.kind.value,
            is_reached=each.ip in reached and each.kind is not address.Kind.DISCONNECTED,
        )
        for each in address.for_phones(server.bound, reached)
    ]
    if not is_local(_host()) and all(each.url != request.url_root for each in found):
        return [ServerAddress(request.url_root, "This page's address", _is_other_device()), *found]
    # The address that this phone is using works now, which is better evidence than any other.
    return sorted(found, key=lambda each: not (each.url == request.url_root and _is_other_device()))


def _host() -> str:
    return urlsplit(request.host_url).hostname or ""


def _plain(ip: str) -> str:
    # A server bound to "::" sees IPv4 clients under this prefix.
    return ip.removeprefix("::ffff:")


def _is_other_device() -> bool:
    """Return whether the request is from another device. The computer's own browser reaches any address."""
    caller = _plain(request.remote_addr or "localhost")
    return not is_local(caller) and not is_local(_host()) and caller != _host()
