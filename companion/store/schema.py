"""Finds which version of the tables a database has, and migrates them with Alembic."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect

from .errors import StoreError

_MIGRATIONS = Path(__file__).with_name("migrations")
VERSION_TABLE = "alembic_version"


def known() -> list[str]:
    """Return the versions, oldest first."""
    # The files' names tell them. Alembic takes a while to import, and is seldom needed.
    return sorted(file.name.partition("_")[0] for file in _MIGRATIONS.glob("versions/[0-9]*.py"))


def version(connection: Connection, name: str) -> str | None:
    """Return the database's version, or None if it is empty. Raises StoreError if it is too new."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    found: str | None = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if found is not None and found not in known():
        raise StoreError(f"{name} was written by a newer Companion. Update this one to open it.")
    return found


def migrate(engine: Engine, to: str = "head") -> None:
    """Migrate the tables in one transaction, so that a failure changes nothing."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        # Python's sqlite3 opens no transaction for DDL.
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, to)
