"""Tells the referee how much of the order of battle is our guess, and the check which elements it has."""

from collections.abc import Collection, Iterator
from typing import Any

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario import REFEREE
from companion.mechanics.forces.roster import Roster

rules = Rules()


@rules.panel("order_of_battle")
def _order_of_battle_panel(game: Game) -> dict[str, int] | None:
    placeholders = sum(element.record["placeholder"] for element in Roster(game).elements)
    return {"placeholders": placeholders} if game.seat == REFEREE else None


@rules.own_ids
def _ids(data: Any) -> Iterator[tuple[str, str, Collection[str]]]:
    elements = data["roster"]["elements"] if data["roster"] else []
    yield "us_order.*", "US element", [each["id"] for each in elements if each["side"] == "us"]
    yield "patrols_rejoin", "element", [each["id"] for each in elements]
