"""Compares two copies of one history, and brings one up to date with the other's rows.

Nothing here runs a rule. Rows hold results, so what the players have seen stays as it was.
"""

import hashlib
import json
from collections.abc import Callable, Sequence

from .. import agreement
from . import delta, recording
from .rows import BEGIN, REDO, UNDO, Head, Row


def fingerprint(row: Row) -> str:
    """Return a hash that is equal for one action with one result, wherever and whenever it was recorded."""
    # The first row gains any key that the rules begin to keep, and the server may add it before the phone.
    ignored = {"at": "", "delta": []} if row["action"] == BEGIN else {"at": ""}
    return hashlib.sha256(json.dumps({**row, **ignored}, sort_keys=True).encode()).hexdigest()[:16]


def follow(head: Head, rows: Sequence[Row], earlier: Callable[[int], Row] | None = None) -> Head:
    """Return the head after some trusted rows that follow `head`. `earlier` finds any row before them."""
    first = head.rev + 1
    for row in rows:
        source = None
        if row["action"] in (UNDO, REDO):
            rev = agreement.action_to_reverse(head, row["action"])["rev"]
            source = earlier(rev) if earlier and rev < first else rows[rev - first]
        head = recording.head_after(head, row, delta.apply(head.state, row["delta"]), source)
    return head
