"""The names by which formulas read the wind and the weather."""

from collections.abc import Iterator
from functools import partial

from companion.engine.rules import FormulaName, Rules
from companion.engine.scenario_data import Audience, ScenarioData

from ..directions import rose_of
from ..formulas.evaluation import Scope
from .drifting import WIND, Drifting, declarations

rules = Rules()


def _level(id: str, scope: Scope) -> int:
    return Drifting(scope.game, id).now.strength


def _level_name(id: str, scope: Scope) -> str:
    return Drifting(scope.game, id).level_name(_level(id, scope))


def _audience(id: str, scope: Scope) -> Audience:
    return Drifting(scope.game, id).audience


def _direction(scope: Scope) -> int:
    state = Drifting(scope.game, WIND)
    return state.as_named(state.now.direction)


def _direction_name(scope: Scope) -> str:
    return Drifting(scope.game, WIND).rose.names[_direction(scope) - 1]


@rules.formula_names
def _names(data: ScenarioData) -> Iterator[FormulaName]:
    labels = {WIND: "Wind"} | {each["id"]: each["label"] for each in data["weather"]}
    for id, declared in declarations(data).items():
        label, seen = labels[id], partial(_audience, id)
        if declared["levels"]:
            yield FormulaName(id, label, partial(_level_name, id), "text", declared["levels"], seen)
        else:
            yield FormulaName(id, label, partial(_level, id), audience=seen)
        measure = "strength" if id == WIND else "level"
        yield FormulaName(f"{id}_{measure}", f"{label} {measure}", partial(_level, id), audience=seen)
    if wind := data["wind"]:
        names, label = rose_of(wind["directions"]).names, f"Wind {wind['named']}"
        if all(each.isdecimal() for each in names):
            yield FormulaName("wind_direction", label, lambda scope: int(_direction_name(scope)))
        else:
            yield FormulaName("wind_direction", label, _direction_name, "text", list(names))
