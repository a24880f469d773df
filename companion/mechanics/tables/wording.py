"""Puts a table's rows and special rules into words, for the screen and the printed sheet."""

from collections.abc import Sequence

from companion.engine.game import Game
from companion.engine.scenario_data import ModifierData, NaturalData, Span, TableData
from companion.engine.words import listed, sentence, signed

from .. import formulas, ranges
from ..dice.notation import read_throw
from . import columns


def rolls_in_words(table: TableData, rolls: Span) -> str:
    """Return a range of a table's results: "3–5", a die's face such as "Hit", or "Fail by 3+"."""
    low, high = rolls
    if words := read_throw(table["dice"] or "").words:
        return " or ".join(word for place, word in sorted(words.items()) if low <= place <= high)
    if table["under"] is None:
        return ranges.shown(low, high)
    if high <= 0:
        return "Pass" if (low, high) == (ranges.LOWEST, 0) else f"Pass by {ranges.shown(-high, -low)}"
    return "Fail" if (low, high) == (1, ranges.HIGHEST) else f"Fail by {ranges.shown(low, high)}"


def modifier_in_words(game: Game, modifier: ModifierData, *, is_shift: bool = False) -> str:
    amount = modifier["amount"]
    if isinstance(amount, str):
        return f"{modifier['reason']} ({formulas.number_in_words(game, amount, of_unit=True)})"
    if not amount and modifier["group"]:
        return modifier["reason"]
    size = f"({abs(amount)} {'right' if amount > 0 else 'left'})" if is_shift else signed(amount)
    return f"{modifier['reason']} {size}{' each' if modifier['per'] else ''}"


def _terms_in_words(game: Game, terms: Sequence[ModifierData], *, are_shifts: bool = False) -> list[str]:
    """Return modifiers in words, with those of a group as one item."""
    groups: dict[str, list[str]] = {}
    for each in terms:
        groups.setdefault(each["group"] or "", []).append(modifier_in_words(game, each, is_shift=are_shifts))
    return [*groups.pop("", ()), *(f"{group}, one of {listed(each)}" for group, each in groups.items())]


def natural_in_words(natural: NaturalData) -> str:
    """Return the dice that a natural roll asks for, such as "a natural 12" or "a double"."""
    if not natural["roll"]:
        return "a double"
    return f"a {'double that makes' if natural['doubles'] else 'natural'} {ranges.shown(*natural['roll'])}"


def notes(game: Game, table: TableData) -> str:
    """Return all that is printed under a table."""
    # Meanings are listed in the table's order, because a game's copy does not keep the order of keys.
    results = [cell for row in table["rows"] for cell in row["cells"] or [row["text"]]]
    cells = dict.fromkeys([*results, *sorted(table["meanings"])] if table["meanings"] else ())
    found = [f"{cell}: {table['meanings'][cell]}." for cell in cells if cell in table["meanings"]]
    found.append(table["text"])
    if table["under"] is not None:
        found.append(
            f"It passes on a roll of at most {formulas.number_in_words(game, table['under'], of_unit=True)}."
        )
    for natural in table["naturals"]:
        reads = [f"read {rolls_in_words(table, natural['reads_as'])}"] if natural["reads_as"] else []
        if outcome := "; ".join(filter(None, [*reads, natural["text"]])):
            found.append(sentence(f"On {natural_in_words(natural)}: {outcome}"))
    # Python rules explain their own columns and modifiers, which may be alternatives to one another.
    if table["on_request"] or not game.data["rules"]:
        title = "Modifiers" if table["under"] is None else "Modifiers to the target"
        shifts = _terms_in_words(game, table["shifts"], are_shifts=True)
        terms = _terms_in_words(game, table["modifiers"])
        found.append(columns.rule_in_words(table))
        if table["column"]:
            found.append(f"The column is {formulas.number_in_words(game, table['column'], of_unit=True)}.")
        found += [
            f"{name}: {'; '.join(each)}." for name, each in (("Shifts", shifts), (title, terms)) if each
        ]
    return formulas.text_in_words(game, " ".join(filter(None, found)))
