"""Times the seating board and a sign-up list for 200 tables, each with a referee and six players."""

import re
from html import unescape
from itertools import cycle, islice
from statistics import median

from .client import companion
from .desk import RUNS, SCENARIOS
from .figures import Figures

TABLES, PLAYERS = 200, 6


def measure() -> Figures:
    lines = [
        f"{table},{'' if place else 'Referee'},Person {table}-{place}"
        for table in range(1, TABLES + 1)
        for place in range(PLAYERS + 1)
    ]
    with companion() as client:
        tables = [{"scenario": each} for each in islice(cycle(SCENARIOS), TABLES)]
        event = client.api("/events", body={"name": "Bench", "tables": tables})
        desk = client.send(f"/organise/{event['token']}").location
        (token,) = re.findall(r'data-csrf="([^"]+)"', client.send(f"{desk}players").text)
        paste = {"csrf_token": token, "text": "\n".join(["Table,Seat,Name", *lines])}
        preview = client.post_form(f"{desk}sign-up", paste)
        accepted = client.post_form(f"{desk}sign-up", paste | {"do": "accept"})
        again = client.post_form(f"{desk}sign-up", paste)
        boards = [client.send(f"{desk}players") for _ in range(RUNS)]
        keys = [unescape(each) for each in re.findall(r'pick=([^#"]+)#table', boards[-1].text)]
        swaps = [
            client.post_form(f"{desk}players?pick={one}", {"csrf_token": token, "to": other}).ms
            for one, other in zip(keys[1 : 9 * RUNS : 9], keys[901::9], strict=False)
        ]
    return {
        f"A list of {len(lines):,} names": {
            "preview_ms": round(preview.ms),
            "accept_ms": round(accepted.ms),
            "preview_again_ms": round(again.ms),
        },
        f"The board of {TABLES} full tables": {
            "ms": round(median(each.ms for each in boards)),
            "kb": round(boards[-1].size / 1000),
            "swap_ms": round(median(swaps)),
        },
    }
