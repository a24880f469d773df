"""Explains the database's failures in words for whoever runs the server."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from .models import db


class StoreError(Exception):
    """The data cannot be used. The message tells the user why, and what to do."""


FULL, FAILING, DAMAGED = "its disk is full", "its disk is full or failing", "it is damaged"
_LOCKED, _UNWRITABLE = "another program has locked it", "its disk is full or may not be written to"
_SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FAILING,  # SQLite reports an exceeded disk quota this way.
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
_POSTGRESQL = {"53100": FULL, "55P03": _LOCKED, "25006": _UNWRITABLE, "57014": "it took too long"}


def failure_reason(error: BaseException | None) -> str | None:
    """Return why the database failed, or None if it is not one of the usual reasons.

    The driver's own message is never used, because it can name the database's host.
    """
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, sqlite3.Error):
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    return _POSTGRESQL.get(getattr(cause, "sqlstate", ""))


@contextmanager
def suppress_damage() -> Iterator[None]:
    """Leave the block quietly if it meets a bad page of the SQLite file, which may affect only one game."""
    try:
        yield
    except DBAPIError as error:
        if failure_reason(error) != DAMAGED:
            raise


@contextmanager
def suppress_unwritable() -> Iterator[list[DBAPIError]]:
    """Leave the block quietly, and roll its changes back, if the disk is full or the database is locked.

    The error is then in the list that this yields.
    """
    suppressed: list[DBAPIError] = []
    try:
        yield suppressed
    except DBAPIError as error:
        if failure_reason(error) in (None, DAMAGED):
            raise
        db.session.rollback()
        suppressed.append(error)
