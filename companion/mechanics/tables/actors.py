"""Finds the `actor` that a table is rolled for, and the `target` that it is rolled against."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from companion.engine.errors import require
from companion.engine.game import Game, shared_by
from companion.engine.scenario_data import TableData
from companion.engine.words import listed

from .. import formulas, unit_effects
from ..cups import contents
from ..forces.roster import Element, Roster
from ..formulas.syntax import ACTOR, ENEMY, TARGET, Formula, nodes_in, tree_of


@contextmanager
def rolling(game: Game, actor: Sequence[str], target: Sequence[str] = ()) -> Iterator[None]:
    """Let formulas name these elements as the actor and the target. With no actor, change nothing."""
    outer = game.roles
    if actor:
        game.roles = {ACTOR: actor} | ({TARGET: target} if target else {})
    try:
        yield
    finally:
        game.roles = outer


def names_them(formula: Formula) -> bool:
    """Return whether a formula says `actor`, `target` or `enemy`."""
    named = {node.value for node in nodes_in(tree_of(formula)) if node.op in ("name", "of")}
    return bool(named & {ACTOR, TARGET, ENEMY})


def speaks_of_them(game: Game, formula: Formula) -> bool:
    """Return whether a formula depends on who the actor or the target is."""
    return names_them(formula) or formulas.needs_a_unit(game, tree_of(formula))


def _seen(game: Game, wanted: str) -> list[Element]:
    roster = Roster(game)
    return [each for each, _ in unit_effects.in_play(game, wanted) if game.sees(roster.audience(each))]


def targets(game: Game, table: TableData, actor: str) -> list[Element]:
    """Return the elements that this seat may choose as an actor's target."""
    with rolling(game, [actor]):
        return _seen(game, table["target"]) if table["target"] else []


def actors(game: Game, table: TableData) -> list[Element]:
    """Return the elements that this seat may roll for. One that needs a target and has none is left out."""
    return [
        each
        for each in (_seen(game, table["actor"]) if table["actor"] else ())
        if game.is_on_side(each.side) and (not table["target"] or targets(game, table, each.id))
    ]


def require_targets(game: Game, table: TableData, chosen: Sequence[str], against: Sequence[str]) -> None:
    """Raise Refused unless each of the chosen actors may roll against each of these targets."""
    for id in chosen if against else ():
        roster, allowed = Roster(game), targets(game, table, id)
        for target in against:
            why = f"{roster[id].name} cannot roll against {roster[target].name}. Pick {allowed[0].name}, say."
            field = "against" if table["attack"] is None else "defenders"
            require(target in [each.id for each in allowed], why, field)


def likeliest(game: Game, among: Sequence[Element]) -> str:
    """Return the id of the element whose named counter was last drawn in this step, or else of the first."""
    ids = [each.id for each in among]
    drawn = (
        contents.element_of(kinds[-1])
        for cup in game.data["cups"]
        if game.sees(cup["audience"]) and (kinds := game.state.get("drawn", {}).get(cup["id"]))
    )
    return next((each for each in drawn if each in ids), ids[0])


def elements(game: Game, role: str) -> list[Element]:
    """Return the actors or the targets of the roll in hand. Only a combined attack has several."""
    return list(filter(None, map(Roster(game).find, game.roles[role]))) if role in game.roles else []


def element(game: Game, role: str) -> Element | None:
    """Return the actor or the target of the roll in hand, if it has one."""
    return next(iter(elements(game, role)), None)


def names(game: Game, role: str) -> str:
    return listed(each.name for each in elements(game, role))


def who_sees_them(game: Game) -> list[str] | None:
    """Return the seats that see every actor and target. None is everyone."""
    return shared_by(Roster(game).audience(each) for role in game.roles for each in elements(game, role))
