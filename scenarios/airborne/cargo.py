"""A plane's load: the spaces it takes, the order in which it leaves, and the counters that are still free.

A load counts units by cargo id, which is the id of their type. An LGOP that will be drawn blind is "lgop".
One that is chosen for an airlift has its kind added, as in "lgop:rifle".
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.engine.game import Game
from companion.engine.words import listed
from companion.mechanics import cups
from companion.mechanics.forces.roster import Roster

from .units import CUP, LGOP, UnitType, unit_types

Load = dict[str, int]


class Jump(NamedTuple):
    cargo: str
    hex: int  # counted from 1 along the route
    door: str  # left, behind or right


def type_and_kind(cargo: str) -> tuple[str, str | None]:
    """Return the id of the cargo's type, and the kind of a chosen LGOP or else None."""
    id, _, kind = cargo.partition(":")
    return id, kind or None


def cargo_type(game: Game, cargo: str) -> UnitType:
    return unit_types(game)[type_and_kind(cargo)[0]]


def name_of(game: Game, cargo: str) -> str:
    id, kind = type_and_kind(cargo)
    return f"{cups.kinds(game, CUP)[kind]['name']} LGOP" if kind else unit_types(game)[id].name


def in_order(game: Game, load: Mapping[str, int]) -> list[str]:
    """Return the load's cargo ids, in the order of the unit table."""
    order = list(unit_types(game))
    return sorted(load, key=lambda cargo: (order.index(type_and_kind(cargo)[0]), cargo))


def describe_load(game: Game, load: Mapping[str, int]) -> str:
    return listed(f"{load[cargo]} × {name_of(game, cargo)}" for cargo in in_order(game, load)) or "nothing"


def spaces(game: Game, load: Mapping[str, int]) -> int:
    return sum(cargo_type(game, cargo).spaces * number for cargo, number in load.items())


def add_to_load(load: Load, cargo: str, by: int) -> None:
    load[cargo] = load.get(cargo, 0) + by
    if not load[cargo]:
        del load[cargo]


def jump_order(game: Game, load: Mapping[str, int]) -> list[Jump]:
    """Return how a load leaves the plane: vehicles and pallets one to a hex, then personnel two to a hex."""
    units = [cargo for cargo in in_order(game, load) for _ in range(load[cargo])]
    on_foot = {cargo for cargo in load if cargo_type(game, cargo).sort == "personnel"}
    heavy = [cargo for cargo in units if cargo not in on_foot]
    personnel = [cargo for cargo in units if cargo in on_foot]
    return [
        *(Jump(cargo, number + 1, "behind") for number, cargo in enumerate(heavy)),
        *(
            Jump(cargo, len(heavy) + number // 2 + 1, ("left", "right")[number % 2])
            for number, cargo in enumerate(personnel)
        ),
    ]


def route_hexes(game: Game, loads: Iterable[Mapping[str, int]]) -> int:
    """Return the length of route that the longest of the loads needs."""
    return max((jump.hex for load in loads for jump in jump_order(game, load)), default=0)


def counters_left(game: Game, planned: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """Return, by cargo id, the counters that are not in play, lost, aboard a plane or in `planned`."""
    used = Counter(unit["home"] or "" for unit in Roster.stands_of(game))
    flying, loaded = Counter[str](), Counter[str]()
    for flight in game.state["flights"]:
        flying.update(flight["load"])
    for load in planned:
        loaded.update(load)
    left = {id: each.counters - used[id] - flying[id] - loaded[id] for id, each in unit_types(game).items()}
    # Chosen LGOPs leave the cup as their plane sets out, and blind ones only as they jump.
    left[LGOP] = (
        cups.left(game, CUP)
        - flying[LGOP]
        - sum(n for cargo, n in loaded.items() if type_and_kind(cargo)[0] == LGOP)
    )
    for id, kind in cups.kinds(game, CUP).items():
        left[f"{LGOP}:{id}"] = min(kind["left"] - loaded[f"{LGOP}:{id}"], left[LGOP])
    return left


def is_valid_load(game: Game, load: Mapping[str, int]) -> bool:
    known = {*unit_types(game), *(f"{LGOP}:{kind}" for kind in cups.kinds(game, CUP))}
    return all(cargo in known and 0 < number <= cups.MOST_OF_A_KIND for cargo, number in load.items())
