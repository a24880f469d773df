"""Finds the `actor` that a table is rolled for, and the `target` that it is rolled against."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from companion.engine.errors import require
from companion.engine.game import Game, shared_by
from companion.engine.scenario_data import TableData

from .. import formulas, unit_effects
from ..cups import contents
from ..forces.roster import Element, Roster
from ..formulas.syntax import ACTOR, ENEMY, TARGET, Formula, nodes_in, tree_of


@contextmanager
def rolling(game: Game, actor: str | None, target: str | None = None) -> Iterator[None]:
    """Let formulas name these elements as the actor and the target. With no actor, change nothing."""
    outer = game.roles
    if actor:
        game.roles = {ACTOR: actor} | ({TARGET: target} if target else {})
    try:
        yield
    finally:
        game.roles = outer


def speaks_of_them(game: Game, formula: Formula) -> bool:
    """Return whether a formula depends on who the actor or the target is."""
    named = {node.value for node in nodes_in(tree_of(formula)) if node.op in ("name", "of")}
    return bool(named & {ACTOR, TARGET, ENEMY}) or formulas.needs_a_unit(game, tree_of(formula))


def _seen(game: Game, wanted: str) -> list[Element]:
    roster = Roster(game)
    return [each for each, _ in unit_effects.in_play(game, wanted) if game.sees(roster.audience(each))]


def targets(game: Game, table: TableData, actor: str) -> list[Element]:
    """Return the elements that this seat may choose as an actor's target."""
    with rolling(game, actor):
        return _seen(game, table["target"]) if table["target"] else []


def actors(game: Game, table: TableData) -> list[Element]:
    """Return the elements that this seat may roll for. One that needs a target and has none is left out."""
    return [
        each
        for each in (_seen(game, table["actor"]) if table["actor"] else ())
        if game.is_on_side(each.side) and (not table["target"] or targets(game, table, each.id))
    ]


def require_target(game: Game, table: TableData, chosen: Sequence[str], target: str | None) -> None:
    """Raise Refused unless each of the chosen actors may roll against this target."""
    for id in chosen if target else ():
        roster, allowed = Roster(game), targets(game, table, id)
        why = (
            f"{roster[id].name} cannot roll against {roster[target or ''].name}. Pick {allowed[0].name}, say."
        )
        require(target in [each.id for each in allowed], why, "against")


def likeliest(game: Game, among: Sequence[Element]) -> str:
    """Return the id of the element whose named counter was last drawn in this step, or else of the first."""
    ids = [each.id for each in among]
    drawn = (
        contents.element_of(kinds[-1])
        for cup in game.data["cups"]
        if game.sees(cup["audience"]) and (kinds := game.state.get("drawn", {}).get(cup["id"]))
    )
    return next((each for each in drawn if each in ids), ids[0])


def element(game: Game, role: str) -> Element | None:
    """Return the actor or the target of the roll in hand, if it has one."""
    return Roster(game).find(game.roles[role]) if role in game.roles else None


def who_sees_them(game: Game) -> list[str] | None:
    """Return the seats that see both the actor and the target. None is everyone."""
    return shared_by(Roster(game).audience(each) for role in game.roles if (each := element(game, role)))
