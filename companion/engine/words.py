"""Numbers and lists as a referee would say them."""

from collections.abc import Iterable
from fractions import Fraction


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def plain(number: int | Fraction) -> int | float:
    """For JSON. Halves and quarters are exact in it."""
    return int(number) if number == int(number) else float(number)


def figure(number: int | Fraction) -> str:
    return str(plain(number)).replace("-", "−")


def signed(number: int | Fraction) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def lowered(name: str) -> str:
    """For the middle of a sentence. Only an article can safely lose its capital."""
    return name[0].lower() + name[1:] if name.startswith(("The ", "A ", "An ")) else name


def sentence(words: str) -> str:
    return words if words.rstrip().endswith((".", "!", "?", "…")) else f"{words}."


def listed(words: Iterable[str]) -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last
