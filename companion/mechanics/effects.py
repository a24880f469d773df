"""What a lever, an event or a table's row can change: a flag, a counter, the roster."""

from collections.abc import Mapping
from typing import Any

from companion.engine.game import Game

from .rosters.roster import Roster, Stand


def apply(game: Game, effects: Mapping[str, Any] | None) -> list[Stand]:
    """Returns the stands that it adds, which are for this game only."""
    if not effects:
        return []
    values = game.state["values"]
    if effects["flag"]:
        values[effects["flag"]] = True
    if counter := next((each for each in game.data["counters"] if each["id"] == effects["counter"]), None):
        values[counter["id"]] = min(
            max(values[counter["id"]] + effects["by"], counter["least"]), counter["most"]
        )
    if not effects["stands"]:
        return []
    roster = Roster(game)
    if effects["joins"]:
        element = roster.ensure(
            next(each for each in game.data["roster"]["elements"] if each["id"] == effects["joins"])
        )
    else:
        element = roster.muster(effects["element"])
    return roster.recruit(element, effects["stands"], for_good=False)
