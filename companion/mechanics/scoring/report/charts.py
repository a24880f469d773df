"""The report's charts of strength and points, turn by turn."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from companion.engine.game import Game
from companion.engine.history.turn_summaries import TurnSummaries
from companion.engine.paper import Chart, Series

from ...forces.roster import Roster, Stand
from ...values import current_audience
from .. import ledger, lines
from .sums import ledger_turns

COUNTERS_PER_CHART = 4


def charts(summaries: TurnSummaries) -> Iterator[Chart]:
    game = summaries.game
    if not summaries.turns:
        return
    if game.data["roster"]:
        stands = [_stands(at_turn) for at_turn in summaries.turns.values()]
        noun = game.roster_data["plural"]
        for title, lost in ((f"Strength by turn: {noun} in play", False), ("Losses so far", True)):
            counts = {
                side: [
                    sum(each["side"] == side and each["lost"] == lost for each in at_turn)
                    for at_turn in stands
                ]
                for side in game.scenario.sides
            }
            # A side whose forces the app does not keep, or which this seat cannot see, has no line.
            kept = {each["side"] for at_turn in stands for each in at_turn}
            series = [
                Series(name, counts[side]) for side, name in game.scenario.sides.items() if side in kept
            ]
            if series:
                yield Chart(title, _labels(game, list(summaries.turns)), series)
    if game.data["score"] and not game.data["ledger"]:
        sums = [lines.totals(at_turn) for at_turn in summaries.turns.values()]
        yield _by_side(game, "Points by turn", list(summaries.turns), lambda side: [s[side] for s in sums])
    if game.data["ledger"] and ledger_turns(game):
        yield from _ledger(game)
    if not (game.data["roster"] or game.data["score"] or game.data["ledger"]):
        yield from _counters(summaries)


def _stands(game: Game) -> list[Stand]:
    elements = [element for element in Roster(game).visible() if element.on_table]
    return [stand for element in elements for stand in element.stands if stand["lost"] or not stand["pool"]]


def _labels(game: Game, turns: Sequence[int]) -> list[str]:
    return [game.scenario.turn_name(turn).removeprefix("Turn ") if turn else "Start" for turn in turns]


def _by_side(
    game: Game, title: str, turns: Sequence[int], values: Callable[[str], Sequence[int | Fraction]]
) -> Chart:
    series = [Series(name, values(side)) for side, name in game.scenario.sides.items()]
    return Chart(title, _labels(game, turns), series)


def _ledger(game: Game) -> Iterator[Chart]:
    """Chart the ledger as it is now, not as it was in each turn, since a page may have been corrected."""
    turns = ledger_turns(game)
    every = lines.scored(game)
    scored = [lines.by_side(game, (line for line in every if line.turn == turn)) for turn in turns]
    for group in dict.fromkeys(each["group"] for each in game.ledger_data["holdings"]):
        yield _places_held(game, group, turns)
    yield _by_side(
        game,
        "Points by turn, added up",
        [0, *turns],
        lambda side: list(accumulate((each[side] for each in scored), initial=Fraction())),
    )


def _places_held(game: Game, group: str, turns: Sequence[int]) -> Chart:
    places = [each for each in game.ledger_data["holdings"] if each["group"] == group]
    holders = [
        [each["holder"] for each in places],
        *([ledger.page(game, turn)["holders"][each["id"]] for each in places] for turn in turns),
    ]
    title = f"{group.replace('_', ' ').capitalize()} held"
    return _by_side(game, title, [0, *turns], lambda side: [each.count(side) for each in holders])


def _counters(summaries: TurnSummaries) -> Iterator[Chart]:
    game = summaries.game
    seen = [each for each in game.data["counters"] if game.sees(current_audience(game, each))]
    series = [
        Series(each["label"], [at_turn.value(each["id"]) for at_turn in summaries.turns.values()])
        for each in seen
    ]
    for first in range(0, len(series), COUNTERS_PER_CHART):
        labels = _labels(game, list(summaries.turns))
        yield Chart("Counters by turn", labels, series[first : first + COUNTERS_PER_CHART])
