"""The roll-off, and the Defender's Initial Response Force."""

from typing import Any, TypedDict

from companion.engine.dice import Die
from companion.engine.errors import require
from companion.engine.fields import Field, Several, Text
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.sequence import at, in_play, once
from companion.engine.words import count, listed
from companion.mechanics.figures import require_within
from companion.mechanics.forces import arrivals
from companion.mechanics.forces.roster import Roster, Stand


class Player(TypedDict):
    name: str
    face: int


rules = Rules()
rules.keeps("roll_off", list[Player], [])  # the latest attempt, with the higher roll first
rules.guard(in_play, "lose_stand")


@rules.on_begin
def _check_limits(game: Game, earlier: Game | None) -> None:
    require_within(game.data["own"], response_percent=(0, 100), morale_over_percent=(0, 100))


def _has_winner(game: Game) -> bool:
    return len({player["face"] for player in game.state["roll_off"]}) > 1


def _require_no_winner(game: Game) -> None:
    require(not _has_winner(game), "The roll-off has a winner.")


def _roll_off_fields(game: Game) -> list[Field]:
    first, second = [player["name"] for player in game.state["roll_off"]] or ["Player 1", "Player 2"]
    return [Text("first", "One player", first), Text("second", "The other", second)]


@rules.action(
    lambda game: "A tie: roll again" if game.state["roll_off"] else "Roll off",
    fields=_roll_off_fields,
    when=[at("roll_off", reason="The roll-off opens the set-up."), _require_no_winner],
    rolls=lambda game: True,
)
def roll_off(game: Game, first: str, second: str) -> str:
    rolls = game.dice.roll_all([Die(6, first), Die(6, second)])
    players = [Player(name=roll["label"], face=roll["face"]) for roll in rolls]
    winner, loser = game.state["roll_off"] = sorted(players, key=lambda player: -player["face"])
    if _has_winner(game):
        for element in Roster(game).elements:
            element.record["player"] = (winner if element.side == "attacker" else loser)["name"]
        text = "{name} rolls {face} and attacks. ".format(**winner)
        text += "{name} rolls {face} and defends.".format(**loser)
    else:
        text = f"A tie: {first} and {second} both roll {winner['face']}."
    game.log(text, *rolls)
    return "the roll-off"


@rules.panel("roll_off")
def _roll_off_panel(game: Game) -> dict[str, Any] | None:
    if not game.state["roll_off"]:
        return None
    return {"players": game.state["roll_off"], "settled": _has_winner(game)}


def units_of(game: Game, side: str) -> list[Stand]:
    return [unit for unit in Roster.stands_of(game) if unit["side"] == side and unit["element"]]


def _response_size(game: Game) -> int:
    return len(units_of(game, "defender")) * int(game.data["own"]["response_percent"]) // 100


def _response_fields(game: Game) -> list[Field]:
    units = [arrivals.as_option(game, unit) for unit in units_of(game, "defender")]
    size = _response_size(game)
    label = f"Pick {count(size, 'unit')} of {len(units)}"
    return [Several("units", label, [unit.value for unit in units[:size]], units, least=size, most=size)]


@rules.action(
    "These are the response force",
    fields=_response_fields,
    when=[
        at("response", reason="The response force is picked during set-up."),
        once("response", "It is picked."),
    ],
)
def choose_response_force(game: Game, units: list[str]) -> str:
    for unit in units_of(game, "defender"):
        unit["pool"] = "response" if unit["id"] in units else "reserves"
    game.state["done"].append("response")
    game.log(f"The response force: {listed(unit['name'] for unit in arrivals.waiting(game, 'response'))}.")
    return "the response force"


@rules.panel("response_force")
def _response_force_panel(game: Game) -> dict[str, list[str]] | None:
    pools = {
        pool: [unit["name"] for unit in arrivals.waiting(game, pool)] for pool in ("response", "reserves")
    }
    return pools if pools["response"] else None


@rules.fact("reserves")
def _reserves_fact(game: Game) -> dict[str, int]:
    waiting, units = len(arrivals.waiting(game, "reserves")), len(units_of(game, "defender"))
    if game.turn == 0 and waiting == units:
        # Until the response force is picked, its units wait among the reserves.
        waiting -= _response_size(game)
    return {
        "dice": sum(arrivals.dice_this_turn(game, each) for each in game.data["arrivals"]),
        "waiting": waiting,
    }
