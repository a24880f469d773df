"""One game, opened as one seat: reading it, and appending to its history."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from random import SystemRandom
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.exc import IntegrityError

from companion.engine import permissions
from companion.engine.errors import Damaged, Refused, Stale, require
from companion.engine.game_summary import name_for
from companion.engine.history import recording, saved
from companion.engine.history.rows import Head, LogLine, Request, Row, stamp
from companion.engine.scenario import REFEREE, Scenario
from companion.engine.state import State
from companion.engine.view import View

from . import direct, seats, worker_thread
from .encoding import pack_head, pack_row, read_head, read_row, whole_rows
from .models import Game, HistoryRow, Model, Seat, db
from .scenario_copies import from_a_file, keep_copy, scenario_copy

CHANCE = SystemRandom()
LONGEST_CHECK_SECONDS = 60  # of a saved game, in processor time
_FEW_ROWS = 200  # quick to deal with, so they do not wait behind someone's import

_OPEN = """
    SELECT id, name, scenario, head, seat FROM games JOIN seats ON game_id = id
    WHERE id = :game AND deleted_at IS NULL"""
_BY_TOKEN = f"{_OPEN} AND token = :token"
_BY_BROWSER = f"""{_OPEN} AND seat = :seat
    AND EXISTS (SELECT 1 FROM holdings WHERE browser = :browser AND holdings.token = seats.token)"""
_SEEN = "SELECT rev FROM history WHERE game_id = :game AND key = :key"
_BODIES = "SELECT body FROM history WHERE game_id = :game AND rev BETWEEN :first AND :last ORDER BY rev"
_REVERSALS = """
    SELECT about, action FROM history WHERE game_id = :game AND about BETWEEN :first AND :last ORDER BY rev"""
_APPEND = """
    INSERT INTO history (game_id, rev, key, action, about, body)
    VALUES (:game_id, :rev, :key, :action, :about, :body)"""
_ADVANCE = "UPDATE games SET rev = :rev, head = :head, played_at = :now WHERE id = :game AND rev = :before"


class OpenGame:
    def __init__(self, found: tuple[str, str, str, bytes, str], browser: str | None = None) -> None:
        self._browser, self._line = browser, direct.line()
        self.id, self.name, digest, packed, self.seat = found
        self.scenario = scenario_copy(digest)
        self.head = read_head(self.id, self.scenario, packed)

    def view(self) -> View:
        rows = partial(self.rows, 0, self.head.rev)
        return View(self.scenario, self.head, self.seat, id=self.id, name=self.name, rows=rows)

    def seats(self) -> list[str]:
        """Those that the same browser holds."""
        return seats.held(self._browser, self.id) if self._browser else [self.seat]

    def rehearse(self, request: Request) -> tuple[Head, Row]:
        """Runs an action and keeps nothing."""
        return recording.play(
            self.scenario, self.head, request, row_at=self._row_at, chance=CHANCE, now=stamp(utc_now())
        )

    def play(self, request: Request) -> Row | None:
        """Runs an action and commits it. None if its key has been seen before."""
        try:
            head, row = self.rehearse(request)
            self._append(head, [row])
        except Refused:
            # Asked only now, since the database refuses a key that it has.
            if not self._line.read(_SEEN, game=self.id, key=request.key):
                raise
            return None
        return row

    def take(self, rows: list[Any]) -> None:
        """Appends rows that a phone made while alone, all or none. Raises Refused."""

        def checked() -> Head:
            return saved.go_on(self.scenario, self.head, rows, self._row_at, CHANCE, _time_limit())

        self._append(checked() if len(rows) <= _FEW_ROWS else worker_thread.run(checked), rows)

    def _append(self, head: Head, rows: Sequence[Row]) -> None:
        line, now = self._line, utc_now().isoformat(" ", "microseconds")
        moved = {
            "game": self.id,
            "before": self.head.rev,
            "rev": head.rev,
            "head": pack_head(head),
            "now": now,
        }
        try:
            if not line.write(_ADVANCE, moved):
                raise Stale("Another action arrived at the same moment, so this one was not done.")
            for row in rows:
                line.write(_APPEND, pack_row(self.id, row))
            line.end(commit=True)
        except IntegrityError:
            raise Damaged("Those actions cannot be added. One of them is in the game already.") from None
        finally:
            line.end(commit=False)
        self.head = head

    def lines(self, first: int, last: int) -> list[LogLine]:
        """The log of these revisions, both included, as this seat may read it."""
        found = self._line.read(_REVERSALS, game=self.id, first=first, last=last)
        sound = filter(None, map(read_row, self._bodies(first, last)))  # a damaged row leaves a gap
        return recording.lines(self.seat, sound, found)

    def export(self) -> bytes:
        def written() -> bytes:
            return saved.write(saved.Saved(self.name, self.scenario, self.head, self.rows(0, self.head.rev)))

        file: bytes = written() if self.head.rev <= _FEW_ROWS else worker_thread.run(written)
        return file

    def rows(self, first: int, last: int) -> list[Row]:
        """Raises Damaged."""
        return whole_rows(self._bodies(first, last), max(first, 0), min(last, self.head.rev))

    def _bodies(self, first: int, last: int) -> Sequence[str]:
        return [body for (body,) in self._line.read(_BODIES, game=self.id, first=first, last=last)]

    def _row_at(self, rev: int) -> Row:
        return self.rows(rev, rev)[0]


def by_token(id: str, token: str) -> OpenGame | None:
    found = direct.line().read(_BY_TOKEN, game=id, token=token)
    return OpenGame(found[0]) if found else None


def by_browser(id: str, seat: str, browser: str) -> OpenGame | None:
    found = direct.line().read(_BY_BROWSER, game=id, seat=seat, browser=browser)
    return OpenGame(found[0], browser) if found else None


def exists(id: str) -> bool:
    return db.session.scalar(select(Game.id).where(Game.id == id, Game.deleted_at.is_(None))) is not None


def is_taken(id: str) -> bool:
    """By a deleted game too."""
    return db.session.scalar(select(Game.id).where(Game.id == id)) is not None


def create(
    scenario: Scenario,
    name: str | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    seed: str | None = None,
    earlier: State | None = None,
    starter: str = REFEREE,
    fate: str | None = None,
    commit: bool = True,
) -> tuple[str, dict[str, str]]:
    """A new game's id, and the token of each seat. Raises Refused for a bad option."""
    head, row = recording.start(
        scenario,
        options=options or {},
        seed=seed,
        chance=CHANCE,
        now=stamp(utc_now()),
        earlier=earlier,
        starter=starter,
        fate=fate,
    )
    return keep(name or name_for(scenario, datetime.now()), scenario, head, [row], commit=commit)


def import_file(content: bytes, id: str | None = None) -> tuple[str, dict[str, str]]:
    """As `create`, from an exported game. One that began on a phone has its id. Raises Damaged."""
    game = read_file(content)
    if id and is_taken(id):
        raise Stale("That game arrived twice at the same moment. It is here now.")
    return keep(game.name, game.scenario, game.head, game.rows, id)


def read_file(content: bytes) -> saved.Saved:
    """Other requests are answered meanwhile, so nothing may be waiting to be committed. Raises Damaged."""
    game: saved.Saved = worker_thread.run(lambda: saved.read(content, from_a_file, CHANCE, _time_limit()))
    return game


def _time_limit() -> Callable[[], None]:
    end = time.thread_time() + LONGEST_CHECK_SECONDS
    reason = f"Checking it takes longer than the limit of {LONGEST_CHECK_SECONDS} seconds."
    return lambda: require(time.thread_time() < end, reason)


def keep(
    name: str,
    scenario: Scenario,
    head: Head,
    rows: Sequence[Row],
    id: str | None = None,
    *,
    commit: bool = True,
) -> tuple[str, dict[str, str]]:
    """Without `commit` it is part of something bigger, such as an event."""
    id = id or secrets.token_hex(6)
    keys = {seat: seats.new_keys() for seat in permissions.seats_in(scenario, head.state)}
    game = {
        "id": id,
        "name": name,
        "scenario": keep_copy(scenario),
        "seed": head.seed,
        "rev": head.rev,
        "played_at": utc_now(),
        "head": pack_head(head),
    }
    db.session.execute(insert(Game).values(game))
    db.session.execute(
        insert(Model.metadata.tables[HistoryRow.__tablename__]), [pack_row(id, row) for row in rows]
    )
    db.session.execute(insert(Seat), [{"game_id": id, "seat": seat, **each} for seat, each in keys.items()])
    if commit:
        db.session.commit()
    return id, {seat: each["token"] for seat, each in keys.items()}


def scenario_of(id: str) -> Scenario:
    return scenario_copy(db.session.scalars(select(Game.scenario).where(Game.id == id)).one())


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
