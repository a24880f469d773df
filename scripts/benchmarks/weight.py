"""Measures the bytes that a browser with an empty cache downloads for a page."""

import re
from urllib.parse import urljoin

from .actions import Referee
from .client import Client, companion
from .figures import Figures

# This leaves out the touch icon and the manifest's icons, which are fetched only on installing.
_NEEDED = re.compile(
    r'rel="(?:stylesheet|icon|manifest)"\s+href="([^"]+)"|src="([^"]+)"|(?:from|import) "(\.\.?/[^"]+)"'
)


def _download(client: Client, address: str) -> dict[str, float]:
    """Fetch a page and everything that it needs, and return the total size as sent."""
    waiting, sizes = [address], dict[str, int]()
    while waiting:
        if (address := waiting.pop()) not in sizes:
            reply = client.send(address)
            sizes[address] = reply.size
            waiting += [urljoin(address, "".join(found)) for found in _NEEDED.findall(reply.text)]
    return {"kb": round(sum(sizes.values()) / 1000, 1), "requests": len(sizes)}


def measure() -> Figures:
    with companion() as client:
        home = _download(client, "/")
        referee = Referee(client, "causeway")
        referee.do("quick_start")
        referee.do("disperse")
        return {"First load: the home page": home, "First load: a game": _download(client, referee.address)}
