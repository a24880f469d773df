"""What a browser with an empty cache downloads for a page, as sent."""

import re
from typing import Any
from urllib.parse import urljoin

from .actions import Referee
from .client import Client, companion

# The touch icon and the manifest's icons are fetched only on installing.
_NEEDED = re.compile(
    r'rel="(?:stylesheet|icon|manifest)" href="([^"]+)"|src="([^"]+)"|(?:from|import) "(\./[^"]+)"'
)


def kilobytes(client: Client, address: str) -> dict[str, float]:
    waiting, sizes = [address], dict[str, int]()
    while waiting:
        if (address := waiting.pop()) not in sizes:
            reply = client.send(address)
            sizes[address] = reply.size
            waiting += [urljoin(address, "".join(found)) for found in _NEEDED.findall(reply.text)]
    return {"kb": round(sum(sizes.values()) / 1000, 1), "requests": len(sizes)}


def measure() -> dict[str, Any]:
    with companion() as client:
        home = kilobytes(client, "/")
        referee = Referee(client, "causeway")
        referee.do("quick_start")
        referee.do("disperse")
        return {"First load: the home page": home, "First load: a game": kilobytes(client, referee.address)}
