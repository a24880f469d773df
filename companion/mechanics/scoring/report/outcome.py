"""Who played each side, what they lost, and what followed. The verdict and the report both tell of these."""

import re
from collections.abc import Mapping

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from companion.engine.sequence import verdict
from companion.engine.words import listed

from ...forces.roster import Roster
from .. import lines

rules = Rules()

_PLACEHOLDER = re.compile(r"Player \d+")


def _is_a_name(player: str) -> bool:
    return bool(player) and not _PLACEHOLDER.fullmatch(player)


@rules.panel("players")
def players(game: Game) -> dict[str, str]:
    """Return the players that the game itself knows, by seat: its commanders, and any on its roster."""
    commanders = {each["seat"]: each["name"] for each in game.commanders}
    # The desk asks this of every table, and few rosters name anyone.
    named = {each["player"] for each in game.state["elements"]} if game.data["roster"] else set()
    elements = Roster(game).visible() if any(map(_is_a_name, named)) else []
    found = {}
    for side in game.scenario.sides:
        typed = dict.fromkeys(each.record["player"] for each in elements if each.side == side)
        names = list(filter(_is_a_name, typed))
        if names and (seats := game.scenario.seats_of(side)):
            found[seats[0]] = ", ".join(names)
    return found | commanders


def players_of(scenario: Scenario, side: str | None, by_seat: Mapping[str, str]) -> str:
    """Return the names of a side's players as a phrase, which is empty if none is known."""
    seats = [
        seat for seat in by_seat if side and scenario.is_seat(seat) and scenario.seats[seat].side == side
    ]
    return listed(dict.fromkeys(by_seat[seat] for seat in seats))


def losses(game: Game) -> dict[str, int]:
    """Return how many stands each side on the roster has lost. Until the game is over, return nothing."""
    lost: dict[str, int] = {}
    for element in Roster(game).elements if game.over and game.data["roster"] else ():
        lost[element.side] = lost.get(element.side, 0) + len(element.lost)
    return lost


@rules.panel("aftermath")
def aftermath(game: Game) -> str | None:
    """Return what the scenario says follows from the result, once the game is at its verdict."""
    has_bands = (game.data["ledger"] or game.data["score"]) and lines.bands(game)
    if game.step is not game.scenario.verdict or not has_bands:
        return None
    # An ending may have overruled the points, and then no band gave the result.
    text = (game.state["result"] or verdict(game))["text"]
    for band in lines.bands(game):
        # Release 0.1.0 put the points after a comma.
        if text.startswith((f"{band['text']} (", f"{band['text']}, ")):
            return band["aftermath"]
    return None
