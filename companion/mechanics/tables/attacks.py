"""A combined attack on a combat table: the units that can be picked for it, and their total strengths."""

from companion.engine.errors import Unfinished
from companion.engine.fields import Field, Option, Several
from companion.engine.game import Game
from companion.engine.scenario_data import TableData
from companion.engine.words import figure

from .. import formulas
from ..forces.roster import Element
from ..formulas.syntax import ACTOR, TARGET
from . import actors

MOST_PICKED = 12


def _option(game: Game, strength: formulas.Formula, unit: Element) -> Option:
    """Return a unit with its strength, unless that is a secret or depends on who else is picked."""
    if actors.names_a_role(strength) or not formulas.knows(game, strength, element=unit):
        return Option(unit.id, unit.name)
    return Option(unit.id, f"{unit.name} ({figure(formulas.exact(game, strength, element=unit))})")


def fields(game: Game, table: TableData) -> list[Field]:
    """Return the fields that pick the units. In one of the table's steps, the side that acts attacks."""
    able = actors.actors(game, table)
    if game.step.id in table["steps"]:
        able = [each for each in able if actors.is_turn_of(game, table, each.element.side)] or able
    attackers = [_option(game, table["attack"], each.element) for each in able]
    defenders = [_option(game, table["defence"], each.element) for each in actors.targets(game, table, able)]
    return [
        Several("elements", "Attackers", [], attackers, most=MOST_PICKED, narrowed=bool(game.side)),
        Several("defenders", "Defenders", [], defenders, most=MOST_PICKED),
    ]


def strengths(game: Game, table: TableData, more_attack: int, more_defence: int) -> tuple[int, int]:
    """Return the attack and the defence of the picked units. Only the totals lose their fractions."""
    if not game.roles.keys() >= {ACTOR, TARGET}:
        raise Unfinished("Pick the attackers and the defenders.", "defenders" if game.roles else "elements")

    def total(role: str, strength: formulas.Formula, more: int) -> int:
        own = sum(formulas.exact(game, strength, element=each) for each in actors.elements(game, role))
        return max(int(own) + more, 0)

    return total(ACTOR, table["attack"], more_attack), total(TARGET, table["defence"], more_defence)
