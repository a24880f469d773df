"""Games on disk. An action is committed before it is answered."""

from .database import StoreError, attach

__all__ = ["StoreError", "attach"]
