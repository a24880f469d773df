"""The wind's rose, the weather, and their forecasts, as a seat sees them."""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby
from typing import Any

from companion.engine import odds
from companion.engine.game import Game
from companion.engine.rules import Rules

from .drifting import WIND, Drifting
from .rolling import every_state, has_dice, who_knows_the_odds
from .wind import wind_angle

_FURTHEST_FORECAST = 12  # turns

wind_rules, weather_rules = Rules(), Rules()


@wind_rules.fact("wind")
def _wind_fact(game: Game) -> dict[str, int | None]:
    state = Drifting(game, WIND)
    return state.now._asdict() if state.is_known else dict.fromkeys(state.now._fields)


def _headings(state: Drifting) -> list[tuple[str, list[str]]]:
    """Return each of the file's `headings` with the directions that it now means."""
    rose, into = state.rose, state.rose.opposite(state.now.direction)
    names = state.wind["headings"] if state.wind else []
    directions = sorted(range(1, rose.size + 1), key=lambda each: rose.apart(each, into)) if names else []
    return [
        (name, [rose.name(each) for each in alike])
        for name, alike in groupby(directions, lambda each: names[rose.apart(each, into)])
    ]


@wind_rules.panel("wind_now")
@wind_rules.panel("wind")
def _wind_panel(game: Game) -> dict[str, Any] | None:
    state = Drifting(game, WIND)
    if not state.is_known:
        return None
    (direction, strength), rose = state.now, state.rose
    return {
        "level": state.level_name(strength),
        "calm": state.level_name(strength) == "Calm",
        "bearing": state.bearing(direction),
        "angle": wind_angle(game, direction),
        "points": [
            (name, wind_angle(game, each), each == state.as_named(direction))
            for each, name in enumerate(rose.names, 1)
        ],
        "north": "" if (north := rose.name(rose.north)) == "N" else north,
        "headings": _headings(state),
    }


def _forecast(state: Drifting) -> dict[str, Any] | None:
    """Return the chance of each direction and level after the next change, if this seat may know them."""
    game, steps = state.game, list(state.game.scenario.steps)
    if not (state.is_known and state.declared["step"] and game.sees(who_knows_the_odds(state))):
        return None
    here, there = steps.index(game.step.id), steps.index(state.declared["step"])
    is_rolled = not has_dice(game.data, state.id) or (WIND if state.wind else "weather") in game.state["done"]
    first = game.turn + (here > there or (here == there and is_rolled))
    turns = range(first, first + _FURTHEST_FORECAST)
    if not (turn := next((each for each in turns if state.changes_in(each)), None)):
        return None
    directions, strengths = defaultdict[int, Fraction](Fraction), defaultdict[int, Fraction](Fraction)
    for level, chance in state.supposing(state.now, turn).chances().items():
        directions[level.direction] += chance
        strengths[level.strength] += chance
    rose, levels = state.rose, range(state.declared["least"], state.declared["most"] + 1)
    clockwise = [rose.turned(state.now.direction, step + 1 - rose.size // 2) for step in range(rose.size)]
    return {
        "turn": turn + bool(state.declared["for_next_turn"]),
        "directions": [(each, odds.percent(directions[each])) for each in clockwise if each in directions],
        "strengths": [
            (each, odds.percent(strengths[each])) for each in levels if each in strengths or len(levels) < 4
        ],
        "bearings": {each: (state.bearing(each), wind_angle(game, each)) for each in directions},
        "levels": {each: state.level_name(each) for each in levels},
    }


@wind_rules.panel("forecast")
def _wind_forecast(game: Game) -> dict[str, Any] | None:
    return _forecast(Drifting(game, WIND))


def _known_weather(game: Game) -> list[Drifting]:
    return [each for each in every_state(game, "weather") if each.is_known and game.sees(each.audience)]


@weather_rules.fact("weather")
def _weather_fact(game: Game) -> dict[str, str | int]:
    return {
        each.id: each.level_name(each.now.strength) if each.declared["levels"] else each.now.strength
        for each in _known_weather(game)
    }


@weather_rules.panel("weather_now")
def _weather_now(game: Game) -> list[tuple[str, str]] | None:
    return [(each.label, each.level_name(each.now.strength)) for each in _known_weather(game)] or None


@weather_rules.panel("weather")
def _weather_panel(game: Game) -> list[dict[str, Any]] | None:
    return [
        {"label": each.label, "level": each.level_name(each.now.strength), "forecast": _forecast(each)}
        for each in _known_weather(game)
    ] or None
