"""Finds the `actor` that a table is rolled for, and the `target` that it is rolled against."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from companion.engine.errors import require
from companion.engine.game import Game, shared_by
from companion.engine.scenario_data import TableData
from companion.engine.waiting import acting_sides
from companion.engine.words import listed

from .. import formulas, unit_effects
from ..cups import contents
from ..forces.roster import Element, Roster, Unit
from ..formulas.syntax import ACTOR, ENEMY, TARGET, Formula, nodes_in, tree_of


@contextmanager
def rolling(game: Game, actor: Sequence[str], target: Sequence[str] = ()) -> Iterator[None]:
    """Let formulas name these units as the actor and the target. With no actor, change nothing."""
    outer = game.roles
    if actor:
        game.roles = {ACTOR: actor} | ({TARGET: target} if target else {})
    try:
        yield
    finally:
        game.roles = outer


def _names_in(formula: Formula) -> set[str]:
    return {node.value for node in nodes_in(tree_of(formula)) if node.op in ("name", "of")}


def names_a_role(formula: Formula) -> bool:
    """Return whether a formula says `actor`, `target` or `enemy`."""
    return bool(_names_in(formula) & {ACTOR, TARGET, ENEMY})


def depends_on_roles(game: Game, formula: Formula) -> bool:
    """Return whether a formula depends on who the actor or the target is."""
    return names_a_role(formula) or formulas.needs_a_unit(game, tree_of(formula))


def _seen(game: Game, table: TableData, role: Literal["actor", "target"]) -> list[Unit]:
    """Return the elements or the stands that this seat sees, of those that can have a role on a table."""
    if not (wanted := table[role]):
        return []
    roster, found = Roster(game), unit_effects.in_play(game, wanted, stands=role in table["per_stand"])
    return [each for each in found if game.sees(roster.audience(each.element))]


def _targets_of_each(game: Game, table: TableData, among: Sequence[Unit]) -> list[list[Unit]]:
    """Return the targets of each of these actors."""
    # Unless the condition names the actor, a whole side has the same targets, which are found only once.
    is_by_side = ACTOR not in _names_in(table["target"])
    keys = [each.element.side if is_by_side else each.id for each in among]
    found = {}
    for key, actor in dict(zip(keys, among, strict=True)).items():
        with rolling(game, [actor.id]):
            found[key] = _seen(game, table, "target")
    return [found[key] for key in keys]


def targets(game: Game, table: TableData, among: Sequence[Unit]) -> list[Unit]:
    """Return what this seat may choose as a target for any of these actors, those of the first first."""
    return list({each.id: each for found in _targets_of_each(game, table, among) for each in found}.values())


def actors(game: Game, table: TableData) -> list[Unit]:
    """Return the units that this seat may roll for. One that needs a target and has none is left out."""
    own = [each for each in _seen(game, table, "actor") if each.element.is_played_by(game)]
    if not table["target"]:
        return own
    return [each for each, found in zip(own, _targets_of_each(game, table, own), strict=True) if found]


def is_turn_of(game: Game, table: TableData, side: str) -> bool:
    """Return whether it is a side's turn to roll on a table in this step."""
    return table["any_side"] or side in (acting_sides(game) or [side])


def picked(game: Game, table: TableData, ids: Sequence[str]) -> list[Unit]:
    """Return the actors with these ids. Where stands roll, an element's id picks all of its that can."""
    able = actors(game, table) if ids else []
    return list({each.id: each for id in ids for each in able if id in (each.id, each.element.id)}.values())


def require_targets(game: Game, table: TableData, chosen: Sequence[Unit], against: Sequence[str]) -> None:
    """Raise Refused unless each of the chosen actors may roll against each of these targets."""
    field = "against" if table["attack"] is None else "defenders"
    for actor, allowed in zip(chosen, _targets_of_each(game, table, chosen), strict=True):
        for target in filter(None, map(Roster(game).unit, against)):
            why = f"{actor.name} cannot roll against {target.name}. Pick {allowed[0].name}, say."
            require(target.id in [each.id for each in allowed], why, field)


def last_drawn(game: Game, among: Sequence[Unit]) -> Unit | None:
    """Return the first of these units whose element's named counter was last drawn in this step, if any."""
    drawn = (
        contents.element_of(kinds[-1])
        for cup in game.data["cups"]
        if game.sees(cup["audience"]) and (kinds := game.state.get("drawn", {}).get(cup["id"]))
    )
    return next((each for id in drawn for each in among if each.element.id == id), None)


def units(game: Game, role: str) -> list[Unit]:
    """Return the actors or the targets of the roll in hand. Only a combined attack has several."""
    return list(filter(None, map(Roster(game).unit, game.roles[role]))) if role in game.roles else []


def elements(game: Game, role: str) -> list[Element]:
    return [each.element for each in units(game, role)]


def names(game: Game, role: str) -> str:
    return listed(each.name for each in units(game, role))


def who_sees_them(game: Game) -> list[str] | None:
    """Return the seats that see every actor and target. None is everyone."""
    return shared_by(Roster(game).audience(each) for role in game.roles for each in elements(game, role))
