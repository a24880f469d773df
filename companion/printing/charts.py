"""A chart as shapes, which the PDF and the pages both draw. Its lines differ in dashes and markers."""

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from companion.engine.paper import Chart
from companion.engine.words import figure

from .shapes import BODY, HAIRLINE, LEADING, SMALL, THIN, Point, Rule, Shape, Text, Trace
from .text import Measure, wrap

PLOT_HEIGHT = 9.0
MOST_STEPS = 5  # up the side
SAMPLE = 2.8  # the piece of line in the key
MARKER_GAP = 1.2  # markers that would be closer are thinned out

_DASHES = [(), (0.55, 0.3), (0.12, 0.28), (0.8, 0.25, 0.12, 0.25)]
# Corners, radius, first corner's angle. Only the smallest is filled, so equal values all show.
_MARKERS = [(12, 0.24, 0), (4, 0.5, 45), (3, 0.55, -90), (4, 0.55, 0)]


class Plot(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]


def ticks(low: float, high: float) -> range:
    """Round whole numbers that take in both, and 0."""
    low, high = min(low, 0), max(high, 0 if low < 0 else 1)
    steps = (base * 10**power for power in count() for base in (1, 2, 5))
    step = next(each for each in steps if math.ceil(high / each) - math.floor(low / each) <= MOST_STEPS)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def plot(chart: Chart, width: float, measure: Measure) -> Plot:
    values = [float(value) for series in chart.series for value in series.values] or [0]
    scale = ticks(min(values), max(values))
    shapes, top = _key(chart, width, measure)
    top += 0.9
    bottom = top + PLOT_HEIGHT
    label = max((measure(each) for each in chart.labels), default=0) * SMALL.scale
    side = max(measure(figure(tick)) for tick in scale) * SMALL.scale
    left, right = max(side + 1, label / 2), width - max(0.6, label / 2)
    stride = (right - left) / max(1, len(chart.labels) - 1)

    def height(value: float) -> float:
        return bottom - PLOT_HEIGHT * (value - scale[0]) / (scale[-1] - scale[0])

    for tick in scale:
        shapes.append(Rule(left, height(tick), right - left, 0, HAIRLINE if tick else THIN))
        indent = side - measure(figure(tick)) * SMALL.scale
        shapes.append(Text(indent, height(tick) + 0.3, figure(tick), SMALL, centered=False))
    for at in _spread([measure(each) * SMALL.scale + 0.5 for each in chart.labels], stride):
        shapes.append(Text(left + at * stride, bottom + 1.5, chart.labels[at], SMALL, centered=True))
    for number, series in enumerate(chart.series):
        points = [(left + at * stride, height(float(value))) for at, value in enumerate(series.values)]
        if points:
            shapes.append(Trace(points, number, _DASHES[number % len(_DASHES)]))
            shapes += [_marker(points[at], number) for at in _spread([MARKER_GAP] * len(points), stride)]
    return Plot(width, bottom + 1.9, shapes)


def _spread(widths: list[float], stride: float) -> Iterator[int]:
    """Every so many places, so that things of these widths do not touch. The first is always there."""
    usual = max(widths[1:], default=0)
    every, free = max(1, math.ceil(usual / stride)), -math.inf
    for at in range(0, len(widths), every):
        if at * stride - widths[at] / 2 >= free - 1e-6:
            free = at * stride + widths[at] / 2
            yield at


def _marker(middle: Point, series: int) -> Trace:
    corners, radius, first = _MARKERS[series % len(_MARKERS)]
    angles = (math.radians(first + 360 * corner / corners) for corner in range(corners))
    points = [(middle[0] + radius * math.cos(each), middle[1] + radius * math.sin(each)) for each in angles]
    return Trace(points, series, closed=True, filled=series % len(_MARKERS) == 0)


def _key(chart: Chart, width: float, measure: Measure) -> tuple[list[Shape], float]:
    """Each series with its last value, and the y below them."""
    shapes: list[Shape] = []
    x, y = 0.0, 0.2
    for number, series in enumerate(chart.series):
        name = f"{series.name}: {figure(series.values[-1])}" if series.values else series.name
        lines = wrap(name, width - SAMPLE - 0.5, measure)
        needed = SAMPLE + 0.5 + max(map(measure, lines))
        if x and x + needed > width:
            x, y = 0, y + LEADING
        middle = y + LEADING / 2
        shapes.append(Trace([(x, middle), (x + SAMPLE, middle)], number, _DASHES[number % len(_DASHES)]))
        shapes.append(_marker((x + SAMPLE / 2, middle), number))
        for at, line in enumerate(lines):
            shapes.append(Text(x + SAMPLE + 0.5, middle + 0.36 + at * LEADING, line, BODY, centered=False))
        x, y = (width if lines[1:] else x + needed + 1.2), y + (len(lines) - 1) * LEADING
    return shapes, y + LEADING
