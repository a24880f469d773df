"""Works out formulas that hold dice, such as `2D6 + quality`, while an action runs."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from companion.engine.dice import Roll
from companion.engine.game import Game

from ..dice.notation import read_throw
from ..dice.throws import Throw, roll_together
from ..forces.roster import Element, Stand
from .evaluation import Scope, as_number, within_limits
from .syntax import Formula, Node, has_dice, tree_of

MOST_THROWS = 40  # One formula throws its dice terms no more often than this.

Rolled = tuple[int, list[Roll]]


class Wanted(NamedTuple):
    """A formula to roll, the label of its dice, and the unit that it is rolled for."""

    formula: Formula
    label: str
    element: Element | None = None
    stand: Stand | None = None


def roll(
    game: Game, formula: Formula, label: str, *, element: Element | None = None, stand: Stand | None = None
) -> Rolled:
    """Return a formula's whole number, and the dice that were rolled for it. A condition gives 1 or 0."""
    return roll_each(game, [Wanted(formula, label, element, stand)])[0]


def roll_each(game: Game, wanted: Sequence[Wanted]) -> list[Rolled]:
    """Roll several formulas, so that real dice are typed on one screen."""
    return [(_whole(value), rolls) for value, rolls in values_of(game, wanted)]


def values_of(game: Game, wanted: Sequence[Wanted]) -> list[tuple[Any, list[Roll]]]:
    """Do as `roll_each`, but return each value as it is, which may be text or a fraction."""
    throws = [[(throw, each.label) for throw in throws_in(game, each)] for each in wanted]
    together = [throw for each in throws for throw in each]
    # A formula with no dice can be worked out while no action runs, when the game has no `dice`.
    rolled = iter(roll_together(game.dice, together) if together else ())
    return [
        _value_of(game, each, list(islice(rolled, len(own))))
        for each, own in zip(wanted, throws, strict=True)
    ]


def throws_in(game: Game, wanted: Wanted) -> list[Throw]:
    """Return the throws that a formula is sure to need. It may need more once those are known."""
    scope = Scope(game, None, wanted.element, wanted.stand)
    return [read_throw(each) for each in islice(_certain(scope, tree_of(wanted.formula)), MOST_THROWS)]


def total_of(game: Game, wanted: Wanted, rolled: Sequence[Rolled]) -> Rolled:
    """Finish a roll, given the result of each of `throws_in`. Any further dice are rolled here."""
    value, rolls = _value_of(game, wanted, rolled)
    return _whole(value), rolls


def _whole(value: Any) -> int:
    return int(within_limits(as_number(value)))


def _certain(scope: Scope, node: Node) -> Iterator[str]:
    """Yield the dice that are rolled whatever any other dice show."""
    if node.op == "dice":
        yield node.value
    elif node.op in ("and", "or"):
        for each in node.args:
            yield from _certain(scope, each)
            if has_dice(each) or bool(scope.value(each)) == (node.op == "or"):
                return
    elif node.op in ("if", "roll") and has_dice(node.args[0]):
        yield from _certain(scope, node.args[0])
    elif node.op == "if":
        yield from _certain(scope, node.args[1 if scope.value(node.args[0]) else 2])
    elif node.op == "roll":
        yield from [node.args[1].value] * int(within_limits(scope.number(node.args[0])))
    else:
        for each in node.args:
            yield from _certain(scope, each)


def _value_of(game: Game, wanted: Wanted, rolled: Sequence[Rolled]) -> tuple[Any, list[Roll]]:
    made = list(rolled)
    unused = list(zip(throws_in(game, wanted), (total for total, _ in made), strict=True))

    def roller(dice: str, times: int) -> int:
        throw = read_throw(dice)
        ready = [each for each in unused if each[0] == throw][:times]
        for each in ready:
            unused.remove(each)
        missing = min(times - len(ready), MOST_THROWS - len(made))
        more = roll_together(game.dice, [(throw, wanted.label)] * missing)
        made.extend(more)
        return sum(total for _, total in ready) + sum(total for total, _ in more)

    value = Scope(game, None, wanted.element, wanted.stand, roller).value(tree_of(wanted.formula))
    return value, [each for _, rolls in made for each in rolls]
