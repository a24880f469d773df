"""Rolls on a table at will, for the referee or for a player's units, and shows the odds first."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game, shared_by
from companion.engine.permissions import who_rolls_for_units
from companion.engine.rules import ANY_SIDE, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import TableData
from companion.engine.sequence import shows_whole_turns
from companion.engine.sums import Sum
from companion.engine.words import figure, listed, sentence, signed

from .. import step_results
from ..dice import own_dice
from ..effects import Chain
from ..forces.roster import Unit
from ..formulas.syntax import ACTOR
from . import actors, attacks, columns, lookup, roll_fields, unit_rolls

rules = Rules()
rules.let(who_rolls_for_units, "roll_table")
rules.let_without_referee(ANY_SIDE, "roll_table")


class Assessment(NamedTuple):
    """All that is known of a roll before its dice."""

    column: str | None
    working: str  # It says how the column was found, if the strengths decide it.
    added: Sum


def _offered(game: Game) -> list[TableData]:
    """Return the tables that this seat can roll on. With a referee, a player rolls only for units."""
    return [
        each
        for each in game.data["tables"]
        if lookup.is_offered(game, each)
        if (actors.actors(game, each) if each["actor"] else not (game.side and game.has_referee))
    ]


def _fields(game: Game) -> list[Field]:
    options = [Option(each["id"], each["title"]) for each in _offered(game)]
    is_narrowed = bool(game.side and game.has_referee)
    return [
        Choice(
            "table",
            "Table",
            options=options,
            narrowed=is_narrowed,
            then=lambda id: roll_fields.fields(game, id),
        )
    ]


def _assess(game: Game, table: TableData, details: Mapping[str, Any]) -> Assessment:
    """Work out the roll in hand from its units and from what its form asked."""
    id, (element, stand) = table["id"], next(iter(actors.units(game, ACTOR)), (None, None))
    ticked = roll_fields.claimed(details, "modifiers")
    added = lookup.modifiers(game, id, ticked, target=details.get("target"), element=element, stand=stand)
    if other := details.get("other"):
        added.add(other, "Anything else" if added.terms else "Modifier")
    if not table["column_by"]:
        return Assessment(details.get("column") or lookup.column_of(game, table, element, stand), "", added)
    attack, defence = details["attack"], details["defence"]
    moved = lookup.shifts(game, id, roll_fields.claimed(details, "shifts"), element, stand)
    if lookup.is_fought_together(table):
        attack, defence = attacks.strengths(game, table, attack, defence)
    if details["shift"]:
        moved.add(details["shift"], "and" if moved.terms else "shifted")
    found = columns.column_for(table, attack, defence, moved)
    # The working would give away a shift that rests on a secret.
    why = f"{sentence(found.working)} " if game.sees(_who_knows(game, table)) else ""
    require(found.is_allowed, f"{why}Such an attack is not allowed.", "attack")
    return Assessment(found.name, found.working, added)


def _who_knows(game: Game, table: TableData) -> list[str] | None:
    return lookup.who_knows_the_modifiers(game, table["id"], next(iter(actors.elements(game, ACTOR)), None))


def _targets(details: Mapping[str, Any]) -> Sequence[str]:
    return [details["against"]] if "against" in details else details.get("defenders", ())


def _who_rolls(game: Game, table: TableData, details: Mapping[str, Any]) -> list[list[Unit]]:
    """Return the actors of each roll. Raise Refused if they may not make it."""
    units = actors.picked(game, table, details.get("elements", ()))
    actors.require_targets(game, table, units, _targets(details))
    is_together = lookup.is_fought_together(table) or not units
    if table["once"] and units:
        # A roll for several leaves out those that another phone has just rolled for.
        waiting = unit_rolls.yet_to_roll(game, table, units)
        rolled = [each.name for each in units if each not in waiting]
        why = f"{listed(rolled)} {'have' if rolled[1:] else 'has'} made that roll in this step."
        require(waiting and not (is_together and rolled), why, "elements")
        units = waiting
    return [units] if is_together else [[each] for each in units]


def _ids(units: Sequence[Unit]) -> list[str]:
    return [each.id for each in units]


def _in_brief(table: TableData, roll: Assessment) -> str:
    """Return a roll's column and its modifier or target, in a few words."""
    total = roll.added.total
    needs = signed(total) if total else "no modifier"
    needs = needs if table["under"] is None else f"{figure(total)} or less"
    return f"{roll.column}, {needs}" if roll.column else needs


def _odds(game: Game, table: str, **details: Any) -> dict[str, Any] | str:
    declared, assessed = lookup.table(game, table), []
    for units in _who_rolls(game, declared, details):
        with actors.rolling(game, _ids(units), _targets(details)):
            if not game.sees(_who_knows(game, declared)):
                return "The odds depend on a secret."
            assessed.append((actors.names(game, ACTOR), _assess(game, declared, details)))
    (name, (column, working, added)), *others = assessed
    if column and declared["column"]:
        working = f"Column {column}."
    return {
        "whose": name,
        "column": working,
        "dice": None
        if columns.automatic_result(declared, column)
        else own_dice.named(game.data, declared["dice"] or ""),
        "is_under": declared["under"] is not None,
        "modifiers": added,
        "results": lookup.chances_shown(game, table, column, added),
        "others": [(name, _in_brief(declared, roll)) for name, roll in others],
    }


@rules.action("Roll", fields=_fields, rolls=lambda game: True, preview=_odds)
def roll_table(game: Game, table: str, **details: Any) -> str:
    declared, targets = lookup.table(game, table), _targets(details)
    rolls, is_single = _who_rolls(game, declared, details), not lookup.is_fought_together(declared)
    # Every roll is assessed before any is made, so that each has the odds that were shown.
    assessed, titles = [], []
    for units in rolls:
        with actors.rolling(game, _ids(units), targets):
            assessed.append(roll := _assess(game, declared, details))
            if not columns.automatic_result(declared, roll.column):
                titles.append(Chain(game, units[0] if units and is_single else None).title_of(declared))
    # The dice are asked for together, so that real ones are typed on one screen.
    thrown = iter(lookup.throw_of(game, table).roll_each(game.dice, titles))
    for units, (column, working, added) in zip(rolls, assessed, strict=True):
        with actors.rolling(game, _ids(units), targets):
            since, audience = len(game.entries), shared_by([actors.who_sees_them(game), declared["audience"]])
            if working:
                game.log(sentence(working), audience=shared_by([audience, _who_knows(game, declared)]))
            dice = None if columns.automatic_result(declared, column) else next(thrown)
            chain = Chain(game, units[0] if units and is_single else None)
            if (reading := chain.roll(table, column, added, audience, dice)) and units:
                unit_rolls.record(game, declared, reading.result, since, audience)
    step_results.keep(game)
    return f"the roll for “{declared['title'][:60]}”"


def _for_all(game: Game, table: TableData, *, is_here: bool) -> list[tuple[str, list[str]]]:
    """Return the name of each side that has several units yet to roll, with their ids.

    A roll against a target is left out, since a whole side seldom has the same one.
    """
    if not table["actor"] or table["target"]:
        return []
    waiting = unit_rolls.yet_to_roll(game, table, actors.actors(game, table))
    return [
        (name, ids)
        for side, name in game.scenario.sides.items()
        if not is_here or actors.is_turn_of(game, table, side)
        if (ids := [each.id for each in waiting if each.element.side == side])[1:]
    ]


@rules.stops
def _stop_where_a_table_is_rolled(game: Game, position: Position) -> bool:
    """Give a table's step its own screen, since commanders are offered its roll only in that step."""
    return shows_whole_turns(game) and any(
        position.step.id in each["steps"] and game.holds(each["when"], position)
        for each in game.data["tables"]
    )


@rules.panel("tables_out_of_step")
def _tables_out_of_step(game: Game) -> list[str]:
    """Return the ids of the tables that are rolled for units in certain steps, but not in this one."""
    return [
        table["id"]
        for table in game.data["tables"]
        if table["actor"] and table["steps"] and game.step.id not in table["steps"]
    ]


@rules.panel("rolls")
def _rolls_panel(game: Game, where: str = "here") -> list[dict[str, Any]] | None:
    def is_here(table: TableData) -> bool:
        is_turn = not (table["actor"] and game.side) or actors.is_turn_of(game, table, game.side or "")
        return is_turn and game.step.id in table["steps"]

    return [
        {
            "id": each["id"],
            "title": each["title"],
            "dice": own_dice.named(game.data, each["dice"] or ""),
            # A roll takes a single tap if it has no fields but the free modifier and the file's own target.
            "asks": bool(each["actor"])
            or any(
                field.name != "other" and (field.name, field.default) != ("target", each["under"])
                for field in roll_fields.fields(game, each["id"])
            ),
            "for_all": _for_all(game, each, is_here=where != "all"),
        }
        for each in _offered(game)
        if where == "all" or is_here(each)
    ] or None
