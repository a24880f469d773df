"""Copies what can still be read out of a damaged SQLite file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import MetaData, Table


def copy(damaged: Path, sound: Path, tables: MetaData) -> None:
    """Copy the rows one by one into a file with the same tables, so a bad page costs only its own rows."""
    with closing(sqlite3.connect(damaged)) as source, closing(sqlite3.connect(sound)) as target, target:
        source.text_factory = lambda text: text.decode(errors="replace")
        source.execute("BEGIN")  # One transaction reads every table as it is at one moment.
        for table in tables.sorted_tables:
            insert = f"INSERT OR IGNORE INTO {table.name} VALUES ({', '.join('?' for _ in table.columns)})"
            for rowid in _rowids(source, table):
                try:
                    rows = source.execute(f"SELECT * FROM {table.name} WHERE rowid = ?", (rowid,)).fetchall()
                except sqlite3.DatabaseError:
                    continue
                target.executemany(insert, rows)
        # A game whose copy of its scenario is lost gets an empty one. That counts as damaged, and can be
        # mended.
        target.execute("INSERT OR IGNORE INTO scenario_copies (digest, data) SELECT scenario, '' FROM games")
        # The remaining rows of a lost game are deleted, or they would clash when a phone uploads it again.
        while orphans := target.execute("PRAGMA foreign_key_check").fetchall():
            for name, rowid, *_ in orphans:
                target.execute(f"DELETE FROM {name} WHERE rowid = ?", (rowid,))


def _rowids(source: sqlite3.Connection, table: Table) -> list[int]:
    """Return the row ids that a scan of the table or of its index finds. Each stops at a bad page."""
    found = set()
    for scan in ("NOT INDEXED", f"ORDER BY {', '.join(column.name for column in table.primary_key)}"):
        with suppress(sqlite3.DatabaseError):
            for (rowid,) in source.execute(f"SELECT rowid FROM {table.name} {scan}"):
                found.add(rowid)
    return sorted(found)
