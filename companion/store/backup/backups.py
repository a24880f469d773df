"""Writes and restores backups.

A backup is a zip of an SQLite database and the secret key. A backup of PostgreSQL has the same form, so it
can move a club's games from either database to the other. An old backup is brought up to date by the ordinary
migrations.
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

from .. import connections, data_folder, report_links, schema
from ..connections import FILE_NAME
from ..data_folder import KEY_FILE
from ..errors import DAMAGED, FULL, StoreError, failure_reason
from . import salvage

FOLDER = "backups"
AUTOMATIC, MANUAL, BEFORE_UPDATE, BEFORE_RESTORE = "automatic", "manual", "before-update", "before-restore"
_SIDE_FILES = (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", f"{FILE_NAME}-journal")
_ROWS_AT_ONCE = 100  # Small batches keep the copying thread from holding up the server's thread.


def new_name(data: Path, kind: str) -> Path:
    """Return an unused path in the backups folder, named after the present time and the kind of backup."""
    stem = f"{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}"
    names = (data / FOLDER / f"{stem}{f'_{n}' if n > 1 else ''}-{kind}.zip" for n in count(1))
    return next(name for name in names if not name.exists())


def is_empty(url: URL) -> bool:
    """Return whether the database is missing or holds no rows."""
    if connections.is_file(url) and not Path(url.database or "").exists():
        return True
    with connections.opened(url) as engine, engine.connect() as connection:
        if not schema.version(connection, f"The database {connections.name_of(url)}"):
            return True
        tables = _tables(connection).sorted_tables
        return not any(connection.scalar(select(1).select_from(table).limit(1)) for table in tables)


def write(url: URL, data: Path, target: Path) -> None:
    """Back up one moment of the database while play goes on, whole or not at all. Raises StoreError."""
    _write(_copy_snapshot, url, data, target)


def write_salvaged(url: URL, data: Path, target: Path) -> None:
    """Back up what can still be read from a damaged SQLite file. Raises StoreError."""
    _write(_copy_salvaged, url, data, target)


def is_damage(error: StoreError) -> bool:
    """Return whether the error was caused by a damaged database."""
    return failure_reason(error.__cause__) == DAMAGED


def _write(copy: Callable[[URL, Path], None], url: URL, data: Path, target: Path) -> None:
    failure = f"Cannot write the backup {target}"
    # The copy is made beside the target, so that the games can be saved from a full disk to another.
    with _temporary_folder(target.parent, failure, make=target.parent == data / FOLDER) as temporary:
        try:
            copy(url, temporary / FILE_NAME)
        except StoreError as error:
            if failure_reason(error.__cause__) == FULL:
                raise StoreError(f"{failure} ({FULL}). Give a file on another disk.") from error
            raise
        _zip([temporary / FILE_NAME, data / KEY_FILE], target)


def restore(backup: Path, url: URL, data: Path) -> Path | None:
    """Replace the database and the secret key with those in the backup. Raises StoreError.

    What they replace is backed up first. Return that backup's path, or None if there was nothing to keep.
    """
    data_folder.prepare(data)
    with data_folder.locked(data), _temporary_folder(data / FOLDER, f"Cannot restore {backup}") as temporary:
        _unzip(backup, temporary)
        if not connections.is_file(url):
            _require_no_server(url)
        kept = _back_up_before_restore(url, data)
        if connections.is_file(url):
            for name in _SIDE_FILES:
                (data / name).unlink(missing_ok=True)
            _flush_and_rename(temporary / FILE_NAME, data / FILE_NAME)
        else:
            _load_into_postgresql(temporary / FILE_NAME, url)
        if (temporary / KEY_FILE).exists():
            _flush_and_rename(temporary / KEY_FILE, data / KEY_FILE)
    return kept


@contextmanager
def _temporary_folder(parent: Path, failure: str, *, make: bool = True) -> Iterator[Path]:
    """Yield a temporary folder inside `parent`, so that its files can be moved there by renaming.

    An OSError becomes a StoreError whose message starts with `failure`.
    """
    folder = parent / data_folder.temporary_name()
    try:
        if make:
            parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700)
        yield folder
    except OSError as error:
        raise StoreError(f"{failure} ({error.strerror or error}).") from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _copy_snapshot(url: URL, file: Path) -> None:
    """Copy the database, as it is at one moment, into a new SQLite file."""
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


def _copy_salvaged(url: URL, file: Path) -> None:
    """Copy the readable rows of a damaged SQLite database into a new file."""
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


def _load_into_postgresql(file: Path, url: URL) -> None:
    """Replace the rows in a PostgreSQL database with those of an SQLite file."""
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
    """Return the tables that the database really has. Before a migration they differ from the models."""
    tables = MetaData()
    tables.reflect(connection, only=lambda name, _: name != schema.VERSION_TABLE)
    return tables


def _copy_rows(source: Connection, target: Connection, tables: MetaData) -> None:
    """Replace the target's rows with the source's."""
    for table in reversed(tables.sorted_tables):
        target.execute(table.delete())
    for table in tables.sorted_tables:
        found = source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
        for rows in found.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])


def _zip(files: list[Path], target: Path) -> None:
    temporary = target.with_name(data_folder.temporary_name())
    try:
        temporary.touch(mode=0o600)  # A backup holds every seat's token.
        with ZipFile(temporary, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive:
            for file in filter(Path.exists, files):
                archive.write(file, file.name)
        _flush_and_rename(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _unzip(backup: Path, folder: Path) -> None:
    """Extract the backup into the folder, then check and migrate its database. Raises StoreError."""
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
            with engine.begin() as connection:
                report_links.pause_all(connection)
    except StoreError as error:
        raise (damaged if error.__cause__ else error) from None


def _require_no_server(url: URL) -> None:
    """Raise StoreError if a server is connected to this PostgreSQL database.

    The data folder's lock does not reveal a server that has another folder, or is on another computer.
    """
    query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = :name"
    with connections.opened(url) as engine, engine.connect() as connection:
        if connection.scalar(text(query), {"name": connections.SERVER_NAME}):
            raise StoreError(
                f"Another Companion is using the database {connections.name_of(url)}. Stop it first."
            )


def _back_up_before_restore(url: URL, data: Path) -> Path | None:
    """Back up what a restore is about to replace. Return the path, or None if there is nothing."""
    kept = new_name(data, BEFORE_RESTORE)
    if not connections.is_file(url):
        if is_empty(url):
            return None
        write(url, data, kept)
    elif (data / FILE_NAME).exists():
        # The database is zipped without being opened, since it may be damaged or from a newer Companion.
        _zip([data / name for name in (FILE_NAME, *_SIDE_FILES, KEY_FILE)], kept)
    else:
        return None
    return kept


def _flush_and_rename(temporary: Path, target: Path) -> None:
    """Flush the file to disk, then rename it to `target`."""
    with temporary.open("rb+") as file:
        os.fsync(file.fileno())
    temporary.replace(target)
