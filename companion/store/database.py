"""Opens the database for the app, and brings its tables up to date."""

from pathlib import Path

from flask import Flask
from sqlalchemy.exc import DBAPIError

from . import connections, schema
from .backup import backups
from .errors import StoreError
from .game_list import purge_deleted
from .models import db


def attach(app: Flask, data: Path, database_url: str | None = None) -> None:
    """Give the app its database. An older one is backed up before it is migrated. Raises StoreError."""
    url = connections.locate(data, database_url)
    with connections.opened(url) as engine:
        with engine.connect() as connection:
            version = schema.version(connection, f"The database {connections.name_of(url)}")
        if version != schema.known()[-1]:
            if version:
                backups.write(url, data, backups.new_name(data, backups.BEFORE_UPDATE))
            schema.migrate(engine)

    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = connections.options_for_serving(url)
    db.init_app(app)
    with app.app_context():
        connections.tune_for_serving(db.engine)
        try:
            purge_deleted()
        except DBAPIError as error:
            db.session.remove()
            db.engine.dispose()
            raise StoreError(connections.cannot_use(url, error)) from error
