"""The API's list of the elements on the table, with their commanders and casualty bands."""

from typing import Any

from companion.engine.game import Game
from companion.engine.rules import Rules

from ..roster import Roster
from .bands import modifiers
from .command import is_commander

rules = Rules()


@rules.fact("elements")
def elements_fact(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "id": element.id,
            "name": element.name,
            "side": element.side,
            "seat": element.seat,
            "stands": [
                {
                    "id": stand["id"],
                    "name": stand["name"],
                    "commander": is_commander(game, stand),
                    "status": stand["status"],
                }
                for stand in element.active
            ],
            "losses": len(element.lost),
            "band_modifier": modifiers(game, element).total,
        }
        for element in Roster(game).visible()
        if element.on_table
    ]
