"""Stores the number of each counter that has a `formula`, for pages, sheets and the API to show."""

from companion.engine.game import Game
from companion.engine.rules import Rules

from .evaluation import Scope
from .names import worked_out

rules = Rules()


@rules.after_action
def _work_out_counters(game: Game) -> None:
    scope = Scope(game)
    game.state["values"] |= {
        each["id"]: worked_out(each, scope) for each in game.data["counters"] if each["formula"]
    }
