"""The names that every formula can use: the file's values, the turn, and what the roster says of a unit."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, cast

from companion.engine.rules import FormulaName, Rules
from companion.engine.scenario_data import AnyValueData, Audience, CounterData, ElementData, ScenarioData
from companion.engine.waiting import acting_sides
from companion.engine.words import lowered

from ..forces.roster import Element, Stand, has_mark
from .evaluation import Scope, holds
from .syntax import ACTOR, ENEMY, MARK, STEP_SIDE, TARGET, TURN, VALUE, parse

rules = Rules()
rules.conditions.append(holds)

_KINDS: dict[str, Any] = {"whole": "number", "toggle": "yes or no", "several": "list"}


def _audience_now(value: AnyValueData, scope: Scope) -> Audience:
    return None if value["id"] in scope.game.state["revealed"] else cast(Audience, value.get("audience"))


def _value(id: str, scope: Scope) -> Any:
    return scope.game.state["values"][id]


def worked_out(counter: CounterData, scope: Scope) -> int:
    """Return the number of a counter that has a `formula`, within its limits."""
    return min(
        max(int(scope.of_the_game(parse(counter["formula"] or ""))), counter["least"]), counter["most"]
    )


def _is_marked(id: str, scope: Scope) -> bool:
    return scope.game.is_marked(id, scope.position.turn)


@rules.formula_names
def _of_the_game(data: ScenarioData) -> Iterator[FormulaName]:
    values: list[AnyValueData] = [*data["options"], *data["flags"], *data["counters"], *data["secrets"]]
    for each in values:
        formula, audience = cast(str | None, each.get("formula")), partial(_audience_now, each)
        # The state has a formula's number only as it was after the last action.
        read = partial(worked_out, cast(CounterData, each)) if formula else partial(_value, each["id"])
        kind, choices = _KINDS.get(each["kind"], "text"), cast(list[str], each.get("choices", []))
        for id in (each["id"], VALUE + each["id"]):
            yield FormulaName(id, each["label"], read, kind, choices, audience, formula=formula)
    for mark in data["marked_turns"]:
        for id in (mark["id"], MARK + mark["id"]):
            yield FormulaName(id, mark["label"], partial(_is_marked, mark["id"]), "adjective")
    sides = [side["id"] for side in data["sides"]]
    for id in ("turn", TURN):
        yield FormulaName(id, "the turn", lambda scope: scope.position.turn)
    for id in ("step_side", STEP_SIDE):
        yield FormulaName(id, "the step's side", lambda scope: scope.position.step.side or "", "text", sides)
    yield FormulaName("last_turn", "the last turn", lambda scope: scope.game.last_turn)


def _stands(scope: Scope) -> list[Stand]:
    """Return the one stand that a formula is about, or else all of its element's."""
    return [scope.stand] if scope.stand else cast(Element, scope.element).stands


def _how_many(test: Callable[[Stand], bool], scope: Scope) -> int:
    """Count an element's stands that are not lost and pass a test. A single stand counts even if lost."""
    return sum(test(each) for each in _stands(scope) if scope.stand or not each["lost"])


def _is_alive(scope: Scope) -> bool:
    return not all(each["lost"] for each in _stands(scope))


def _is_on_table(scope: Scope) -> bool:
    return cast(Element, scope.element).on_table and not all(each["pool"] for each in _stands(scope))


def _has(key: str, id: str, scope: Scope) -> bool:
    held = cast(Mapping[str, Any], cast(Element, scope.element).record)[key]
    return id in held if isinstance(held, list) else bool(id == held)


def _has_status(id: str, stand: Stand) -> bool:
    return stand["status"] == id


def _has_role(role: str, scope: Scope) -> bool:
    ids = scope.game.roles.get(role, ())
    return cast(Element, scope.element).id in ids or any(each["id"] in ids for each in _stands(scope))


def _is_an_enemy(scope: Scope) -> bool:
    actor = scope.named(ACTOR)
    return bool(actor and cast(Element, actor.element).side != cast(Element, scope.element).side)


def _is_acting(scope: Scope) -> bool:
    return cast(Element, scope.element).side in acting_sides(scope.game, scope.position)


def declared_elements(part: Any) -> Iterator[ElementData]:
    """Yield the elements that effects, anywhere in this part of a scenario's data, can add to the roster."""
    if isinstance(part, dict) and isinstance(part.get("element"), dict) and "joins" in part:
        yield part["element"]
    for each in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        yield from declared_elements(each)


@rules.formula_names
def _of_a_unit(data: ScenarioData) -> Iterator[FormulaName]:
    if not (roster := data["roster"]):
        return
    adjective = partial(FormulaName, kind="adjective", of_unit=True)
    number = partial(FormulaName, of_unit=True)
    for side in data["sides"]:
        yield adjective(side["id"], side["name"], partial(_has, "side", side["id"]), rules_out_openly=True)
    for trait in roster["traits"]:
        yield adjective(trait["id"], lowered(trait["label"]), partial(_has, "traits", trait["id"]))
    for mark in roster["marks"]:
        yield adjective(
            mark["id"], lowered(mark["label"]), partial(_how_many, partial(has_mark, mark=mark["id"]))
        )
    for status in roster["statuses"]:
        yield adjective(status["id"], status["label"], partial(_how_many, partial(_has_status, status["id"])))
    for each in (*roster["elements"], *declared_elements(data)):
        yield adjective(each["id"], each["name"], partial(_has, "id", each["id"]), rules_out_openly=True)
    if any(table["actor"] for table in data["tables"]):
        for role in (ACTOR, TARGET):
            yield adjective(role, f"the {role}", partial(_has_role, role), rules_out_openly=True)
        yield adjective(ENEMY, "an enemy", _is_an_enemy, rules_out_openly=True)
    yield adjective("alive", "in play", _is_alive)
    yield adjective("lost", "lost", lambda scope: not _is_alive(scope))
    yield adjective("on_table", "on the table", _is_on_table, rules_out_openly=True)
    yield adjective("acting", "of the side that acts", _is_acting, rules_out_openly=True)
    yield number("size", "full strength", lambda scope: len(_stands(scope)))
    yield number("strength", "strength", lambda scope: sum(not each["lost"] for each in _stands(scope)))
    yield number("losses", "losses", lambda scope: sum(each["lost"] for each in _stands(scope)))
    yield number("unit", "the unit", lambda scope: (scope.stand or scope.element.record)["name"], "text")
