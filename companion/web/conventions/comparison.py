"""Compares the finished tables of an event that played the same scenario."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from statistics import mean
from typing import NamedTuple

from companion.engine.words import count, figure, listed
from companion.store.conventions.events import Table
from companion.store.conventions.standings import Standing

from .results import Side, sides


class Finished(NamedTuple):
    table: Table
    standing: Standing
    sides: list[Side]


class Comparison(NamedTuple):
    title: str
    tables: list[Finished]  # the first side's best result comes first
    has_points: bool
    has_losses: bool
    findings: list[tuple[str, str]]


def of(standings: Iterable[tuple[Table, Standing | None]]) -> list[Comparison]:
    """Return a comparison for each scenario that at least two tables have finished."""
    by_scenario: dict[tuple[str, ...], list[Finished]] = {}
    for table, standing in standings:
        if standing and standing.result:
            key = (standing.scenario.id, standing.scenario.title, *standing.scenario.sides)
            by_scenario.setdefault(key, []).append(Finished(table, standing, sides(table, standing)))
    return [
        Comparison(
            tables[0].standing.scenario.title,
            sorted(tables, key=lambda each: (not each.sides[0].won, -_lead_of_first(each))),
            any(each.standing.score for each in tables),
            any(each.standing.losses for each in tables),
            list(_findings(tables)),
        )
        for tables in by_scenario.values()
        if len(tables) > 1
    ]


def _lead_of_first(game: Finished) -> float:
    first, *others = (side.points or 0 for side in game.sides)
    return first - max(others, default=0)


def _margin(game: Finished) -> float:
    best, second, *_ = [*sorted((side.points or 0 for side in game.sides), reverse=True), 0]
    return round(best - second, 2)


def _findings(tables: Sequence[Finished]) -> Iterator[tuple[str, str]]:
    names = tables[0].standing.scenario.sides
    wins = Counter(each.standing.result["winner"] for each in tables if each.standing.result)
    draws = [count(wins[None], "draw")] if wins[None] else []
    yield "Wins", ", ".join([*(f"{name} {wins[side]}" for side, name in names.items()), *draws])
    scores, losses = [each.standing.score or {} for each in tables], [each.standing.losses for each in tables]
    for title, figures in (("Average points", scores), ("Average losses", losses)):
        known = {name: [each[side] for each in figures if side in each] for side, name in names.items()}
        if averages := [f"{name} {_shown(round(mean(own), 1))}" for name, own in known.items() if own]:
            yield title, ", ".join(averages)
    margins, tolls = [*map(_margin, tables)], [sum(each.values()) for each in losses]
    extremes: list[tuple[str, Sequence[float], float, str]] = [
        ("Closest game", margins, min(margins), "{} apart"),
        ("Widest margin", margins, max(margins), "{} apart"),
        ("Costliest game", tolls, max(tolls), "{} lost"),
    ]
    for title, values, best, words in extremes:
        if len(set(values)) > 1:
            at = [each.table.label for each, value in zip(tables, values, strict=True) if value == best]
            where = listed(at) if len(at) < 3 else count(len(at), "table")
            yield title, f"{where}: {words.format(_shown(best))}"


def _shown(number: float) -> str:
    return figure(Fraction(str(number)))
