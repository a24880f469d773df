"""Ends a game after an earlier turn than its scenario does, and works out what that cuts off."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from companion.engine.errors import require
from companion.engine.fields import Whole
from companion.engine.game import Game
from companion.engine.rules import Planned, Rules
from companion.engine.sequence import before_the_verdict
from companion.engine.words import listed, span

from . import timetable

_TURNS_LOOKED_AHEAD = 60

rules = Rules()


class CutOff(NamedTuple):
    name: str
    turns: str  # those that it loses, such as "turns 7–12"
    is_whole: bool  # None of it is left in the turns that will be played.


def cut_off(game: Game, last: int) -> list[CutOff]:
    """Return what this seat knows would be lost if the game ended after turn `last`, the worst first."""
    shorter = Game(game.scenario, game.state | {"last_turn": last}, game.seat)
    end = min(game.last_turn, last + _TURNS_LOOKED_AHEAD)
    turns = range(max(game.turn, 1), end + 1)
    # Whatever is tied to the last turn moves with it, and so has a turn in the shorter game that it lacked.
    kept = _by_name(timetable.entries(shorter, range(turns.start, last + 1)))
    entries = list(timetable.entries(game, turns))
    routine = {each.name for each in entries if each.is_routine}
    found = []
    for name, planned in _by_name(entries).items():
        lost, left = sorted(turn for turn in planned if turn > last), kept.get(name, set())
        if not lost or not left <= planned:
            continue
        is_in_every_turn = len(planned) == end - min(planned) + 1
        if not (left and is_in_every_turn and name in routine):
            found.append(CutOff(name, _in_words(lost, end < game.last_turn, end), not left))
    return sorted(found, key=lambda each: not each.is_whole)


def _by_name(entries: Iterable[Planned]) -> dict[str, set[int]]:
    turns: dict[str, set[int]] = {}
    for each in entries:
        turns.setdefault(each.name, set()).update(each.turns)
    return turns


def _in_words(turns: Sequence[int], goes_on: bool, end: int) -> str:
    runs = [[turn for _, turn in run] for _, run in groupby(enumerate(turns), lambda at: at[1] - at[0])]
    if goes_on and len(runs) == 1 and turns[-1] == end:
        return f"from turn {turns[0]}"
    spans = [span(run[0], run[-1]) for run in runs]
    spans = [*spans[:3], "later"] if len(spans) > 4 else spans
    return f"{'turns' if turns[1:] else 'turn'} {listed(spans)}"


def _preview(game: Game, turn: int) -> dict[str, Any]:
    return {"turn": turn, "is_shorter": turn < game.last_turn, "cut_off": cut_off(game, turn)}


def _fields(game: Game) -> list[Whole]:
    first = max(game.turn, 1)
    shown = first if game.is_open_ended else game.last_turn
    return [Whole("turn", "The last turn", shown, first, game.scenario.turns)]


@rules.action("Set the last turn", fields=_fields, when=[before_the_verdict], preview=_preview)
def set_last_turn(game: Game, turn: int) -> str:
    require(turn != game.last_turn, f"Turn {turn} is the last turn already.", "turn")
    scenario = game.scenario
    if turn == scenario.turns:
        game.state["last_turn"] = None
        game.log("The game has its full length again.")
        return "the game's full length"
    game.state["last_turn"] = turn
    instead = "" if scenario.open_ended else f", and not turn {scenario.turns}"
    game.log(f"The game will end after turn {turn}{instead}.")
    return "shortening the game"
