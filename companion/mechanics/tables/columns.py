"""Finds a combat table's column from the two strengths, by their ratio or their difference, and shifts it."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from companion.engine.errors import require
from companion.engine.scenario_data import TableData
from companion.engine.sums import Sum
from companion.engine.words import count, sentence, signed

from ..ranges import HIGHEST, LOWEST, read_range

NOT_ALLOWED = "not allowed"
# These stand for a column, where an end has its own result.
BELOW, ABOVE = "below the table", "above the table"

_NUMBER = r"[0-9]{1,4}(?:\.[0-9]{1,3})?"
_RATIO = re.compile(
    rf"(?P<sign>[<>]=?|[≤≥])? ?(?P<attack>{_NUMBER})"
    rf"(?:(?P<percent> ?%)| ?(?:[-–:/]|to) ?(?P<defence>{_NUMBER}))?"
    r"(?P<more> ?\+| or (?:more|better))?(?P<less> or (?:less|worse))?"
)


class Heading(NamedTuple):
    """The odds that a column's heading covers."""

    low: Fraction
    is_strict: bool = False  # The odds must be above `low`, as in ">5:1".
    has_no_floor: bool = False
    ends_at: Fraction | None = None  # If it is the last column, odds of this or more are above the table.

    def is_reached(self, odds: Fraction) -> bool:
        return self.has_no_floor or (odds > self.low if self.is_strict else odds >= self.low)


class Column(NamedTuple):
    name: str  # This is a heading, or BELOW or ABOVE.
    working: str  # It explains the choice, as in "7 against 2 is column 3:1".
    is_allowed: bool


def headings(columns: Sequence[str], by: str) -> list[Heading]:
    """Return the odds of each column. Raise ValueError with a message for the author."""
    found = [_ratio(each) if by == "ratio" else _whole_numbers(each) for each in columns]
    for at, (before, each) in enumerate(pairwise(found), 1):
        if each.has_no_floor or (not before.has_no_floor and each[:2] <= before[:2]):
            raise ValueError(f"“{columns[at]}” is out of order. Put the attacker's worst column first.")
    return found


def kind_of(columns: Sequence[str], *kinds: str) -> str | None:
    """Return the first of these values of `column_by` that the headings fit, if any."""
    for by in kinds:
        with suppress(ValueError):
            return by if headings(columns, by) else None
    return None


def _ratio(written: str) -> Heading:
    found = _RATIO.fullmatch(" ".join(written.lower().split()))
    if not found or not (defence := Fraction(100 if found["percent"] else found["defence"] or 1)):
        raise ValueError(f'“{written}” is not a ratio. Write the headings as "1:2", "3:2", "150%" or "6:1+".')
    ratio, sign = Fraction(found["attack"]) / defence, found["sign"] or ""
    ends_at = None if found["more"] or sign else Fraction(math.floor(ratio) + 1)
    return Heading(ratio, sign == ">", bool(found["less"]) or sign.startswith(("<", "≤")), ends_at)


def _whole_numbers(written: str) -> Heading:
    try:
        low, high = read_range(re.sub(r", ?", " to ", written))
    except ValueError:
        advice = 'Write the headings as "-2 or less", "0", "+1 to +2" or "+5 or more".'
        raise ValueError(f"“{written}” is not a number or a range. {advice}") from None
    return Heading(Fraction(low), False, low <= LOWEST, Fraction(high + 1) if high < HIGHEST else None)


def _odds(table: TableData, attack: int, defence: int) -> Fraction:
    if table["column_by"] == "difference":
        return Fraction(attack - defence)
    require(attack or defence, "Give one of the two sides some strength.", "attack")
    if table["column_by"] == "ratio":
        return Fraction(attack, defence) if defence else Fraction(HIGHEST)
    weaker, stronger = sorted((attack, defence))
    times = Fraction(stronger, weaker) if weaker else Fraction(HIGHEST)
    whole = {"down": math.floor(times), "up": math.ceil(times), "nearest": math.floor(times + Fraction(1, 2))}
    return Fraction(whole[table["rounding"]] * (1 if attack >= defence else -1))


def _place(table: TableData, odds: Fraction) -> int:
    """Return the index of the column for these odds. It is one past either end if they are off the table."""
    found = headings(table["columns"], table["column_by"] or "")
    at = sum(each.is_reached(odds) for each in found) - 1
    if at == len(found) - 1:
        return at + 1 if (end := found[at].ends_at) is not None and odds >= end else at
    if at >= 0 and table["column_by"] == "ratio" and table["rounding"] != "down" and odds > found[at].low:
        is_nearer_the_next = odds >= (found[at].low + found[at + 1].low) / 2
        return at + 1 if table["rounding"] == "up" or is_nearer_the_next else at
    return at


def column_for(table: TableData, attack: int, defence: int, shifts: Sum) -> Column:
    """Return the column of an attack. Raise Refused if a ratio has no strength on either side."""
    # An end with a result of its own is one more column, which a shift can reach or leave.
    first = [BELOW] if table["below"] else []
    names = [*first, *table["columns"], *([ABOVE] if table["above"] else [])]

    def within(at: int) -> int:
        return min(max(at, 0), len(names) - 1)

    start = within(_place(table, _odds(table, attack, defence)) + len(first))
    name = names[within(start + shifts.total)]
    gap = f" ({signed(attack - defence)})" if table["column_by"] == "difference" else ""
    working = f"{attack} against {defence}{gap} is {in_words(names[start])}"
    if shifts.terms:
        moves = ", ".join(f"{reason} {shift_in_words(amount)}" for amount, reason in shifts.terms)
        working += f"; {moves}: {in_words(name)}"
    is_barred = (automatic_result(table, name) or "").lower() == NOT_ALLOWED
    return Column(name, working, is_allowed=not is_barred)


def automatic_result(table: TableData, column: str | None) -> str | None:
    """Return the result that needs no roll, if the column is off the table."""
    return (
        None
        if column in table["columns"]
        else {BELOW: table["below"], ABOVE: table["above"]}.get(column or "")
    )


def in_words(column: str) -> str:
    return column if column in (BELOW, ABOVE) else f"column {column}"


def shift_in_words(columns: int) -> str:
    return f"{count(abs(columns), 'column')} {'right' if columns > 0 else 'left'}"


def rule_in_words(table: TableData) -> str:
    """Return how a table's column is found, or "" if the referee picks it."""
    if not table["column_by"]:
        return ""
    rounded = f"rounded {'to the nearest' if table['rounding'] == 'nearest' else table['rounding']}"
    rule = {
        "ratio": f"attack divided by defence, {rounded}",
        "difference": "attack less defence",
        "signed ratio": f"the greater strength over the lesser, {rounded}, and minus if that is the defence",
    }[table["column_by"]]
    ends = (("Below the table", table["below"]), ("Above the table", table["above"]))
    return " ".join([f"The column is {rule}.", *(f"{end}: {sentence(what)}" for end, what in ends if what)])
