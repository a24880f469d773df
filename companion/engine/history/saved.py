"""A whole game as one file, and back. Reading trusts nothing, and takes the results as they were saved."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypedDict

from .. import agreement, gate, smoke_check
from ..errors import Damaged, Refused
from ..fields import Text
from ..scenario import MOST_TURNS, Scenario
from ..state import size
from ..type_checks import DEEPEST, LARGEST_NUMBER, is_shallow, matcher
from . import delta, recording
from .rows import ASK, BEGIN, REDO, TALK, UNDO, Asked, Head, Request, Row

FORMAT = "companion-game"
VERSION = 1
LARGEST_FILE = 16 * 1024 * 1024
LARGEST_STATE = 1024 * 1024
LONGEST_KEY = 200
GAME_NAME = Text("name", "The game's name")

_sound: set[str] = set()  # checksums of scenarios, and of games not yet begun: trying one out is slow


class NotAGame(Damaged):
    """Not a saved game at all, as against one with a fault inside."""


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
        version=VERSION,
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
    in_time: Callable[[], None] = lambda: None,
) -> Saved:
    """Raises Damaged. `scenario_from` checks the game's own copy of its scenario, or raises Refused.

    `in_time` is called for each row, and may raise Refused too.
    """
    file = _parse(content)
    try:
        scenario = scenario_from(file["scenario"])
        name = GAME_NAME.read(file["name"])
        if file["seed"] is not None and not _is_short_text(file["seed"]):
            raise Damaged("Its seed is not one that a game can have.")
        start = recording.new_head(file["seed"], chance)
        head = _walk(scenario, start, file["history"], file["history"].__getitem__, in_time)
        _try_out(scenario, head, chance)
    except Refused as refusal:
        raise Damaged(f"That game cannot be opened. {refusal.message}") from refusal
    except Exception as error:
        # A file made by hand can pass every check and still trip a rule. Better here than in play.
        raise Damaged("That game cannot be opened. It does not fit its scenario's rules.") from error
    return Saved(name, scenario, head, file["history"])


def _try_out(scenario: Scenario, head: Head, chance: Random) -> None:
    rules = _checksum(scenario.data)
    # An event's tables begin alike, but for the seed of their pre-rolled dice.
    start = None if head.rev else _checksum([rules, {**head.state, "fate": head.state["fate"] is None}])
    if start not in _sound:
        smoke_check.try_game(scenario, head, chance)
    if rules not in _sound:
        smoke_check.try_scenario(scenario, chance)
    _sound.update(filter(None, (rules, start)))


def go_on(
    scenario: Scenario,
    head: Head,
    rows: Any,
    row_at: Callable[[int], Row],
    chance: Random,
    in_time: Callable[[], None] = lambda: None,
) -> Head:
    """The head after rows from elsewhere, checked as those of a file are. Raises Damaged."""
    try:
        if not (is_shallow(rows) and matcher(list[Row])(rows)):
            raise Damaged("They are not a game's history.")
        _checksum(rows)
        head = _walk(scenario, head, rows, row_at, in_time)
        smoke_check.try_game(scenario, head, chance)
    except Refused as refusal:
        raise Damaged(f"Those actions cannot be added. {refusal.message}") from refusal
    except Exception as error:
        raise Damaged("Those actions cannot be added. They do not fit the scenario's rules.") from error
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
    if type(file.get("version")) is int and file["version"] > VERSION:
        raise Damaged("That game was saved by a newer Companion. Update this one to open it.")
    if not is_shallow(file):
        raise Damaged(f"That game cannot be opened. It is nested more than {DEEPEST} deep.")
    claimed = file.pop("checksum", None)
    if not matcher(_File)(file) or file["version"] != VERSION or claimed != _checksum(file):
        raise Damaged("That file was changed or damaged after it was saved. Export the game again.")
    return file  # type: ignore[return-value]


def _checksum(file: Any) -> str:
    """Of the content, not the bytes: spacing, key order and encoding may change on the way."""
    try:
        text = json.dumps(file, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        return hashlib.sha256(text.encode()).hexdigest()
    except (ValueError, RecursionError):
        raise Damaged("That file holds something that no saved game does.") from None


def _walk(
    scenario: Scenario,
    head: Head,
    rows: Sequence[Row],
    earlier: Callable[[int], Row],
    in_time: Callable[[], None],
) -> Head:
    """Checks every state on the way, since undo can bring any of them back."""
    keys = [row["key"] for row in rows if row["key"] is not None]
    if not rows or len(set(keys)) < len(keys):
        raise Damaged("Its history is empty, or holds an action twice.")
    first = head.rev + 1
    for row in rows:
        in_time()
        source = None
        expected: list[Any] = [head.undo, None, row["delta"]]
        if row["action"] in (UNDO, REDO):
            rev = agreement.top(head, row["action"])["rev"]
            source = earlier(rev) if rev < first else rows[rev - first]
            due = recording.reversal(head, Request(row["seat"], row["action"], head.rev), source, row["at"])
            expected = [due["below"], due["about"], due["delta"]]
        in_order = row["rev"] == head.rev + 1 and (row["action"] == BEGIN) == (row["rev"] == 0)
        if not in_order or delta.between([row["below"], row["about"], row["delta"]], expected):
            raise Damaged("Its history is out of order.")
        seats = [row["seat"], row["args"].get("seat") if row["action"] == ASK else row["seat"]]
        sound_question = row["action"] != ASK or matcher(Asked)(row["args"])
        if (
            not sound_question
            or (row["action"] in TALK and row["delta"])
            or not (_is_short_text(row["key"] or "") and _is_short_text(row["action"]))
            or not all(0 <= entry["turn"] <= MOST_TURNS for entry in row["entries"])
            or not _has_sane_numbers([row["args"], row["delta"]])
            or not {*seats} <= scenario.seats.keys()
        ):
            raise Damaged("Its history holds something that no seat could have done.")
        state = delta.apply(head.state, row["delta"]) if row["delta"] else head.state
        head = recording.advanced(head, row, state, source)
        # An undo or a redo leads to a state that has been checked.
        if not source and (row["delta"] or not state):
            if size(state) > LARGEST_STATE:
                raise Damaged(f"What it has on the table is over the limit of {LARGEST_STATE // 2**20} MB.")
            gate.check_state(scenario, state, {path[0] for path, _, _ in row["delta"]})
            smoke_check.as_referee(scenario, head).facts()
    return head


def _has_sane_numbers(data: Any) -> bool:
    """For the parts of a row that have no declared shape."""
    if type(data) in (dict, list):
        return all(map(_has_sane_numbers, data.values() if type(data) is dict else data))
    return type(data) is not int or abs(data) <= LARGEST_NUMBER


def _is_short_text(text: str) -> bool:
    return len(text) <= LONGEST_KEY and text.isprintable()
