"""How far, and in which direction, a stick drifts from where it was aimed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.engine.dice import Dice, Die, Roll
from companion.engine.game import Game
from companion.engine.scenario_data import ScatterData
from companion.engine.words import count, signed

from ... import formulas
from ...dice.throws import Term, Throw, roll_together
from ...directions import Rose, rose_of
from ...weather.wind import wind, wind_angle, wind_rose
from ..roster import Element

FARTHEST = 999

Asked = tuple[Throw, str]  # These are dice with their label.
Thrown = tuple[int, list[Roll]]  # This is a total with its dice.


class Drift(NamedTuple):
    direction: int
    distance: int
    rolls: list[Roll]


@lru_cache(maxsize=64)
def plain_die(sides: int) -> Throw:
    """Return one die with so many sides. Written out, a D66 would be two dice."""
    return Throw((Term(f"D{sides}", 1, Die(sides, "")),))


def rose(game: Game, scatter: ScatterData) -> Rose:
    return wind_rose(game) if game.data["wind"] else rose_of(scatter["directions"] or "compass")


def angle(game: Game, scatter: ScatterData, direction: int) -> float:
    return wind_angle(game, direction) if game.data["wind"] else rose(game, scatter).angle(direction)


def in_words(game: Game, scatter: ScatterData, direction: int, distance: int) -> str:
    """Return a drift such as "7″ toward NE"."""
    far = {
        "inches": f"{distance}″",
        "cm": f"{distance} cm",
        "hexes": count(distance, "hex", "hexes"),
        "squares": count(distance, "square"),
    }
    return f"{far[scatter['unit']]} toward {rose(game, scatter).name(direction)}" if distance else "on target"


def rule_in_words(game: Game, scatter: ScatterData, what: str) -> str:
    """Return how a drift is rolled. `what` is the thing that drifts, such as "stick"."""
    names = rose(game, scatter).names
    faces = ", ".join(
        f"{face}\N{NO-BREAK SPACE}{name}" for face, name in enumerate(names, 1) if name != str(face)
    )
    rolled = f"in the direction of a D{len(names)}" + (f" ({faces})" if faces else "")
    where_to = "downwind" if scatter["direction"] == "downwind" else rolled
    extras = {
        key: signed(more) if isinstance(more, int) else f"plus {formulas.number_in_words(game, more)}"
        for key, more in (("downwind", scatter["downwind"]), ("upwind", scatter["upwind"]))
        if more
    }
    how_far = [
        formulas.number_in_words(game, scatter["distance"], of_unit=True),
        *(f"{more} {key}" for key, more in extras.items()),
    ]
    return f"A {what} drifts {where_to}. The distance in {scatter['unit']}: {', '.join(how_far)}."


def dice_for(game: Game, scatter: ScatterData, name: str, element: Element | None = None) -> list[Asked]:
    """Return the dice of one drift: the direction's, and then the distance's."""
    wanted = formulas.Wanted(scatter["distance"], f"{name}'s distance", element)
    direction = [(plain_die(rose(game, scatter).size), f"{name}'s direction")]
    distance = [(throw, wanted.label) for throw in formulas.throws_in(game, wanted)]
    return distance if scatter["direction"] == "downwind" else direction + distance


def read(
    game: Game, scatter: ScatterData, name: str, thrown: Sequence[Thrown], element: Element | None = None
) -> Drift:
    """Return a drift, given what `dice_for` rolled. Any dice that depend on those are rolled here."""
    blowing = wind(game)
    (direction, rolls), *rest = (
        [(blowing.direction, []), *thrown] if scatter["direction"] == "downwind" else thrown
    )
    wanted = formulas.Wanted(scatter["distance"], f"{name}'s distance", element)
    distance, more = formulas.total_of(game, wanted, rest)
    if direction == blowing.direction:
        distance += formulas.whole(game, scatter["downwind"])
    elif direction == rose(game, scatter).opposite(blowing.direction):
        distance += formulas.whole(game, scatter["upwind"])
    return Drift(direction, min(max(distance, 0), FARTHEST), [*rolls, *more])


def roll_in_batches(dice: Dice, batches: Sequence[Sequence[Asked]]) -> list[list[Thrown]]:
    """Roll several lists of dice, with real dice typed on one screen, and return each list's results."""
    results = iter(roll_together(dice, [each for batch in batches for each in batch]))
    return [[next(results) for _ in batch] for batch in batches]
