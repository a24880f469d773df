"""Ammunition: an LGOP's one missile, the pallets that restock it, and the aircraft's attack markers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from companion.engine.fields import Choice, Field, Option, Toggle, Whole
from companion.engine.game import Game
from companion.engine.rules import Correction, Rules
from companion.mechanics import triggers
from companion.mechanics.forces.roster import Roster, Stand

from . import airstrips
from .own_figures import own
from .units import Lgop, face_up, lgop_values, type_of, units_in_play


class Missile(NamedTuple):
    target: str  # the kind of target that it is fired at
    pallet: str  # the type of pallet that restocks it


MISSILES = {"Javelin": Missile("armored", "javelin_pallet"), "Stinger": Missile("air", "stinger_pallet")}
GUN_POD = "gun pod"  # This marker attacks soft targets, and is never spent.
MARKER_NAMES = {"soft": "ground", "armored": "armor", "air": "air", GUN_POD: "gun pod"}

rules = Rules()
rules.keeps("markers", dict[str, list[str]], {})


# Missiles and pallets


def missile_of(game: Game, unit: Stand) -> str | None:
    values = lgop_values(game, unit)
    return values["missile"] if values and values["missile"] in MISSILES else None


def _has_pallet(game: Game, lgop: Lgop) -> bool:
    return bool(lgop["pallet"]) and any(unit["id"] == lgop["pallet"] for unit in units_in_play(game, "us"))


def has_a_shot(game: Game, unit: Stand) -> bool:
    lgop: Lgop = game.state["lgops"][unit["id"]]
    return not lgop["fired"] or _has_pallet(game, lgop)


def _describe_shots(game: Game, unit: Stand) -> str:
    lgop: Lgop = game.state["lgops"][unit["id"]]
    if _has_pallet(game, lgop):
        return "unlimited shots"
    return "no shot left" if lgop["fired"] else "1 shot"


def _loose_pallets(game: Game) -> list[Stand]:
    """Return the pallets on the map that no LGOP has joined."""
    taken = {lgop["pallet"] for lgop in game.state["lgops"].values()}
    return [
        unit
        for unit in face_up(game, "us")
        if type_of(game, unit).sort == "pallet" and unit["id"] not in taken
    ]


def pallets_with(game: Game, units: Sequence[Stand]) -> list[Stand]:
    """Return the pallets that these units have joined."""
    lgops = game.state["lgops"]
    held = {lgops[unit["id"]]["pallet"] for unit in units if unit["id"] in lgops}
    return [unit for unit in units_in_play(game, "us") if unit["id"] in held]


def _pallet_for(game: Game, unit: Stand, loose: Sequence[Stand]) -> Stand | None:
    """Return a loose pallet of the LGOP's kind of missile that is not caught in the trees."""
    wanted = MISSILES[missile_of(game, unit) or ""].pallet
    return next(
        (each for each in loose if each["home"] == wanted and not triggers.is_owed(game, each["id"])), None
    )


def _missile_lgops(game: Game) -> list[Stand]:
    return [unit for unit in face_up(game, "us") if missile_of(game, unit)]


def _join_options(game: Game) -> list[Option]:
    loose = _loose_pallets(game)

    def why_not(unit: Stand) -> str | None:
        if _has_pallet(game, game.state["lgops"][unit["id"]]):
            return f"{unit['name']} has a pallet already."
        return (
            None
            if _pallet_for(game, unit, loose)
            else f"No {missile_of(game, unit)} pallet lies free on the ground."
        )

    return [Option(unit["id"], unit["name"], why_not(unit)) for unit in _missile_lgops(game)]


@rules.action("Joins a pallet", fields=lambda game: [Choice("unit", "LGOP", options=_join_options(game))])
def join_pallet(game: Game, unit: str) -> str:
    lgop = Roster(game).stand(unit)
    pallet = _pallet_for(game, lgop, _loose_pallets(game))
    game.state["lgops"][unit]["pallet"] = pallet and pallet["id"]
    game.log(f"{lgop['name']} joins a pallet, and has unlimited shots.")
    return "joining the pallet"


def _destroy_pallet_fields(game: Game) -> list[Field]:
    return [
        Choice(
            "pallet", "Pallet", options=[Option(unit["id"], unit["name"]) for unit in _loose_pallets(game)]
        )
    ]


@rules.action("Destroyed", fields=_destroy_pallet_fields)
def destroy_pallet(game: Game, pallet: str) -> str:
    destroyed = Roster(game).stand(pallet)
    destroyed["lost"] = True
    game.log(f"Koni destroys {destroyed['name']}, without a roll.")
    return f"loss of {destroyed['name']}"


@rules.panel("missiles")
def _missiles_panel(game: Game) -> list[dict[str, Any]] | None:
    can_join = {option.value for option in _join_options(game) if not option.barred}
    return [
        {
            "id": unit["id"],
            "name": unit["name"],
            "shots": _describe_shots(game, unit),
            "range": game.value("javelin_range")
            if missile_of(game, unit) == "Javelin"
            else type_of(game, unit).range,
            "can_join": unit["id"] in can_join,
        }
        for unit in _missile_lgops(game)
    ] or None


@rules.panel("pallets")
def _pallets_panel(game: Game) -> list[dict[str, str]] | None:
    return [{"id": unit["id"], "name": unit["name"]} for unit in _loose_pallets(game)] or None


# Air-attack markers


def _loadouts(game: Game, unit: Stand) -> list[list[str]]:
    """Return the sets of markers that an aircraft can carry. It starts with the first."""
    return own(game)["loadouts"].get(unit["home"] or "", [])


def arm_new_aircraft(game: Game, units: Sequence[Stand]) -> None:
    game.state["markers"] |= {
        unit["id"]: list(loadouts[0]) for unit in units if (loadouts := _loadouts(game, unit))
    }


rules.on_begin(lambda game, earlier: arm_new_aircraft(game, Roster.stands_of(game)))


def _describe_markers(markers: Sequence[str]) -> str:
    return (
        " + ".join(f"{number} {MARKER_NAMES[marker]}" for marker, number in Counter(markers).items())
        or "no markers"
    )


def marker_against(game: Game, unit: Stand, target: str) -> str | None:
    """Return the marker that an attack would use. A gun pod is preferred, since it is never spent."""
    aboard = game.state["markers"].get(unit["id"], [])
    if target == "soft" and GUN_POD in aboard:
        return GUN_POD
    return target if target in aboard else None


def spend_ammunition(game: Game, unit: Stand, target: str) -> None:
    """Use up the marker or the missile that one attack on this kind of target takes."""
    if (marker := marker_against(game, unit, target)) and marker != GUN_POD:
        game.state["markers"][unit["id"]].remove(marker)
    if (missile := missile_of(game, unit)) and MISSILES[missile].target == target:
        game.state["lgops"][unit["id"]]["fired"] = True


def _armed_aircraft(game: Game) -> list[Stand]:
    return [
        unit
        for side in ("us", "koni")
        for unit in units_in_play(game, side)
        if unit["id"] in game.state["markers"]
    ]


def _why_not_rearm(game: Game, unit: Stand) -> str | None:
    held = {airstrips.holding(game, id) for id in airstrips.names(game)}
    if unit["side"] == "koni":
        return None if "koni" in held else "Koni has no airstrip left to rearm at."
    return (
        None
        if "supplied" in held
        else "The US rearms only at its own airstrip, once a C-130 has landed there."
    )


def _rearm_fields(game: Game) -> list[Field]:
    aircraft = {unit["id"]: unit for unit in _armed_aircraft(game)}

    def loadouts(id: str) -> list[Field]:
        out = sum(game.state["markers"][other].count(GUN_POD) for other in aircraft if other != id)
        pods = own(game)["gun_pods"]
        short = f"There are only {pods} gun pods."
        options = [
            Option(
                str(number),
                _describe_markers(markers),
                short if GUN_POD in markers and out + markers.count(GUN_POD) > pods else None,
            )
            for number, markers in enumerate(_loadouts(game, aircraft[id]), 1)
        ]
        return [Choice("markers", "Markers", "1", options)]

    options = [Option(id, unit["name"], _why_not_rearm(game, unit)) for id, unit in aircraft.items()]
    return [Choice("unit", "Aircraft", options=options, then=loadouts)]


@rules.action("Rearm", fields=_rearm_fields)
def rearm(game: Game, unit: str, markers: str) -> str:
    aircraft = Roster(game).stand(unit)
    game.state["markers"][unit] = list(_loadouts(game, aircraft)[int(markers) - 1])
    game.log(f"{aircraft['name']} is armed with {_describe_markers(game.state['markers'][unit])}.")
    return "the rearming"


@rules.panel("markers")
def _markers_panel(game: Game, side: str | None = None) -> list[dict[str, Any]] | None:
    """Return every aircraft's markers. Given a side, return only its aircraft that have spent a marker."""

    def has_spent(unit: Stand) -> bool:
        return sorted(game.state["markers"][unit["id"]]) not in map(sorted, _loadouts(game, unit))

    return [
        {
            "id": unit["id"],
            "name": unit["name"],
            "markers": _describe_markers(game.state["markers"][unit["id"]]),
            "can_rearm": not _why_not_rearm(game, unit),
        }
        for unit in _armed_aircraft(game)
        if side is None or (side == unit["side"] and has_spent(unit))
    ] or None


@rules.stand_notes
def notes(game: Game, unit: Stand) -> Iterator[str]:
    if unit["id"] in game.state["markers"]:
        yield _describe_markers(game.state["markers"][unit["id"]])
    elif missile_of(game, unit):
        yield _describe_shots(game, unit)


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def missile_fields(lgop: Lgop) -> list[Field]:
        fired = Toggle("fired", "Its own missile is fired", lgop["fired"])
        return [fired, Toggle("pallet", "It has its pallet", True)] if lgop["pallet"] else [fired]

    def overrule_missile(lgop: Lgop, fired: bool, pallet: bool = False) -> None:
        lgop["fired"], lgop["pallet"] = fired, lgop["pallet"] if pallet else None

    def marker_fields(id: str) -> list[Field]:
        aboard = game.state["markers"][id]
        return [
            Whole(marker.replace(" ", "_"), name.capitalize(), aboard.count(marker), 0, 9)
            for marker, name in MARKER_NAMES.items()
        ]

    def overrule_markers(id: str, /, **numbers: int) -> None:
        game.state["markers"][id] = [
            name.replace("_", " ") for name, number in numbers.items() for _ in range(number)
        ]

    for unit in _missile_lgops(game):
        lgop = game.state["lgops"][unit["id"]]
        yield Correction(
            f"missile:{unit['id']}",
            "Missiles and markers",
            unit["name"],
            partial(missile_fields, lgop),
            partial(overrule_missile, lgop),
        )
    for unit in _armed_aircraft(game):
        id = unit["id"]
        yield Correction(
            f"markers:{id}",
            "Missiles and markers",
            unit["name"],
            partial(marker_fields, id),
            partial(overrule_markers, id),
        )


@rules.invariants
def _markers_are_known(game: Game) -> bool:
    return all(marker in MARKER_NAMES for aboard in game.state["markers"].values() for marker in aboard)
