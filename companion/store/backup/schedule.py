"""Takes automatic backups while the server runs, and deletes the old ones."""

import logging
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL

from companion.command_line import command

from .. import connections
from ..errors import StoreError
from . import backups

EVERY_SECONDS = 600
LATEST_KEPT, DAYS_KEPT = 6, 14
_ABANDONED_SECONDS = 24 * 3600  # A younger temporary file may belong to a running `companion backup`.
SPARE_BYTES = 200 * 2**20  # The bytes that a backup must leave free, so that games can still be saved.
_EMPTY_WARNING = (
    "The database %s is empty, though there have been games here. If they should be there still, "
    "stop the server and check DATABASE_URL, or give `%s` the backup %s"
)

_log = logging.getLogger(__name__)


@contextmanager
def running(url: URL, data: Path) -> Iterator[None]:
    """Back up on a separate thread: at once, and then at intervals if the database has changed."""
    stopping = threading.Event()

    def work() -> None:
        backed_up = None
        while True:
            try:
                if (now := _change_marker(url)) != backed_up:
                    back_up(url, data)
                    backed_up = now
            except (StoreError, OSError) as error:
                _log.warning("No automatic backup was made. %s", error)
            except Exception:
                _log.exception("No automatic backup was made.")  # The next one is still tried.
            if stopping.wait(EVERY_SECONDS):
                return

    # Stopping does not wait for the thread. A later backup deletes any temporary files that it leaves.
    threading.Thread(target=work, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _change_marker(url: URL) -> object:
    """Return a value that is different after any commit."""
    if connections.is_file(url):
        files = (Path(f"{url.database}{ending}") for ending in ("", "-wal"))
        return [file.stat().st_mtime_ns for file in files if file.exists()]
    with connections.opened(url) as engine, engine.connect() as connection:
        return connection.exec_driver_sql("SELECT pg_current_snapshot()::text").scalar()


def back_up(url: URL, data: Path) -> None:
    """Take one automatic backup, and delete those that are no longer kept."""
    folder = data / backups.FOLDER
    if backups.is_empty(url):
        if latest := max(folder.glob(f"*-{backups.AUTOMATIC}.zip"), default=None):
            _log.warning(_EMPTY_WARNING, connections.name_of(url), command("restore"), latest)
        return
    for temporary in folder.glob(".*.tmp"):
        if temporary.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
            if temporary.is_dir():
                shutil.rmtree(temporary)
            else:
                temporary.unlink()
    in_use = sum(file.stat().st_size for file in data.iterdir() if file.is_file())
    if shutil.disk_usage(data).free < SPARE_BYTES + 2 * in_use:
        raise StoreError(f"The disk that holds {data} is nearly full.")
    backups.write(url, data, backups.new_name(data, backups.AUTOMATIC))

    taken = sorted(folder.glob(f"*-{backups.AUTOMATIC}.zip"))
    last_of_each_day = list({file.name.partition("T")[0]: file for file in taken}.values())
    for file in {*taken} - {*taken[-LATEST_KEPT:], *last_of_each_day[-DAYS_KEPT:]}:
        file.unlink()
