"""Says who belongs to each of a scenario's arrivals, and keeps each arrival's progress in this turn."""

from typing import Any, Literal, TypedDict

from companion.engine.fields import Option
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from companion.engine.scenario_data import ArrivalData, ScenarioData

from ... import formulas
from ..panels import signs
from ..roster import Roster, Stand, Unit, elements_where

Manner = Literal["call", "together", "one by one"]


class Sent(TypedDict):
    """An element or a stand that was sent for in this turn."""

    unit: str
    name: str
    entry: str | None


class Progress(TypedDict):
    """What has happened to one arrival, in the latest turn in which anything did."""

    turn: int
    tried: bool  # Its call or its `reinforce` has been made.
    faces: list[int]
    rolled: dict[str, int]  # It holds the total that was rolled for each unit.
    answer: str  # It says how the call went.
    allowed: int | None  # This many may come one by one. It is None until it is rolled or corrected.
    came: list[Sent]


class OnTheWay(TypedDict):
    arrival: str
    turn: int  # It enters in this turn.
    entry: str | None


rules = Rules()
rules.keeps("arriving", dict[str, Progress], {})
rules.keeps("on_the_way", dict[str, OnTheWay], {})  # The key is the id of an element or a stand.


def declared(data: ScenarioData) -> list[ArrivalData]:
    """Return a scenario's arrivals, with those that it lists under the older heading `reinforcements`."""
    taken = {each["id"] for each in data["arrivals"]}
    older = (
        each | {"id": f"{each['id']} again"} if each["id"] in taken else each
        for each in data["reinforcements"]
    )
    return [*older, *data["arrivals"]]


def manner(arrival: ArrivalData) -> Manner:
    """Return whether a side calls for the units, they come together, or the player brings them one by one."""
    if arrival["call"]:
        return "call"
    is_limited = arrival["roll"] or arrival["each_turn"] is not None
    return "one by one" if is_limited or (arrival["pool"] and not has_a_target(arrival)) else "together"


def has_a_target(arrival: ArrivalData) -> bool:
    return arrival["needs"] is not None or arrival["up_to"] is not None


def in_this_step(game: Game, wanted: Manner) -> list[ArrivalData]:
    return [each for each in declared(game.data) if each["step"] == game.step.id and manner(each) == wanted]


def heading(arrival: ArrivalData) -> str:
    return arrival["label"][:1].upper() + arrival["label"][1:]


def no_progress(turn: int) -> Progress:
    return Progress(turn=turn, tried=False, faces=[], rolled={}, answer="", allowed=None, came=[])


def progress(game: Game, arrival: ArrivalData) -> Progress:
    """Return an arrival's progress in this turn, to read."""
    known: Progress | None = game.state["arriving"].get(arrival["id"])
    return known if known and known["turn"] == game.turn else no_progress(game.turn)


def stored_progress(game: Game, arrival: ArrivalData) -> Progress:
    """Return an arrival's progress in this turn, to change."""
    now = game.state["arriving"][arrival["id"]] = progress(game, arrival)
    return now


def waiting(game: Game, pool: str) -> list[Stand]:
    """Return the stands that wait in a pool."""
    return [
        each
        for each in Roster.stands_of(game)
        if each["pool"] == pool and each["element"] and not each["lost"]
    ]


def members(game: Game, arrival: ArrivalData) -> list[Unit]:
    """Return an arrival's elements, on the table or not, or its stands that wait or came in this turn."""
    if not game.data["roster"]:
        return []
    if pool := arrival["pool"]:
        roster = Roster(game)
        ids = {each["id"] for each in waiting(game, pool)}
        ids |= {each["unit"] for each in progress(game, arrival)["came"]}
        stands = (each for each in roster.stands if each["id"] in ids)
        return [Unit(roster[home], each) for each in stands if (home := each["element"])]
    named, who = arrival["elements"], arrival["who"]
    found = elements_where(game, lambda record: record["reinforcement"] or record["id"] in named)
    elements = [found[id] for id in named if id in found]
    if who:
        elements += formulas.those_matching(game, who, (e for e in found.values() if e.id not in named))
    order = arrival["order"]
    elements.sort(key=lambda each: order.index(each.id) if each.id in order else len(order))
    return [Unit(each) for each in elements]


def is_here(unit: Unit) -> bool:
    return not unit.stand["pool"] if unit.stand else unit.element.on_table


def off_table(game: Game, arrival: ArrivalData) -> list[Unit]:
    return [each for each in members(game, arrival) if not is_here(each)]


def to_send_for(game: Game, arrival: ArrivalData) -> list[Unit]:
    """Return an arrival's units that are neither on the table nor on their way."""
    return [each for each in off_table(game, arrival) if each.id not in game.state["on_the_way"]]


def audience(game: Game, unit: Unit) -> list[str] | None:
    return Roster(game).audience(unit.element)


def visible(game: Game, units: list[Unit]) -> list[Unit]:
    roster = Roster(game) if units else None
    return [each for each in units if roster and game.sees(roster.audience(each.element))]


def as_option(game: Game, stand: Stand) -> Option:
    """Return a stand as an option. The label shows its marks, which matter to the choice."""
    return Option(stand["id"], f"{stand['name']} {signs(game, stand)}".strip())


def unit_option(game: Game, unit: Unit, barred: str | None = None) -> Option:
    return Option(unit.id, as_option(game, unit.stand).label if unit.stand else unit.name, barred)


@rules.invariants
def _arrivals_are_declared(game: Game) -> bool:
    named = {*game.state["arriving"], *(each["arrival"] for each in game.state["on_the_way"].values())}
    return named <= {each["id"] for each in declared(game.data)}


@rules.version_1_upgrades
def _join_the_records(state: dict[str, Any], scenario: Scenario) -> None:
    ids = {each["name"]: each["id"] for each in state.get("stands", ())}
    arriving = state["arriving"] = {
        id: no_progress(0) | old | {"came": [{"unit": ids.get(e["name"], ""), **e} for e in old["came"]]}
        for id, old in state.get("arriving", {}).items()
    }
    attempts = state.pop("reinforcing", {})
    for older, today in zip(scenario.data["reinforcements"], declared(scenario.data), strict=False):
        if older["id"] in attempts:
            arriving[today["id"]] = no_progress(0) | attempts[older["id"]] | {"tried": True}
