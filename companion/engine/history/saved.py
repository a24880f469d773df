"""Writes a whole game as one file, and reads such a file back.

Reading checks everything, but takes each action's result as it was saved and runs no rule again.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, NotRequired, TypedDict

from .. import pictures, smoke_check
from ..errors import Damaged, Refused, require
from ..fields import Text
from ..scenario import Scenario
from ..type_checks import DEEPEST, is_shallow, matcher
from . import migrations, recording, row_checks, row_pictures, sizes
from .checked_state import Tried
from .rows import Head, Row

FORMAT = "companion-game"
GAME_NAME = Text("name", "The game's name")

# The checksums of scenarios, and of games not yet begun, that have passed the slow smoke check.
_sound: set[str] = set()

_in_order = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False, check_circular=False
).encode


class NotAGame(Damaged):
    """The file is no saved game at all, rather than one with a fault inside."""


class _File(TypedDict):
    format: str
    version: int
    name: str
    seed: str | None
    scenario: dict[str, Any]
    history: list[Row]
    pictures: NotRequired[dict[str, str]]  # each JPEG file in Base64, by its id


@dataclass(frozen=True)
class Saved:
    name: str
    scenario: Scenario
    head: Head
    rows: Sequence[Row]
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # the files, by their ids


def write(game: Saved) -> bytes:
    """Return a game's file. Raises Refused for one that grew too big before there was a limit."""
    file = _File(
        format=FORMAT,
        version=migrations.current_version(),
        name=game.name,
        seed=game.head.seed,
        scenario=dict(game.scenario.data),
        history=list(game.rows),
    )
    if game.pictures:
        file["pictures"] = pictures.as_texts(game.pictures)
    content = sizes.as_json({**file, "checksum": _checksum(file)})
    require(
        game.head.size <= sizes.LARGEST_HISTORY and sizes.of_json(content) <= sizes.LARGEST_FILE,
        "This game is too big for a file that could be opened again. A backup of the server holds all of it.",
    )
    return content


def read(
    content: bytes,
    scenario_from: Callable[[dict[str, Any]], Scenario],
    chance: Random,
    check_time: Callable[[], None] = lambda: None,
    tried: Tried | None = None,
) -> Saved:
    """Return the game in a file, migrated and checked. Raises Damaged.

    `scenario_from` checks the game's own copy of its scenario, and `check_time` is called for each row.
    Either may raise Refused. Of games that share `tried`, only each scenario's first gets a trial of play.
    """
    file = _parse(content)
    with _refusing("That game cannot be opened.", "It does not fit its scenario's rules."):
        scenario = scenario_from(migrations.migrate_scenario(file["version"], file["scenario"]))
        name = GAME_NAME.read(file["name"])
        if file["seed"] is not None and not row_checks.is_short_text(file["seed"]):
            raise Damaged("Its seed is not one that a game can have.")
        start = recording.new_head(file["seed"], chance)
        rows = migrations.migrate_rows(scenario, file["version"], file["history"], check_time=check_time)
        head = row_checks.follow(scenario, start, rows, rows.__getitem__, check_time, tried)
        if tried is None or (scenario, "a game") not in tried:
            _smoke_check(scenario, head, chance)
        if tried is not None:
            tried.add((scenario, "a game"))
        files = named_files(rows, file.get("pictures", {}))
    return Saved(name, scenario, head, rows, files)


def named_files(rows: Sequence[Row], texts: Mapping[str, Any]) -> dict[str, bytes]:
    """Return the checked files of those pictures in `texts` that checked rows name. Raises Refused."""
    named = row_pictures.named_in(rows) if texts else []
    return pictures.from_texts({id: texts[id] for id in named if id in texts})


def read_rows(
    content: bytes, scenario: Scenario, check_time: Callable[[], None] = lambda: None
) -> tuple[list[Row], dict[str, str]]:
    """Return a file's migrated rows and its pictures' texts, neither of them checked. Raises Damaged."""
    file = _parse(content)
    with _refusing("That game cannot be opened.", "It does not fit its scenario's rules."):
        rows = migrations.migrate_rows(scenario, file["version"], file["history"], check_time=check_time)
    return rows, file.get("pictures", {})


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
    smoke_check.try_game(scenario, head, chance)
    if rules not in _sound:
        smoke_check.try_scenario(scenario, chance)
    _sound.add(rules)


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
        head = row_checks.follow(scenario, head, rows, row_at, check_time)
        smoke_check.try_game(scenario, head, chance)
    return head


def _parse(content: bytes) -> _File:
    if not content.strip():
        raise NotAGame("That file is empty.")
    if sizes.of_json(content) > sizes.LARGEST_FILE:
        raise Damaged(
            f"That holds too much for a saved game: the limit is {sizes.LARGEST_FILE // sizes.MB} MB."
        )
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
        return hashlib.sha256(_in_order(file).encode()).hexdigest()
    except (ValueError, RecursionError):
        raise Damaged("That file holds something that no saved game does.") from None
