"""An airlift: landing upwind, unloading so many spaces a turn, and taking off again."""

from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Whole
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.sequence import at
from companion.engine.words import listed
from companion.mechanics.forces.roster import Roster

from . import airstrips, cargo, missions
from .cargo import Load
from .missions import Flight
from .units import bring_on
from .weapons import arm_new
from .wind import opposite, wind

rules = Rules()


def _an_airlift_is_coming(game: Game) -> None:
    require(missions.flying(game, "approach", "airlift"), "No airlift is on its way in.")
    airstrips.one_is_captured(game)


def _airstrip_field(game: Game) -> list[Field]:
    options = [
        Option(id, name, airstrips.NEEDED if airstrips.holding(game, id) == "koni" else None)
        for id, name in airstrips.names(game).items()
    ]
    return [
        Choice(
            "airstrip",
            "Captured airstrip",
            next((each.value for each in options if not each.barred), None),
            options,
        )
    ]


@rules.action(
    "Land them",
    fields=_airstrip_field,
    when=[missions.AIR_PHASE, _an_airlift_is_coming, missions.may_fly_tonight],
)
def land(game: Game, airstrip: str) -> str:
    missions.begin_leg(game, missions.flying(game, "approach", "airlift"), "ground")
    missions.use_the_night(game)
    game.state["airstrips"][airstrip] = "supplied"
    upwind = opposite(wind(game).direction)
    game.log(f"The airlift lands on {airstrips.names(game)[airstrip]}, heading toward {upwind}.")
    return "the landing"


def _a_turn(game: Game) -> int:
    spaces: int = game.data["own"]["unloads_a_turn"]
    return spaces


def _is_large(game: Game, id: str) -> bool:
    return cargo.type_in(game, id).spaces > _a_turn(game)


def _work(game: Game, flight: Flight, id: str) -> int:
    """The spaces that one such unit takes of this turn's unloading."""
    return max(1, min(cargo.type_in(game, id).spaces - flight["part_out"].get(id, 0), _a_turn(game)))


def _proposal(game: Game, flight: Flight) -> Load:
    """The largest first, since small ones fill any gap."""
    room, taken = _a_turn(game), {}
    for id in sorted(flight["load"], key=lambda each: (-cargo.type_in(game, each).spaces, each)):
        most = 1 if _is_large(game, id) else flight["load"][id]
        taken[id] = min(most, room // _work(game, flight, id))
        room -= taken[id] * _work(game, flight, id)
    return taken


def _field_name(id: str) -> str:
    return id.replace(":", "_")


def _to_unload(game: Game) -> dict[str, Flight]:
    return {
        each["plane"]: each
        for each in missions.flying(game, "ground")
        if each["load"] and each["unloaded"] != game.turn
    }


def _unload_fields(game: Game) -> list[Field]:
    planes = _to_unload(game)

    def amounts(plane: str) -> list[Field]:
        load, proposed = planes[plane]["load"], _proposal(game, planes[plane])
        return [
            Whole(_field_name(id), cargo.name_of(game, id), proposed[id], 0, load[id])
            for id in cargo.in_order(game, load)
        ]

    options = [Option(id, flight["name"]) for id, flight in planes.items()]
    return [
        Choice(
            "plane",
            f"Unload up to {_a_turn(game)} spaces from",
            next(iter(planes), None),
            options,
            then=amounts,
        )
    ]


@rules.action("Unload", fields=_unload_fields, when=[missions.AIR_PHASE])
def unload(game: Game, plane: str, **amounts: Any) -> str:
    flight = _to_unload(game)[plane]
    wanted = {
        id: number for id in cargo.in_order(game, flight["load"]) if (number := amounts[_field_name(id)])
    }
    work = sum(_work(game, flight, id) * number for id, number in wanted.items())
    require(wanted, "Pick something to unload.")
    require(work <= _a_turn(game), f"That is {work} spaces; a plane unloads {_a_turn(game)} a turn.")
    flight["unloaded"] = game.turn
    for id in [each for each in wanted if _is_large(game, each)]:
        name, out = cargo.name_of(game, id), _work(game, flight, id) + flight["part_out"].pop(id, 0)
        require(wanted[id] == 1, f"A {name} takes more than a turn to come out, one at a time.")
        if (left := cargo.type_in(game, id).spaces - out) > 0:
            flight["part_out"][id] = out
            when = "next turn" if left <= _a_turn(game) else "in a later turn"
            game.log(f"{flight['name']} works on a {name}, which will be out {when}.")
            return "the unloading"
    for id, number in wanted.items():
        cargo.change(flight["load"], id, -number)
    units = bring_on(
        game,
        Roster(game),
        [cargo.parts(id) for id, number in wanted.items() for _ in range(number)],
        face_down=False,
    )
    arm_new(game, units)
    game.log(f"{flight['name']} unloads {listed(unit['name'] for unit in units)}, free to move this turn.")
    return "the unloading"


def _may_take_off(game: Game) -> list[Flight]:
    return [each for each in missions.flying(game, "ground") if each["since"] < game.turn]


def _empty(game: Game) -> list[Flight]:
    return [each for each in _may_take_off(game) if not each["load"]]


def _a_plane_may_take_off(game: Game) -> None:
    require(_may_take_off(game), "A plane takes off in a later turn than it lands, and none has waited yet.")


@rules.action(
    "Take off",
    fields=lambda game: missions.planes_field("Planes that take off", _may_take_off(game), _empty(game)),
    when=[at("us_movement", reason="Planes take off in the US movement phase."), _a_plane_may_take_off],
    due=lambda game: bool(_empty(game)),
)
def take_off(game: Game, planes: list[str]) -> str:
    leaving = [each for each in _may_take_off(game) if each["plane"] in planes]
    missions.begin_leg(game, leaving, "exit")
    game.log(
        f"Taking off toward {opposite(wind(game).direction)}: {listed(each['name'] for each in leaving)}."
    )
    return "the take-off"
