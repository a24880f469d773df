"""Alembic's entry point."""

from alembic import context

from companion.store.models import db

with db.engine.begin() as connection:
    # Python's sqlite3 opens no transaction for DDL, and half a migration must not stay.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    context.configure(connection=connection, target_metadata=db.metadata, render_as_batch=True)
    context.run_migrations()
