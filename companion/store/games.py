"""Creates games in the database, and opens one as a seat, to read it and append to its history."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from random import SystemRandom
from typing import Any, TypeVar

from sqlalchemy import bindparam, insert, literal, select, update
from sqlalchemy.exc import IntegrityError

from companion.engine import commanders, gate, permissions, pictures
from companion.engine.errors import Damaged, Refused, Stale, require
from companion.engine.game import Game as GameInPlay
from companion.engine.game_summary import name_for
from companion.engine.history import (
    forks,
    log,
    migrations,
    recording,
    row_checks,
    row_pictures,
    saved,
    sizes,
    timeline,
)
from companion.engine.history.checked_state import Tried
from companion.engine.history.rows import MENDS, TAKE_BACK, Head, LogLine, Notice, Request, Row, Rows, stamp
from companion.engine.scenario import REFEREE, Scenario
from companion.engine.state import State
from companion.engine.view import View

from . import loading, picture_files, seats, worker_thread
from .encoding import DAMAGED_HISTORY, pack_head, pack_row, read_row, whole_rows
from .models import Game, HistoryRow, Holding, Seat, db
from .scenario_copies import from_a_file, keep_copy

CHANCE = SystemRandom()
LONGEST_CHECK_SECONDS = 60  # of processor time, for checking a saved game
CHECK_SECONDS_FOR_A_MB = 5  # on top of that
_FEW_ROWS = 200  # so few are quick to deal with, and should not wait behind someone's import

T = TypeVar("T")

# Every tap runs these, so they are built once.
_SEATS = (
    select(*loading.COLUMNS, Game.name, Seat.seat)
    .join(Seat)
    .where(Game.id == bindparam("id"), Game.deleted_at.is_(None))
)
_BY_TOKEN = _SEATS.where(Seat.token == bindparam("token"))
_BY_BROWSER = _SEATS.join(Holding).where(
    Seat.seat == bindparam("seat"), Holding.browser == bindparam("browser")
)
_REVERSALS = (
    select(HistoryRow.about, HistoryRow.action)
    .where(HistoryRow.game_id == bindparam("id"), HistoryRow.about >= bindparam("first"))
    .order_by(HistoryRow.rev)
)
_MENDS = (
    select(HistoryRow.body)
    .where(HistoryRow.game_id == bindparam("id"), HistoryRow.rev >= bindparam("first"))
    .where(HistoryRow.action.in_(MENDS))
    .order_by(HistoryRow.rev)
)
_ADVANCE = update(Game).where(Game.id == bindparam("game"), Game.rev == bindparam("before"))
_APPEND = insert(HistoryRow)
# An event runs these for each of its tables.
_ADD_GAME, _ADD_SEATS = insert(Game), insert(Seat)
_BY_ID = select(Game.id).where(Game.id == bindparam("id"))


class OpenGame:
    """A game as one seat holds it for the length of a request."""

    def __init__(self, columns: Any, browser: str | None = None) -> None:
        stored = loading.stored_game(columns)
        self._browser = browser
        self.id = stored.id
        self.name: str = columns.name
        self.seat: str = columns.seat
        self.scenario = stored.scenario
        if not self.scenario.is_seat(str(self.seat)):
            raise Damaged(
                "This seat's record is damaged. "
                "Save the game from another seat and import it, or restore a backup."
            )
        self.head, self._unsaved = loading.load_for_play(stored)

    def view(self) -> View:
        rows = partial(self.rows, 0, self.head.rev)
        file = partial(picture_files.read, self.id)
        return View(
            self.scenario, self.head, self.seat, id=self.id, name=self.name, rows=rows, picture_file=file
        )

    def may_see_picture(self, id: str) -> bool:
        """Return whether a picture is on a note or a briefing that this seat may read."""
        if not pictures.ID.fullmatch(id):
            return False
        query = select(HistoryRow.body).where(HistoryRow.game_id == self.id, HistoryRow.body.contains(id))
        naming = filter(None, map(read_row, db.session.scalars(query).all()))
        return row_pictures.may_see(
            GameInPlay(self.scenario, self.head.state, self.seat), id, naming, self.lines
        )

    def picture_files(self, ids: Iterable[str] | None = None) -> dict[str, bytes]:
        """Return the files of these pictures, or of all that the game has, whoever may see them."""
        wanted = sorted(picture_files.ids_of(self.id)) if ids is None else ids
        return {id: file for id in wanted if (file := picture_files.read(self.id, id))}

    def seats(self) -> list[str]:
        """Return the seats of this game that the same browser holds."""
        held = seats.held(self._browser, self.id) if self._browser else []
        return held if self.seat in held else [*held, self.seat]

    def try_out(self, request: Request) -> tuple[Head, Row]:
        """Run an action and return its result, without storing it."""
        play = partial(recording.play, self.scenario, self.head, request, chance=CHANCE, now=stamp(utc_now()))
        if request.action not in (*MENDS, TAKE_BACK):
            return play(rows=self.rows)
        rows = self._rows_for_the_worker()
        return _run(self.head.rev, lambda: play(rows=rows))

    def play(self, request: Request) -> Row | None:
        """Run an action, commit it and return its row. Return None if its key has been used before."""
        try:
            head, row = self.try_out(request)
            if row["about"] is not None:
                self._require_sound(head.state, row)
            files = {}
            if request.picture:
                files = row_pictures.file_to_keep(head, row, request.picture, picture_files.ids_of(self.id))
            self._append(head, [row], files)
        except Refused:
            # A repeated key always ends up here, because the database refuses to store it twice.
            if not self._has_key(request.key):
                raise
            return None
        return row

    def give_notice(self, request: Request, refusal: Refused) -> bool:
        """Store a notice of a tap that was refused only because it came late, and return whether it was."""
        now = stamp(utc_now())
        done = recording.refused_late(self.scenario, self.head, request, refusal, rows=self.rows, now=now)
        if done:
            self._append(done[0], [done[1]])
        return done is not None

    def add_notice(self, notice: Notice) -> None:
        """Store a notice that something did not count."""
        head, row = recording.not_counted(self.scenario, self.head, None, [notice], stamp(utc_now()))
        self._append(head, [row])

    def append_from_phone(self, rows: list[Any], picture_texts: Mapping[str, Any]) -> None:
        """Check the rows and pictures that a phone made offline, and add all or none. Raises Refused."""
        earlier = self._rows_for_the_worker()
        check = partial(
            saved.check_later_rows, self.scenario, self.head, rows, lambda rev: earlier(rev, rev)[0]
        )
        head = _run(len(rows), lambda: check(CHANCE, _time_limit(self.head.size)))
        files = saved.named_files(rows, picture_texts)
        require(
            not files or len({*files, *picture_files.ids_of(self.id)}) <= pictures.MOST_AFTER_MERGING,
            f"That would take this game past {pictures.MOST_AFTER_MERGING} pictures.",
        )
        self._append(head, rows, files)

    def rows_beyond(self, file: bytes) -> tuple[list[Row], dict[str, str]]:
        """Return the unchecked rows by which a saved copy of this game is ahead, and its pictures' texts.

        There are no rows if its history and this one have parted. Raises Damaged.
        """
        rows, picture_texts = worker_thread.run(
            lambda: saved.read_rows(file, self.scenario, _time_limit(len(file)))
        )
        rev = self.head.rev
        is_ahead = len(rows) > rev + 1 and forks.fingerprint(rows[rev]) == forks.fingerprint(
            self._row_at(rev)
        )
        return rows[rev + 1 :] if is_ahead else [], picture_texts

    def lines(self, first: int, last: int) -> list[LogLine]:
        """Return the log of these revisions, both included, as this seat may read it."""
        since = {"id": self.id, "first": first}
        reversals: Any = db.session.execute(_REVERSALS, since).all()
        mends = filter(None, map(read_row, db.session.scalars(_MENDS, since).all()))
        # A damaged row leaves a gap in the log.
        sound = filter(None, map(read_row, self._bodies(first, last)))
        return log.lines(self.scenario, self.seat, list(sound), reversals, mends)

    def export(self, *, with_pictures: bool = True) -> bytes:
        files = self.picture_files() if with_pictures else {}
        rows, rev = self._rows_for_the_worker(), self.head.rev
        name = self.scenario.title
        with suppress(Refused):  # An import would refuse a damaged name.
            name = saved.GAME_NAME.read(self.name)

        def write() -> bytes:
            return saved.write(saved.Saved(name, self.scenario, self.head, rows(0, rev), files))

        content: bytes = worker_thread.run(write) if files else _run(rev, write)
        return content

    def rows(self, first: int, last: int) -> list[Row]:
        """Return the rows of these revisions, both included. Raises Damaged."""
        return whole_rows(self._bodies(first, last), max(first, 0), min(last, self.head.rev))

    def has_damaged_history(self) -> bool:
        """Return whether an import would refuse the rows. A row can read well and still make no sense."""
        rows, start = self._rows_for_the_worker(), recording.new_head(self.head.seed, CHANCE)

        def is_refused() -> bool:
            try:
                every = rows(0, self.head.rev)
                row_checks.follow(self.scenario, start, every, every.__getitem__, _time_limit(self.head.size))
            except Exception as error:
                return isinstance(error, Damaged)
            return False

        return _run(self.head.rev, is_refused)

    def _require_sound(self, state: State, reversal: Row) -> None:
        """Raise Damaged if an undo or a redo has brought nonsense out of a damaged row."""
        try:
            gate.check_state(self.scenario, state, {path[0] for path, _, _ in reversal["delta"]})
        except Damaged as error:
            raise Damaged(DAMAGED_HISTORY) from error

    def _bodies(self, first: int, last: int) -> Sequence[str]:
        if self._unsaved:
            return self._unsaved.bodies[max(first, 0) : last + 1]
        return loading.row_bodies(self.id, first, last)

    def _rows_for_the_worker(self) -> Rows:
        """Return a function like `rows` that needs no database, since the worker thread has none."""
        bodies = self._bodies(0, self.head.rev)
        return lambda first, last: whole_rows(bodies[first : last + 1], first, last)

    def _row_at(self, rev: int) -> Row:
        return self.rows(rev, rev)[0]

    def _has_key(self, key: str | None) -> bool:
        query = select(HistoryRow.rev).where(HistoryRow.game_id == self.id, HistoryRow.key == key)
        return key is not None and db.session.scalar(query) is not None

    def _append(self, head: Head, rows: Sequence[Row], files: Mapping[str, bytes] | None = None) -> None:
        try:
            self.write(head, rows)
            if files:
                picture_files.keep(self.id, files)
            db.session.commit()
        except IntegrityError:
            raise Damaged("Those actions cannot be added. One of them is in the game already.") from None
        finally:
            db.session.rollback()
        self.head = head

    def write(self, head: Head, rows: Sequence[Row]) -> None:
        """Store rows and the head that they lead to. The caller commits, or else rolls back."""
        if self._unsaved:
            # New rows must not follow rows of an older version.
            raise self._unsaved.error
        connection = db.session.connection()
        values = {"rev": head.rev, "head": pack_head(head), "played_at": utc_now()}
        if not connection.execute(_ADVANCE, {"game": self.id, "before": self.head.rev, **values}).rowcount:
            raise Stale("Another action arrived at the same moment, so this one was not done.")
        connection.execute(_APPEND, [pack_row(self.id, row) for row in rows])
        if any(timeline.changes_key(row, "commanders") for row in rows):
            wanted = permissions.seats_in(self.scenario, head.state)
            seats.match(self.id, wanted, commanders.seats_passed_on(self.head.state, head.state))


def by_token(id: str, token: str) -> OpenGame | None:
    found = db.session.execute(_BY_TOKEN, {"id": id, "token": token}).first()
    return OpenGame(found) if found else None


def by_browser(id: str, seat: str, browser: str, tokens: Sequence[str] = ()) -> OpenGame | None:
    """Open a game as a seat that a browser holds, or that one of these tokens is for."""
    found = db.session.execute(_BY_BROWSER, {"id": id, "seat": seat, "browser": browser}).first()
    if tokens and not found:
        found = db.session.execute(
            _SEATS.where(Seat.seat == seat, Seat.token.in_(tokens)), {"id": id}
        ).first()
    return OpenGame(found, browser) if found else None


def as_referee(id: str) -> OpenGame:
    """Open a game that is known to exist, with no token, even if it is deleted."""
    query = select(*loading.COLUMNS, Game.name, literal(REFEREE).label("seat")).where(Game.id == id)
    return OpenGame(db.session.execute(query).one())


def exists(id: str) -> bool:
    return db.session.scalar(select(Game.id).where(Game.id == id, Game.deleted_at.is_(None))) is not None


def is_taken(id: str) -> bool:
    """Return whether any game has this id, even a deleted one."""
    return db.session.connection().scalar(_BY_ID, {"id": id}) is not None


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
    """Start a game, and return its id and each seat's token. Raises Refused for a bad option."""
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
    id, tokens = keep(name or name_for(scenario, datetime.now()), scenario, head, [row], commit=False)
    picture_files.share(id, row_pictures.named_in([row]))  # They are on the earlier game's briefings.
    if commit:
        db.session.commit()
    return id, tokens


def import_file(content: bytes, id: str | None = None) -> tuple[str, dict[str, str]]:
    """Store a saved game, and return its id and each seat's token. Raises Damaged.

    A game that began on a phone brings its `id` with it.
    """
    game = read_file(content)
    if id and is_taken(id):
        raise Stale("That game arrived twice at the same moment. It is here now.")
    return keep(game.name, game.scenario, game.head, game.rows, id, files=game.pictures)


def read_file(content: bytes, tried: Tried | None = None) -> saved.Saved:
    """Read and check a saved game. Raises Damaged.

    Other requests are answered meanwhile, so the caller must have nothing waiting to be committed.
    """
    game: saved.Saved = worker_thread.run(
        lambda: saved.read(content, from_a_file, CHANCE, _time_limit(len(content)), tried)
    )
    return game


def keep(
    name: str,
    scenario: Scenario,
    head: Head,
    rows: Sequence[Row],
    id: str | None = None,
    *,
    files: Mapping[str, bytes] | None = None,
    played_at: datetime | None = None,
    commit: bool = True,
) -> tuple[str, dict[str, str]]:
    """Store a whole game with its pictures' files, and return its id and each seat's token.

    A caller that stores something bigger, such as an event, commits for itself.
    """
    id = id or secrets.token_hex(6)
    keys = {seat: seats.new_keys() for seat in permissions.seats_in(scenario, head.state)}
    game = {
        "id": id,
        "name": name,
        "version": migrations.current_version(),
        "scenario": keep_copy(scenario),
        "seed": head.seed,
        "rev": head.rev,
        "played_at": played_at or utc_now(),
        "head": pack_head(head),
    }
    connection = db.session.connection()
    connection.execute(_ADD_GAME, game)
    connection.execute(_APPEND, [pack_row(id, row) for row in rows])
    connection.execute(_ADD_SEATS, [{"game_id": id, "seat": seat, **each} for seat, each in keys.items()])
    picture_files.keep(id, files or {})
    if commit:
        db.session.commit()
    return id, {seat: each["token"] for seat, each in keys.items()}


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _run(rows: int, work: Callable[[], T]) -> T:
    """Do some work on this many rows: at once if they are few, and otherwise on the worker thread."""
    result: T = work() if rows <= _FEW_ROWS else worker_thread.run(work)
    return result


def _time_limit(size: int) -> Callable[[], None]:
    """Return a function that raises Refused once this thread has spent too long on a game of this size."""
    seconds = LONGEST_CHECK_SECONDS + CHECK_SECONDS_FOR_A_MB * (size // sizes.MB)
    end = time.thread_time() + seconds
    reason = f"Checking it takes longer than the limit of {seconds} seconds."
    return lambda: require(time.thread_time() < end, reason)
