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
from companion.engine.rules import Correction, PreRoll, Reminder, Rules
from companion.engine.sequence import at, once
from companion.mechanics import cups, tables

from .own_figures import own
from .units import CUP

MOST_PRE_ROLLED_TURNS = 30


class Wind(NamedTuple):
    direction: int  # where it blows toward, from 1 to 6 clockwise from north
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
    """Return the present wind, or a calm if set-up was skipped."""
    return Wind(*game.state["wind"] or (1, 0))


def opposite(direction: int) -> int:
    return (direction + 2) % 6 + 1


def drift(wind: Wind, roll: int) -> int:
    """Return the hexes that a unit drifts in the direction rolled."""
    if roll == wind.direction:
        return wind.strength + 1
    if roll == opposite(wind.direction):
        return max(0, wind.strength - 1)
    return wind.strength


def _require_not_rolled(game: Game) -> None:
    require(game.state["wind"] is None, "The first wind has been rolled.")


def _button_label(game: Game) -> str:
    return "Reveal the wind" if preroll.is_fixed(game) else "Roll the wind"


def _strongest(game: Game) -> int:
    return own(game)["strongest_wind"]


def _roll_first_wind(game: Game, dice: Dice) -> tuple[Wind, list[Roll]]:
    throw = tables.throw_of(game, "wind_strength")
    rolls = dice.roll_all([Die(6, "the wind's direction"), *throw.dice("the wind's strength")])
    strength = tables.reading_of(game, "wind_strength", throw.total(rolls[1:])).row["gives"]["strength"]
    return Wind(rolls[0]["face"], min(max(strength, 0), _strongest(game))), rolls


@rules.action(
    _button_label,
    when=[at("wind", reason="The first wind is rolled at the end of set-up."), _require_not_rolled],
    rolls=lambda game: not preroll.is_fixed(game),
)
def roll_wind(game: Game) -> str:
    first, rolls = _roll_first_wind(game, preroll.dice(game, "wind 0"))
    game.state["wind"] = list(first)
    game.log(f"The wind is {first}.", *rolls)
    return "the wind"


def _adjusted(game: Game, before: Wind, rolled: int) -> Wind:
    """Return the wind after a roll on the adjustment table."""
    change = tables.reading_of(game, "wind_adjustment", rolled).row["gives"]
    stronger = change.get("strength", 0) if change.get("only_at", before.strength) == before.strength else 0
    direction = (before.direction - 1 + change.get("turn", 0)) % 6 + 1
    return Wind(direction, min(max(before.strength + stronger, 0), _strongest(game)))


def _roll_adjustment(game: Game, dice: Dice) -> tuple[int, list[Roll]]:
    return tables.throw_of(game, "wind_adjustment").roll(dice, "the wind adjustment")


def _has_a_next_turn(game: Game) -> bool:
    return game.turn < game.scenario.turns


@rules.reminders
def _last_turn(game: Game) -> Iterator[Reminder]:
    if game.step.id == "wind_adjustment" and not _has_a_next_turn(game):
        yield Reminder("No roll", "This is the last turn, so the wind needs no adjusting.")


@rules.action(
    _button_label,
    due=_has_a_next_turn,
    when=[
        at("wind_adjustment", reason="The wind is adjusted in its own phase, after Koni's combat."),
        once("wind", "The wind has been adjusted this turn."),
    ],
    rolls=lambda game: not preroll.is_fixed(game),
)
def adjust_wind(game: Game) -> str:
    before = wind(game)
    rolled, rolls = _roll_adjustment(game, preroll.dice(game, f"wind {game.turn}"))
    after, working = (
        _adjusted(game, before, rolled),
        tables.reading_of(game, "wind_adjustment", rolled).working,
    )
    game.state["wind"] = list(after)
    game.state["done"].append("wind")
    game.log(f"{working}. The wind {'stays' if after == before else 'is now'} {after}.", *rolls)
    return "the wind roll"


@rules.fact("wind")
def _wind_fact(game: Game) -> dict[str, int | None]:
    return wind(game)._asdict() if game.state["wind"] else dict.fromkeys(Wind._fields)


@rules.fact("night")
def is_night(game: Game) -> bool:
    """Return whether it is night. Set-up counts as turn 1."""
    return game.is_marked("night", max(game.turn, 1))


@rules.fact("cup")
def _cup_fact(game: Game) -> dict[str, int | None]:
    # Even the total would tell Koni how many of the face-down units are LGOPs.
    return {"left": cups.left(game, CUP) if game.is_on_side("us") else None}


@rules.panel("wind_now")
@rules.panel("wind")
def _wind_panel(game: Game) -> dict[str, Any] | None:
    if not game.state["wind"]:
        return None
    now = wind(game)
    return {
        **now._asdict(),
        "upwind": opposite(now.direction),
        "turned": game.value("turn_the_rose"),
        "cup": _cup_fact(game)["left"],
    }


@rules.panel("forecast")
def _forecast_panel(game: Game) -> dict[str, Any] | None:
    """Return the chance of each direction and strength after the next adjustment."""
    if not game.state["wind"]:
        return None
    now = wind(game)
    ways = tables.throw_of(game, "wind_adjustment").ways()
    directions, strengths = Counter[int](), Counter[int]()
    for rolled, number in ways.items():
        then = _adjusted(game, now, rolled)
        directions[then.direction] += number
        strengths[then.strength] += number

    def shares(found: Counter[int], values: Iterable[int]) -> list[tuple[int, str]]:
        return [(value, odds.percent(Fraction(found[value], ways.total()))) for value in values]

    if game.turn == 0:
        applies_in = 2
    elif "wind" in game.state["done"] or game.step.id == "turn_end":
        applies_in = game.turn + 2
    else:
        applies_in = game.turn + 1
    clockwise = [(now.direction - 1 + turn) % 6 + 1 for turn in range(-2, 4)]
    return {
        "directions": shares(directions, filter(directions.get, clockwise)),
        "strengths": shares(strengths, range(_strongest(game) + 1)),
        "turn": applies_in,
        "turned": game.value("turn_the_rose"),
    }


@rules.panel("winds_to_come")
def _winds_to_come_panel(game: Game) -> list[tuple[int, list[Roll], Wind]] | None:
    """Return each pre-rolled wind as (the turn in which it is rolled, the dice, the wind).

    The winds hold as long as no roll is skipped or corrected.
    """
    if not preroll.may_foresee(game):
        return None
    now, rolls = _roll_first_wind(game, preroll.foreseen(game, "wind 0"))
    winds = [(0, rolls, now)]
    for turn in range(1, min(game.scenario.turns - 1, MOST_PRE_ROLLED_TURNS) + 1):
        rolled, rolls = _roll_adjustment(game, preroll.foreseen(game, f"wind {turn}"))
        now = _adjusted(game, now, rolled)
        winds.append((turn, rolls, now))
    return winds


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    if game.state["wind"]:
        yield Lines("", [f"The wind is {wind(game)}."])


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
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
def _wind_is_valid(game: Game) -> bool:
    now = game.state["wind"]
    return now is None or (len(now) == 2 and 1 <= now[0] <= 6 and 0 <= now[1] <= _strongest(game))
