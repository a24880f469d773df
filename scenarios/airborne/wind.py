"""The wind, and how far it carries a parachute."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from companion.engine import odds, preroll
from companion.engine.dice import Dice, Die, Roll
from companion.engine.errors import require
from companion.engine.fields import Field, Whole
from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Correction, PreRoll, Rules
from companion.engine.sequence import at, once
from companion.mechanics import cups, tables

from .units import CUP

MOST_FORESEEN = 30  # turns


class Wind(NamedTuple):
    direction: int  # that it blows toward: 1 is north, and on clockwise
    strength: int

    def __str__(self) -> str:
        return (
            f"at strength {self.strength} toward {self.direction}"
            if self.strength
            else f"calm, toward {self.direction}"
        )


rules = Rules()
rules.keeps("wind", list[int] | None, None)
rules.pre_rolls.append(PreRoll("the wind", lambda game: game.state["wind"] is not None))


def wind(game: Game) -> Wind:
    """A calm stands in if set-up was skipped."""
    return Wind(*game.state["wind"] or (1, 0))


def opposite(direction: int) -> int:
    return (direction + 2) % 6 + 1


def drift(blowing: Wind, roll: int) -> int:
    """The hexes that a unit drifts in the direction rolled."""
    return max(0, blowing.strength + (roll == blowing.direction) - (roll == opposite(blowing.direction)))


def _not_rolled_yet(game: Game) -> None:
    require(game.state["wind"] is None, "The first wind has been rolled.")


def _label(game: Game) -> str:
    return "Reveal the wind" if preroll.is_fixed(game) else "Roll the wind"


def _strongest(game: Game) -> int:
    return int(game.data["own"]["strongest_wind"])


def _first(game: Game, dice: Dice) -> tuple[Wind, list[Roll]]:
    throw = tables.throw_of(game, "wind_strength")
    rolls = dice.roll_all([Die(6, "the wind's direction"), *throw.dice("the wind's strength")])
    strength = tables.reading_of(game, "wind_strength", throw.total(rolls[1:])).row["gives"]["strength"]
    return Wind(rolls[0]["face"], min(max(strength, 0), _strongest(game))), rolls


@rules.action(
    _label,
    when=[at("wind", reason="The first wind is rolled at the end of set-up."), _not_rolled_yet],
    rolls=lambda game: not preroll.is_fixed(game),
)
def roll_wind(game: Game) -> str:
    first, rolls = _first(game, preroll.dice(game, "wind 0"))
    game.state["wind"] = list(first)
    game.log(f"The wind is {first}.", *rolls)
    return "the wind"


def _after(game: Game, before: Wind, rolled: int) -> Wind:
    change = tables.reading_of(game, "wind_adjustment", rolled).row["gives"]
    stronger = change.get("strength", 0) if change.get("only_at", before.strength) == before.strength else 0
    direction = (before.direction - 1 + change.get("turn", 0)) % 6 + 1
    return Wind(direction, min(max(before.strength + stronger, 0), _strongest(game)))


def _adjustment(game: Game, dice: Dice) -> tuple[int, list[Roll]]:
    return tables.throw_of(game, "wind_adjustment").roll(dice, "the wind adjustment")


@rules.action(
    _label,
    when=[
        at("wind_adjustment", reason="The wind is adjusted in its own phase, after Koni's combat."),
        once("wind", "The wind has been adjusted this turn."),
    ],
    rolls=lambda game: not preroll.is_fixed(game),
)
def adjust_wind(game: Game) -> str:
    before = wind(game)
    rolled, rolls = _adjustment(game, preroll.dice(game, f"wind {game.turn}"))
    after, working = _after(game, before, rolled), tables.reading_of(game, "wind_adjustment", rolled).working
    game.state["wind"] = list(after)
    game.state["done"].append("wind")
    game.log(f"{working}. The wind {'stays' if after == before else 'is now'} {after}.", *rolls)
    return "the wind roll"


@rules.fact("wind")
def _wind(game: Game) -> dict[str, int | None]:
    return wind(game)._asdict() if game.state["wind"] else dict.fromkeys(Wind._fields)


@rules.fact("night")
def is_night(game: Game) -> bool:
    """Set-up goes by the turn that it leads to."""
    return game.is_marked("night", max(game.turn, 1))


@rules.fact("cup")
def _cup(game: Game) -> dict[str, int | None]:
    # Even the total would tell Koni how many of the face-down units are LGOPs.
    return {"left": cups.left(game, CUP) if game.is_on_side("us") else None}


@rules.panel("wind_now")
@rules.panel("wind")
def _rose(game: Game) -> dict[str, Any] | None:
    if not game.state["wind"]:
        return None
    now = wind(game)
    return {
        **now._asdict(),
        "upwind": opposite(now.direction),
        "turned": game.value("turn_the_rose"),
        "cup": _cup(game)["left"],
    }


@rules.panel("forecast")
def _forecast_panel(game: Game) -> dict[str, Any] | None:
    if not game.state["wind"]:
        return None
    now = wind(game)
    ways = tables.throw_of(game, "wind_adjustment").ways()
    directions, strengths = Counter[int](), Counter[int]()
    for rolled, number in ways.items():
        then = _after(game, now, rolled)
        directions[then.direction] += number
        strengths[then.strength] += number

    def shares(found: Counter[int], values: Iterable[int]) -> list[tuple[int, str]]:
        return [(value, odds.percent(Fraction(found[value], ways.total()))) for value in values]

    clockwise = [(now.direction - 1 + turn) % 6 + 1 for turn in range(-2, 4)]
    return {
        "directions": shares(directions, filter(directions.get, clockwise)),
        "strengths": shares(strengths, range(_strongest(game) + 1)),
        "turn": game.turn + 1 + ("wind" in game.state["done"] or game.step.id == "turn_end")
        if game.turn
        else 2,
        "turned": game.value("turn_the_rose"),
    }


@rules.panel("winds_to_come")
def _foreseen(game: Game) -> list[tuple[int, list[Roll], Wind]] | None:
    """By the turn at whose end it is rolled, if no roll is skipped or corrected."""
    if not preroll.may_foresee(game):
        return None
    now, rolls = _first(game, preroll.foreseen(game, "wind 0"))
    winds = [(0, rolls, now)]
    for turn in range(1, min(game.scenario.turns, MOST_FORESEEN) + 1):
        rolled, rolls = _adjustment(game, preroll.foreseen(game, f"wind {turn}"))
        now = _after(game, now, rolled)
        winds.append((turn, rolls, now))
    return winds


@rules.on_paper
def _on_paper(game: Game) -> Iterator[Block]:
    if game.state["wind"]:
        yield Lines("", [f"The wind is {wind(game)}."])


@rules.corrections
def _correction(game: Game) -> Iterator[Correction]:
    def fields() -> list[Field]:
        now = wind(game)
        return [
            Whole("direction", "Blows toward", now.direction, 1, 6),
            Whole("strength", "Strength", now.strength, 0, _strongest(game)),
        ]

    def overrule(direction: int, strength: int) -> None:
        game.state["wind"] = [direction, strength]

    yield Correction("wind", "The game", "The wind", fields, overrule)


@rules.invariants
def _wind_is_on_the_rose(game: Game) -> bool:
    now = game.state["wind"]
    return now is None or (len(now) == 2 and 1 <= now[0] <= 6 and 0 <= now[1] <= _strongest(game))
