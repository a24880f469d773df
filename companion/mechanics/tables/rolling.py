"""Lets the referee roll on a table at will, and shows the odds first."""

from collections.abc import Sequence
from typing import Any

from companion.engine import odds
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several, Whole
from companion.engine.game import Game, shared_by
from companion.engine.rules import ANY_SIDE, Rules
from companion.engine.scenario_data import ModifierData, TableData
from companion.engine.sums import Sum
from companion.engine.words import sentence

from .. import step_results, values
from ..effects import Chain
from . import columns, lookup, own_dice, wording

rules = Rules()
rules.let_without_referee(ANY_SIDE, "roll_table")

MOST_STRENGTH = 9999


def is_rolled_on_request(table: TableData) -> bool:
    return bool(table["dice"] and table["on_request"])


def _offered(game: Game) -> list[TableData]:
    return [
        each
        for each in game.data["tables"]
        if is_rolled_on_request(each) and game.sees(each["audience"]) and game.holds(each["when"])
    ]


def _asked(game: Game, declared: Sequence[ModifierData], *, are_shifts: bool = False) -> list[Option]:
    return [
        Option(each["id"], wording.modifier_in_words(game, each, is_shift=are_shifts))
        for each in declared
        if each["asked"] and game.holds(each["when"]) and values.knows(game, each["when"])
    ]


def _strength_fields(game: Game, table: TableData) -> list[Field]:
    asked = _asked(game, table["shifts"], are_shifts=True)
    return [
        Whole("attack", "Attack strength", 1, 0, MOST_STRENGTH),
        Whole("defence", "Defence strength", 1, 0, MOST_STRENGTH),
        *([Several("shifts", "What shifts the column", [], asked)] if asked else []),
        Whole("shift", "More columns right" if asked else "Columns right", 0, -30, 30),
    ]


def _roll_fields(game: Game, id: str) -> list[Field]:
    table, fields = lookup.table(game, id), list[Field]()
    if table["column_by"]:
        fields += _strength_fields(game, table)
    elif headings := table["columns"]:
        fields.append(Choice("column", "Column", headings[0], [Option(each, each) for each in headings]))
    if isinstance(table["under"], int):
        fields.append(Whole("target", "Target", table["under"], -999, 999))
    elif lookup.speaks_of_a_unit(game, table["under"]):
        fields.append(Whole("target", "The unit's target", 0, -999, 999))
    if asked := _asked(game, table["modifiers"]):
        fields.append(Several("modifiers", "What applies", [], asked))
    if lookup.throw_of(game, id).words:
        return fields
    free = "Modifier to the die" if table["column_by"] else "Anything else" if asked else "Modifier"
    return [*fields, Whole("other", free, 0, -99, 99)]


def _fields(game: Game) -> list[Field]:
    options = [Option(each["id"], each["title"]) for each in _offered(game)]
    return [Choice("table", "Table", options=options, then=lambda id: _roll_fields(game, id))]


def _assess(
    game: Game,
    table: str,
    *,
    column: str | None = None,
    attack: int | None = None,
    defence: int = 0,
    shifts: Sequence[str] = (),
    shift: int = 0,
    target: int | None = None,
    modifiers: Sequence[str] = (),
    other: int = 0,
) -> tuple[str | None, str, Sum]:
    """Return the column to read, how it was found if the strengths decide it, and the modifiers."""
    added = lookup.modifiers(game, table, modifiers, target=target)
    if other:
        added.add(other, "Anything else" if added.terms else "Modifier")
    if attack is None:
        return column, "", added
    declared, moved = lookup.table(game, table), lookup.shifts(game, table, shifts)
    if shift:
        moved.add(shift, "and" if moved.terms else "shifted")
    found = columns.column_for(declared, attack, defence, moved)
    # The working would give away a shift that rests on a secret.
    why = f"{sentence(found.working)} " if game.sees(lookup.who_knows_the_modifiers(game, table)) else ""
    require(found.is_allowed, f"{why}Such an attack is not allowed.", "attack")
    return found.name, found.working, added


def _odds(game: Game, table: str, **details: Any) -> dict[str, Any] | str:
    declared = lookup.table(game, table)
    if not game.sees(lookup.who_knows_the_modifiers(game, table)):
        return "The odds depend on a secret."
    column, working, added = _assess(game, table, **details)
    return {
        "column": working,
        "dice": None
        if columns.automatic_result(declared, column)
        else own_dice.named(game.data, declared["dice"] or ""),
        "is_under": declared["under"] is not None,
        "modifiers": added,
        "results": [
            (result or "Nothing", declared["meanings"].get(result), odds.percent(chance), float(chance))
            for result, chance in lookup.chances(game, table, column, added).items()
        ],
    }


@rules.action("Roll", fields=_fields, rolls=lambda game: True, preview=_odds)
def roll_table(game: Game, table: str, **details: Any) -> str:
    declared, (column, working, added) = lookup.table(game, table), _assess(game, table, **details)
    if working:
        audience = shared_by([declared["audience"], lookup.who_knows_the_modifiers(game, table)])
        game.log(sentence(working), audience=audience)
    Chain(game).roll(table, column, added)
    step_results.keep(game)
    return f"the roll for “{declared['title'][:60]}”"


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
            "dice": own_dice.named(game.data, each["dice"] or ""),
            # A roll takes a single tap if it has no fields but the free modifier and the file's own target.
            "asks": any(
                field.name != "other" and (field.name, field.default) != ("target", each["under"])
                for field in _roll_fields(game, each["id"])
            ),
        }
        for each in _offered(game)
        if where == "all" or game.step.id in each["steps"]
    ] or None
