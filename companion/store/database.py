"""Opening the database, and bringing it up to date."""

from pathlib import Path
from typing import Any

from alembic import command
from alembic.util import CommandError
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy import URL, event
from sqlalchemy.exc import DBAPIError

from .models import db
from .shelf import purge_deleted

FILE_NAME = "companion.sqlite3"

PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # a commit survives a power cut
    "fullfsync = ON",  # on macOS too
    "foreign_keys = ON",
)


class StoreError(Exception):
    """The database cannot be used. The message tells the user why."""


def attach(app: Flask, data: Path) -> None:
    file = data.resolve() / FILE_NAME
    app.config["SQLALCHEMY_DATABASE_URI"] = URL.create("sqlite", database=str(file))
    # Requests share one thread, so waiting for a free connection would wait for ever.
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"max_overflow": -1, "hide_parameters": True}
    db.init_app(app)
    migrate = Migrate(app, db, directory=str(Path(__file__).with_name("migrations")))
    with app.app_context():
        try:
            # Before the pragmas: WAL would alter a file that is then refused, and with foreign keys
            # on, a migration that rebuilds the games table would delete every game's history.
            command.upgrade(migrate.get_config(), "head")
            db.engine.dispose()
            event.listen(db.engine, "connect", _configure)
            purge_deleted()
        except CommandError as error:
            raise StoreError(
                f"{file} was written by a newer Companion. Update this one to open it."
            ) from error
        except DBAPIError as error:
            raise StoreError(
                f"Cannot open the database {file} ({error.orig}). It was left as it is. "
                "Put a good copy in its place, or choose another folder with --data DIR."
            ) from error
        finally:
            db.session.remove()
            db.engine.dispose()


def _configure(connection: Any, record: Any) -> None:
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
