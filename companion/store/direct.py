"""Plain SQL, straight to the driver, for what every action runs. SQLAlchemy would add a fifth to its cost."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from flask import g
from sqlalchemy import PoolProxiedConnection
from sqlalchemy.exc import DBAPIError

from .connections import without_nul
from .models import db


class Line:
    """One of the app's pooled connections. It raises SQLAlchemy's errors."""

    def __init__(self) -> None:
        self._engine = db.engine
        self._dialect = self._engine.dialect
        self._connection: PoolProxiedConnection | None = None

    def read(self, statement: str, **values: Any) -> list[Any]:
        """Values are named in the statement as `:name`."""
        return self._run(statement, values)[0]

    def write(self, statement: str, values: Mapping[str, Any]) -> int:
        """How many rows it changed. Not committed."""
        return self._run(statement, values)[1]

    def end(self, *, commit: bool) -> None:
        try:
            if self._connection:
                self._connection.commit() if commit else self._connection.rollback()
        except self._dialect.loaded_dbapi.Error as error:
            raise self._wrapped(error) from error

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _run(self, statement: str, values: Mapping[str, Any]) -> tuple[list[Any], int]:
        if self._dialect.name != "sqlite":
            statement, values = _for_psycopg(statement), without_nul(values)
        try:
            self._connection = self._connection or self._engine.raw_connection()
            cursor = self._connection.cursor()
            cursor.execute(statement, values)
            return list(cursor.fetchall()) if cursor.description else [], cursor.rowcount
        except self._dialect.loaded_dbapi.Error as error:
            raise self._wrapped(error) from error

    def _wrapped(self, error: Any) -> Exception:
        lost = self._dialect.is_disconnect(error, self._connection, None)
        if lost and self._connection:
            self._connection.invalidate()
            self._connection = None
        base = self._dialect.loaded_dbapi.Error
        wrapped: Exception = DBAPIError.instance(None, None, error, base, connection_invalidated=lost)
        return wrapped


def line() -> Line:
    """One for each request. It does not see what `db.session` has yet to commit."""
    kept: Line | None = g.get("line")
    if kept is None:
        kept = g.line = Line()
    return kept


def close(error: BaseException | None) -> None:
    if (kept := g.pop("line", None)) is not None:
        kept.close()


@cache
def _for_psycopg(statement: str) -> str:
    return re.sub(r":(\w+)", r"%(\1)s", statement)
