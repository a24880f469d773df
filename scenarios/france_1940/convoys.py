"""Convoys: what does not get through at the end of a turn is lost as build points."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules
from companion.engine.words import figure
from companion.mechanics.ledger import book

from .powers import is_out

rules = Rules()
rules.keeps("out_since", dict[str, int], {})  # the turn from which a power has needed no convoys

A_BUILD_POINT = Fraction(-1, 2)
LAST_LEGS = {
    "commonwealth": "north_atlantic",
    "germany": "baltic",
    "italy": "italian_med",
    "france": "french_med",
}


class Shipment(NamedTuple):
    power: str
    arrive: int
    lost: int


def flows(can_ship: dict[str, int]) -> dict[str, int]:
    """What passes through each sea area. The Commonwealth's feed one another."""
    flow = dict(can_ship)
    flow["central_atlantic"] = min(flow["central_atlantic"], flow["cape_verde"])
    flow["denmark_strait"] = min(flow["denmark_strait"], flow["central_atlantic"] + flow["east_coast"])
    flow["north_atlantic"] = min(flow["north_atlantic"], flow["denmark_strait"])
    return flow


@rules.on_step
def _note_who_is_out(game: Game) -> None:
    # A change is noticed on leaving the step in which it was made, which may have ended a turn.
    known, turn = game.state["out_since"], game.turn - (game.step.id == "reinforcements")
    game.state["out_since"] = {power: known.get(power, turn) for power in LAST_LEGS if is_out(game, power)}


def shipments(game: Game, turn: int) -> list[Shipment]:
    flow, tallies = flows(book.page(game, turn)["counts"]), book.declared(game, "tallies")
    return [
        Shipment(power, flow[area], tallies[area]["start"] - flow[area])
        for power, area in LAST_LEGS.items()
        if not (is_out(game, power) and turn >= game.state["out_since"].get(power, game.turn))
    ]


@rules.turn_points
def _lost_at_sea(game: Game, turn: int) -> Iterator[tuple[str, Fraction, str]]:
    for power, _, lost in shipments(game, turn):
        seat = game.scenario.seats[power]
        what = f"{seat.name}'s resources lost at sea ({figure(A_BUILD_POINT)} each)"
        yield seat.side or "", lost * A_BUILD_POINT, f"{what}: {lost}"


@rules.panel("pipeline")
def _pipeline(game: Game) -> dict[str, Any]:
    return {
        "flow": flows(book.page(game)["counts"]),
        "full": {id: each["start"] for id, each in book.declared(game, "tallies").items()},
        "shipments": [
            (game.scenario.seats[power].name, arrive, lost)
            for power, arrive, lost in shipments(game, max(game.turn, 1))
        ],
    }


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    counts = book.page(game)["counts"]
    convoys = [each for each in game.data["ledger"]["tallies"] if each["group"] == "convoys"]
    yield Lines(
        "What the convoys can ship",
        [" ".join(f"{each['label']}: {counts[each['id']]} of {each['start']}." for each in convoys)],
    )
