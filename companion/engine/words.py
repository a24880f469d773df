"""Numbers and lists as a referee would say them."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def listed(words: Iterable[str]) -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last
