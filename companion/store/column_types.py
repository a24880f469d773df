"""Column types that read as their own type even from a damaged SQLite file, where a cell can hold anything.

So one damaged cell fails no list that its row is in.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, Integer, String, Text, TypeDecorator
from sqlalchemy.dialects import sqlite


class _TimeAsText(sqlite.DATETIME):
    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], datetime | None]:
        def read(text: Any) -> datetime | None:
            try:
                return None if text is None else datetime.fromisoformat(text).replace(tzinfo=None)
            except (TypeError, ValueError):
                return datetime.now(UTC).replace(tzinfo=None)

        return read


TIME = DateTime().with_variant(_TimeAsText, "sqlite")  # A damaged one reads as the present.


class ShortText(TypeDecorator[str]):
    """Text of a limited length. Bytes are decoded as far as they can be."""

    impl: type[String] = String
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return value.decode(errors="replace") if isinstance(value, bytes) else value


class LongText(ShortText):
    impl = Text
    cache_ok = True


class WholeNumber(TypeDecorator[int]):
    """A whole number. A damaged one reads as -1, which no sound row holds."""

    impl = Integer
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> int | None:
        return value if value is None or isinstance(value, int) else -1
