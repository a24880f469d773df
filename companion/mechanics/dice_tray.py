"""The dice tray, for any roll that the scenario does not know."""

import re
from contextlib import suppress

from companion.engine.errors import Refused, require
from companion.engine.fields import Field, Text, Toggle, Whole
from companion.engine.game import Game
from companion.engine.rules import ANY_SIDE, Rules

from .dice import own_dice
from .dice.notation import MOST_DICE, Throw, read_throw

rules = Rules()
rules.let_without_referee(ANY_SIDE, "roll_dice")


def _fields(game: Game) -> list[Field]:
    return [
        Whole("sides", "Sides", 6, 2, 100),
        Whole("count", "How many dice", 1, 1, MOST_DICE),
        Text("purpose", "What for (optional)", "", may_be_empty=True),
        Toggle("secret", "Keep it secret"),
        Text("roll", "Other dice, such as 2D6+1", "", may_be_empty=True),
    ]


def _throw(roll: str, count: int) -> Throw:
    """Return the dice for a notation. `count` is their number, unless the notation begins with its own."""
    try:
        throw = read_throw(roll)
        return read_throw(f"{count}{throw}") if re.match(r"d", roll, re.IGNORECASE) else throw
    except ValueError as error:
        raise Refused(str(error), "roll") from None


@rules.action("Roll", fields=_fields, rolls=lambda game: True, after_the_end=True)
def roll_dice(game: Game, sides: int, count: int, purpose: str, secret: bool, roll: str) -> str:
    require(not roll or sides == 6, "Give either the sides or the other dice, not both.", "roll")
    throw = _throw(own_dice.spelt_out(game.data, roll) or f"D{sides}", count)
    if all(term.digits == 2 for term in throw.terms):
        game.dice.split_typed_digits()
    _, rolls = throw.roll(game.dice, purpose or "the dice tray")
    name = own_dice.named(game.data, str(throw))
    game.log(
        f"{name}{f' for {purpose}' if purpose else ''}: {throw.working(rolls)}",
        *rolls,
        audience=[game.seat] if secret else None,
    )
    return f"the {name[:60]}"


def notation_in(logged: str) -> str | None:
    """Return the dice that a log entry of the tray begins with, or None for any other entry."""
    with suppress(ValueError):
        return str(read_throw(re.split(": | for ", logged)[0]))
    return None
