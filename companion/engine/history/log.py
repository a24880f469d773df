"""Turns rows into the lines of the log that one seat may read."""

from collections.abc import Iterable, Iterator, Sequence

from ..game import Entry
from ..scenario import Scenario
from .replay import not_among
from .rows import BEGIN, ENTER_LATE, LOG_ONLY_ACTIONS, UNDO, LogLine, Played, Row


def lines(
    scenario: Scenario,
    seat: str,
    rows: Sequence[Row],
    reversals: Iterable[tuple[int, str]] = (),
    mends: Iterable[Row] = (),
) -> list[LogLine]:
    """Return the log of these rows.

    `reversals` holds `(about, action)` for each undo and redo since the first of them, and `mends` each mend
    since then, both oldest first. An entry that a mend replaced is struck through, with the new one after it.
    """
    undone = {about for about, action in dict(reversals).items() if action == UNDO}
    revised = {
        each["rev"]: each for row in mends if row["rev"] not in undone for each in row.get("revised", ())
    }
    changes = [_step_changes(row if "revised" in row else revised.get(row["rev"], row)) for row in rows]
    step = _step_name(scenario, next((old for each in changes for old, _ in each), []))
    found = []
    for row, step_changes in zip(rows, changes, strict=True):
        revision = revised.get(row["rev"])
        how = "struck" if revision and revision.get("struck") else "replaced"
        for entry, played, is_mended in _entries(row, revision):
            step = entry["text"] if entry["kind"] == "step" and not is_mended else step
            if scenario.may_see(seat, entry["audience"]):
                line = LogLine(
                    rev=row["rev"],
                    at=row["at"],
                    seat=row["seat"],
                    # A late entry is logged where it is entered, and its last line says where it belongs.
                    turn=(row["entries"][-1] if "revised" in row else entry)["turn"],
                    step=step,
                    text=entry["text"],
                    rolls=entry["rolls"],
                    real_dice=played["real_dice"],
                    kind=entry["kind"],
                    undone=is_mended or row["rev"] in undone,
                    mended=how if is_mended else None,
                    of=_action_to_mend(row, undone),
                )
                if "picture" in entry and not line["undone"]:
                    line["picture"] = entry["picture"]
                found.append(line)
        for _, new in step_changes:
            step = _step_name(scenario, new)
    return found


def whole(scenario: Scenario, seat: str, rows: Sequence[Row], last: int | None = None) -> list[LogLine]:
    """Return the log of rows that run to the end of a history, up to revision `last` if it is given."""
    reversals = [(row["about"], row["action"]) for row in rows if row["about"]]
    shown = [row for row in rows if last is None or row["rev"] <= last]
    return lines(scenario, seat, shown, reversals, rows)


def _entries(row: Row, revision: Played | None) -> Iterator[tuple[Entry, Played, bool]]:
    """Yield a row's entries, each with the action that it tells of and whether a mend has struck it."""
    old = row["entries"]
    if revision is None or revision.get("struck"):
        yield from ((entry, row, revision is not None) for entry in old)
        return
    # A late entry's row ends with a line about the mend itself.
    new = revision["entries"] + (old[-1:] if row["action"] == ENTER_LATE else [])
    gone, added = not_among(old, new), not_among(new, old)
    for entry in old:
        yield entry, row, entry in gone
        if entry in gone and added:
            yield added.pop(0), revision, False
    yield from ((entry, revision, False) for entry in added)


def _action_to_mend(row: Row, undone: set[int]) -> int | None:
    """Return the revision of the action that a row tells of. A mend tells of the action that it changed."""
    rev = row["about"] or row["rev"]
    if rev in undone or row["action"] in (BEGIN, UNDO, *LOG_ONLY_ACTIONS):
        return None
    return int(row["args"].get("of", rev)) if "revised" in row else rev


def _step_changes(row: Played) -> list[tuple[list[str], list[str]]]:
    return [(old, new) for path, old, new in row["delta"] if path == ["step"]]


def _step_name(scenario: Scenario, ids: list[str]) -> str:
    return scenario.name_of(scenario.steps[ids[0]]) if ids else ""
