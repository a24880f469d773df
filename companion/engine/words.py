"""Writes numbers, names and lists for the log and the screen."""

from collections.abc import Iterable
from fractions import Fraction


def count(number: int, noun: str, plural: str | None = None) -> str:
    """Return a number with its noun: "1 stand", "3 stands"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def plain(number: int | Fraction) -> int | float:
    """Return a number as an int or a float, for JSON. Halves and quarters stay exact."""
    return int(number) if number == int(number) else float(number)


def figure(number: int | Fraction) -> str:
    """Return a number with a typographic minus sign: "−2", "2.25", or "1 2/3" if no decimal is exact."""
    if isinstance(number, Fraction) and 10**9 % number.denominator:
        whole, part = divmod(abs(number), 1)
        return f"{'−' if number < 0 else ''}{f'{whole} ' if whole else ''}{part}"
    return str(plain(number)).replace("-", "−")


def signed(number: int | Fraction) -> str:
    """Return a number with its sign: "+2", "−2", "0"."""
    return f"+{figure(number)}" if number > 0 else figure(number)


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def lowered(name: str) -> str:
    """Return a name for the middle of a sentence. Only a leading article loses its capital."""
    return name[0].lower() + name[1:] if name.startswith(("The ", "A ", "An ")) else name


def sentence(words: str) -> str:
    """Add a full stop unless the words already end a sentence."""
    return words if words.rstrip().endswith((".", "!", "?", "…")) else f"{words}."


def listed(words: Iterable[str]) -> str:
    """Join words as "a, b and c"."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last
