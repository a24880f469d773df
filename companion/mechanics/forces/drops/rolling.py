"""Rolls the sticks of a drop, with the game's dice or with pre-rolled ones, and reads the landing table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.engine import preroll
from companion.engine.dice import Dice, Roll
from companion.engine.game import Game
from companion.engine.scenario_data import DropData, RowData

from ...tables import lookup
from . import scatter
from .records import LandedStand, LandedStick, declared, point_count
from .scatter import Asked, Thrown
from .sticks import Stick


class StickNumber(NamedTuple):
    """Identifies a stick in a pre-rolled drop, which is rolled before the intact elements are chosen."""

    element: int  # It counts from 1, among the elements that scatter.
    stick: int


def stick_numbers(elements: Sequence[object]) -> list[StickNumber]:
    """Return the number of each stick, given each stick's element."""
    seen: dict[object, StickNumber] = {}
    numbers = []
    for element in elements:
        before = seen.get(element, StickNumber(len(seen) + 1, 0))
        seen[element] = before._replace(stick=before.stick + 1)
        numbers.append(seen[element])
    return numbers


def pre_rolled_name(game: Game, drop: DropData, number: StickNumber) -> str:
    """Return the name that seeds a stick's pre-rolled dice. Printed codes depend on these very words."""
    wave = "" if drop is declared(game.data)[0] else f"{drop['id']} "
    return f"{wave}company {number.element} stick {number.stick}"


def order_of_hits(game: Game, drop: DropData, number: StickNumber, size: int) -> list[int]:
    """Return the places in a pre-rolled stick, starting with that of the stand that fares worst."""
    return preroll.order(game, f"{pre_rolled_name(game, drop, number)} hits", size)


def _dice_for(game: Game, drop: DropData, stick: Stick) -> list[Asked]:
    asked = []
    if drop["table"]:
        asked.append((lookup.throw_of(game, drop["table"]), f"{stick.name}'s landing"))
    if drop["points"]:
        asked.append((scatter.plain_die(point_count(drop)), f"{stick.name}'s drop point"))
    if drop["scatter"]:
        asked += scatter.dice_for(game, drop["scatter"], stick.name, stick.element)
    # A stick that only drifts, on a single die, needs no more of a label than its name.
    is_one_drift = len(asked) == 1 and not (drop["table"] or drop["points"])
    return [(asked[0][0], stick.name)] if is_one_drift else asked


def _read(game: Game, drop: DropData, stick: Stick, thrown: list[Thrown]) -> tuple[LandedStick, list[Roll]]:
    rolls: list[Roll] = []

    def next_total() -> int:
        total, its_rolls = thrown.pop(0)
        rolls.extend(its_rolls)
        return total

    unhurt = game.roster_data["statuses"][0]["id"]
    landed = LandedStick(
        element=stick.element.id if stick.element else "",
        name=stick.name,
        landing=next_total() if drop["table"] else None,
        modifier=modifier(game, drop["table"]) if drop["table"] else 0,
        point=next_total() if drop["points"] else None,
        direction=None,
        distance=None,
        stands=[
            LandedStand(id=each["id"], name=each["name"], status=unhurt if drop["table"] else each["status"])
            for each in stick.stands
        ],
        placed=False,
        ground=None,
        lost_there=[],
    )
    if drop["scatter"]:
        drift = scatter.read(game, drop["scatter"], stick.name, thrown, stick.element)
        landed["direction"], landed["distance"] = drift.direction, drift.distance
        rolls += drift.rolls
    return landed, rolls


def roll_sticks(game: Game, drop: DropData, sticks: Sequence[Stick]) -> list[tuple[LandedStick, list[Roll]]]:
    """Return each stick as it lands, with nobody hit yet, and its dice. Real dice are asked for at once."""
    thrown = scatter.roll_in_batches(game.dice, [_dice_for(game, drop, stick) for stick in sticks])
    return [_read(game, drop, *each) for each in zip(sticks, thrown, strict=True)]


def pre_roll_sticks(
    game: Game, drop: DropData, sticks: Sequence[Stick], dice_named: Callable[[Game, str], Dice]
) -> list[tuple[LandedStick, list[Roll]]]:
    """Do as `roll_sticks`, with each stick's own pre-rolled dice."""
    rolled, rolling = [], Game(game.scenario, game.state)
    for stick, number in zip(sticks, stick_numbers([each.element for each in sticks]), strict=True):
        rolling.dice = dice_named(game, pre_rolled_name(game, drop, number))
        rolled += roll_sticks(rolling, drop, [stick])
    return rolled


def modifier(game: Game, table: str) -> int:
    """Return what is added to a roll on a landing table now."""
    return lookup.modifiers(
        game, table, [each["id"] for each in lookup.table(game, table)["modifiers"]]
    ).total


def landing_row(game: Game, table: str, rolled: int, added: int) -> RowData:
    return lookup.look_up(game, table, lookup.throw_of(game, table).modified(rolled, added))


def statuses_in(game: Game, row: RowData, size: int) -> list[str]:
    """Return what a row of a landing table does to each stand of a stick, worst first."""
    first = row["gives"].get("first", [])
    rest = row["gives"].get("rest", game.roster_data["statuses"][0]["id"])
    return [*(first if isinstance(first, list) else [first]), *[rest] * size][:size]
