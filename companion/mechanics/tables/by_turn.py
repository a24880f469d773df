"""Lets a formula name a table that is read by the turn."""

from collections.abc import Iterator
from functools import partial

from companion.engine.rules import FormulaName, Rules
from companion.engine.scenario_data import ScenarioData

from ..formulas.evaluation import Scope
from .lookup import look_up

rules = Rules()


def _figure_of_the_turn(table: str, key: str, scope: Scope) -> int:
    return int(look_up(scope.game, table, scope.position.turn)["gives"][key])


@rules.formula_names
def _figures_by_turn(data: ScenarioData) -> Iterator[FormulaName]:
    """Yield a name for each table that is read by the turn, if each of its rows `gives` one number."""
    for table in data["tables"]:
        shapes = {tuple((key, type(each)) for key, each in row["gives"].items()) for row in table["rows"]}
        match [*shapes]:
            case [((key, kind),)] if kind is int and not table["dice"]:
                yield FormulaName(
                    table["id"],
                    table["title"],
                    partial(_figure_of_the_turn, table["id"], key),
                    audience=partial(lambda seats, scope: seats, table["audience"]),
                )
