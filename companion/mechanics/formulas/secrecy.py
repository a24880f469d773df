"""Says who may know a formula's value: only those who see everything that it depends on."""

from collections.abc import Iterator, Sequence

from companion.engine.game import Game, shared_by

from ..forces.roster import Element, Roster
from .evaluation import Scope
from .syntax import COUNTS, TOTALS, Formula, Node, required_by, tree_of

Audience = Sequence[str] | None


def who_knows(game: Game, *formulas: Formula, element: Element | None = None) -> list[str] | None:
    """Return the seats that see every value and unit behind these formulas. None is everyone."""
    scope, trees = Scope(game, element=element), [tree_of(each) for each in formulas if each]
    return shared_by(audience for tree in trees for audience in _audiences(scope, tree, set(), None))


def knows(game: Game, *formulas: Formula, element: Element | None = None) -> bool:
    """Return whether this seat sees every value and unit behind these formulas."""
    return game.sees(who_knows(game, *formulas, element=element))


def _audiences(scope: Scope, node: Node, counted: set[Node], roster: Roster | None) -> Iterator[Audience]:
    if node.op == "name" and (meaning := scope.meaning(node.value)):
        yield meaning.audience(scope)
        if meaning.formula and node not in counted:
            counted.add(node)
            yield from _audiences(scope.about(None), tree_of(meaning.formula), counted, roster)
        if meaning.of_unit and scope.element:
            yield (roster or Roster(scope.game)).audience(scope.element)
    elif node.op == "of":
        if owner := scope.named(node.value):
            yield from _audiences(owner, node.args[0], counted, roster)
    elif node.op not in (*COUNTS, *TOTALS):
        for each in node.args:
            yield from _audiences(scope, each, counted, roster)
    elif node not in counted and scope.game.data["roster"]:
        counted.add(node)
        roster = roster or Roster(scope.game)
        for element in roster.elements:
            if _could_match(member := scope.about(element), node.args[0]):
                yield roster.audience(element)
                for each in node.args:
                    yield from _audiences(member, each, counted, roster)


def _could_match(member: Scope, wanted: Node) -> bool:
    """Return False if what is common knowledge, such as its side, keeps an element out of a count."""
    meanings = (member.meaning(part.value) for part in required_by(wanted) if part.op == "name")
    return all(each.read(member) for each in meanings if each and each.rules_out_openly)
