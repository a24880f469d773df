"""Checks rows that come from a file or a phone. Their results are taken as they are: no action is run."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from .. import agreement, gate
from ..errors import Damaged
from ..scenario import MOST_TURNS, Scenario
from ..state import State, copy, differ
from ..type_checks import LARGEST_NUMBER, matcher
from . import delta, recording, sizes, timeline
from .checked_state import CheckedState, Tried
from .rows import ASK, BEGIN, LOG_ONLY_ACTIONS, MENDS, REDO, UNDO, Asked, Head, Request, Row

LONGEST_KEY = 200


def follow(
    scenario: Scenario,
    head: Head,
    rows: Sequence[Row],
    earlier: Callable[[int], Row],
    check_time: Callable[[], None],
    tried: Tried | None = None,
) -> Head:
    """Return the head after these rows. Every state on the way is checked, since Undo can bring it back.

    Raises Damaged, or whatever a rule raises when it is shown a state that it cannot read.
    """
    keys = [row["key"] for row in rows if row["key"] is not None]
    if not rows or len(set(keys)) < len(keys):
        raise Damaged("Its history is empty, or holds an action twice.")
    first, checked = head.rev + 1, CheckedState(scenario, head.state, set() if tried is None else tried)
    head = replace(head, state=checked.state)
    before_first: list[Row] = []
    for index, row in enumerate(rows):
        check_time()
        source = None
        if row["action"] in (UNDO, REDO):
            rev = agreement.action_to_reverse(head, row["action"])["rev"]
            source = earlier(rev) if rev < first else rows[rev - first]
        if not _is_in_order(head, row, source):
            raise Damaged("Its history is out of order.")
        if not _is_possible(scenario, row):
            raise Damaged("Its history holds something that no seat could have done.")
        before_mend = copy(checked.state) if "revised" in row else {}
        # The clock reads the state before the row, so the head goes first.
        head = recording.head_after(head, row, checked.state, source)
        if row["delta"] or not row["rev"]:
            checked.change(row["delta"])
        if "revised" in row:
            before_first = before_first or [*map(earlier, range(first))]
            _check_mend(scenario, [*before_first, *rows[: index + 1]], before_mend, checked.state, check_time)
    if head.size > sizes.LARGEST_HISTORY:
        raise Damaged(f"Its history is over the limit of {sizes.LARGEST_HISTORY // sizes.MB} MB.")
    return head


def _is_in_order(head: Head, row: Row, source: Row | None) -> bool:
    if row["rev"] != head.rev + 1 or (row["action"] == BEGIN) != (row["rev"] == 0):
        return False
    if source is None:
        return row["below"] == head.undo and row["about"] is None
    due = recording.reversal(head, Request(row["seat"], row["action"], head.rev), source, row["at"])
    found, expected = ([each["below"], each["about"], each["delta"]] for each in (row, due))
    return not (differ(found, expected) and delta.between(found, expected))


def _is_possible(scenario: Scenario, row: Row) -> bool:
    """Return whether a row of the right type could have been made, judging by the row alone."""
    seats, entries = {row["seat"]}, list(row["entries"])
    if row["action"] == ASK:
        if not matcher(Asked)(row["args"]):
            return False
        seats.add(row["args"]["seat"])
    for notice in row.get("notices", ()):
        seats.add(notice["seat"])
    for revised in row.get("revised", ()):
        seats.add(revised["seat"])
        entries += revised["entries"]
    return (
        "struck" not in row
        and ("revised" not in row or row["action"] in MENDS)
        and not (row["action"] in LOG_ONLY_ACTIONS and row["delta"])
        and is_short_text(row["key"] or "")
        and is_short_text(row["action"])
        and all(0 <= entry["turn"] <= MOST_TURNS for entry in entries)
        and _has_sane_numbers([row["args"], row["delta"], row.get("revised")])
        and all(scenario.is_seat(str(seat)) for seat in seats)
    )


def _check_mend(
    scenario: Scenario, rows: Sequence[Row], before: State, after: State, check_time: Callable[[], None]
) -> None:
    """Raise Damaged unless the game, as the last of these rows mends it, leads to the state `after`."""
    old, new = timeline.actions(rows[:-1]), timeline.actions(rows)
    same = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a is not b), len(old))
    revised, state = {each["rev"] for each in rows[-1]["revised"]}, timeline.state_before(old[same:], before)
    for played in new[same:]:
        check_time()
        delta.change(state, played["delta"])
        if played["rev"] in revised:
            gate.check_state(scenario, state)
    if delta.between(state, after):
        raise Damaged("Its history does not fit together.")


def _has_sane_numbers(values: list[Any]) -> bool:
    """Return whether every whole number in some JSON data fits a database column. This uses up the list."""
    for value in values:
        if (kind := type(value)) is list:
            values += value
        elif kind is dict:
            values += value.values()
        elif kind is int and abs(value) > LARGEST_NUMBER:
            return False
    return True


def is_short_text(text: str) -> bool:
    return len(text) <= LONGEST_KEY and text.isprintable()
