"""Tables read by dice or by the turn, with one column or several, and their modifiers."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import Any, NamedTuple

from companion.engine import odds
from companion.engine.dice import Dice, Die, Roll
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.sums import Sum
from companion.engine.words import figure, signed, span

rules = Rules()

DICE = re.compile(r"([1-9]?)[dD]([1-9][0-9]{0,2})\Z")


class Reading(NamedTuple):
    """A roll on a table."""

    rolls: list[Roll]
    total: int  # with the modifiers, and within the table
    row: dict[str, Any]
    result: str
    working: str


def dice_in(text: str) -> tuple[int, int]:
    """How many, and of how many sides."""
    count, _, sides = text.upper().partition("D")
    return int(count or 1), int(sides)


def table(game: Game, id: str) -> dict[str, Any]:
    tables: dict[str, dict[str, Any]] = {each["id"]: each for each in game.data["tables"]}
    return tables[id]


def look_up(game: Game, id: str, number: int) -> dict[str, Any]:
    """The row for a number. Beyond either end of the table, the row at that end applies."""
    rows: list[dict[str, Any]] = table(game, id)["rows"]
    return next((row for row in rows if number <= row["range"][1]), rows[-1])


def modifiers(game: Game, id: str, claimed: Collection[str] = ()) -> Sum:
    """The table's own modifiers that apply now. One with an id must be claimed."""
    total = Sum()
    for each in table(game, id)["modifiers"]:
        if each["id"] in (None, *claimed) and game.holds(each["when"]):
            total.add(each["amount"], each["reason"])
    return total


def read(
    game: Game, id: str, dice: Dice, label: str, column: str | None = None, added: Sum | None = None
) -> Reading:
    declared, added = table(game, id), added or Sum()
    count, sides = dice_in(declared["dice"])
    rolls = dice.roll_all([Die(sides, label)] * count)
    rolled = sum(roll["face"] for roll in rolls)
    total = min(max(rolled + added.total, declared["rows"][0]["range"][0]), declared["rows"][-1]["range"][1])
    row = look_up(game, id, total)
    working = ", ".join(
        [f"Rolled {rolled}", *(f"{reason.lower()} {signed(amount)}" for amount, reason in added.terms)]
    )
    if added.terms:
        working += f" = {figure(rolled + added.total)}" + f", read as {total}" * (
            total != rolled + added.total
        )
    if column is None:
        return Reading(rolls, total, row, row["text"], working)
    return Reading(
        rolls, total, row, row["cells"][declared["columns"].index(column)], f"{working} in column {column}"
    )


def chances(game: Game, id: str, column: str | None = None, added: Sum | None = None) -> dict[str, Fraction]:
    """Each possible result, in the order of the rows."""
    found = odds.chances(lambda dice: read(game, id, dice, "", column, added).result)
    declared = table(game, id)
    order = [
        row["cells"][declared["columns"].index(column)] if column else row["text"] for row in declared["rows"]
    ]
    return {result: found[result] for result in order if result in found}


def _heading_of(game: Game, declared: dict[str, Any], row: dict[str, Any]) -> str:
    first, last = row["range"]
    named = not declared["dice"] and first == last <= len(game.data["turn_names"])
    return game.scenario.turn_name(first) if named else span(first, last)


def printed(game: Game, id: str) -> list[tuple[str, ...]]:
    declared = table(game, id)
    return [(_heading_of(game, declared, row), *(row["cells"] or [row["text"]])) for row in declared["rows"]]


@rules.panel("tables")
def described(game: Game) -> list[dict[str, Any]]:
    def row_in_force(each: dict[str, Any]) -> str | None:
        by_turn = game.turn and not each["dice"]
        return _heading_of(game, each, look_up(game, each["id"], game.turn)) if by_turn else None

    def notes(each: dict[str, Any]) -> str:
        meanings = [f"{cell}: {meaning.lower()}." for cell, meaning in each["meanings"].items()]
        return " ".join(filter(None, [*meanings, each["text"]]))

    return [
        {
            "title": each["title"],
            "text": notes(each),
            "heading": [each["dice"].upper() if each["dice"] else "Turn", *(each["columns"] or ["Result"])],
            "rows": printed(game, each["id"]),
            "now": row_in_force(each),
        }
        for each in game.data["tables"]
    ]
