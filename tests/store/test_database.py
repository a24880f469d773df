"""Opening the database, and its migrations."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from companion.store import StoreError
from companion.store.models import db


def test_the_migrations_give_the_models_tables(server):
    with server.app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


@pytest.mark.sqlite_only
def test_a_commit_waits_for_the_disk(server):
    with server.app.app_context(), db.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL


@pytest.mark.sqlite_only
@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_database_from_a_newer_version_is_refused_untouched(server, game, journal):
    server.stop()
    server.sql("UPDATE alembic_version SET version_num = '9999'")
    server.sql("UPDATE games SET deleted_at = '2001-01-01 00:00:00.000000'")
    server.sql(f"PRAGMA journal_mode = {journal}")
    before = {file.name: file.read_bytes() for file in server.data.iterdir()}
    with pytest.raises(StoreError, match="newer Companion"):
        server.start()
    assert {file.name: file.read_bytes() for file in server.data.iterdir()} == before


@pytest.mark.sqlite_only
def test_a_file_that_is_no_database_is_refused_untouched(server):
    server.stop()
    server.file.write_bytes(b"my shopping list " * 100)
    with pytest.raises(StoreError, match="Cannot open the database"):
        server.start()
    assert server.file.read_bytes() == b"my shopping list " * 100


def test_a_migration_that_fails_leaves_no_half(server):
    server.stop()
    for table in server.everything():
        server.sql(f"DROP TABLE {table} {'CASCADE' if server.settings.database_url else ''}")
    server.sql("CREATE TABLE holdings (in_the_way TEXT)")
    with pytest.raises(StoreError):
        server.start()
    assert list(server.everything()) == ["holdings"]
