"""Merges the phone's and the server's histories where they have parted, keeping all that still stands.

One side's actions are kept exactly as they were, and the other's are replayed after them. Either side can go
first. The referee is asked only if each order would lose something.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from .. import agreement
from ..errors import Refused, require
from ..ids import COUNTER
from ..scenario import REFEREE, Scenario
from ..sequence import CALL_TIME
from ..state import State
from . import delta, forks, notices, recording, sizes, timeline
from .replay import MOVES, Change, Replay, RulesHaveChanged
from .rows import DISMISS, ENTER_LATE, NOT_COUNTED, STRIKE, UNDO, Head, Played, Request, Row

_NO_REV = -1  # stands for an action that the merge has left out
_WHY = "It clashed with what was done on the referee's phone while that was out of touch."


class Fork(NamedTuple):
    """Two histories of one game, which first differ at revision `rev`."""

    scenario: Scenario
    start: Head  # before row 0
    ours: Sequence[Row]  # the phone's
    theirs: Sequence[Row]  # the server's
    rev: int


@dataclass
class Merged:
    """A history that goes on from the server's, which is only ever appended to."""

    head: Head
    rows: list[Row]
    clashes: list[Change] = field(default_factory=list)  # replayed actions that fail, or end otherwise
    set_aside: list[Row] = field(default_factory=list)

    def add(self, row: Row) -> None:
        """Append a row from elsewhere. A key that is here already is left off, since each counts once."""
        is_known = any(each["key"] == row["key"] for each in self.rows)
        row = {**row, "rev": self.head.rev + 1, "key": None if is_known else row["key"]}
        if row["about"] is None:
            row["below"] = self.head.undo
        before, self.head = self.head, forks.follow(self.head, [row], self.rows.__getitem__)
        sizes.require_room(before, self.head)
        self.rows.append(row)

    def undo(self, at: str) -> None:
        source = self.rows[agreement.action_to_reverse(self.head, UNDO)["rev"]]
        self.add(recording.reversal(self.head, Request(REFEREE, UNDO, self.head.rev), source, at))


def without_a_clash(fork: Fork, now: str) -> Merged | None:
    """Return a merge that loses nothing, or None if the referee has to choose."""
    # Moves that followed a call of time would count for nothing, so the call goes after them.
    is_time_called = any(
        row["action"] == CALL_TIME and row["rev"] >= fork.rev for row in timeline.not_undone(fork.theirs)
    )
    orders = (ours_first,) if is_time_called else (theirs_first, ours_first)
    merges = (merge(fork, now) for merge in orders)
    return next((merged for merged in merges if not merged.clashes), None)


def theirs_first(fork: Fork, now: str) -> Merged:
    """Keep the server's history as it is, and replay the phone's actions after it."""
    merged = Merged(forks.follow(fork.start, fork.theirs), list(fork.theirs))
    _replay(merged, fork, fork.ours, fork.theirs, now)
    _carry_notices(merged, fork)
    return merged


def ours_first(fork: Fork, now: str) -> Merged:
    """Undo the server's actions, repeat the phone's as they were, and replay the server's after them."""
    merged = Merged(forks.follow(fork.start, fork.theirs), list(fork.theirs))
    at_the_fork, at_their_end = timeline.not_undone(fork.ours[: fork.rev]), timeline.not_undone(fork.theirs)
    shared = sum(a["rev"] == b["rev"] for a, b in zip(at_the_fork, at_their_end, strict=False))
    for _ in at_their_end[shared:]:
        merged.undo(now)
    new_revs: dict[int, int] = {}
    for row in (*at_the_fork[shared:], *fork.ours[fork.rev :]):
        if row["action"] == UNDO:
            merged.undo(row["at"])
        elif row["action"] not in (NOT_COUNTED, DISMISS):
            action = fork.ours[row["about"] or row["rev"]]
            new_revs[action["rev"]] = merged.head.rev + 1
            merged.add(_renumbered(action, new_revs))
    _replay(merged, fork, fork.theirs, fork.ours, now)
    _carry_notices(merged, fork)
    return merged


def _replay(merged: Merged, fork: Fork, second: Sequence[Row], first: Sequence[Row], now: str) -> None:
    """Append what only the history `second` has. `merged` has reached the end of the history `first`."""
    at_the_fork = timeline.not_undone(first[: fork.rev])
    old = {row["rev"] for row in at_the_fork}
    in_first, in_second = timeline.not_undone(first), timeline.not_undone(second)
    undone = old & {row["rev"] for row in in_first} - {row["rev"] for row in in_second}
    staying = [row for row in at_the_fork if row["rev"] in undone]
    merged.clashes += [Change(_undo_of(row, second), None, "It stays as it was.") for row in staying]

    theirs_too = [row for row in in_first if row["rev"] not in old]
    rows = [row for row in in_second if row["rev"] not in old]
    end = forks.follow(fork.start, second).state
    then = timeline.state_before(rows, end)
    highest_id = max(state.get(COUNTER, 0) for state in (end, merged.head.state))
    replay = Replay(fork.scenario, merged.head.state, fork.start.seed or fork.start.salt, highest_id)
    # A tap that reached both sides counts once. The phone's dice are the ones that the players saw.
    keys = {row["key"] for row in first[fork.rev :]} - {None}
    new_revs = {row["rev"]: _NO_REV for row in second[fork.rev :]}
    for row in rows:
        end_before = merged.head.rev
        twin = next((each for each in staying if _is_the_same(row, each)), None)
        if twin and row["action"] not in MOVES:
            staying.remove(twin)  # It was undone and done again, perhaps by an earlier merge.
        elif row["key"] not in keys and "revised" in row:
            _replay_mend(merged, fork, replay, _renumbered(row, new_revs), theirs_too)
        elif row["key"] not in keys:
            _replay_row(merged, replay, row, then, theirs_too)
        elif second is fork.ours and not any(_is_the_same(row, each) for each in theirs_too):
            _set_aside(merged, row, Change(row, None, "The server rolled it too."))
        if merged.head.rev > end_before:
            new_revs[row["rev"]] = merged.head.rev
        delta.change(then, row["delta"])

    if found := notices.of_changes(fork.scenario, merged.clashes, _WHY):
        merged.add(recording.not_counted(fork.scenario, merged.head, None, found, now)[1])


def _replay_row(merged: Merged, replay: Replay, row: Row, then: State, done_first: Sequence[Row]) -> None:
    if row["action"] == CALL_TIME:
        # It stops play wherever that now stands. It is refused only if play has stopped already.
        with suppress(Refused):
            merged.add(cast(Row, {**row, **replay.run(row, then)}))
        return None
    try:
        result, change = replay.again(row, then)
    except RulesHaveChanged:
        result, change = None, Change(row, None, "The rules have been updated since.")
    if result is None:
        if change and not any(_is_the_same(row, each) for each in done_first):
            _set_aside(merged, row, change)
        return None
    if row["action"] in MOVES and not result["delta"]:
        return None  # The other side made this move too.
    if change and _is_final(row):
        merged.clashes.append(change)
    return merged.add(cast(Row, {**row, **result}))


def _replay_mend(merged: Merged, fork: Fork, replay: Replay, row: Row, done_first: Sequence[Row]) -> None:
    """Make a mend again, unless it is of something that the other side has mended or built on."""
    mended = row["revised"][0]
    args = {**row["args"], "accept": True}
    request = Request(row["seat"], row["action"], merged.head.rev, args=args)
    if row["action"] != STRIKE:
        args["args"] = replay.with_new_ids(mended["args"])
        request = replace(request, dice=mended["dice"] or None, draws=mended["draws"])
    if row["action"] == ENTER_LATE:
        args["action"] = mended["action"]
    rivals = [
        each for each in done_first if "revised" in each and each["args"].get("of") == args.get("of", "")
    ]
    if any(each["revised"][0] == mended for each in rivals):
        return None
    try:
        require(not rivals, "It was also mended elsewhere.")
        done = recording.record_mend(
            fork.scenario, merged.head, request, lambda first, last: merged.rows[first : last + 1], row["at"]
        )
        foreseen = {each["rev"] for each in row["revised"]}
        surprises = [each for each in done.changes if each.before["rev"] not in foreseen]
        require(
            not any(each.after is None or _is_final(each.before) for each in surprises), "It changes more."
        )
    except Refused as refusal:
        return _set_aside(merged, row, Change(row, None, refusal.message))
    replay.apply(done.row["delta"])
    return merged.add({**done.row, "key": row["key"]})


def _is_final(played: Played) -> bool:
    """Return whether the players will have acted on an action's result, as on a roll or a step."""
    return bool(played["dice"] or played["draws"] or played["turning"])


def _set_aside(merged: Merged, row: Row, change: Change) -> None:
    merged.clashes.append(change)
    if "revised" not in row:
        merged.set_aside.append(row)


def _is_the_same(row: Row, other: Row) -> bool:
    return all(row[key] == other[key] for key in ("action", "args", "dice", "draws"))


def _undo_of(row: Row, history: Sequence[Row]) -> Row:
    return [each for each in history if each["about"] == row["rev"]][-1]


def _renumbered(row: Row, new_revs: dict[int, int]) -> Row:
    """Return a row whose mend, if it is one, names the earlier actions by their new revisions."""
    if "revised" not in row:
        return row
    args = {
        name: new_revs.get(value, value) if name in ("of", "after") else value
        for name, value in row["args"].items()
    }
    revised = [{**each, "rev": new_revs.get(each["rev"], each["rev"])} for each in row["revised"]]
    return cast(Row, {**row, "args": args, "revised": revised})


def _carry_notices(merged: Merged, fork: Fork) -> None:
    """Repeat the notices that the phone has added since the fork, and its dismissals of earlier ones."""
    if not any(row["action"] in (NOT_COUNTED, DISMISS) for row in fork.ours[fork.rev :]):
        return
    before, after = (forks.follow(fork.start, rows).notices for rows in (fork.ours[: fork.rev], fork.ours))
    for row in fork.ours[fork.rev :]:
        is_unread = any(each["id"] == f"{row['rev']}.0" for each in after)
        is_earlier = any(each["id"] == row["args"].get("notice") for each in before)
        if (row["action"] == NOT_COUNTED and is_unread) or (row["action"] == DISMISS and is_earlier):
            merged.add(row)
