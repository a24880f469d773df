"""Reads a scenario's tables by a roll or by the turn, applies their modifiers, and gives their odds."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from typing import Any, NamedTuple

from companion.engine.dice import Dice, Roll
from companion.engine.game import Game, shared_by
from companion.engine.rules import Rules
from companion.engine.scenario_data import ModifierData, RowData, TableData
from companion.engine.sums import Sum
from companion.engine.words import figure, signed

from .. import ranges, values
from .dice_notation import Throw, read_throw

rules = Rules()


class Reading(NamedTuple):
    """The outcome of a roll on a table."""

    rolls: list[Roll]
    total: int  # It includes the modifiers, and is held within the table's range.
    row: RowData
    result: str
    working: str  # It explains the total, as in "Rolled 4, Night −1 = 3".


def table(game: Game, id: str) -> TableData:
    return {each["id"]: each for each in game.data["tables"]}[id]


def look_up(game: Game, id: str, number: int) -> RowData:
    """Return a table's row for a number. Beyond either end of the table, the row at that end applies."""
    rows = table(game, id)["rows"]
    return next((row for row in rows if number <= row["range"][1]), rows[-1])


def modifiers(game: Game, id: str, claimed: Collection[str] = ()) -> Sum:
    """Return the table's modifiers that apply now. One that is `asked` applies only if it is `claimed`."""
    total = Sum()
    for each in table(game, id)["modifiers"]:
        amount = each["amount"] * (game.value(each["per"]) if each["per"] else 1)
        if amount and (each["id"] in claimed or not each["asked"]) and game.holds(each["when"]):
            total.add(amount, each["reason"])
    return total


def who_knows_the_modifiers(game: Game, id: str) -> list[str] | None:
    """Return the seats that see every value behind a table's modifiers. None is everyone.

    Only they may see the odds and the working, which would give those values away.
    """
    return shared_by(
        values.who_knows(game, each["when"], each["per"]) for each in table(game, id)["modifiers"]
    )


def modifier_in_words(modifier: ModifierData) -> str:
    return f"{modifier['reason']} {signed(modifier['amount'])}{' each' if modifier['per'] else ''}"


def _reading(game: Game, id: str, rolled: int, column: str | None, added: Sum) -> Reading:
    declared = table(game, id)
    modified = throw_of(game, id).modified(rolled, added.total)
    total = min(max(modified, declared["rows"][0]["range"][0]), declared["rows"][-1]["range"][1])
    row = look_up(game, id, total)
    terms = [f"{reason} {signed(amount)}" for amount, reason in added.terms]
    working = ", ".join([f"Rolled {rolled}", *terms])
    if terms:
        working += f" = {figure(modified)}"
        if total != modified:
            working += f", read as {figure(total)}"
    if column is None:
        return Reading([], total, row, row["text"], working)
    return Reading(
        [], total, row, row["cells"][declared["columns"].index(column)], f"{working} in column {column}"
    )


def read(
    game: Game, id: str, dice: Dice, label: str, column: str | None = None, added: Sum | None = None
) -> Reading:
    """Roll on a table and return the reading. This logs nothing and applies no effect."""
    rolled, rolls = throw_of(game, id).roll(dice, label)
    return _reading(game, id, rolled, column, added or Sum())._replace(rolls=rolls)


def throw_of(game: Game, id: str) -> Throw:
    """Return the dice that a table is rolled with. Raise ValueError for a table that is read by the turn."""
    return read_throw(table(game, id)["dice"] or "")


def reading_of(game: Game, id: str, rolled: int) -> Reading:
    """Return the reading for a total that a rule rolled itself.

    Every modifier whose condition holds applies, including those that the referee would be asked about.
    """
    every = [each["id"] for each in table(game, id)["modifiers"]]
    return _reading(game, id, rolled, None, modifiers(game, id, every))


def chances(game: Game, id: str, column: str | None = None, added: Sum | None = None) -> dict[str, Fraction]:
    """Return the chance of each possible result, in the order of the rows."""
    ways, found = throw_of(game, id).ways(), Counter[str]()
    for rolled in sorted(ways):
        found[_reading(game, id, rolled, column, added or Sum()).result] += ways[rolled]
    return {result: Fraction(number, ways.total()) for result, number in found.items()}


def _heading_of(game: Game, declared: TableData, row: RowData) -> str:
    """Return the rolls or the turns that a row covers, in words."""
    first, last = row["range"]
    if declared["dice"]:
        return ranges.shown(first, last)
    first, last = max(first, 1), last if game.scenario.open_ended else min(last, game.scenario.turns)
    return (
        game.scenario.turn_name(first)
        if first == last <= len(game.data["turn_names"])
        else ranges.shown(first, last)
    )


def printed(game: Game, id: str) -> list[tuple[str, ...]]:
    """Return a table's rows for display. Each is its range in words, followed by its cells."""
    declared = table(game, id)
    return [
        (_heading_of(game, declared, row), *(row["cells"] or [row["text"]]))
        for row in declared["rows"]
        if declared["dice"] or row["range"][0] <= game.scenario.turns
    ]


@rules.panel("this_turn")
def _rows_in_force(game: Game) -> list[tuple[str, list[tuple[str, str]]]] | None:
    return [
        (each["title"], list(zip(each["columns"] or [""], row["cells"] or [row["text"]], strict=True)))
        for each in game.data["tables"]
        if not each["dice"]
        and game.step.id in each["steps"]
        and game.sees(each["audience"])
        and game.holds(each["when"])
        for row in [look_up(game, each["id"], game.turn)]
    ] or None


@rules.panel("tables")
def _tables_panel(game: Game) -> list[dict[str, Any]]:
    def row_in_force(each: TableData) -> str | None:
        by_turn = game.turn and not each["dice"]
        return _heading_of(game, each, look_up(game, each["id"], game.turn)) if by_turn else None

    def notes(each: TableData) -> str:
        # Meanings are listed in the table's order, because a game's copy of the data does not keep the order
        # of keys.
        results = [cell for row in each["rows"] for cell in row["cells"] or [row["text"]]]
        cells = dict.fromkeys([*results, *sorted(each["meanings"])] if each["meanings"] else ())
        meanings = [f"{cell}: {each['meanings'][cell]}." for cell in cells if cell in each["meanings"]]
        # Modifiers are listed only for a table rolled on request. Python rules explain their own, which may
        # be alternatives to one another.
        terms = [modifier_in_words(one) for one in each["modifiers"]]
        changed = f"Modifiers: {'; '.join(terms)}." if terms and each["on_request"] else ""
        return " ".join(filter(None, [*meanings, each["text"], changed]))

    return [
        {
            "id": each["id"],
            "title": each["title"],
            "text": notes(each),
            "heading": [each["dice"] or "Turn", *(each["columns"] or ["Result"])],
            "rows": printed(game, each["id"]),
            "now": row_in_force(each),
        }
        for each in game.data["tables"]
        if game.sees(each["audience"])
    ]
