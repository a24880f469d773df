"""A verdict by conditions, in place of points: the first ending that holds is the result."""

from companion.engine.game import Game
from companion.engine.rules import Result, Rules

rules = Rules()


@rules.verdicts
def _first_that_holds(game: Game) -> Result:
    for ending in game.data["endings"]:
        if game.holds(ending["when"]):
            return Result(winner=ending["winner"], text=ending["text"])
    return Result(winner=None, text="No winner")
