"""Keeps counters in step with a side's losses or points, so that a condition can test those."""

import math

from companion.engine.game import Game
from companion.engine.rules import Rules

from .forces.roster import Roster
from .ranges import HIGHEST, LOWEST
from .scoring import lines

# These are separate because points can depend on losses, and so must be counted after them.
losses, points = Rules(), Rules()


@losses.after_action
def count_losses(game: Game) -> None:
    for counter in game.data["counters"]:
        if whose := counter["losses_of"]:
            key = "side" if whose in game.scenario.sides else "element"
            game.state["values"][counter["id"]] = sum(
                stand["lost"]
                for stand in Roster.stands_of(game)
                if stand["element"] and stand.get(key) == whose
            )


@points.after_action
def _count_points(game: Game) -> None:
    for counter in game.data["counters"]:
        if counter["points_of"]:
            total = math.floor(lines.totals(Game(game.scenario, game.state))[counter["points_of"]])
            game.state["values"][counter["id"]] = min(max(total, LOWEST), HIGHEST)
