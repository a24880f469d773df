"""Personnel who come down on a patrol boat either capture it or drown."""

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.mechanics.forces.bookkeeping import mark_loss
from companion.mechanics.forces.roster import Roster, Stand

from .drop import MOVEMENT, landed_units
from .own_figures import own
from .units import CAPTURED_BOAT, PATROL_BOAT, bring_on, units_in_play

rules = Rules()
rules.keeps("boarding", list[str], [])  # the units that have yet to roll
rules.keeps("boat_crews", dict[str, str], {})  # the unit that took each captured boat


def _koni_boats(game: Game) -> list[Stand]:
    return [unit for unit in units_in_play(game, "koni") if unit["home"] == PATROL_BOAT]


def _captured_boats(game: Game) -> list[Stand]:
    crews = game.state["boat_crews"]
    return [unit for unit in units_in_play(game, "us") if unit["home"] == CAPTURED_BOAT] if crews else []


def _boarding(game: Game) -> list[Stand]:
    waiting = game.state["boarding"]
    return [unit for unit in units_in_play(game, "us") if unit["id"] in waiting] if waiting else []


def is_aboard(game: Game, unit: Stand) -> bool:
    crews = [game.state["boat_crews"].get(boat["id"]) for boat in _captured_boats(game)]
    return unit["id"] in (*crews, *game.state["boarding"])


def land_on_boat(game: Game, unit: Stand) -> None:
    require(_koni_boats(game), "Koni has no patrol boat left.", "ground")
    game.state["boarding"].append(unit["id"])


def _require_someone_boarding(game: Game) -> None:
    require(_boarding(game), "Nobody has come down on a patrol boat.")


@rules.action("Roll for the patrol boat", when=[_require_someone_boarding], rolls=lambda game: True)
def board_boat(game: Game) -> str:
    unit = _boarding(game)[0]
    game.state["boarding"].remove(unit["id"])
    # The log names the unit by where it jumped, since it may still be face down.
    who = next((f"The unit from {stick['name']}" for stick, each in landed_units(game) if each is unit), "It")
    roll = game.dice.roll(6, "taking the patrol boat")
    if roll["face"] < own(game)["takes_boat_from"]:
        unit["lost"] = True
        game.log(f"{who} misses the boat and drowns.", roll)
    elif boats := _koni_boats(game):
        boats[-1]["lost"] = True
        (captured,) = bring_on(game, Roster(game), [(CAPTURED_BOAT, None)], face_down=False)
        game.state["boat_crews"][captured["id"]] = unit["id"]
        game.log(f"{who} captures the patrol boat, which now serves the US and carries 4 LGOPs.", roll)
    else:
        game.log(f"{who} gets aboard a boat that Koni has lost already.", roll)
    return "the roll for the boat"


def _leave_boat_fields(game: Game) -> list[Field]:
    return [
        Choice("boat", "Boat", options=[Option(boat["id"], boat["name"]) for boat in _captured_boats(game)])
    ]


@rules.action("Go ashore", fields=_leave_boat_fields, when=[MOVEMENT])
def leave_boat(game: Game, boat: str) -> str:
    game.state["boat_crews"].pop(boat, None)
    mark_loss(game, boat, lost=True)
    game.log("Its crew goes ashore, and the boat is destroyed.")
    return "leaving the boat"


@rules.panel("boats")
def _boats_panel(game: Game) -> list[dict[str, str]] | None:
    return [{"id": boat["id"], "name": boat["name"]} for boat in _captured_boats(game)] or None
