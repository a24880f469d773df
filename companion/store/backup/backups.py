"""Backing up and restoring.

A backup is a zip of a data folder: an SQLite database and the secret key. It is the same from PostgreSQL,
so it moves a club either way, and an old one is brought up to date by the ordinary migrations.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlalchemy import URL, Connection, MetaData, func, select, text

from .. import connections, data_folder, schema
from ..connections import FILE_NAME
from ..data_folder import KEY_FILE
from ..errors import DAMAGED, FULL, StoreError, trouble
from . import salvage

FOLDER = "backups"
AUTOMATIC, ASKED_FOR, BEFORE_UPDATE, BEFORE_RESTORE = "automatic", "manual", "before-update", "before-restore"
_SIDE_FILES = (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", f"{FILE_NAME}-journal")
_ROWS_AT_ONCE = 100  # few, so that the thread which copies soon lets the server's have its turn


def new_name(data: Path, kind: str) -> Path:
    stem = f"{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}"
    names = (data / FOLDER / f"{stem}{f'_{n}' if n > 1 else ''}-{kind}.zip" for n in count(1))
    return next(name for name in names if not name.exists())


def is_empty(url: URL) -> bool:
    """Whether there is no database yet, or one that holds nothing."""
    if connections.is_file(url) and not Path(url.database or "").exists():
        return True
    with connections.opened(url) as engine, engine.connect() as connection:
        if not schema.version(connection, f"The database {connections.name_of(url)}"):
            return True
        tables = _tables(connection).sorted_tables
        return not any(connection.scalar(select(1).select_from(table).limit(1)) for table in tables)


def write(url: URL, data: Path, target: Path) -> None:
    """The database as of one moment, while play goes on. The file is whole or absent. Raises StoreError."""
    _write(_snapshot, url, data, target)


def write_what_is_left(url: URL, data: Path, target: Path) -> None:
    """As `write`, from a damaged SQLite file."""
    _write(_salvaged, url, data, target)


def is_damage(error: StoreError) -> bool:
    return trouble(error.__cause__) == DAMAGED


def _write(copy: Callable[[URL, Path], None], url: URL, data: Path, target: Path) -> None:
    failure = f"Cannot write the backup {target}"
    # Beside the target, so that the games can be got off a disk that is full.
    with _workshop(target.parent, failure, make=target.parent == data / FOLDER) as workshop:
        try:
            copy(url, workshop / FILE_NAME)
        except StoreError as error:
            if trouble(error.__cause__) == FULL:
                raise StoreError(f"{failure} ({FULL}). Give a file on another disk.") from error
            raise
        _pack([workshop / FILE_NAME, data / KEY_FILE], target)


def restore(backup: Path, url: URL, data: Path) -> Path | None:
    """Returns the backup of what it replaced, if there was anything. Raises StoreError."""
    data_folder.prepare(data)
    with data_folder.claimed(data), _workshop(data / FOLDER, f"Cannot restore {backup}") as workshop:
        _unpack(backup, workshop)
        if not connections.is_file(url):
            _require_no_server(url)
        kept = _keep_what_is_there(url, data)
        if connections.is_file(url):
            for name in _SIDE_FILES:
                (data / name).unlink(missing_ok=True)
            _put_in_place(workshop / FILE_NAME, data / FILE_NAME)
        else:
            _load(workshop / FILE_NAME, url)
        if (workshop / KEY_FILE).exists():
            _put_in_place(workshop / KEY_FILE, data / KEY_FILE)
    return kept


@contextmanager
def _workshop(place: Path, failure: str, *, make: bool = True) -> Iterator[Path]:
    """A folder for drafts, on the disk that they will stay on."""
    folder = place / data_folder.draft_name()
    try:
        if make:
            place.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700)
        yield folder
    except OSError as error:
        raise StoreError(f"{failure} ({error.strerror or error}).") from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _snapshot(url: URL, file: Path) -> None:
    with connections.opened(url) as engine, engine.connect() as source:
        if not connections.is_file(url):
            source.execution_options(isolation_level="REPEATABLE READ")
        version = schema.version(source, f"The database {connections.name_of(url)}")
        if connections.is_file(url):
            source.exec_driver_sql("VACUUM INTO ?", (str(file),))
            return
        with connections.opened(connections.of_file(file)) as copy:
            schema.migrate(copy, version or "head")
            with copy.begin() as target:
                _copy_rows(source, target, _tables(target))


def _salvaged(url: URL, file: Path) -> None:
    with connections.opened(url) as engine, engine.connect() as source:
        version = schema.version(source, f"The database {connections.name_of(url)}")
    with connections.opened(connections.of_file(file)) as copy:
        schema.migrate(copy, version or "head")
        with copy.connect() as target:
            tables = _tables(target)
    try:
        salvage.copy(Path(url.database or ""), file, tables)
    except sqlite3.Error as error:
        raise StoreError(f"What is left of {connections.name_of(url)} cannot be copied ({error}).") from error


def _load(file: Path, url: URL) -> None:
    with connections.opened(connections.of_file(file)) as copy, connections.opened(url) as engine:
        schema.migrate(engine)
        with copy.connect() as source, engine.begin() as target:
            tables = _tables(source)
            _copy_rows(source, target, tables)
            for table in tables.sorted_tables:
                if (counter := table.autoincrement_column) is not None:
                    sequence = func.pg_get_serial_sequence(table.name, counter.name)
                    target.execute(select(func.setval(sequence, func.max(counter))))


def _tables(connection: Connection) -> MetaData:
    """As the database has them, which before a migration is not as the models do."""
    tables = MetaData()
    tables.reflect(connection, only=lambda name, _: name != schema.VERSION_TABLE)
    return tables


def _copy_rows(source: Connection, target: Connection, tables: MetaData) -> None:
    for table in reversed(tables.sorted_tables):
        target.execute(table.delete())
    for table in tables.sorted_tables:
        found = source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
        for rows in found.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])


def _pack(files: list[Path], target: Path) -> None:
    draft = target.with_name(data_folder.draft_name())
    try:
        draft.touch(mode=0o600)  # it holds every seat's token
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive:
            for file in filter(Path.exists, files):
                archive.write(file, file.name)
        _put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _unpack(backup: Path, folder: Path) -> None:
    """Leaves a database that is sound and up to date, or raises StoreError."""
    damaged = StoreError(
        f"{backup} is not a backup made by Companion, or it is damaged. Nothing was changed."
    )
    with backup.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                for name in {FILE_NAME, *{KEY_FILE, *_SIDE_FILES} & {*archive.namelist()}}:
                    Path(archive.extract(name, folder)).chmod(0o600)
        except (BadZipFile, KeyError, EOFError, RuntimeError, ValueError, zlib.error):
            raise damaged from None
    try:
        with connections.opened(connections.of_file(folder / FILE_NAME)) as engine:
            with engine.connect() as connection:
                version = schema.version(connection, str(backup))
                if not version or connection.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
                    raise damaged
            schema.migrate(engine)
    except StoreError as error:
        raise (damaged if error.__cause__ else error) from None


def _require_no_server(url: URL) -> None:
    """One with another data folder, or on another computer, holds no claim on this folder."""
    query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = :name"
    with connections.opened(url) as engine, engine.connect() as connection:
        if connection.scalar(text(query), {"name": connections.SERVER_NAME}):
            raise StoreError(
                f"Another Companion is using the database {connections.name_of(url)}. Stop it first."
            )


def _keep_what_is_there(url: URL, data: Path) -> Path | None:
    kept = new_name(data, BEFORE_RESTORE)
    if not connections.is_file(url):
        if is_empty(url):
            return None
        write(url, data, kept)
    elif (data / FILE_NAME).exists():
        # Byte for byte and unopened, since it may be damaged, or from a newer Companion.
        _pack([data / name for name in (FILE_NAME, *_SIDE_FILES, KEY_FILE)], kept)
    else:
        return None
    return kept


def _put_in_place(draft: Path, target: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)
