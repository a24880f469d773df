"""Lets the referee roll on a table at will, and shows the odds first."""

from collections.abc import Sequence
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several, Whole
from companion.engine.game import Game, shared_by
from companion.engine.rules import ANY_SIDE, Rules
from companion.engine.scenario_data import TableData
from companion.engine.sums import Sum
from companion.engine.words import sentence

from .. import formulas, step_results
from ..effects import Chain
from ..forces.roster import Roster
from ..formulas.syntax import ACTOR
from ..unit_effects import Unit
from . import actors, attacks, columns, lookup, own_dice, wording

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
        if not each["actor"] or actors.actors(game, each)
    ]


def _asked(game: Game, table: TableData, *, are_shifts: bool = False) -> list[Option]:
    def may_apply(when: formulas.Formula) -> bool:
        # The units are chosen on the same form, so a condition on them is tested only as the roll is made.
        if table["actor"] and actors.speaks_of_them(game, when):
            return True
        return formulas.holds(game, when) and formulas.knows(game, when)

    return [
        Option(each["id"], wording.modifier_in_words(game, each, is_shift=are_shifts))
        for each in table["shifts" if are_shifts else "modifiers"]
        if each["asked"] and may_apply(each["when"])
    ]


def _strength_fields(game: Game, table: TableData) -> list[Field]:
    asked = _asked(game, table, are_shifts=True)
    shifts: list[Field] = [Several("shifts", "What shifts the column", [], asked)] if asked else []
    if lookup.is_fought_together(table):
        return [
            *shifts,
            Whole("attack", "Add to the attack", 0, -MOST_STRENGTH, MOST_STRENGTH, is_folded=True),
            Whole("defence", "Add to the defence", 0, -MOST_STRENGTH, MOST_STRENGTH, is_folded=True),
            Whole("shift", "Columns right", 0, -30, 30, is_folded=True),
        ]
    return [
        Whole("attack", "Attack strength", 1, 0, MOST_STRENGTH),
        Whole("defence", "Defence strength", 1, 0, MOST_STRENGTH),
        *shifts,
        Whole("shift", "More columns right" if asked else "Columns right", 0, -30, 30),
    ]


def _roll_fields(game: Game, id: str) -> list[Field]:
    table = lookup.table(game, id)
    fields = attacks.fields(game, table) if lookup.is_fought_together(table) else _unit_fields(game, table)
    if table["column_by"]:
        fields += _strength_fields(game, table)
    elif headings := table["columns"]:
        fields.append(Choice("column", "Column", headings[0], [Option(each, each) for each in headings]))
    if isinstance(table["under"], int):
        fields.append(Whole("target", "Target", table["under"], -999, 999))
    elif not table["actor"] and lookup.speaks_of_a_unit(game, table["under"]):
        fields.append(Whole("target", "The unit's target", 0, -999, 999))
    if asked := _asked(game, table):
        fields.append(Several("modifiers", "What applies", [], asked))
    if lookup.throw_of(game, id).words:
        return fields
    free = "Modifier to the die" if table["column_by"] else "Anything else" if asked else "Modifier"
    return [*fields, Whole("other", free, 0, -99, 99, is_folded=lookup.is_fought_together(table))]


def _unit_fields(game: Game, table: TableData) -> list[Field]:
    """Return the fields that ask whom a table is rolled for, and against."""
    if not (able := actors.actors(game, table)):
        return []
    first = actors.likeliest(game, able)
    fields: list[Field] = [Several("elements", "For", [first], [Option(e.id, e.name) for e in able], least=1)]
    # The targets of the likeliest actor come first, so that the defaults go together.
    ids = dict.fromkeys([first, *(each.id for each in able)])
    if targets := {each.id: each.name for id in ids for each in actors.targets(game, table, id)}:
        fields.append(
            Choice("against", "Against", next(iter(targets)), [Option(*e) for e in targets.items()])
        )
    return fields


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
    actor = actors.element(game, ACTOR)
    added = lookup.modifiers(game, table, modifiers, target=target, element=actor)
    if other:
        added.add(other, "Anything else" if added.terms else "Modifier")
    if attack is None:
        return column, "", added
    declared, moved = lookup.table(game, table), lookup.shifts(game, table, shifts, actor)
    if lookup.is_fought_together(declared):
        attack, defence = attacks.strengths(game, declared, attack, defence)
    if shift:
        moved.add(shift, "and" if moved.terms else "shifted")
    found = columns.column_for(declared, attack, defence, moved)
    # The working would give away a shift that rests on a secret.
    why = f"{sentence(found.working)} " if game.sees(_who_knows(game, table)) else ""
    require(found.is_allowed, f"{why}Such an attack is not allowed.", "attack")
    return found.name, found.working, added


def _who_knows(game: Game, table: str) -> list[str] | None:
    return lookup.who_knows_the_modifiers(game, table, actors.element(game, ACTOR))


def _who_rolls(table: TableData, elements: Sequence[str]) -> list[Sequence[str]]:
    """Return the actors of each roll."""
    return [[each] for each in elements] if elements and not lookup.is_fought_together(table) else [elements]


def _odds(
    game: Game,
    table: str,
    elements: Sequence[str] = (),
    against: str | None = None,
    defenders: Sequence[str] = (),
    **details: Any,
) -> dict[str, Any] | str:
    declared, targets = lookup.table(game, table), [against] if against else defenders
    actors.require_targets(game, declared, elements, targets)
    with actors.rolling(game, _who_rolls(declared, elements)[0], targets):
        if not game.sees(_who_knows(game, table)):
            return "The odds depend on a secret."
        column, working, added = _assess(game, table, **details)
    if _who_rolls(declared, elements)[1:]:
        working = f"Each rolls in turn. These are the odds for {Roster(game)[elements[0]].name}. {working}"
    return {
        "column": working,
        "dice": None
        if columns.automatic_result(declared, column)
        else own_dice.named(game.data, declared["dice"] or ""),
        "is_under": declared["under"] is not None,
        "modifiers": added,
        "results": lookup.chances_shown(game, table, column, added),
    }


@rules.action("Roll", fields=_fields, rolls=lambda game: True, preview=_odds)
def roll_table(
    game: Game,
    table: str,
    elements: Sequence[str] = (),
    against: str | None = None,
    defenders: Sequence[str] = (),
    **details: Any,
) -> str:
    declared, targets = lookup.table(game, table), [against] if against else defenders
    actors.require_targets(game, declared, elements, targets)
    for actor in _who_rolls(declared, elements):
        with actors.rolling(game, actor, targets):
            column, working, added = _assess(game, table, **details)
            audience = actors.who_sees_them(game)
            element = None if lookup.is_fought_together(declared) else actors.element(game, ACTOR)
            if working:
                readers = shared_by([audience, declared["audience"], _who_knows(game, table)])
                game.log(sentence(working), audience=readers)
            Chain(game, Unit(element) if element else None).roll(table, column, added, audience)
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
