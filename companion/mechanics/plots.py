"""Sealed plots: a player writes down an intention in secret, and can reveal it later as proof.

The log records when each plot was sealed.
"""

from typing import Any, TypedDict

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Text
from companion.engine.game import Game
from companion.engine.rules import ANY_SIDE, Rules

MOST_PLOTS = 200


class Plot(TypedDict):
    seat: str
    turn: int
    step: str
    text: str
    revealed: bool


rules = Rules()
rules.keeps("plots", list[Plot], [])
rules.let(ANY_SIDE, "seal", "unseal")


def _title(game: Game, number: int, plot: Plot) -> str:
    return f"Plot {number}, by {game.name_of(plot['seat'])}"


def _when(game: Game, plot: Plot) -> str:
    return (
        f"{game.scenario.turn_name(plot['turn'])}, {game.scenario.name_of(game.scenario.steps[plot['step']])}"
    )


def _room_for_one_more(game: Game) -> None:
    require(len(game.state["plots"]) < MOST_PLOTS, f"A game holds at most {MOST_PLOTS} plots.")


@rules.action(
    "Seal it", fields=lambda game: [Text("text", "A secret plot", longest=500)], when=[_room_for_one_more]
)
def seal(game: Game, text: str) -> str:
    plot = Plot(seat=game.seat, turn=game.turn, step=game.step.id, text=text, revealed=False)
    game.state["plots"].append(plot)
    title = _title(game, len(game.state["plots"]), plot)
    game.log(f"{title}: {text}", audience=[game.seat], kind="note")
    game.log(f"{title}, is sealed.")
    return "the plot"


def _field(game: Game) -> list[Field]:
    plots = enumerate(game.state["plots"], 1)
    sealed = [
        Option(str(n), _title(game, n, plot))
        for n, plot in plots
        if game.sees([plot["seat"]]) and not plot["revealed"]
    ]
    return [Choice("plot", "Plot", options=sealed)]


@rules.action("Reveal", fields=_field, after_the_end=True)
def unseal(game: Game, plot: str) -> str:
    opened = game.state["plots"][int(plot) - 1]
    opened["revealed"] = game.has_revealed = True
    game.log(f"{_title(game, int(plot), opened)}, sealed in {_when(game, opened)}: {opened['text']}")
    return "the reveal"


@rules.panel("plots")
def _plots(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "number": str(number),
            "title": _title(game, number, plot),
            "when": _when(game, plot),
            "text": plot["text"] if plot["revealed"] or game.sees([plot["seat"]]) else None,
            "revealed": plot["revealed"],
        }
        for number, plot in enumerate(game.state["plots"], 1)
    ]


@rules.invariants
def _plots_have_authors(game: Game) -> bool:
    return all(
        game.scenario.is_seat(each["seat"]) and each["step"] in game.scenario.steps
        for each in game.state["plots"]
    )
