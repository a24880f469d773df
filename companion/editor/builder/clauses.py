"""Takes a condition apart into clauses that read as sentences, and writes clauses back as a formula."""

from fractions import Fraction
from typing import Any, NamedTuple

from marshmallow import ValidationError

from companion.mechanics import formulas
from companion.mechanics.formulas.syntax import (
    COMPARISONS,
    COUNTS,
    MARK,
    STEP_SIDE,
    TOTALS,
    TURN,
    VALUE,
    Node,
    literal,
    required_by,
    tree_of,
)
from companion.mechanics.ranges import HIGHEST, LOWEST
from companion.scenario_files.schema.common import Condition

from .names import Names

YES, NO = "yes", "no"
_PLAIN_NAMES = {TURN: "turn", STEP_SIDE: "step_side"}
_SINGLE = ("name", "literal", "dice", "of", "list")


class Clause(NamedTuple):
    """A subject that is tested: for holding or not, or by a comparison with a value."""

    subject: Node
    test: str  # This is YES, NO or one of COMPARISONS.
    value: Node | None = None

    def tree(self) -> Node:
        if self.value is not None:
            return Node(self.test, (self.subject, self.value))
        return self.subject if self.test == YES else Node("not", (self.subject,))


def tree_or_none(condition: Any) -> Node | None:
    """Return the tree of a `when` or a formula as it is written, or None if it has a fault."""
    try:
        return _plain(tree_of(Condition().load(condition) if isinstance(condition, dict) else str(condition)))
    except (ValidationError, ValueError):
        return None


def _plain(node: Node) -> Node:
    """Return a tree with the names that a formula would have, in place of those of a `when` with keys."""
    if node.op == "name":
        return node._replace(
            value=_PLAIN_NAMES.get(node.value, node.value.removeprefix(VALUE).removeprefix(MARK))
        )
    return node._replace(args=tuple(map(_plain, node.args)))


def clauses_of(tree: Node) -> tuple[str, list[Clause]]:
    """Return the word that joins a condition's clauses, and the clauses."""
    if tree.op == "or":
        return "or", [_clause(each) for each in tree.args]
    return "and", [_clause(each) for part in required_by(tree) for each in _ends_of(part)]


def _ends_of(node: Node) -> list[Node]:
    """Return a range as a comparison for each of its ends, and any other node as it is."""
    if node.op != "between":
        return [node]
    subject, low, high = node.args
    if low == high:
        return [Node("==", (subject, low))]
    ends = ((">=", low, LOWEST), ("<=", high, HIGHEST))
    return [Node(op, (subject, end)) for op, end, open_end in ends if end != literal(open_end)]


def _clause(node: Node) -> Clause:
    if node.op in COMPARISONS and isinstance(node.args[1].value, bool):
        return Clause(node.args[0], YES if node.args[1].value == (node.op == "==") else NO)
    if node.op in COMPARISONS:
        return Clause(node.args[0], node.op, node.args[1])
    return Clause(node.args[0], NO) if node.op == "not" else Clause(node, YES)


def written(node: Node) -> str:
    """Return the formula whose tree this is."""

    def inner(each: Node) -> str:
        is_call = each.op.isalpha() and each.op not in ("and", "or", "not", "if", "in", "between", "negative")
        is_a_condition = each.op in (*COMPARISONS, "not", "in", "between") and node.op in ("and", "or")
        return written(each) if each.op in _SINGLE or is_call or is_a_condition else f"({written(each)})"

    op, args = node.op, [inner(each) for each in node.args]
    if op == "literal":
        return _literal(node.value)
    if op in ("name", "dice"):
        return str(node.value)
    if op in (*COUNTS, *TOTALS):
        return f"{op}({', '.join(map(written, (*node.args[1:], *node.args[0].args)))})"
    forms = {
        "of": f"{node.value}.{{}}",
        "not": "not {}",
        "negative": "-{}",
        "if": "{1} if {0} else {2}",
        "between": "{1} <= {0} <= {2}",
    }
    if op in forms:
        return forms[op].format(*args)
    if op in ("and", "or", "in") or not op.isalpha():
        return f" {op} ".join(args)
    return f"{'' if op == 'list' else op}({', '.join(map(written, node.args))})"


def _literal(value: Any) -> str:
    if isinstance(value, str):
        return f'"{value}"' if "'" in value else f"'{value}'"
    return str(float(value) if isinstance(value, Fraction) else value).lower()


def in_words(condition: Any, names: Names, *, of_unit: bool = False) -> str:
    """Return a condition as the players would read it."""
    tree = tree_or_none(condition)
    return formulas.in_words(names.game, tree, of_unit=of_unit) if tree else "a condition with a problem"


def amount_in_words(amount: Any, names: Names) -> str:
    tree = tree_or_none(amount)
    return formulas.number_in_words(names.game, tree, of_unit=True) if tree else str(amount)
