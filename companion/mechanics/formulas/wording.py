"""Puts a formula into the words that players read."""

from fractions import Fraction
from typing import Any

from companion.engine.game import Game
from companion.engine.rules import FormulaName
from companion.engine.words import figure

from .. import ranges
from .syntax import COMPARISONS, COUNTS, STEP_SIDE, TOTALS, TURN, Formula, Node, required_by, tree_of

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_BINDING = {"if": 0, "or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6, "negative": 7}
_BINDING |= dict.fromkeys((*COMPARISONS, "between", "in", "%", "ceil", "floor", "round", "abs", "roll"), 4)
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_AGAINST_A_FIGURE = {
    **{"==": "{}", "!=": "not {}", ">=": "{} or more", "<=": "{} or less"},
    **{">": "more than {}", "<": "less than {}"},
}
_PHRASES = {
    **{"==": "{} equals {}", "!=": "{} differs from {}", ">=": "{} is at least {}"},
    **{"<=": "{} is at most {}", ">": "{} is more than {}", "<": "{} is less than {}"},
    **{"ceil": "{}, rounded up", "floor": "{}, rounded down", "round": "{}, rounded"},
    "abs": "{}, without its sign",
    "between": "{} is from {} to {}",
    "%": "the remainder of {} ÷ {}",
    "roll": "{1} for each of {0}",
}


def in_words(game: Game, condition: Formula, *, of_unit: bool = False) -> str:
    """Return a condition as the players read it, such as "Night; Alarm: 3 or more"."""
    words, parts = _Words(game, of_unit), required_by(tree_of(condition))
    return "; ".join(_capital(words.condition(part)) for part in parts)


def number_in_words(game: Game, formula: Formula, *, of_unit: bool = False) -> str:
    """Return a number's formula as the players read it, such as "Losses ÷ 2, rounded up"."""
    return _Words(game, of_unit).number(tree_of(formula))


def shown(value: Any) -> str:
    """Return a formula's value as text. A fraction has at most two decimals."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(shown, value)) or "none"
    return figure(round(Fraction(value), 2)) if isinstance(value, int | Fraction) else str(value)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class _Words:
    def __init__(self, game: Game, of_unit: bool) -> None:
        self._game, self._of_unit = game, of_unit

    def condition(self, node: Node, holds: bool = True) -> str:
        op, args = node.op, node.args
        if op == "not":
            return self.condition(args[0], not holds)
        if op == "name" and (meaning := self._meaning(node)):
            if meaning.kind == "adjective":
                return self.number(node) if holds else f"not {self.number(node)}"
            return f"{self.number(node)}: {shown(holds)}"
        if op == "of":
            return f"{self._element(node.value)}: {_Words(self._game, True).condition(args[0], holds)}"
        if op in COMPARISONS:
            return self._comparison(op if holds else _OPPOSITES[op], *args)
        if op not in ("and", "or", "between", "in"):
            return f"{self.number(node)}: {'not 0' if holds else '0'}"
        if not holds:
            return f"not ({self.condition(node)})"
        if op == "in":
            one, among = args if args[1].op != "name" else args[::-1]
            return f"{self.number(one)}: {self.number(among)}"
        if op == "between":
            if self._is_turn(args[0]) and all(type(each.value) is int for each in args[1:]):
                return f"Turn {ranges.shown(args[1].value, args[2].value)}"
            return _PHRASES[op].format(*map(self.number, args))
        parts = (f"({self.condition(e)})" if e.op in ("and", "or") else self.condition(e) for e in args)
        return f" {op} ".join(parts)

    def number(self, node: Node, binding: int = 0) -> str:
        """Return a node's words, in brackets if it binds more loosely than `binding`."""
        words = self._number(node)
        return f"({words})" if _BINDING.get(node.op, 9) < binding else words

    def _number(self, node: Node) -> str:
        op, args = node.op, node.args
        if op in ("literal", "dice"):
            return shown(node.value) if op == "literal" else str(node.value).replace("d", "D", 1)
        if op == "name":
            return meaning.label.rstrip("?") if (meaning := self._meaning(node)) else str(node.value)
        if op == "of":
            return f"{_Words(self._game, True).number(args[0])} of {self._element(node.value)}"
        if op in _SIGNS:
            left, right = self.number(args[0], _BINDING[op]), self.number(args[1], _BINDING[op] + 1)
            return f"{left} {_SIGNS[op]} {right}"
        if op in (*COUNTS, *TOTALS):
            return self._count(node)
        if op in ("min", "max"):
            both = " and ".join(self.number(each, 5) for each in args)
            return f"the {'lowest' if op == 'min' else 'highest'} of {both}"
        if op == "list":
            return " or ".join(map(self.number, args))
        if op == "negative":
            return f"−{self.number(args[0], 7)}"
        if op == "if":
            return f"{self.number(args[1], 1)} if {self.condition(args[0])}, otherwise {self.number(args[2])}"
        if op in ("ceil", "floor", "round", "abs", "%", "roll"):
            return _PHRASES[op].format(*(self.number(each, 5) for each in args))
        return self.condition(node)

    def _comparison(self, op: str, left: Node, right: Node) -> str:
        if right.op != "literal":
            return _PHRASES[op].format(self.number(left, 5), self.number(right, 5))
        if op == "==" and left.value in (STEP_SIDE, "step_side") and right.value in self._game.scenario.sides:
            return f"A step of the {self._game.scenario.sides[right.value]} side"
        if self._is_turn(left) and op in ("==", ">=", "<=", ">", "<"):
            wording = {"==": "Turn {}", ">=": "Turn {} or later", "<=": "Turn {} or earlier"}
            return (wording | {">": "After turn {}", "<": "Before turn {}"})[op].format(shown(right.value))
        return f"{self.number(left)}: {_AGAINST_A_FIGURE[op].format(shown(right.value))}"

    def _count(self, node: Node) -> str:
        inner, roster = _Words(self._game, True), self._game.data["roster"]
        which = ", ".join(inner.condition(each) for each in required_by(node.args[0]))
        what = roster["plural"] if roster and node.op == "stands" else "units"
        counted = f"{what} ({which})" if which else what
        if node.op in COUNTS:
            return counted
        return f"{'total' if node.op == 'sum' else node.op} {inner.number(node.args[1], 7)} of {counted}"

    def _meaning(self, node: Node) -> FormulaName | None:
        names = self._game.scenario.formula_names
        return (names.get((node.value, True)) if self._of_unit else None) or names.get((node.value, False))

    def _element(self, id: str) -> str:
        return _Words(self._game, True).number(Node("name", (), id))

    def _is_turn(self, node: Node) -> bool:
        return node.op == "name" and node.value in (TURN, "turn")
