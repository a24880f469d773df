"""Impulses, alternating until the turn ends, and Italy's entry into the war."""

from collections.abc import Iterator
from typing import Any

from companion.engine.errors import require
from companion.engine.fields import Field, Whole
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, Rules
from companion.engine.scenario import Position
from companion.engine.sequence import at, shows_whole_turns

rules = Rules()
rules.bookkeeping += ["next_impulse", "first_impulse", "initiative"]
rules.turning_points += ["declare_war"]
rules.retellings |= {r"(.+\.) Roll for US Entry from the rulebook\.": r"\1"}
rules.keeps("impulse", int, 1)
rules.before_play += ["reinforcements", "initiative"]

IN_AN_IMPULSE = at("impulses", reason="That happens during the impulses.")


@rules.on_step
def _reset_impulse(game: Game) -> None:
    game.state["impulse"] = 1


@rules.stops
def _stop_at_every_step(game: Game, position: Position) -> bool:
    """Let no step be skipped unseen, since each needs the referee. Impulses need their own step."""
    return position.step.id == "impulses" or not shows_whole_turns(game)


def side_to_move(game: Game, later: int = 0) -> str:
    """Return the side whose impulse it is, now or `later` impulses from now."""
    first, second = ("axis", "allies") if game.value("first_impulse") == "Axis" else ("allies", "axis")
    return first if (game.state["impulse"] + later) % 2 else second


@rules.whose_time
def _whose_impulse(game: Game) -> str | None:
    return side_to_move(game) if game.step.id == "impulses" else None


@rules.action(
    lambda game: f"Next impulse: {game.scenario.sides[side_to_move(game, 1)]}", when=[IN_AN_IMPULSE]
)
def next_impulse(game: Game) -> str:
    game.state["impulse"] += 1
    game.log(f"Impulse {game.state['impulse']}: {game.scenario.sides[side_to_move(game)]}.")
    return f"impulse {game.state['impulse']}"


def _require_italy_neutral(game: Game) -> None:
    require(game.value("italy") == "Neutral", "Italy is no longer neutral.")


def _describe_declaration(game: Game) -> str:
    return "Italy declares war" if side_to_move(game) == "axis" else "The Allies declare war on Italy"


@rules.action(_describe_declaration, when=[IN_AN_IMPULSE, _require_italy_neutral])
def declare_war(game: Game) -> str:
    game.state["values"]["italy"] = "Fighting"
    game.log(f"{_describe_declaration(game)}. Roll for US Entry from the rulebook.")
    return "the declaration"


@rules.panel("italy")
def _italy_panel(game: Game) -> dict[str, str]:
    return {"italy": game.value("italy")}


@rules.panel("impulses")
def _impulses_panel(game: Game) -> dict[str, Any]:
    side = side_to_move(game)
    return {
        "number": game.state["impulse"],
        "side": game.scenario.sides[side],
        "side_number": game.scenario.side_number(side),
        **_italy_panel(game),
    }


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    if game.step.id == "impulses":
        yield Lines("", ["Impulse {number}: {side}.".format(**_impulses_panel(game))])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def fields() -> list[Field]:
        return [Whole("impulse", "Impulse", game.state["impulse"], 1, 999)]

    def overrule(impulse: int) -> None:
        game.state["impulse"] = impulse

    if game.step.id == "impulses":
        yield Correction("impulse", "The game", "The impulse", fields, overrule)
