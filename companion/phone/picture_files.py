"""Stores the files of games' pictures on the phone. Games that have the same picture share it.

Each file has a folder of its own, so that only those which are needed are loaded into Python.
"""

import base64

from .storage import Storage

_NAME = "jpeg"


def read(storage: Storage, id: str) -> bytes | None:
    text = storage.read(_folder(id)).get(_NAME)
    return base64.b64decode(text) if text else None


def write(storage: Storage, id: str, file: bytes | None) -> None:
    """Store a picture's file, or delete it if it is None."""
    storage.write(_folder(id), _NAME, base64.b64encode(file).decode() if file else None)


def _folder(id: str) -> str:
    return f"picture/{id}"
