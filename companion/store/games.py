"""One game, opened as one seat: reading it, and appending to its history."""

import hashlib
import json
import secrets
import zlib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache, partial
from random import SystemRandom
from typing import Any

import orjson
from sqlalchemy import Row as Found
from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from companion import packs
from companion.engine import history, permits, saved
from companion.engine.delta import State
from companion.engine.errors import Damaged, Stale
from companion.engine.rows import Head, Line, Request, Row, stamp
from companion.engine.scenario import REFEREE, Scenario
from companion.engine.shelved import name_for
from companion.engine.view import View

from . import seats
from .models import Game, HistoryRow, Holding, Model, ScenarioCopy, Seat, db

CHANCE = SystemRandom()

# Every action runs these, so they are built once, and on tables: the ORM would double their cost.
_games, _rows, _seats, _holdings = (
    Model.metadata.tables[each.__tablename__] for each in (Game, HistoryRow, Seat, Holding)
)
_OPEN = (
    select(_games.c.id, _games.c.name, _games.c.scenario, _games.c.head, _seats.c.seat)
    .join_from(_games, _seats)
    .where(_games.c.id == bindparam("game"), _games.c.deleted_at.is_(None))
)
_BY_TOKEN = _OPEN.where(_seats.c.token == bindparam("token"))
_BY_BROWSER = _OPEN.join(_holdings).where(
    _holdings.c.browser == bindparam("browser"), _seats.c.seat == bindparam("seat")
)
_SEEN = select(_rows.c.rev).where(_rows.c.game_id == bindparam("game"), _rows.c.key == bindparam("key"))
_BETWEEN = (
    select(_rows.c.body)
    .where(_rows.c.game_id == bindparam("game"), _rows.c.rev.between(bindparam("first"), bindparam("last")))
    .order_by(_rows.c.rev)
)
_APPEND = insert(_rows)
_ADVANCE = update(_games).where(_games.c.id == bindparam("game"), _games.c.rev == bindparam("before"))


class OpenGame:
    def __init__(self, found: Found[*tuple[Any, ...]], browser: str | None = None) -> None:
        self._browser = browser
        self.id: str = found.id
        self.name: str = found.name
        self.seat: str = found.seat
        self.scenario = scenario_copy(found.scenario)
        self.head = read_head(found.head)

    def view(self) -> View:
        rows = partial(self.rows, 0, self.head.rev)
        return View(self.scenario, self.head, self.seat, id=self.id, name=self.name, rows=rows)

    def seats(self) -> list[str]:
        """Those that the same browser holds."""
        return seats.held(self._browser, self.id) if self._browser else [self.seat]

    def rehearse(self, request: Request) -> tuple[Head, Row]:
        """Runs an action and keeps nothing."""
        return history.play(
            self.scenario, self.head, request, row_at=self._row_at, chance=CHANCE, now=stamp(utc_now())
        )

    def play(self, request: Request) -> Row | None:
        """Runs an action and commits it. None if its key has been seen before."""
        connection = db.session.connection()
        if connection.scalar(_SEEN, {"game": self.id, "key": request.key}) is not None:
            return None
        head, row = self.rehearse(request)
        self._append(head, [row])
        return row

    def take(self, rows: Any) -> None:
        """Appends rows that a phone made while alone, all or none. Raises Refused."""
        head = saved.go_on(self.scenario, self.head, rows, self._row_at, CHANCE)
        try:
            self._append(head, rows)
        except IntegrityError:
            db.session.rollback()
            raise Damaged("Those actions cannot be added. One of them is in the game already.") from None

    def _append(self, head: Head, rows: Sequence[Row]) -> None:
        connection = db.session.connection()
        moved = {"rev": head.rev, "head": _packed(head), "played_at": utc_now()}
        if not connection.execute(_ADVANCE, {"game": self.id, "before": self.head.rev, **moved}).rowcount:
            db.session.rollback()
            raise Stale("Another action arrived at the same moment, so this one was not done.")
        connection.execute(_APPEND, [_stored(self.id, row) for row in rows])
        db.session.commit()
        self.head = head

    def lines(self, first: int, last: int) -> list[Line]:
        """The log of these revisions, both included, as this seat may read it."""
        reversals = select(HistoryRow.about, HistoryRow.action).order_by(HistoryRow.rev)
        reversals = reversals.where(HistoryRow.game_id == self.id, HistoryRow.about.between(first, last))
        found = [(about or 0, action) for about, action in db.session.execute(reversals)]
        return history.lines(self.seat, self.rows(first, last), found)

    def export(self) -> bytes:
        return saved.write(saved.Saved(self.name, self.scenario, self.head, self.rows(0, self.head.rev)))

    def rows(self, first: int, last: int) -> list[Row]:
        found = db.session.connection().scalars(_BETWEEN, {"game": self.id, "first": first, "last": last})
        return [orjson.loads(body) for body in found]

    def _row_at(self, rev: int) -> Row:
        return self.rows(rev, rev)[0]


def by_token(id: str, token: str) -> OpenGame | None:
    found = db.session.connection().execute(_BY_TOKEN, {"game": id, "token": token}).first()
    return OpenGame(found) if found else None


def by_browser(id: str, seat: str, browser: str) -> OpenGame | None:
    found = (
        db.session.connection().execute(_BY_BROWSER, {"game": id, "seat": seat, "browser": browser}).first()
    )
    return OpenGame(found, browser) if found else None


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
    head, row = history.start(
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
    game = saved.read(content, packs.from_data, CHANCE)
    return keep(game.name, game.scenario, game.head, game.rows, id)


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
    data = json.dumps(scenario.data, sort_keys=True)
    digest = hashlib.sha256(data.encode()).hexdigest()
    id = id or secrets.token_hex(6)
    keys = {seat: seats.new_keys() for seat in permits.seats_in(scenario, head.state)}
    if db.session.scalar(select(ScenarioCopy.digest).where(ScenarioCopy.digest == digest)) is None:
        db.session.execute(insert(ScenarioCopy).values(digest=digest, data=data))
    game = {
        "id": id,
        "name": name,
        "scenario": digest,
        "rev": head.rev,
        "played_at": utc_now(),
        "head": _packed(head),
    }
    db.session.execute(insert(Game).values(game))
    db.session.execute(_APPEND, [_stored(id, row) for row in rows])
    db.session.execute(insert(Seat), [{"game_id": id, "seat": seat, **each} for seat, each in keys.items()])
    if commit:
        db.session.commit()
    return id, {seat: each["token"] for seat, each in keys.items()}


def scenario_of(id: str) -> Scenario:
    return scenario_copy(db.session.scalars(select(Game.scenario).where(Game.id == id)).one())


@lru_cache(maxsize=64)
def scenario_copy(digest: str) -> Scenario:
    return packs.from_data(json.loads(db.session.get_one(ScenarioCopy, digest).data))


def read_head(packed: bytes) -> Head:
    try:
        return Head(**orjson.loads(zlib.decompress(packed)))
    except (zlib.error, ValueError, TypeError) as error:
        raise Damaged("This game is damaged and cannot be opened. Import its saved file.") from error


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _packed(head: Head) -> bytes:
    return zlib.compress(orjson.dumps(vars(head)), 1)


def _stored(id: str, row: Row) -> dict[str, Any]:
    return {
        "game_id": id,
        "rev": row["rev"],
        "key": row["key"],
        "action": row["action"],
        "about": row["about"],
        "body": orjson.dumps(row).decode(),
    }
