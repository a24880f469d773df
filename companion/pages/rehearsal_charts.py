"""Lays out a rehearsal's figure as a small bar chart. Two versions share its axes."""

from math import ceil
from typing import NamedTuple

from companion.engine.odds import percent
from companion.engine.words import figure
from companion.printing.charts import ticks
from companion.rehearsal.figures import Value
from companion.rehearsal.results import Result, Row

WIDTH, HEIGHT = 300, 104
LEFT, TOP, BASELINE = 32, 8, 86
MOST_COLUMNS, WIDEST_COLUMN = 20, 44
LETTER_WIDTH = 6.5


class Bar(NamedTuple):
    version: int  # It counts from 1.
    x: float
    width: float
    height: float


class BarChart(NamedTuple):
    bars: list[Bar]
    labels: list[tuple[float, str]]  # each with its place across
    levels: list[tuple[float, str]]  # each with its place down
    description: str
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    baseline: int = BASELINE


def _columns(row: Row, results: list[Result]) -> dict[str, list[Value]]:
    """Return the values that each column counts, by its label. A wide range has several to a column."""
    numbers = [number for each in results for number in each.numbers]
    columns: dict[str, list[Value]] = {}
    if numbers:
        least, most = min(numbers), max(numbers)
        size = ceil((most - least + 1) / MOST_COLUMNS)
        for low in range(least, most + 1, size):
            label = figure(low) if size == 1 else f"{figure(low)}–{figure(low + size - 1)}"
            columns[label] = [each for each in dict.fromkeys(numbers) if low <= each < low + size]
    if row.figure.kind == "turn" and any(each.counts[None] for each in results):
        columns["never"] = [None]
    return columns


def bar_chart(row: Row) -> BarChart | None:
    """Return a figure's chart, or None if chance makes no difference to it, so that the words say it all."""
    results = [each for each in row.results if each]
    if all(len(each.counts) < 2 for each in results):
        return None
    columns = _columns(row, results)
    shares = [[each.share(*values) if each else 0 for each in row.results] for values in columns.values()]
    scale = ticks(0, float(100 * max(map(max, shares))))
    per_cent = (BASELINE - TOP) / scale[-1]
    stride = (WIDTH - LEFT - 8) / len(columns)
    filled = min(stride * 0.8, WIDEST_COLUMN)
    left, width = LEFT + (stride - filled) / 2, filled / len(row.results)
    bars = [
        Bar(number + 1, left + stride * at + width * number, width, max(100 * share * per_cent, 1))
        for at, column in enumerate(shares)
        for number, share in enumerate(column)
        if share
    ]
    levels = [(BASELINE - each * per_cent, f"{each}%") for each in scale]
    return BarChart(bars, _labels(list(columns), stride), levels, _description(row, columns))


def _labels(names: list[str], stride: float) -> list[tuple[float, str]]:
    """Return the labels that have room, working from the right so that "never" always has."""
    placed: list[tuple[float, str]] = []
    widest = max(len(each) for each in names if each != "never") * LETTER_WIDTH
    free_up_to = float("inf")
    for at, name in reversed(list(enumerate(names))):
        x, half = LEFT + stride * (at + 0.5), max(len(name) * LETTER_WIDTH, widest) / 2 + 2.5
        if x + half <= free_up_to:
            placed.append((x, name))
            free_up_to = x - half
    return placed[::-1]


def _description(row: Row, columns: dict[str, list[Value]]) -> str:
    def shares(values: list[Value]) -> str:
        return " against ".join(percent(each.share(*values)) if each else "none" for each in row.results)

    every = "; ".join(f"{label}: {shares(values)}" for label, values in columns.items())
    return f"{row.figure.title}, as a share of {row.figure.among}. {every}."
