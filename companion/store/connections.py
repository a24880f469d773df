"""Connects to SQLite or PostgreSQL.

Both drivers block, and nothing is monkey-patched. So no request runs while another is in the database,
and every wait there is kept short.
"""

import importlib.util
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from companion import command_line

from .errors import DAMAGED, FAILING, FULL, StoreError, failure_reason

FILE_NAME = "companion.sqlite3"
SERVER_NAME = "companion serve"  # as PostgreSQL lists its connections
LOCK_WAIT_MS = 50

PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # a commit survives a power cut
    "fullfsync = ON",  # on macOS too
    "foreign_keys = ON",
    "wal_autocheckpoint = 128",  # pages; by default the log grows to 4 MB, the size of several games
    "journal_size_limit = 1048576",
)
_LIBPQ = {
    "client_encoding": "utf8",
    "connect_timeout": "2",
    "tcp_user_timeout": "3000",
    "keepalives_idle": "30",
}


def locate(data: Path, database_url: str | None = None) -> URL:
    """Return the database that DATABASE_URL names, or else the one in the data folder."""
    if not database_url:
        return of_file(data.resolve() / FILE_NAME)
    try:
        url = make_url(database_url.strip())
    except (ArgumentError, ValueError):
        url = None
    # The value is never quoted: it holds a password. One with a bare @ would run into the host's name.
    if not url or url.get_backend_name() not in ("postgres", "postgresql") or "@" in (url.host or ""):
        raise StoreError(
            "DATABASE_URL is not of the form postgresql://user:password@host/name, with any @ or / in the "
            "password written as %40 or %2F. Correct it, or unset it to keep games in the data folder."
        )
    if not importlib.util.find_spec("psycopg"):
        raise StoreError(
            "DATABASE_URL needs Companion's PostgreSQL extra. In Companion's folder, run: "
            + command_line.python('-m pip install -e ".[postgresql]"')
        )
    return url.set(drivername="postgresql+psycopg", query={**_LIBPQ, **url.query})


def of_file(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def is_file(url: URL) -> bool:
    return url.drivername == "sqlite"


def name_of(url: URL) -> str:
    """Return the database's name for messages, without the password."""
    host = url.host or url.query.get("host", "localhost")
    return f"{url.database}" if is_file(url) else f"“{url.database or ''}” on {host}"


def options_for_serving(url: URL) -> dict[str, Any]:
    # Requests share one thread, so waiting for a free connection would wait for ever.
    options: dict[str, Any] = {"max_overflow": -1, "hide_parameters": True}
    options["pool_use_lifo"] = True  # the connection that was used last has the pages in its cache
    if is_file(url):
        return options | {"connect_args": {"timeout": LOCK_WAIT_MS / 1000}}
    return options | {"pool_pre_ping": True, "connect_args": {"application_name": SERVER_NAME}}


def tune_for_serving(engine: Engine) -> None:
    if is_file(engine.url):
        _read_even_on_a_full_disk(engine)
        event.listen(engine, "connect", _tune_sqlite)
    else:
        event.listen(engine, "connect", _tune_postgresql)
        event.listen(engine, "before_cursor_execute", _replace_nul, retval=True)


@contextmanager
def opened(url: URL) -> Iterator[Engine]:
    """Open the database for a migration or a backup, which can wait for a lock. Raises StoreError.

    The pragmas are not set. WAL would alter a file that is then refused, and with foreign keys on,
    a migration that rebuilds the games table would delete every game's history.
    """
    engine = create_engine(url, hide_parameters=True)
    if is_file(url):
        _read_even_on_a_full_disk(engine)
    try:
        yield engine
    except DBAPIError as error:
        raise StoreError(cannot_use(url, error)) from error
    finally:
        engine.dispose()


def cannot_use(url: URL, error: DBAPIError) -> str:
    """Return a message that says why the database failed to open, and what to do."""
    why = str(error.orig).strip().partition("\n")[0]
    if not is_file(url):
        advice = "Check DATABASE_URL, and that PostgreSQL is running."
    elif (reason := failure_reason(error)) not in (None, DAMAGED):
        advice = f"It seems that {reason}."  # a restore would only lose the latest play
    else:
        advice = (
            f"If it is damaged, `{command_line.command('backup')}` saves what can still be read, "
            f"and `{command_line.command('restore')}` puts a backup in its place."
        )
    return f"Cannot open the database {name_of(url)} ({why}). It was left as it is. {advice}"


def _read_even_on_a_full_disk(engine: Engine) -> None:
    """Have an engine open its SQLite file read-only while there is no room for the index of SQLite's log.

    Such a connection is used only once, so writing resumes as soon as there is room.
    """
    file = Path(f"{engine.url.database}")
    log = file.with_name(f"{file.name}-wal")

    @event.listens_for(engine, "do_connect")
    def connect(dialect: Any, record: Any, arguments: Any, options: Any) -> sqlite3.Connection:
        connection: sqlite3.Connection = sqlite3.connect(*arguments, **options)
        try:
            connection.execute("PRAGMA schema_version")  # The first read makes the index.
        except sqlite3.Error as error:
            connection.close()
            # An immutable file is read without its log, so the log must hold nothing.
            if failure_reason(error) not in (FULL, FAILING) or (log.exists() and log.stat().st_size):
                raise
            record.info["is_read_only"] = True
            connection = sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True, **options)
        return connection

    @event.listens_for(engine, "checkin")
    def discard(connection: Any, record: Any) -> None:
        if record.info.pop("is_read_only", False):
            record.invalidate()


def _tune_sqlite(connection: Any, record: Any) -> None:
    # Otherwise one bad byte in one game fails every query that meets it.
    connection.text_factory = lambda text: text.decode(errors="replace")
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _tune_postgresql(connection: Any, record: Any) -> None:
    connection.execute(
        f"SET lock_timeout = {LOCK_WAIT_MS}; SET statement_timeout = '5s'; SET DateStyle = ISO"
    )
    connection.commit()


def _replace_nul(connection: Any, cursor: Any, statement: str, values: Any, *_: Any) -> tuple[str, Any]:
    """Replace NUL in a statement's values, since PostgreSQL refuses it. No stored text holds one."""
    if not isinstance(values, dict):
        return statement, values
    return statement, {
        name: value.replace("\0", "\ufffd") if isinstance(value, str) else value
        for name, value in values.items()
    }
