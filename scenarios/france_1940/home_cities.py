"""Asks who holds a power's home cities once it is out of the war, so that they do not score by oversight."""

from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.sequence import in_play
from companion.mechanics.scoring import ledger

from .powers import is_out_of_war

POWER_OF = {
    "paris": "france",
    "london": "commonwealth",
    "birmingham": "commonwealth",
    "berlin": "germany",
    "dusseldorf": "germany",
    "milan": "italy",
    "rome": "italy",
}

rules = Rules()
rules.keeps("settled_cities", list[str], [])  # the fallen powers' cities that need no further question


def _of_fallen_powers(game: Game) -> list[str]:
    # A variant may lack some of the cities or powers.
    holdings, seats = ledger.declared(game, "holdings"), game.scenario.seats
    return [
        city
        for city, power in POWER_OF.items()
        if city in holdings and power in seats and is_out_of_war(game, power)
    ]


def _is_with_its_side(game: Game, city: str, turn: int | None = None) -> bool:
    return ledger.page(game, turn)["holders"][city] == game.scenario.seats[POWER_OF[city]].side


def _in_doubt(game: Game) -> list[str]:
    settled = game.state["settled_cities"]
    return [city for city in _of_fallen_powers(game) if city not in settled and _is_with_its_side(game, city)]


@rules.after_action
def _update_settled_cities(game: Game) -> None:
    """Settle each city that has changed hands, and forget those of a power that is back in the war."""
    in_doubt = _in_doubt(game)
    game.state["settled_cities"] = [city for city in _of_fallen_powers(game) if city not in in_doubt]


def _label(game: Game, city: str) -> str:
    return ledger.declared(game, "holdings")[city]["label"]


def _fields(game: Game) -> list[Field]:
    return [
        Choice("holding", "City", options=[Option(city, _label(game, city)) for city in _in_doubt(game)]),
        Choice("side", "Held by", options=ledger.holder_options(game)),
    ]


def _require_a_doubt(game: Game) -> None:
    require(_in_doubt(game), "No city of a fallen power is in doubt.")


@rules.action("Say who holds it", fields=_fields, when=[in_play, _require_a_doubt])
def settle_city(game: Game, holding: str, side: str) -> str:
    fell = game.state["out_since"].get(POWER_OF[holding], game.turn)
    # The answer reaches back to the power's fall, but not past a turn in which the city changed hands.
    since = game.turn
    while since > max(fell, 1) and _is_with_its_side(game, holding, since - 1):
        since -= 1
    ledger.set_holder(game, since, holding, side)
    game.state["settled_cities"].append(holding)
    holder = "neutral" if side == ledger.NEUTRAL else f"held by the {game.scenario.sides[side]}"
    game.log(f"{_label(game, holding)} is {holder}, from {game.scenario.turn_name(since)}.")
    return f"the answer for {_label(game, holding)}"


@rules.panel("pending")
def _pending_panel(game: Game) -> dict[str, Any] | None:
    cities = [
        {
            "id": city,
            "name": _label(game, city),
            "power": game.scenario.seats[POWER_OF[city]].name,
            "fate": "Vichy" if game.value(POWER_OF[city]) == "Vichy" else "conquered",
        }
        for city in _in_doubt(game)
    ]
    return {"cities": cities, "holders": ledger.holder_options(game)} if cities else None
