"""Copying what can still be read out of a damaged SQLite file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import MetaData, Table


def copy(damaged: Path, sound: Path, tables: MetaData) -> None:
    """Row by row, into a file that has the same tables. A bad page then costs only the rows on it."""
    with closing(sqlite3.connect(damaged)) as source, closing(sqlite3.connect(sound)) as target, target:
        source.text_factory = lambda text: text.decode(errors="replace")
        source.execute("BEGIN")  # as of one moment
        for table in tables.sorted_tables:
            insert = f"INSERT OR IGNORE INTO {table.name} VALUES ({', '.join('?' for _ in table.columns)})"
            for rowid in _rowids(source, table):
                try:
                    rows = source.execute(f"SELECT * FROM {table.name} WHERE rowid = ?", (rowid,)).fetchall()
                except sqlite3.DatabaseError:
                    continue
                target.executemany(insert, rows)
        # An empty copy of a scenario is a damaged one, which can be mended.
        target.execute("INSERT OR IGNORE INTO scenario_copies (digest, data) SELECT scenario, '' FROM games")
        # What is left of a lost game would be in the way when a phone brings that game back.
        while orphans := target.execute("PRAGMA foreign_key_check").fetchall():
            for name, rowid, *_ in orphans:
                target.execute(f"DELETE FROM {name} WHERE rowid = ?", (rowid,))


def _rowids(source: sqlite3.Connection, table: Table) -> list[int]:
    """By the table and by its index, since a scan of either stops at the first bad page."""
    found = set()
    for way in ("NOT INDEXED", f"ORDER BY {', '.join(column.name for column in table.primary_key)}"):
        with suppress(sqlite3.DatabaseError):
            for (rowid,) in source.execute(f"SELECT rowid FROM {table.name} {way}"):
                found.add(rowid)
    return sorted(found)
