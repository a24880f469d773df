"""Compares two copies of one history, and joins them where they have parted.

Nothing here runs a rule. Rows hold results, so what the players have seen stays as it was.
"""

import hashlib
import json
from collections.abc import Callable, Sequence

from .. import agreement
from ..scenario import REFEREE
from . import delta, recording
from .rows import AGREEMENT_ACTIONS, BEGIN, REDO, UNDO, Head, Request, Row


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


def not_undone(rows: Sequence[Row]) -> list[Row]:
    """Return the actions that are not undone, oldest first."""
    stack: list[Row] = []
    for row in rows:
        if row["action"] == UNDO:
            stack.pop()
        elif row["action"] not in (BEGIN, *AGREEMENT_ACTIONS):
            stack.append(rows[row["about"] or row["rev"]])
    return stack


def left_out(loser: Sequence[Row], winner: Sequence[Row], fork: int) -> list[Row]:
    """Return the actions that only the history given up has. They first differ at revision `fork`."""
    done = {row["key"] for row in winner[fork:]} - {None}
    return [row for row in not_undone(loser) if row["rev"] >= fork and row["key"] not in done]


def join(start: Head, theirs: Sequence[Row], ours: Sequence[Row], fork: int, now: str) -> list[Row]:
    """Return their history, then undos back to the fork, then our rows. `start` is the head before row 0."""
    rows = list(theirs)
    head = follow(start, rows)
    keys = {row["key"] for row in rows}

    def add(row: Row) -> None:
        nonlocal head
        head = follow(head, [row], rows.__getitem__)
        rows.append(row)

    def undo(at: str) -> None:
        source = rows[agreement.action_to_reverse(head, UNDO)["rev"]]
        add(recording.reversal(head, Request(REFEREE, UNDO, head.rev), source, at))

    def again(row: Row) -> None:
        key = None if row["key"] in keys else row["key"]
        keys.add(key)
        add({**row, "rev": head.rev + 1, "key": key, "below": head.undo})

    at_the_fork, at_their_end = not_undone(ours[:fork]), not_undone(theirs)
    shared = sum(a["rev"] == b["rev"] for a, b in zip(at_the_fork, at_their_end, strict=False))
    for _ in at_their_end[shared:]:
        undo(now)
    for row in at_the_fork[shared:]:
        again(row)
    for row in ours[fork:]:
        if row["action"] == UNDO:
            undo(row["at"])
        else:
            again(ours[row["about"] or row["rev"]])
    return rows
