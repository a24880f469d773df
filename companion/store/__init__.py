"""Games on disk. An action is committed before it is answered."""

from .database import attach
from .errors import StoreError

__all__ = ["StoreError", "attach"]
