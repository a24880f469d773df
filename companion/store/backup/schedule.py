"""Automatic backups: when they are taken, and which are kept."""

import logging
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL

from .. import connections
from ..errors import StoreError
from . import backups

EVERY_SECONDS = 600
LATEST_KEPT, DAYS_KEPT = 6, 14
_ABANDONED_SECONDS = 24 * 3600  # a younger draft may be that of `companion backup`
ROOM_FOR_PLAY = 200 * 2**20  # a backup must not be what fills the disk
_GONE = (
    "The database %s is empty, though there have been games here. If they should be there still, "
    "stop the server and check DATABASE_URL, or give `companion restore` the backup %s"
)

_log = logging.getLogger(__name__)


@contextmanager
def running(url: URL, data: Path) -> Iterator[None]:
    """Backs up now, and then whenever something has changed, on a thread of its own."""
    stopping = threading.Event()

    def work() -> None:
        backed_up = None
        while True:
            try:
                if (now := _sign_of_change(url)) != backed_up:
                    take_one(url, data)
                    backed_up = now
            except (StoreError, OSError) as error:
                _log.warning("No automatic backup was made. %s", error)
            except Exception:
                _log.exception("No automatic backup was made.")  # and the next is still tried
            if stopping.wait(EVERY_SECONDS):
                return

    # Stopping does not wait for it. A later backup clears its drafts away.
    threading.Thread(target=work, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _sign_of_change(url: URL) -> object:
    """Something that is different after any commit."""
    if connections.is_file(url):
        files = (Path(f"{url.database}{ending}") for ending in ("", "-wal"))
        return [file.stat().st_mtime_ns for file in files if file.exists()]
    with connections.opened(url) as engine, engine.connect() as connection:
        return connection.exec_driver_sql("SELECT pg_current_snapshot()::text").scalar()


def take_one(url: URL, data: Path) -> None:
    folder = data / backups.FOLDER
    if backups.is_empty(url):
        if latest := max(folder.glob(f"*-{backups.AUTOMATIC}.zip"), default=None):
            _log.warning(_GONE, connections.name_of(url), latest)
        return
    for draft in folder.glob(".*.tmp"):
        if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
            shutil.rmtree(draft) if draft.is_dir() else draft.unlink()
    in_use = sum(file.stat().st_size for file in data.iterdir() if file.is_file())
    if shutil.disk_usage(data).free < ROOM_FOR_PLAY + 2 * in_use:
        raise StoreError(f"The disk that holds {data} is nearly full.")
    backups.write(url, data, backups.new_name(data, backups.AUTOMATIC))

    taken = sorted(folder.glob(f"*-{backups.AUTOMATIC}.zip"))
    last_of_each_day = list({file.name.partition("T")[0]: file for file in taken}.values())
    for file in {*taken} - {*taken[-LATEST_KEPT:], *last_of_each_day[-DAYS_KEPT:]}:
        file.unlink()
