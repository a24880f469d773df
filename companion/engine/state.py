"""A game's state, which is plain JSON data, and copying and comparing such data."""

import hashlib
import marshal
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

State = dict[str, Any]
T = TypeVar("T")


def _as_bytes(data: Any) -> bytes:
    # Version 2 of marshal shares no references, just as JSON does not.
    return marshal.dumps(data, 2)


def copy(data: T) -> T:
    """Return a deep copy of JSON data. It is many times faster than `copy.deepcopy`."""
    copied: T = marshal.loads(_as_bytes(data))
    return copied


def copier(data: T) -> Callable[[], T]:
    """Return a function that makes copies of the data as it is now, in half the time that `copy` takes."""
    return partial(marshal.loads, _as_bytes(data))


def size(data: Any) -> int:
    """Return the rough size of JSON data, in bytes."""
    return len(_as_bytes(data))


def digest(data: Any) -> bytes:
    """Return a checksum that two JSON values share only if they do not `differ`."""
    return hashlib.sha256(_as_bytes(data)).digest()


def differ(old: Any, new: Any) -> bool:
    """Return whether two JSON values differ. Unlike `!=`, this tells 1 from 1.0 and from True.

    Dicts whose keys are in another order also differ, although the delta between them is empty.
    """
    return _as_bytes(old) != _as_bytes(new)
