"""Works out a formula with exact fractions. No formula that parses can raise an error here."""

import math
import operator
from collections.abc import Callable, Container, Iterable, Iterator
from fractions import Fraction
from typing import Any

from companion.engine.game import Game
from companion.engine.rules import FormulaName
from companion.engine.scenario import Position

from ..forces.roster import Element, Roster, Stand
from ..ranges import HIGHEST, LOWEST
from .syntax import COUNTS, TOTALS, Formula, Node, names_outside_counts, tree_of

Number = int | Fraction
# Rolls dice, as they are written, so many times and returns the total.
Roller = Callable[[str, int], int]


class Scope:
    """What a formula is worked out for: a game at a position, and perhaps one element or stand."""

    def __init__(
        self,
        game: Game,
        at: Position | None = None,
        element: Element | None = None,
        stand: Stand | None = None,
        roller: Roller | None = None,
        among: Container[str] | None = None,
    ) -> None:
        self.game, self.element, self.stand = game, element, stand
        self._at, self._roller = at, roller
        self._among = among  # If given, these are the only elements that exist for the formula.
        # Each count is made once, so a count inside a count costs no more than one beside it.
        self._counted: dict[Node, Number] = {}
        self._named: dict[str, Scope | None] = {}

    @property
    def position(self) -> Position:
        return self._at or self.game.position

    def about(self, element: Element | None, stand: Stand | None = None) -> "Scope":
        """Return the scope for an element or a stand, or with None for the game as a whole."""
        inner = Scope(self.game, self._at, element, stand, among=self._among)
        inner._counted, inner._named = self._counted, self._named
        return inner

    def of_the_game(self, node: Node) -> Number:
        """Return the number of a formula that is about no unit. It is worked out only once."""
        if node not in self._counted:
            self._counted[node] = self.about(None).number(node)
        return self._counted[node]

    def _has(self, element: Element) -> bool:
        return self._among is None or element.id in self._among

    def members(self, op: str) -> Iterator["Scope"]:
        """Yield a scope for each stand on the roster if `op` is "stands", and otherwise for each element."""
        for element in filter(self._has, Roster(self.game).elements if self.game.data["roster"] else ()):
            if op == "stands":
                yield from (self.about(element, stand) for stand in element.stands)
            else:
                yield self.about(element)

    def named(self, id: str) -> "Scope | None":
        """Return the scope for the `tiger` of `tiger.pins`, or None if it is not on the roster."""
        if id not in self._named:
            unit = self.game.data["roster"] and Roster(self.game).unit(self.game.roles.get(id, [id])[0])
            self._named[id] = self.about(*unit) if unit and self._has(unit.element) else None
        return self._named[id]

    def meaning(self, id: str) -> FormulaName | None:
        """Return what a name means here. A unit's names hide the game's."""
        names = self.game.scenario.formula_names
        return (self.element and names.get((id, True))) or names.get((id, False))

    def value(self, node: Node) -> Any:
        op, args = node.op, node.args
        if op == "literal":
            return node.value
        if op == "name":
            meaning = self.meaning(node.value)
            return meaning.read(self) if meaning else 0
        if op in _ON_VALUES:
            return _ON_VALUES[op](*map(self.value, args))
        if op in _ON_NUMBERS:
            return _ON_NUMBERS[op](*map(self.number, args))
        if op in ("and", "or"):
            return (all if op == "and" else any)(map(self.value, args))
        if op == "if":
            return self.value(args[1] if self.value(args[0]) else args[2])
        if op == "of":
            return owner.value(args[0]) if (owner := self.named(node.value)) else 0
        if op in (*COUNTS, *TOTALS):
            if node not in self._counted:
                self._counted[node] = self._count(node)
            return self._counted[node]
        dice, times = (node, 1) if op == "dice" else (args[1], int(self.number(args[0])))
        return self._roller(dice.value, times) if self._roller and times > 0 else 0

    def number(self, node: Node) -> Number:
        return as_number(self.value(node))

    def _count(self, node: Node) -> Number:
        matching = [each for each in self.members(node.op) if each.value(node.args[0])]
        if node.op in COUNTS:
            return len(matching)
        numbers = [each.number(node.args[1]) for each in matching] or [0]
        return sum(numbers) if node.op == "sum" else max(numbers) if node.op == "highest" else min(numbers)


def as_number(value: Any) -> Number:
    """Return a value as a number. Yes is 1, and no and any text are 0."""
    return value if isinstance(value, Fraction) else int(value) if isinstance(value, int) else 0


def _rounded(number: Number) -> int:
    """Round to the nearest whole number, with halves away from zero, as rulebooks do."""
    return math.floor(abs(Fraction(number)) + Fraction(1, 2)) * (1 if number > 0 else -1)


_ON_VALUES: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "==": operator.eq,
    "!=": operator.ne,
    "list": lambda *items: list(items),
    "in": lambda item, among: item in among if isinstance(among, list) else item == among,
}
_ON_NUMBERS: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "negative": operator.neg},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"ceil": math.ceil, "floor": math.floor, "round": _rounded, "abs": abs, "min": min, "max": max},
    "/": lambda above, below: Fraction(above) / below if below else 0,
    "%": lambda above, below: above % below if below else 0,
    "between": lambda number, low, high: low <= number <= high,
}


def holds(
    game: Game,
    condition: Formula,
    at: Position | None = None,
    *,
    element: Element | None = None,
    stand: Stand | None = None,
) -> bool:
    """Return whether a condition is true, now or at the position `at`. Give a `stand` with its `element`."""
    return condition is None or bool(Scope(game, at, element, stand).value(tree_of(condition)))


def exact(
    game: Game,
    formula: Formula,
    at: Position | None = None,
    *,
    element: Element | None = None,
    stand: Stand | None = None,
) -> Number:
    """Return a formula's number, which may be a fraction."""
    return within_limits(Scope(game, at, element, stand).number(tree_of(formula)))


def whole(
    game: Game,
    formula: Formula,
    at: Position | None = None,
    *,
    element: Element | None = None,
    stand: Stand | None = None,
) -> int:
    """Return a formula's number with any fraction dropped."""
    return int(exact(game, formula, at, element=element, stand=stand))


def whole_among(game: Game, formula: Formula, elements: Container[str]) -> int:
    """Return a formula's whole number as if the elements with these ids were the whole roster."""
    return int(within_limits(Scope(game, among=elements).number(tree_of(formula))))


def needs_a_unit(game: Game, node: Node) -> bool:
    """Return whether a formula can be worked out only for some element or stand."""
    names = game.scenario.formula_names
    return any((each, True) in names and (each, False) not in names for each in names_outside_counts(node))


def within_limits(number: Number) -> Number:
    return min(max(number, LOWEST), HIGHEST)


def elements_matching(game: Game, condition: Formula) -> list[Element]:
    """Return the elements for which a condition holds, in the roster's order, destroyed ones included."""
    tree = tree_of(condition)
    return [each.element for each in Scope(game).members("units") if each.element and each.value(tree)]


def those_matching(game: Game, condition: Formula, elements: Iterable[Element]) -> list[Element]:
    """Return those of some elements for which a condition holds."""
    tree, scope = tree_of(condition), Scope(game)
    return [each for each in elements if scope.about(each).value(tree)]


def stands_matching(game: Game, condition: Formula) -> list[Stand]:
    """Return the stands for which a condition holds, in the roster's order, lost ones included."""
    tree = tree_of(condition)
    return [each.stand for each in Scope(game).members("stands") if each.stand and each.value(tree)]
