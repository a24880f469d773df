"""Looks after the data folder, which holds the games and the key that signs cookies."""

import errno
import logging
import os
import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from .errors import StoreError

KEY_FILE = "secret.key"
LOCK_FILE = "in-use.lock"

_VALID_KEY = re.compile(rb"[!-~]{32,}")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ELSEWHERE = "choose another folder with --data DIR."

_log = logging.getLogger(__name__)


def prepare(path: Path) -> bool:
    """Make the folder if it is missing, and return whether it has room. Raises StoreError.

    A full disk is no error if the folder has been used before, since its games can still be read.
    """
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Only a real write finds a full disk or a read-only drive.
        with _temporary_file(path, b"\n"):
            pass
    except (FileExistsError, NotADirectoryError) as error:
        raise StoreError(
            f"Cannot use {path} as the data folder: a file is in its way. Move the file, or {_ELSEWHERE}"
        ) from error
    except OSError as error:
        if error.errno in _NO_ROOM and (path / KEY_FILE).exists():
            return False
        raise StoreError(
            f"Cannot write to the data folder {path} ({error.strerror}). "
            f"Check its permissions and the free space, or {_ELSEWHERE}"
        ) from error
    return True


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Lock the folder against any other server or restore. Raises StoreError if it is locked already."""
    # SQLite's lock works on every system, and ends with the process, however that ends.
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path / LOCK_FILE, timeout=1)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreError(
                    f"Another Companion is running with the data in {path}. Stop it first."
                ) from None
            raise StoreError(
                f"Cannot use {path / LOCK_FILE} ({error}). Delete it, or {_ELSEWHERE}"
            ) from error
        yield


def temporary_name() -> str:
    # `tempfile` is not used: on Windows it mistakes a denied permission for a name in use, and keeps trying.
    return f".{secrets.token_hex(8)}.tmp"


def secret_key(path: Path) -> str:
    """Return the key that is kept in this folder, and make one if there is none.

    A damaged key is replaced: what it signed is lost either way, and a short key could be guessed.
    """
    file = path / KEY_FILE
    try:
        with suppress(FileNotFoundError):
            kept = file.read_bytes().strip()
            if _VALID_KEY.fullmatch(kept):
                return kept.decode()
            _log.warning(
                "The key in %s was damaged, so a new one replaces it. "
                "The games are safe, but each phone may need its join link again.",
                file,
            )
        key = secrets.token_hex(32)
        with _temporary_file(path, f"{key}\n".encode()) as temporary:
            temporary.replace(file)
    except OSError as error:
        raise StoreError(
            f"Cannot use the secret key {file} ({error.strerror}). Check its permissions, or {_ELSEWHERE}"
        ) from error
    return key


@contextmanager
def _temporary_file(folder: Path, content: bytes) -> Iterator[Path]:
    """Yield a private file that is flushed to disk. It is deleted afterwards, unless it was renamed."""
    file = folder / temporary_name()
    descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(descriptor)
        yield file
    finally:
        file.unlink(missing_ok=True)
