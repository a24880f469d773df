"""Writes a whole game as one file, and reads such a file back.

Reading checks everything, but takes each action's result as it was saved and runs no rule again.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, TypedDict

from .. import agreement, gate, smoke_check
from ..errors import Damaged, Refused
from ..fields import Text
from ..scenario import MOST_TURNS, Scenario
from ..state import State, size
from ..type_checks import DEEPEST, LARGEST_NUMBER, is_shallow, matcher
from . import delta, migrations, recording, timeline
from .rows import ASK, BEGIN, LOG_ONLY_ACTIONS, MENDS, REDO, UNDO, Asked, Head, Request, Row

FORMAT = "companion-game"
LARGEST_FILE = 16 * 1024 * 1024
LARGEST_STATE = 1024 * 1024
LONGEST_KEY = 200
GAME_NAME = Text("name", "The game's name")

# The checksums of scenarios, and of games not yet begun, that have passed the slow smoke check.
_sound: set[str] = set()


class NotAGame(Damaged):
    """The file is no saved game at all, rather than one with a fault inside."""


class _File(TypedDict):
    format: str
    version: int
    name: str
    seed: str | None
    scenario: dict[str, Any]
    history: list[Row]


@dataclass(frozen=True)
class Saved:
    name: str
    scenario: Scenario
    head: Head
    rows: Sequence[Row]


def write(game: Saved) -> bytes:
    file = _File(
        format=FORMAT,
        version=migrations.current_version(),
        name=game.name,
        seed=game.head.seed,
        scenario=dict(game.scenario.data),
        history=list(game.rows),
    )
    return json.dumps({**file, "checksum": _checksum(file)}, separators=(",", ":")).encode()


def read(
    content: bytes,
    scenario_from: Callable[[dict[str, Any]], Scenario],
    chance: Random,
    check_time: Callable[[], None] = lambda: None,
) -> Saved:
    """Return the game in a file, migrated and checked. Raises Damaged.

    `scenario_from` checks the game's own copy of its scenario, and `check_time` is called for each row.
    Either may raise Refused.
    """
    file = _parse(content)
    with _refusing("That game cannot be opened.", "It does not fit its scenario's rules."):
        scenario = scenario_from(migrations.migrate_scenario(file["version"], file["scenario"]))
        name = GAME_NAME.read(file["name"])
        if file["seed"] is not None and not _is_short_text(file["seed"]):
            raise Damaged("Its seed is not one that a game can have.")
        start = recording.new_head(file["seed"], chance)
        rows = migrations.migrate_rows(scenario, file["version"], file["history"], check_time=check_time)
        head = _check_rows(scenario, start, rows, rows.__getitem__, check_time)
        _smoke_check(scenario, head, chance)
    return Saved(name, scenario, head, rows)


def read_rows(content: bytes, scenario: Scenario, check_time: Callable[[], None] = lambda: None) -> list[Row]:
    """Return a file's rows, migrated but not checked against the rules. Raises Damaged."""
    file = _parse(content)
    with _refusing("That game cannot be opened.", "It does not fit its scenario's rules."):
        return migrations.migrate_rows(scenario, file["version"], file["history"], check_time=check_time)


@contextmanager
def _refusing(what_failed: str, unknown_reason: str) -> Iterator[None]:
    """Turn any error into Damaged. A file made by hand can pass every check and still crash a rule."""
    try:
        yield
    except Refused as refusal:
        raise Damaged(f"{what_failed} {refusal.message}") from refusal
    except Exception as error:
        raise Damaged(f"{what_failed} {unknown_reason}") from error


def _smoke_check(scenario: Scenario, head: Head, chance: Random) -> None:
    rules = _checksum(scenario.data)
    # An event's tables begin alike but for their pre-roll codes, so one check serves them all.
    start = None if head.rev else _checksum([rules, {**head.state, "preroll": bool(head.state["preroll"])}])
    if start not in _sound:
        smoke_check.try_game(scenario, head, chance)
    if rules not in _sound:
        smoke_check.try_scenario(scenario, chance)
    _sound.update(filter(None, (rules, start)))


def check_later_rows(
    scenario: Scenario,
    head: Head,
    rows: Any,
    row_at: Callable[[int], Row],
    chance: Random,
    check_time: Callable[[], None] = lambda: None,
) -> Head:
    """Check rows from a phone as a file's are checked, and return the head after them. Raises Damaged."""
    with _refusing("Those actions cannot be added.", "They do not fit the scenario's rules."):
        if not (is_shallow(rows) and matcher(list[Row])(rows)):
            raise Damaged("They are not a game's history.")
        _checksum(rows)
        head = _check_rows(scenario, head, rows, row_at, check_time)
        smoke_check.try_game(scenario, head, chance)
    return head


def _parse(content: bytes) -> _File:
    if not content.strip():
        raise NotAGame("That file is empty.")
    try:
        # Given bytes, json tells UTF-8, with or without a BOM, from UTF-16 by itself.
        file = json.loads(content)
    except (ValueError, RecursionError):
        raise NotAGame("That file is not a saved game, or it was cut short.") from None
    if not isinstance(file, dict) or file.get("format") != FORMAT:
        raise NotAGame("That file is not a game saved by Companion.")
    if type(file.get("version")) is int:
        migrations.refuse_newer(file["version"])
    if not is_shallow(file):
        raise Damaged(f"That game cannot be opened. It is nested more than {DEEPEST} deep.")
    claimed = file.pop("checksum", None)
    if not matcher(_File)(file) or file["version"] < migrations.FIRST_VERSION or claimed != _checksum(file):
        raise Damaged("That file was changed or damaged after it was saved. Export the game again.")
    return file  # type: ignore[return-value]


def _checksum(file: Any) -> str:
    """Return a checksum that ignores spacing, key order and encoding, which may change in transit."""
    try:
        text = json.dumps(file, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        return hashlib.sha256(text.encode()).hexdigest()
    except (ValueError, RecursionError):
        raise Damaged("That file holds something that no saved game does.") from None


def _check_rows(
    scenario: Scenario,
    head: Head,
    rows: Sequence[Row],
    earlier: Callable[[int], Row],
    check_time: Callable[[], None],
) -> Head:
    """Return the head after these rows. Every state on the way is checked, since Undo can bring it back."""
    keys = [row["key"] for row in rows if row["key"] is not None]
    if not rows or len(set(keys)) < len(keys):
        raise Damaged("Its history is empty, or holds an action twice.")
    first = head.rev + 1
    for row in rows:
        check_time()
        source = None
        expected: list[Any] = [head.undo, None, row["delta"]]
        if row["action"] in (UNDO, REDO):
            rev = agreement.action_to_reverse(head, row["action"])["rev"]
            source = earlier(rev) if rev < first else rows[rev - first]
            due = recording.reversal(head, Request(row["seat"], row["action"], head.rev), source, row["at"])
            expected = [due["below"], due["about"], due["delta"]]
        in_order = row["rev"] == head.rev + 1 and (row["action"] == BEGIN) == (row["rev"] == 0)
        if not in_order or delta.between([row["below"], row["about"], row["delta"]], expected):
            raise Damaged("Its history is out of order.")
        seats = [row["seat"], row["args"].get("seat") if row["action"] == ASK else row["seat"]]
        sound_question = row["action"] != ASK or matcher(Asked)(row["args"])
        seats += [each["seat"] for each in row.get("notices", ())]
        seats += [each["seat"] for each in row.get("revised", ())]
        entries = [entry for each in (row, *row.get("revised", ())) for entry in each["entries"]]
        if (
            not sound_question
            or "struck" in row
            or ("revised" in row and row["action"] not in MENDS)
            or (row["action"] in LOG_ONLY_ACTIONS and row["delta"])
            or not (_is_short_text(row["key"] or "") and _is_short_text(row["action"]))
            or not all(0 <= entry["turn"] <= MOST_TURNS for entry in entries)
            or not _has_sane_numbers([row["args"], row["delta"], row.get("revised")])
            or not {*seats} <= scenario.seats.keys()
        ):
            raise Damaged("Its history holds something that no seat could have done.")
        state = delta.apply(head.state, row["delta"]) if row["delta"] else head.state
        head = recording.head_after(head, row, state, source)
        # An undo or a redo leads to a state that has been checked.
        if not source and (row["delta"] or not state):
            if size(state) > LARGEST_STATE:
                raise Damaged(f"What it has on the table is over the limit of {LARGEST_STATE // 2**20} MB.")
            gate.check_state(scenario, state, {path[0] for path, _, _ in row["delta"]})
            smoke_check.as_referee(scenario, head).facts()
        if "revised" in row:
            _check_mend(scenario, [*map(earlier, range(first)), *rows[: row["rev"] + 1 - first]], state)
    return head


def _check_mend(scenario: Scenario, rows: Sequence[Row], end: State) -> None:
    """Raise Damaged unless the game, as the last of these rows mends it, leads to the state `end`."""
    revised, state = {each["rev"] for each in rows[-1]["revised"]}, State()
    for played in timeline.actions(rows):
        delta.change(state, played["delta"])
        if played["rev"] in revised:
            gate.check_state(scenario, state)
    if delta.between(state, end):
        raise Damaged("Its history does not fit together.")


def _has_sane_numbers(data: Any) -> bool:
    """Return whether every whole number in some JSON data fits a database column."""
    if type(data) in (dict, list):
        return all(map(_has_sane_numbers, data.values() if type(data) is dict else data))
    return type(data) is not int or abs(data) <= LARGEST_NUMBER


def _is_short_text(text: str) -> bool:
    return len(text) <= LONGEST_KEY and text.isprintable()
