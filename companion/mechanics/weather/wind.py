"""The wind, for other rules to use. A scenario with no `[wind]` has a calm toward the first hex side."""

from companion.engine.game import Game

from ..directions import Rose, rose_of
from . import record
from .drifting import WIND, Drifting
from .drifting import Level as Wind

__all__ = ["Wind", "foreseen_wind", "upwind", "wind", "wind_angle", "wind_in_words", "wind_rose"]


def wind(game: Game) -> Wind:
    """Return the present wind, whose direction is where it blows toward."""
    return Drifting(game, WIND).now if game.data["wind"] else Wind(1, 0)


def wind_rose(game: Game) -> Rose:
    return rose_of(game.data["wind"]["directions"] if game.data["wind"] else "hex")


def upwind(game: Game) -> str:
    """Return the name of the direction that heads into the wind."""
    return wind_rose(game).name(wind_rose(game).opposite(wind(game).direction))


def wind_in_words(game: Game, blowing: Wind) -> str:
    """Return a wind as it follows "The wind is", such as "at strength 2 toward 5"."""
    return Drifting(game, WIND).in_words(blowing) if game.data["wind"] else "calm"


def wind_angle(game: Game, direction: int) -> float:
    """Return the degrees by which an arrow is turned to show a direction."""
    rose, turned = wind_rose(game), game.data["wind"]["turned"] if game.data["wind"] else False
    is_turned = game.value(turned) if isinstance(turned, str) else turned
    return rose.angle(direction) + (180 / rose.size if is_turned else 0)


def foreseen_wind(game: Game, turn: int, step: str) -> Wind:
    """Return the wind that a pre-rolled game will have in a step. Only the referee may be shown it."""
    if not game.data["wind"]:
        return wind(game)
    state, steps = Drifting(game, WIND), list(game.scenario.steps)
    blowing = state.start
    for rolled_in, change in record.foreseen(state):
        where = state.declared["step"] if rolled_in else state.declared["start_step"]
        if (rolled_in, steps.index(where or step)) > (turn, steps.index(step)):
            break
        blowing = change.after
    return blowing
