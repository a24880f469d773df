"""Gives elements to commanders: by hand, dealt evenly, or handed over."""

from collections.abc import Iterator, Sequence
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Several
from companion.engine.game import Game, shared_by
from companion.engine.rules import NOBODY, Rules
from companion.engine.words import listed

from .panels import card, chips
from .roster import Element, Roster

rules = Rules()
rules.let_without_referee(NOBODY, "assign", "deal_units", "hand_over")

_NO_COMMANDER = Option("nobody", "Nobody")


def _give(game: Game, roster: Roster, elements: Sequence[Element], seat: str | None) -> None:
    for element in elements:
        element.record.pop("seat", None)
        if seat:
            element.record["seat"] = seat
    names = listed(each.name for each in elements)
    game.log(
        f"{game.name_of(seat)} commands {names}." if seat else f"Nobody commands {names}.",
        audience=shared_by(map(roster.audience, elements)),
    )


def _seat_options(game: Game, side: str | None = None) -> list[Option]:
    seats = [seat for seat in game.player_seats if side in (None, game.scenario.seats[seat].side)]
    return [Option(seat, game.name_of(seat)) for seat in seats]


def _assign_fields(game: Game) -> list[Field]:
    elements = [Option(each.id, each.name) for each in Roster(game).elements]
    return [
        Choice("seat", "Commander", options=[*_seat_options(game), _NO_COMMANDER]),
        Several("elements", "Units", options=elements, least=1),
    ]


@rules.action("Give", fields=_assign_fields)
def assign(game: Game, seat: str, elements: list[str]) -> str:
    roster, to = Roster(game), None if seat == _NO_COMMANDER.value else seat
    chosen = [roster[id] for id in elements]
    for each in chosen:
        is_of_the_side = to is None or game.scenario.seats[to].side == each.side
        side = game.scenario.sides[each.side]
        require(is_of_the_side, f"{each.name} is {side}. Pick a commander of that side.", "elements")
    _give(game, roster, chosen, to)
    return "giving out units"


def dealt(sizes: dict[str, int], owners: dict[str, str | None], seats: Sequence[str]) -> dict[str, str]:
    """Return a seat for each unit, so that the seats' stands come out about even and few units change hands.

    Units with no owner go to whoever has least, the largest first. Units then move while that narrows a gap,
    unless there were new units to deal and every seat had some already.
    """
    result = {id: seat for id, seat in owners.items() if seat and seat in seats}

    def load(seat: str) -> int:
        return sum(sizes[id] for id, owner in result.items() if owner == seat)

    # A reinforcement is no reason to take a unit from a player who has been playing it.
    keeps_owners = len(result) < len(sizes) and set(result.values()) == set(seats)
    for id in sorted(sizes, key=lambda id: -sizes[id]):
        if id not in result:
            result[id] = min(seats, key=load)
    if keeps_owners:
        return result
    while True:
        least = min(seats, key=load)
        gains = {id: size * (load(result[id]) - load(least) - size) for id, size in sizes.items()}
        if not gains or gains[best := max(gains, key=gains.__getitem__)] <= 0:
            return result
        result[best] = least


def _in_play(roster: Roster, side: str) -> list[Element]:
    return [each for each in roster.on_table(side) if each.active]


def _deal_fields(game: Game) -> list[Field]:
    sides = [Option(id, name) for id, name in game.scenario.sides.items() if game.commanders_of(id)]
    own = [each for each in _seat_options(game) if each.value in game.scenario.seats]
    return [Choice("side", "Side", options=sides), Several("also", "Other players who get a share", [], own)]


@rules.action("Deal evenly", fields=_deal_fields)
def deal_units(game: Game, side: str, also: list[str]) -> str:
    require({*also} <= {*game.scenario.seats_of(side)}, "Pick only players of that side.", "also")
    roster, seats = Roster(game), [*also, *(each["seat"] for each in game.commanders_of(side))]
    elements = _in_play(roster, side)
    owners = dealt(
        {each.id: len(each.active) for each in elements}, {each.id: each.seat for each in elements}, seats
    )
    for seat in seats:
        if new := [each for each in elements if owners[each.id] == seat != each.seat]:
            _give(game, roster, new, seat)
    require(
        game.entries, "The units are shared as evenly as they can be." if elements else "No unit is in play."
    )
    return "dealing the units"


def _hand_over_fields(game: Game) -> list[Field]:
    def successors(seat: str) -> list[Field]:
        others = [each["seat"] for each in game.commanders_of(game.scenario.seats[seat].side)]
        options = [*(Option(each, game.name_of(each)) for each in others if each != seat), _NO_COMMANDER]
        # With one fellow commander there is little to choose. With more, a tap on a name is the last tap.
        return [Choice("to", "All their units go to", options[0].value, options, as_buttons=len(options) > 2)]

    owners = {each.seat for each in Roster(game).elements}
    seats = [each for each in _seat_options(game) if each.value in owners]
    return [Choice("seat", "Commander", options=seats, then=successors)]


@rules.action("Hand over", fields=_hand_over_fields)
def hand_over(game: Game, seat: str, to: str) -> str:
    roster = Roster(game)
    theirs = [each for each in roster.elements if each.seat == seat]
    _give(game, roster, theirs, None if to == _NO_COMMANDER.value else to)
    return f"{game.name_of(seat)}’s handover"


@rules.after_action
def _free_the_units_of_those_who_left(game: Game) -> None:
    gone = {each["seat"] for each in game.state["commanders"] if each["has_left"]}
    for record in game.state["elements"] if gone else ():
        if record.get("seat") in gone:
            del record["seat"]


@rules.seats_with_units
def _seats_with_units(game: Game) -> Iterator[str]:
    if any("seat" in record for record in game.state["elements"]):
        yield from (
            each.seat for each in Roster(game).visible() if each.seat and each.on_table and each.active
        )


@rules.invariants
def _commanders_lead_their_own_side(game: Game) -> bool:
    return all(
        each["seat"] in game.player_seats and game.scenario.seats[each["seat"]].side == each["side"]
        for each in game.state["elements"]
        if "seat" in each
    )


@rules.panel("own_units")
def _own_units(game: Game) -> list[tuple[Any, Any]]:
    """Return the card and the stands of each element that this player commands."""
    return [(card(game, each), chips(game, each.stands)) for each in Roster(game).commanded()]


@rules.panel("commands")
def _commands(game: Game) -> dict[str, list[tuple[Any, str | None]]]:
    """Return each side's elements that still have stands, each as its card and its commander's seat."""
    elements = [each for each in Roster(game).visible() if each.active]
    return {
        side: [(card(game, each), each.seat) for each in elements if each.side == side]
        for side in game.scenario.sides
    }


@rules.panel("undealt")
def _undealt(game: Game) -> dict[str, int]:
    """Return how many elements on the table have no commander, for each side that has commanders."""
    sides = [side for side in game.scenario.sides if game.commanders_of(side)]
    counts = {side: sum(not each.seat for each in _in_play(Roster(game), side)) for side in sides}
    return {side: number for side, number in counts.items() if number}
