"""Prints the server's address and its QR code in the terminal, once the server is up."""

from functools import partial
from ipaddress import ip_address
from itertools import groupby, zip_longest
from pathlib import Path
from typing import TextIO

from companion.command_line import command
from companion.offline import runtime
from companion.printing import qr
from companion.web import address, reached_addresses
from companion.web.settings import Settings

# This black and white come from the 256-colour cube, which a terminal's theme does not change.
_WHITE_TEXT = "\x1b[38;5;231m"
_BLACK_BACKGROUND = "\x1b[48;5;16m"
_WHITE_BACKGROUND = "\x1b[48;5;231m"
_RESET = "\x1b[0m"

# One character shows two modules. The key says whether the upper and the lower one are dark; the
# character's white parts are the light ones.
_HALF_BLOCKS = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}


def announce(server: Settings, data: Path, out: TextIO, own_key: str = "") -> None:
    """Say where the server can be reached."""
    bound, url = server.bound, partial(address.url, port=server.port, https=server.https)
    ip = ip_address(bound)
    local_url = url("127.0.0.1" if ip.is_unspecified else bound)
    reachable = address.for_phones(bound, reached_addresses.stored(data))
    if server.public_url:
        lines = [
            f"Companion is running at {server.public_url}",
            *_qr_code(server.public_url, out),
            f"Point the proxy at {local_url}",
        ]
    elif reachable:
        best, *others = reachable
        link = url(best.ip)
        lines = [
            f"Companion is running at {link}",
            "Scan this with a phone on the same Wi-Fi:",
            *_qr_code(link, out),
        ]
        if others:
            lines.append("If the phone cannot reach it, try:")
            lines += [f"  {url(other.ip)} ({other.kind.value}: {other.interface})" for other in others]
        if link != local_url:
            lines.append(f"On this computer: {local_url}")
    else:
        why = (
            "it serves this computer only. Leave out --host to let them in."
            if ip.is_loopback
            else "this computer is on no network. Join a Wi-Fi network or a phone's hotspot, and start again."
        )
        lines = [f"Companion is running at {local_url}", f"Phones cannot reach it: {why}"]
    if not runtime.installed():
        lines += [
            "Phones cannot play offline: their Python, Pyodide, is missing or out of date.",
            f"Install {runtime.NEEDS} if you lack it, and run:",
            f"  {command('runtime')}",
        ]
    if server.host_key:
        lines.append(f"Lost a phone? Every game is at {server.public_url or local_url}host")
    elif own_key:
        lines.append(f"Lost a phone? Every game is at {local_url}host/{own_key}")
    if server.public_url and not server.host_key:
        lines.append("Anyone who finds this server can start games on it. --host-key limits that.")
    place = f"PostgreSQL, and their backups in {data}" if server.database_url else data
    lines += [f"Games are kept in {place}", "Press Ctrl-C to stop."]
    print("\n".join(lines), file=out, flush=True)


def _qr_code(text: str, out: TextIO) -> list[str]:
    """Return the QR code as lines of text that this output can show."""
    rows = qr.matrix(text, small=True)
    try:
        "".join(_HALF_BLOCKS.values()).encode(out.encoding or "ascii")
    except UnicodeEncodeError:
        return [_coloured_spaces(row) for row in rows]
    # The rows are odd in number, so the last is paired with more of the light margin.
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows))
    lines = ["".join(_HALF_BLOCKS[cell] for cell in zip(*pair, strict=True)) for pair in pairs]
    return [f"{_WHITE_TEXT}{_BLACK_BACKGROUND}{line}{_RESET}" for line in lines] if out.isatty() else lines


def _coloured_spaces(row: list[bool]) -> str:
    """Draw a row with coloured spaces. They are twice the size of half blocks, but work in any code page."""
    runs = (
        (_BLACK_BACKGROUND if dark else _WHITE_BACKGROUND) + "  " * len(list(run))
        for dark, run in groupby(row)
    )
    return "".join(runs) + _RESET
