"""Convoys: what does not get through at the end of a turn is lost as build points."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules
from companion.engine.words import figure
from companion.mechanics.scoring import ledger

from .powers import is_out

rules = Rules()
rules.keeps("out_since", dict[str, int], {})  # the turn from which a power has needed no convoys


class Shipment(NamedTuple):
    power: str
    arrive: int
    lost: int


def _flows(game: Game, can_ship: dict[str, int]) -> dict[str, int]:
    """What passes through each sea area. A cut works its way down the pipeline, one area to a pass."""
    flow, fed_by = dict(can_ship), game.data["own"]["fed_by"]
    for _ in fed_by:
        for area in fed_by.keys() & flow.keys():
            if feeders := [flow[each] for each in fed_by[area] if each in flow]:
                flow[area] = min(flow[area], sum(feeders))
    return flow


def _uncut(game: Game) -> dict[str, int]:
    return _flows(game, {id: each["start"] for id, each in ledger.declared(game, "tallies").items()})


@rules.on_step
def _note_who_is_out(game: Game) -> None:
    # A change is noticed on leaving the step in which it was made, which may have ended a turn.
    known, turn = game.state["out_since"], game.turn - (game.step.id == "reinforcements")
    powers = game.data["own"]["arrive_by"]
    game.state["out_since"] = {power: known.get(power, turn) for power in powers if is_out(game, power)}


def shipments(game: Game, turn: int) -> list[Shipment]:
    flow, full = _flows(game, ledger.page(game, turn)["counts"]), _uncut(game)
    return [
        Shipment(power, flow[area], max(0, full[area] - flow[area]))
        for power in game.scenario.seats
        if (area := game.data["own"]["arrive_by"].get(power)) in flow
        and not (is_out(game, power) and turn >= game.state["out_since"].get(power, game.turn))
    ]


@rules.turn_points
def _lost_at_sea(game: Game, turn: int) -> Iterator[tuple[str, Fraction, str]]:
    cost = ledger.exact(game.data["own"]["resource_lost"])
    for power, _, lost in shipments(game, turn):
        seat = game.scenario.seats[power]
        yield (
            seat.side or "",
            lost * cost,
            f"{seat.name}'s resources lost at sea ({figure(cost)} each): {lost}",
        )


@rules.panel("pipeline")
def _pipeline(game: Game) -> dict[str, Any]:
    return {
        "flow": _flows(game, ledger.page(game)["counts"]),
        "full": _uncut(game),
        "shipments": [
            (game.scenario.seats[power].name, arrive, lost)
            for power, arrive, lost in shipments(game, max(game.turn, 1))
        ],
    }


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    counts = ledger.page(game)["counts"]
    convoys = [each for each in game.ledger_data["tallies"] if each["group"] == "convoys"]
    yield Lines(
        "What the convoys can ship",
        [" ".join(f"{each['label']}: {counts[each['id']]} of {each['start']}." for each in convoys)],
    )
