"""Opening the database for the app, and bringing it up to date."""

from pathlib import Path

import orjson
from flask import Flask
from sqlalchemy.exc import DBAPIError

from companion.engine import delta

from . import backups, direct, engines, schema
from .errors import StoreError
from .models import db
from .shelf import purge_deleted


def attach(app: Flask, data: Path, database_url: str | None = None) -> None:
    url = engines.locate(data, database_url)
    with engines.opened(url) as engine:
        with engine.connect() as connection:
            version = schema.version(connection, f"The database {engines.name_of(url)}")
        if version != schema.known()[-1]:
            if version:
                backups.write(url, data, backups.new_name(data, backups.BEFORE_UPDATE))
            schema.migrate(engine)

    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = engines.options_for_serving(url)
    db.init_app(app)
    app.teardown_appcontext(direct.close)
    delta.copy_by(orjson.dumps, orjson.loads)
    with app.app_context():
        engines.tune_for_serving(db.engine)
        try:
            purge_deleted()
        except DBAPIError as error:
            db.session.remove()
            db.engine.dispose()
            raise StoreError(engines.cannot_use(url, error)) from error
