"""A connection without the ORM's session, for what every action runs. The session is a tenth of its cost."""

from flask import g
from sqlalchemy import Connection

from .models import db


def connection() -> Connection:
    """One for each request. It does not see what `db.session` has yet to commit."""
    kept: Connection | None = g.get("connection")
    if kept is None:
        kept = g.connection = db.engine.connect()
    return kept


def close(error: BaseException | None) -> None:
    if (kept := g.pop("connection", None)) is not None:
        kept.close()
