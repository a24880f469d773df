"""Whole elements that arrive on a set turn, or by a roll that may get easier each turn."""

from fractions import Fraction
from typing import Any, TypedDict

from companion.engine import odds
from companion.engine.dice import Roll
from companion.engine.errors import require
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.scenario_data import ReinforcementData
from companion.engine.words import listed, lowered

from .. import ranges, values
from ..effects import arrive
from ..tables.dice_notation import read_throw
from .roster import Element, Roster

_NO_ROLL = ranges.LOWEST


class Attempt(TypedDict):
    """The latest turn in which a reinforcement had its chance."""

    turn: int
    rolled: dict[str, int]  # It holds the total rolled for each element.


rules = Rules()
rules.keeps("reinforcing", dict[str, Attempt], {})


def _elements(game: Game, declared: ReinforcementData) -> list[Element]:
    roster = Roster(game)
    return [element for id in declared["elements"] if (element := roster.find(id))]


def _waiting(game: Game, declared: ReinforcementData) -> list[Element]:
    return [element for element in _elements(game, declared) if not element.on_table]


def _needs(game: Game, declared: ReinforcementData) -> int | None:
    """Return the roll needed this turn: None if they cannot come, or _NO_ROLL if no roll could fail."""
    if not game.holds(declared["when"]):
        return None
    needs = _NO_ROLL if declared["needs"] is None else ranges.in_turn(declared["needs"], game.turn)
    return needs if needs is None or needs > read_throw(declared["dice"]).results()[0] else _NO_ROLL


def _attempt_this_turn(game: Game, declared: ReinforcementData) -> Attempt | None:
    attempt: Attempt | None = game.state["reinforcing"].get(declared["id"])
    return attempt if attempt and attempt["turn"] == game.turn else None


def _due(game: Game) -> list[ReinforcementData]:
    return [
        each
        for each in game.data["reinforcements"]
        if each["step"] == game.step.id
        and not _attempt_this_turn(game, each)
        and _needs(game, each) is not None
        and _waiting(game, each)
    ]


def _rolls(game: Game) -> bool:
    return _needs(game, _due(game)[0]) != _NO_ROLL


@rules.action(
    lambda game: f"{'Roll for' if _rolls(game) else 'Bring on'} {lowered(_due(game)[0]['label'])}",
    when=[lambda game: require(_due(game), "No reinforcement is due in this step.")],
    rolls=_rolls,
)
def reinforce(game: Game) -> str:
    declared = _due(game)[0]
    needs, throw, roster = _needs(game, declared) or _NO_ROLL, read_throw(declared["dice"]), Roster(game)
    waiting = _waiting(game, declared)
    groups = [[element] for element in waiting] if declared["each"] else [waiting]
    names = [
        # These label the dice. Whoever rolls real dice reads them, and must not learn what is waiting.
        group[0].name if declared["each"] and game.sees(roster.audience(group[0])) else declared["label"]
        for group in groups
    ]
    dice = [] if needs == _NO_ROLL else [die for name in names for die in throw.dice(name)]
    faces = iter(game.dice.roll_all(dice))
    attempt = game.state["reinforcing"][declared["id"]] = Attempt(turn=game.turn, rolled={})
    for group in groups:
        rolls: list[Roll] = [] if needs == _NO_ROLL else [next(faces) for _ in throw.dice("")]
        if rolls:
            total = throw.total(rolls)
            attempt["rolled"] |= dict.fromkeys((element.id for element in group), total)
            text = f"{listed(each.name for each in group)}: {total}, needing {needs}."
            if total < needs:
                game.log(f"{text} Not yet.", *rolls, audience=roster.audience(group[0]))
                continue
            game.log(text, *rolls)
        for element in group:
            arrive(game, element)
    return "the roll" if needs != _NO_ROLL else "the arrival"


@rules.panel("reinforcing")
def _panel(game: Game) -> list[dict[str, Any]] | None:
    roster = Roster(game)

    def shown(declared: ReinforcementData) -> dict[str, Any]:
        needs, attempt = _needs(game, declared), _attempt_this_turn(game, declared)
        ways = read_throw(declared["dice"]).ways()
        to_roll = needs not in (None, _NO_ROLL) and not attempt and values.knows(game, declared["when"])
        successes = sum(number for total, number in ways.items() if total >= (needs or _NO_ROLL))
        return {
            **{key: declared[key] for key in ("label", "text", "dice", "each")},
            "needs": needs if to_roll else None,
            "chance": odds.percent(Fraction(successes, ways.total())),
            "schedule": ranges.by_turn(declared["needs"]) if isinstance(declared["needs"], dict) else [],
            "elements": [
                (each.name, attempt and attempt["rolled"].get(each.id), each.on_table)
                for each in _elements(game, declared)
                if each.record["arrived"] in (None, game.turn) and game.sees(roster.audience(each))
            ],
        }

    here = [
        each
        for each in game.data["reinforcements"]
        if each["step"] == game.step.id
        and (
            _attempt_this_turn(game, each)
            or (_needs(game, each) is not None and values.knows(game, each["when"]))
        )
    ]
    return [each for each in map(shown, here) if each["elements"]] or None
