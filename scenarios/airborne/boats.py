"""Personnel who come down on a patrol boat take it, or drown."""

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.mechanics.forces.bookkeeping import mark_loss
from companion.mechanics.forces.roster import Roster, Stand

from .drop import MOVEMENT, dropped
from .units import CAPTURED_BOAT, PATROL_BOAT, bring_on, in_play

rules = Rules()
rules.keeps("boarding", list[str], [])  # the units that have yet to roll
rules.keeps("boat_crews", dict[str, str], {})  # each captured boat, with the unit that took it


def _konis(game: Game) -> list[Stand]:
    return [unit for unit in in_play(game, "koni") if unit["home"] == PATROL_BOAT]


def _captured(game: Game) -> list[Stand]:
    crews = game.state["boat_crews"]
    return [unit for unit in in_play(game, "us") if unit["home"] == CAPTURED_BOAT] if crews else []


def _boarding(game: Game) -> list[Stand]:
    waiting = game.state["boarding"]
    return [unit for unit in in_play(game, "us") if unit["id"] in waiting] if waiting else []


def is_aboard(game: Game, unit: Stand) -> bool:
    crews = [game.state["boat_crews"].get(boat["id"]) for boat in _captured(game)]
    return unit["id"] in (*crews, *game.state["boarding"])


def land_on_one(game: Game, unit: Stand) -> None:
    require(_konis(game), "Koni has no patrol boat left.", "ground")
    game.state["boarding"].append(unit["id"])


def _someone_is_boarding(game: Game) -> None:
    require(_boarding(game), "Nobody has come down on a patrol boat.")


@rules.action("Roll for the patrol boat", when=[_someone_is_boarding], rolls=lambda game: True)
def board_boat(game: Game) -> str:
    unit = _boarding(game)[0]
    game.state["boarding"].remove(unit["id"])
    # By its place, since it may still be face down.
    who = next(
        (f"The unit from {each['place']}" for each in dropped(game) if each["unit"] == unit["id"]), "It"
    )
    roll = game.dice.roll(6, "taking the patrol boat")
    if roll["face"] < game.data["own"]["takes_boat_from"]:
        unit["lost"] = True
        game.log(f"{who} misses the boat and drowns.", roll)
    elif konis := _konis(game):
        konis[-1]["lost"] = True
        (prize,) = bring_on(game, Roster(game), [(CAPTURED_BOAT, None)], face_down=False)
        game.state["boat_crews"][prize["id"]] = unit["id"]
        game.log(f"{who} captures the patrol boat, which now serves the US and carries 4 LGOPs.", roll)
    else:
        game.log(f"{who} gets aboard a boat that Koni has lost already.", roll)
    return "the roll for the boat"


def _boat_field(game: Game) -> list[Field]:
    return [Choice("boat", "Boat", options=[Option(boat["id"], boat["name"]) for boat in _captured(game)])]


@rules.action("Go ashore", fields=_boat_field, when=[MOVEMENT])
def leave_boat(game: Game, boat: str) -> str:
    game.state["boat_crews"].pop(boat, None)
    mark_loss(game, boat, lost=True)
    game.log("Its crew goes ashore, and the boat is destroyed.")
    return "leaving the boat"


@rules.panel("boats")
def _panel(game: Game) -> list[dict[str, str]] | None:
    return [{"id": boat["id"], "name": boat["name"]} for boat in _captured(game)] or None
