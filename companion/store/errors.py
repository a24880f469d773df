"""What goes wrong with stored data, in words for whoever runs the server."""

import sqlite3

from sqlalchemy.exc import DBAPIError


class StoreError(Exception):
    """The data cannot be used. The message tells the user why, and what to do."""


_FULL, _LOCKED, _UNWRITABLE = "its disk is full", "another program has locked it", "it may not be written to"
_SQLITE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "its disk is full or failing",  # a quota is reported this way
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: "it is damaged",
    sqlite3.SQLITE_NOTADB: "it is damaged",
}
_POSTGRESQL = {"53100": _FULL, "55P03": _LOCKED, "25006": _UNWRITABLE, "57014": "it took too long"}


def trouble(error: DBAPIError) -> str | None:
    """Why the database fails, if it is one of the usual reasons. The driver's words can name its host."""
    if isinstance(error.orig, sqlite3.Error):
        return _SQLITE.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF)
    return _POSTGRESQL.get(getattr(error.orig, "sqlstate", ""))
