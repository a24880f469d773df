"""Loads a game from its record in the database, rebuilding what is damaged and migrating what is old."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import SystemRandom
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select, update
from sqlalchemy.exc import OperationalError

from companion.engine import gate
from companion.engine.errors import Damaged
from companion.engine.history import delta, forks, migrations, recording, sizes
from companion.engine.history.rows import Head, Row
from companion.engine.scenario import Scenario

from . import worker_thread
from .encoding import pack_head, pack_row, read_head, read_row, whole_rows
from .errors import suppress_unwritable
from .models import Game, HistoryRow, db
from .scenario_copies import keep_copy, scenario_copy

_DAMAGED = "This game is damaged and cannot be opened. Import its saved file, or restore a backup."
_BODIES = (
    select(HistoryRow.body)
    .where(HistoryRow.game_id == bindparam("id"))
    .where(HistoryRow.rev.between(bindparam("first"), bindparam("last")))
    .order_by(HistoryRow.rev)
)

_log = logging.getLogger(__name__)


class StoredGame(NamedTuple):
    """The columns that a game's present state is loaded from."""

    id: str
    rev: int
    version: int
    digest: str  # of its copy of its scenario
    packed_head: bytes

    @property
    def scenario(self) -> Scenario:
        if self.version < migrations.FIRST_VERSION:
            raise Damaged(_DAMAGED)
        return scenario_copy(self.digest, self.version)


class Unsaved(NamedTuple):
    """A migrated history that the database would not take."""

    bodies: Sequence[str]
    error: Exception


COLUMNS = (Game.id, Game.rev, Game.version, Game.scenario, Game.head)


def stored_game(columns: Any) -> StoredGame:
    """Return the game in a row of a query that selected `COLUMNS`."""
    return StoredGame(columns.id, columns.rev, columns.version, columns.scenario, columns.head)


def find(id: str) -> StoredGame:
    """Return a game that is known to exist, even if it is deleted."""
    return stored_game(db.session.execute(select(*COLUMNS).where(Game.id == id)).one())


def row_bodies(id: str, first: int, last: int) -> Sequence[str]:
    """Return the undecoded rows of these revisions, both included."""
    return db.session.scalars(_BODIES, {"id": id, "first": first, "last": last}).all()


def load_head(game: StoredGame) -> Head:
    """Return a game's head in today's shape, for lists, which need no history. Raises Damaged."""
    return _migrated(game, _stored_head(game))


def load_checked_head(game: StoredGame) -> Head:
    """Return a game's head as `load_head` does, but rebuild it if its state makes no sense."""
    head = load_head(game)
    try:
        gate.check_state(game.scenario, head.state)
    except Damaged:
        return _migrated(game, _rebuild_head(game))
    return head


def load_for_play(game: StoredGame) -> tuple[Head, Unsaved | None]:
    """Return a game's head, having migrated its history in the database if need be. Raises Damaged.

    If the database cannot be written to, the migrated history is returned too, so that it can be read.
    """
    scenario, stored = game.scenario, _stored_head(game)
    head = _migrated(game, stored)
    if not migrations.is_outdated(scenario, game.version, stored.state):
        return head, None
    bodies = row_bodies(game.id, 0, game.rev)
    rows = worker_thread.run(lambda: _migrated_rows(scenario, game.version, stored, bodies))
    # Another request may have migrated the game, and played on, while this one waited for the thread.
    if (latest := find(game.id)) != game:
        return load_for_play(latest)
    head, packed = replace(head, size=sizes.of_rows(rows)), [pack_row(game.id, row) for row in rows]
    with suppress_unwritable() as errors:
        version, digest = migrations.current_version(), keep_copy(scenario)
        db.session.execute(
            update(Game)
            .where(Game.id == game.id)
            .values(version=version, scenario=digest, head=pack_head(head))
        )
        if packed:
            db.session.execute(update(HistoryRow), packed)
        db.session.commit()
        return head, None
    return head, Unsaved(
        [*bodies[: len(bodies) - len(packed)], *(each["body"] for each in packed)], errors[0]
    )


def _rebuild_head(game: StoredGame) -> Head:
    """Return the head that the rows lead to, in the game's stored version, and save it. Raises Damaged."""
    seed = db.session.scalar(select(Game.seed).where(Game.id == game.id))
    bodies = row_bodies(game.id, 0, game.rev)
    try:
        head = forks.follow(recording.new_head(seed, SystemRandom()), whole_rows(bodies, 0, game.rev))
        gate.check_state(game.scenario, _migrated(game, head).state)
    except Exception as error:
        raise Damaged(_DAMAGED) from error
    _log.warning("Game %s was damaged, and has been rebuilt from its history.", game.id)
    # This has a connection of its own, because the session's work may not be ready to commit.
    with suppress(OperationalError), db.engine.begin() as connection:
        unchanged = update(Game).where(Game.id == game.id, Game.rev == game.rev, Game.version == game.version)
        connection.execute(unchanged.values(head=pack_head(head)))
    return head


def _stored_head(game: StoredGame) -> Head:
    head = read_head(game.packed_head)
    return head if head and head.rev == game.rev else _rebuild_head(game)


def _migrated(game: StoredGame, head: Head) -> Head:
    scenario = game.scenario
    if migrations.is_outdated(scenario, game.version, head.state):
        head = replace(head, state=migrations.migrate_state(scenario, game.version, head.state))
    if head.state.keys() != scenario.rules.kept.keys():
        raise Damaged(_DAMAGED)
    return head


def _migrated_rows(scenario: Scenario, version: int, head: Head, bodies: Sequence[str]) -> list[Row]:
    """Return the migrated rows. Where one is damaged only those after it can be, and play goes on."""
    state = head.state
    sound: list[Row] = []
    for body in reversed(bodies):
        row = read_row(body)
        if row is None or row["rev"] != head.rev - len(sound):
            break
        try:
            state = delta.apply(state, delta.reverse(row["delta"]))
        except (Damaged, ValueError):
            break
        sound.append(row)
    return migrations.migrate_rows(scenario, version, sound[::-1], state)
