"""Brings games that an earlier Companion stored up to today's shape.

Every stored game says which version it is in. The database, imported files and the phone all migrate
with the functions here. CONTRIBUTING.md shows how to add a migration.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import Damaged
from ..scenario import Scenario
from ..state import State, copy
from . import delta, timeline
from .rows import UNDO, Played, Row, only_played

FIRST_VERSION = 1


@dataclass(frozen=True)
class Migration:
    """The changes from one version to the next. Each function edits its first argument in place.

    They must give the same result on a phone and on the server, or the two histories would differ.
    """

    state: Callable[[State, Scenario], None] = lambda state, scenario: None
    scenario: Callable[[dict[str, Any]], None] = lambda data: None


def _from_version_1(state: State, scenario: Scenario) -> None:
    state["preroll"] = state.pop("fate")
    for upgrade in scenario.rules.version_1_upgrades:
        upgrade(state, scenario)


# The first leads from version 1 to version 2, and so on. A released migration is never changed.
MIGRATIONS = [Migration(state=_from_version_1)]


def current_version() -> int:
    return FIRST_VERSION + len(MIGRATIONS)


def refuse_newer(version: int) -> None:
    if version > current_version():
        raise Damaged("That game was saved by a newer Companion. Update this one to open it.")


def is_outdated(scenario: Scenario, version: int, state: State) -> bool:
    """Return whether a stored game needs migrating, going by any one of its states."""
    return version != current_version() or bool(scenario.rules.kept.keys() - state.keys())


def migrate_scenario(version: int, data: dict[str, Any]) -> dict[str, Any]:
    """Return a game's own copy of its scenario in today's shape."""
    data = copy(data)
    for migration in _since(version):
        migration.scenario(data)
    return data


def migrate_state(scenario: Scenario, version: int, state: State) -> State:
    """Return a state in today's shape. A key that the rules have begun to keep gets its starting value."""
    state = copy(state)
    for migration in _since(version):
        migration.state(state, scenario)
    for key, kept in scenario.rules.kept.items():
        if key not in state:
            state[key] = copy(kept.start)
    return state


def migrate_rows(
    scenario: Scenario,
    version: int,
    rows: Sequence[Row],
    start: State | None = None,
    check_time: Callable[[], None] = lambda: None,
) -> list[Row]:
    """Return the rows with deltas that lead through the migrated states. Raises Damaged.

    `start` is the stored state before the first row, and is left out for a whole history.
    """

    def migrated(state: State) -> State:
        # Sorted keys make a delta depend on the two states alone, not on the way that led to them.
        return (
            migrate_state(scenario, version, json.loads(json.dumps(state, sort_keys=True))) if state else {}
        )

    stored = copy(start or {})
    before = migrated(stored)
    result = list(rows)
    # A newly kept key never changes in an old game, so only the first row needs to gain it.
    for index, row in enumerate(rows if _since(version) else rows[:1]):
        check_time()
        if "revised" in row and rows[0]["rev"] == 0:
            result[index] = {**row, "revised": _migrate_mend(rows[: index + 1], result[:index], migrated)}
        if not row["delta"]:
            continue
        delta.change(stored, row["delta"])
        if not is_outdated(scenario, version, stored):
            break
        after = migrated(stored)
        # An undo must be the exact reverse of the action that it takes back.
        is_undo = row["action"] == UNDO
        changes = delta.reverse(delta.between(after, before)) if is_undo else delta.between(before, after)
        result[index], before = {**result[index], "delta": changes}, after
    return result


def _migrate_mend(
    rows: Sequence[Row], done: Sequence[Row], migrated: Callable[[State], State]
) -> list[Played]:
    """Return the actions that the last of these rows revises. `done` holds the others, already migrated."""
    unmended = {each["rev"]: each["delta"] for each in timeline.actions(done)}
    listed = {each["rev"] for each in rows[-1]["revised"]}
    revised: list[Played] = []
    stored, before = State(), State()
    for played in timeline.actions(rows):
        delta.change(stored, played["delta"])
        after = migrated(stored)
        changes, before = delta.between(before, after), after
        # A migration can make an action's delta depend on what the mend changed, where it did not before.
        if played["rev"] in listed or changes != unmended[played["rev"]]:
            revised.append({**only_played(played), "delta": changes})
    return revised


def _since(version: int) -> list[Migration]:
    refuse_newer(version)
    return MIGRATIONS[version - FIRST_VERSION :]
