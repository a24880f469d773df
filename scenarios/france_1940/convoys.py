"""Convoys. Resources that do not get through at the end of a turn are lost as build points."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Rules
from companion.engine.words import figure
from companion.mechanics.scoring import ledger

from .powers import is_out_of_war

rules = Rules()
rules.keeps("out_since", dict[str, int], {})  # the turn in which each power left the war


class Shipment(NamedTuple):
    power: str
    arrive: int
    lost: int


@rules.own_ids
def _ids(data: Any) -> Iterator[tuple[str, str, Collection[str]]]:
    areas = [each["id"] for each in data["ledger"]["tallies"]] if data["ledger"] else []
    yield "arrive_by.KEY", "seat", [each["id"] for each in data["seats"]]
    for place in ("arrive_by.*", "fed_by.KEY", "fed_by.*.*"):
        yield place, "tally of the ledger", areas


def _flows(game: Game, can_ship: dict[str, int]) -> dict[str, int]:
    """Return the resources that pass through each sea area, which are no more than those that reach it."""
    flow, fed_by = dict(can_ship), game.data["own"]["fed_by"]
    # Each pass carries a cut at least one area further down the pipeline.
    for _ in fed_by:
        for area in fed_by.keys() & flow.keys():
            if feeders := [flow[each] for each in fed_by[area] if each in flow]:
                flow[area] = min(flow[area], sum(feeders))
    return flow


def _full_flows(game: Game) -> dict[str, int]:
    return _flows(game, {id: each["start"] for id, each in ledger.declared(game, "tallies").items()})


@rules.on_step
def _record_who_is_out(game: Game) -> None:
    # This hook sees a change only in the next step. If that step opens a turn, the change was in the last.
    turn = game.turn - 1 if game.step.id == "reinforcements" else game.turn
    known = game.state["out_since"]
    powers = game.data["own"]["arrive_by"]
    game.state["out_since"] = {
        power: known.get(power, turn) for power in powers if is_out_of_war(game, power)
    }


def shipments(game: Game, turn: int) -> list[Shipment]:
    """Return what arrives and what is lost in a turn, for each power that was in the war then."""
    flow, full = _flows(game, ledger.page(game, turn)["counts"]), _full_flows(game)
    return [
        Shipment(power, flow[area], max(0, full[area] - flow[area]))
        for power in game.scenario.seats
        if (area := game.data["own"]["arrive_by"].get(power)) in flow
        and not (is_out_of_war(game, power) and turn >= game.state["out_since"].get(power, game.turn))
    ]


@rules.turn_points
def _points_for_lost_resources(game: Game, turn: int) -> Iterator[tuple[str, Fraction, str]]:
    cost = ledger.exact(game.data["own"]["resource_lost"])
    for power, _, lost in shipments(game, turn):
        seat = game.scenario.seats[power]
        yield (
            seat.side or "",
            lost * cost,
            f"{seat.name}'s resources lost at sea ({figure(cost)} each): {lost}",
        )


@rules.panel("pipeline")
def _pipeline_panel(game: Game) -> dict[str, Any]:
    return {
        "flow": _flows(game, ledger.page(game)["counts"]),
        "full": _full_flows(game),
        "shipments": [
            (game.scenario.seats[power].name, arrive, lost)
            for power, arrive, lost in shipments(game, max(game.turn, 1))
        ],
    }


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    counts = ledger.page(game)["counts"]
    convoys = [each for each in game.ledger_data["tallies"] if each["group"] == "convoys"]
    yield Lines(
        "What the convoys can ship",
        [" ".join(f"{each['label']}: {counts[each['id']]} of {each['start']}." for each in convoys)],
    )
