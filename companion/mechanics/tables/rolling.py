"""Lets the referee roll on a table at will, and shows the odds first."""

from typing import Any

from companion.engine import odds
from companion.engine.fields import Choice, Field, Option, Several, Whole
from companion.engine.game import Game
from companion.engine.rules import ANY_SIDE, Rules
from companion.engine.scenario_data import TableData
from companion.engine.sums import Sum

from .. import step_results, values
from ..effects import Chain
from . import lookup

rules = Rules()
rules.let_without_referee(ANY_SIDE, "roll_table")


def is_rolled_on_request(table: TableData) -> bool:
    return bool(table["dice"] and table["on_request"])


def _offered(game: Game) -> list[TableData]:
    return [
        each
        for each in game.data["tables"]
        if is_rolled_on_request(each) and game.sees(each["audience"]) and game.holds(each["when"])
    ]


def _roll_fields(game: Game, id: str) -> list[Field]:
    table, fields = lookup.table(game, id), list[Field]()
    if columns := table["columns"]:
        fields.append(Choice("column", "Column", columns[0], [Option(each, each) for each in columns]))
    asked = [
        Option(each["id"], lookup.modifier_in_words(each))
        for each in table["modifiers"]
        if each["asked"] and game.holds(each["when"]) and values.knows(game, each["when"])
    ]
    if asked:
        fields.append(Several("modifiers", "What applies", [], asked))
    return [*fields, Whole("other", "Anything else" if asked else "Modifier", 0, -99, 99)]


def _fields(game: Game) -> list[Field]:
    options = [Option(each["id"], each["title"]) for each in _offered(game)]
    return [Choice("table", "Table", options=options, then=lambda id: _roll_fields(game, id))]


def _modifier_sum(game: Game, table: str, modifiers: list[str], other: int) -> Sum:
    added = lookup.modifiers(game, table, modifiers)
    if other:
        added.add(other, "Anything else" if added.terms else "Modifier")
    return added


def _odds(
    game: Game, table: str, column: str | None = None, modifiers: list[str] | None = None, other: int = 0
) -> dict[str, Any] | str:
    declared = lookup.table(game, table)
    if not game.sees(lookup.who_knows_the_modifiers(game, table)):
        return "The odds depend on a secret."
    added = _modifier_sum(game, table, modifiers or [], other)
    return {
        "dice": declared["dice"],
        "modifiers": added,
        "results": [
            (result or "Nothing", declared["meanings"].get(result), odds.percent(chance), float(chance))
            for result, chance in lookup.chances(game, table, column, added).items()
        ],
    }


@rules.action("Roll", fields=_fields, rolls=lambda game: True, preview=_odds)
def roll_table(
    game: Game, table: str, column: str | None = None, modifiers: list[str] | None = None, other: int = 0
) -> str:
    Chain(game).roll(table, column, _modifier_sum(game, table, modifiers or [], other))
    step_results.keep(game)
    return f"the roll for “{lookup.table(game, table)['title'][:60]}”"


@rules.panel("rolls")
def _rolls_panel(game: Game, where: str = "here") -> list[dict[str, Any]] | None:
    is_player = game.side is not None
    # The referee rolls on tables if there is one, and otherwise the players do.
    if is_player == game.has_referee:
        return None
    return [
        {
            "id": each["id"],
            "title": each["title"],
            "dice": each["dice"],
            # A roll takes a single tap if its only field is the free modifier.
            "asks": len(_roll_fields(game, each["id"])) > 1,
        }
        for each in _offered(game)
        if where == "all" or game.step.id in each["steps"]
    ] or None
