"""Parses a formula, such as `ceil(losses / 2)` or `night or turn >= 6`, into a tree. Nothing is run here."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from companion.engine.scenario_data import ConditionData

from ..dice.notation import DICE_TERM

LONGEST, DEEPEST = 400, 30


class Node(NamedTuple):
    """One part of a formula: an operator or a function with its `args`, or a leaf with its `value`.

    The leaves are "literal", "name" and "dice". An "of" is `tiger.pins`, and its value is the element's id.
    """

    op: str
    args: tuple["Node", ...] = ()
    value: Any = None


# A `when`, a number, a formula's text or tree, or nothing.
Formula = ConditionData | str | int | Node | None

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
COUNTS = ("units", "stands")
TOTALS = ("sum", "highest", "lowest")
# Each function's fewest and most arguments, and an example of it.
FUNCTIONS = {
    **{name: (1, 1, f"{name}(losses / 2)") for name in ("ceil", "floor", "round", "abs")},
    **{name: (2, LONGEST, f"{name}(alarm, 3)") for name in ("min", "max")},
    **{name: (0, LONGEST, f"{name}(red, alive)") for name in COUNTS},
    **{name: (1, LONGEST, f"{name}(pins, red)") for name in TOTALS},
    "roll": (2, 2, "roll(strength, D6)"),
}
# A `when` in the form of a table names things by their kind, so that no other name can hide them.
VALUE, MARK, STEP_SIDE, TURN = "value:", "mark:", "step:side", "step:turn"
ACTOR, TARGET, ENEMY = "actor", "target", "enemy"

_OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.And: "and", ast.Or: "or"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.In: "in", ast.NotIn: "not in", ast.Not: "not", ast.USub: "negative"},
}
_SIGNS = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!=", "×": "*", "÷": "/", "−": "-", "–": "-"}
KEYWORDS = ("and", "or", "not", "if", "else", "in")
_TRUTHS = {"true": True, "false": False}
_TOKEN = re.compile(
    rf"""(?P<text>'[^']*'|"[^"]*"|‘[^’]*’|“[^”]*”)
    |(?P<dice>(?-x:{DICE_TERM.pattern}))
    |(?P<number>[0-9]+(?:\.[0-9]+)?)
    |(?P<word>[^\W0-9]\w*)
    |(?P<sign>[<>=!]=|<>|\*\*|//|&&|\|\||\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_INSTEAD = {
    **dict.fromkeys(("&", "&&"), "Write “and”."),
    **dict.fromkeys(("|", "||"), "Write “or”."),
    **dict.fromkeys(("**", "^"), "Multiply with *."),
    **dict.fromkeys("'\"‘“", "Close the quotation marks."),
    **dict.fromkeys("[]{}", "Use round brackets."),
    "!": "Write “not”.",
    "//": "Write floor(a / b).",
    "?": "Write it as: 2 if night else 1.",
}
_EXAMPLES = "Formulas look like these: turn >= 6, night and not alarm, ceil(losses / 2), 2 if night else 1."


@lru_cache(maxsize=1024)
def parse(written: str) -> Node:
    """Return a formula's tree. Raise ValueError with a message for the author."""
    if len(written) > LONGEST:
        raise ValueError(f"That is {len(written)} characters; a formula's limit is {LONGEST}.")
    leaves: list[Node] = []
    source = " ".join(_as_python(token, leaves) for token in _TOKEN.finditer(written))
    if source.count("(") != source.count(")"):
        raise ValueError(f"The brackets in “{written[:60]}” do not pair up. Give each ( its ).")
    try:
        return _convert(ast.parse(source, mode="eval").body, leaves, 0)
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"“{written[:60]}” is not a formula. {_advice(written)}") from None


def _advice(written: str) -> str:
    if re.search(r"\bif\b", written) and not re.search(r"\S\s+if\b.*\belse\b", written):
        return "Write a choice as: 2 if night else 1."
    if re.search(r"[0-9]\+\s*(\)|$|and\b|or\b)", written):
        return "Write “3 or more” as >= 3."
    if re.search(r"=[<>]", written):
        return "Write >= or <=, with the = second."
    return "Multiply with *." if re.search(r"\sx\s", written) else _EXAMPLES


def _as_python(token: re.Match[str], leaves: list[Node]) -> str:
    """Return a token as Python reads it. A leaf becomes a numbered name, so that any id is allowed."""
    text, kind = token[0], token.lastgroup
    if kind == "sign":
        if text not in (*_SIGNS, *COMPARISONS, *"+-*/%(),."):
            raise ValueError(f"A formula cannot hold “{text}”. {_INSTEAD.get(text, _EXAMPLES)}")
        return _SIGNS.get(text, text)
    if text.lower() in KEYWORDS:
        return text.lower()
    if kind == "number":
        if len(text) > 9:
            raise ValueError(f"The number {text[:20]} is too long. Give at most 9 digits.")
        leaves.append(literal(Fraction(text) if "." in text else int(text)))
    elif kind == "word":
        leaves.append(literal(_TRUTHS[text.lower()]) if text.lower() in _TRUTHS else name(text.lower()))
    else:
        leaves.append(Node("dice", value=text) if kind == "dice" else literal(text[1:-1]))
    return f"_{len(leaves) - 1}"


def _convert(node: ast.expr, leaves: list[Node], depth: int) -> Node:
    if depth > DEEPEST:
        raise ValueError("The formula has too many parts. Let a counter with a `formula` hold some of them.")

    def each(*inner: ast.expr) -> tuple[Node, ...]:
        return tuple(_convert(one, leaves, depth + 1) for one in inner)

    def word(id: str) -> str:
        if (leaf := leaves[int(id[1:])]).op != "name":
            raise SyntaxError
        return str(leaf.value)

    match node:
        case ast.Name(id):
            return leaves[int(id[1:])]
        case ast.Attribute(ast.Name(owner), attribute):
            return Node("of", (name(word(attribute)),), word(owner))
        case ast.UnaryOp(ast.UAdd(), operand):
            return each(operand)[0]
        case ast.UnaryOp(op, operand):
            (inner,) = each(operand)
            if isinstance(op, ast.USub) and type(inner.value) in (int, Fraction):
                return literal(-inner.value)
            return Node(_OPERATORS[type(op)], (inner,))
        case ast.BinOp(left, op, right):
            return Node(_OPERATORS[type(op)], each(left, right))
        case ast.BoolOp(op, operands):
            return Node(_OPERATORS[type(op)], each(*operands))
        case ast.IfExp(test, body, otherwise):
            return Node("if", each(test, body, otherwise))
        case ast.Compare(low, [ast.LtE(), ast.LtE()], [middle, high]):
            return Node("between", each(middle, low, high))
        case ast.Compare(left, [ast.In() | ast.NotIn() as op], [right]):
            among = Node("list", each(*right.elts)) if isinstance(right, ast.Tuple) else each(right)[0]
            found = Node("in", (*each(left), among))
            return found if isinstance(op, ast.In) else Node("not", (found,))
        case ast.Compare(left, [op], [right]):
            return Node(_OPERATORS[type(op)], each(left, right))
        case ast.Compare():
            raise ValueError("Join two comparisons with “and”, or write a range as 3 <= turn <= 5.")
        case ast.Call(ast.Name(id), arguments, []):
            return _call(word(id), each(*arguments))
    raise SyntaxError


def _call(function: str, args: tuple[Node, ...]) -> Node:
    if function not in FUNCTIONS:
        near = ["units"] if function == "count" else get_close_matches(function, FUNCTIONS, 1)
        hint = f"Did you mean {FUNCTIONS[near[0]][2]}?" if near else f"Choose from: {', '.join(FUNCTIONS)}."
        raise ValueError(f"There is no function “{function[:60]}”. {hint}")
    fewest, most, example = FUNCTIONS[function]
    if not fewest <= len(args) <= most or (function == "roll" and args[1].op != "dice"):
        raise ValueError(f"Write “{function}” like this: {example}.")
    if function in COUNTS:
        return Node(function, (Node("and", args),))
    return Node(function, (Node("and", args[1:]), args[0]) if function in TOTALS else args)


def literal(value: Any) -> Node:
    return Node("literal", (), value)


def name(id: str) -> Node:
    return Node("name", (), id)


def value_named(id: str) -> Node:
    """Return the formula for an option, flag, counter or secret."""
    return name(VALUE + id)


def tree_of(formula: Formula) -> Node:
    """Return the tree of a formula, of a plain number or of a `when`. A `when` that is left out is true."""
    if isinstance(formula, str):
        return parse(formula)
    if isinstance(formula, Node):
        return formula
    if not isinstance(formula, dict):
        return literal(True if formula is None else formula)
    parts = []
    if formula["turns"]:
        parts.append(Node("between", (name(TURN), *map(literal, formula["turns"]))))
    if formula["marked"]:
        parts.append(name(MARK + formula["marked"]))
    if formula["side"]:
        parts.append(Node("==", (name(STEP_SIDE), literal(formula["side"]))))
    parts += [name(VALUE + id) for id in formula["flag"]]
    parts += [Node("not", (name(VALUE + id),)) for id in formula["unless"]]
    for op, wanted in (("==", formula["equals"]), (">=", formula["at_least"]), ("<=", formula["at_most"])):
        parts += [Node(op, (name(VALUE + id), literal(value))) for id, value in wanted.items()]
    if formula["formula"]:
        parts.append(parse(formula["formula"]))
    return parts[0] if len(parts) == 1 else Node("and", tuple(parts))


def nodes_in(node: Node) -> Iterator[Node]:
    """Yield a node and every node under it."""
    yield node
    for each in node.args:
        yield from nodes_in(each)


def required_by(node: Node) -> list[Node]:
    """Return the parts of a condition that must all hold: those that `and` joins at its top."""
    return [part for each in node.args for part in required_by(each)] if node.op == "and" else [node]


def has_dice(*formulas: Formula) -> bool:
    return any(node.op == "dice" for each in formulas for node in nodes_in(tree_of(each)))


def names_in(*formulas: Formula) -> list[str]:
    """Return the names that formulas use, in order."""
    found = (node.value for each in formulas for node in nodes_in(tree_of(each)) if node.op == "name")
    return [each.removeprefix(VALUE) for each in found]


def names_outside_counts(node: Node) -> set[str]:
    """Return the names that a formula uses of its own unit or of the game, and not of other units."""
    if node.op in (*COUNTS, *TOTALS, "of"):
        return set()
    return {node.value} if node.op == "name" else set().union(*map(names_outside_counts, node.args))


def first_turn(condition: Formula) -> int:
    """Return the first turn that a condition allows, such as 3 for `turn >= 3 and night`."""
    firsts = [
        int(part.args[1].value) + (part.op == ">")
        for part in required_by(tree_of(condition))
        if part.op in ("between", ">=", ">", "==")
        and part.args[0] in (name(TURN), name("turn"))
        and type(part.args[1].value) is int
    ]
    return max(firsts, default=1)
