"""Turns a line chart into shapes, which the PDF and the pages both draw.

Each series has its own dashes and markers, so that a chart can be read in black and white.
"""

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from companion.engine.paper import Chart
from companion.engine.words import figure

from .shapes import BODY, HAIRLINE, LEADING, SMALL, THIN, Point, Rule, Shape, Text, Trace
from .text import Measure, wrap

PLOT_HEIGHT = 9.0
MOST_STEPS = 5  # between the ticks of the vertical axis
SAMPLE_LENGTH = 2.8  # the length of the sample line in the legend
MARKER_GAP = 1.2  # the least distance between two markers

_DASHES = [(), (0.55, 0.3), (0.12, 0.28), (0.8, 0.25, 0.12, 0.25)]
# A marker is a polygon: its number of corners, its radius, and the angle of its first corner.
# Only the smallest is filled, so that markers on the same point do not hide each other.
_MARKERS = [(12, 0.24, 0), (4, 0.5, 45), (3, 0.55, -90), (4, 0.55, 0)]


class Plot(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]


def ticks(low: float, high: float) -> range:
    """Return round values for the vertical axis, which cover `low`, `high` and 0."""
    low, high = min(low, 0), max(high, 0 if low < 0 else 1)
    steps = (base * 10**power for power in count() for base in (1, 2, 5))
    step = next(each for each in steps if math.ceil(high / each) - math.floor(low / each) <= MOST_STEPS)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def plot(chart: Chart, width: float, measure: Measure) -> Plot:
    """Lay the chart out at this width, with its legend above it."""
    values = [float(value) for series in chart.series for value in series.values] or [0]
    scale = ticks(min(values), max(values))
    shapes, top = _legend(chart, width, measure)
    top += 0.9
    bottom = top + PLOT_HEIGHT
    label_width = max((measure(each) for each in chart.labels), default=0) * SMALL.scale
    axis_width = max(measure(figure(tick)) for tick in scale) * SMALL.scale
    left, right = max(axis_width + 1, label_width / 2), width - max(0.6, label_width / 2)
    stride = (right - left) / max(1, len(chart.labels) - 1)

    def y_of(value: float) -> float:
        return bottom - PLOT_HEIGHT * (value - scale[0]) / (scale[-1] - scale[0])

    for tick in scale:
        shapes.append(Rule(left, y_of(tick), right - left, 0, HAIRLINE if tick else THIN))
        indent = axis_width - measure(figure(tick)) * SMALL.scale
        shapes.append(Text(indent, y_of(tick) + 0.3, figure(tick), SMALL, centered=False))
    for index in _spaced_out([measure(each) * SMALL.scale + 0.5 for each in chart.labels], stride):
        shapes.append(Text(left + index * stride, bottom + 1.5, chart.labels[index], SMALL, centered=True))
    for number, series in enumerate(chart.series):
        points = [(left + index * stride, y_of(float(value))) for index, value in enumerate(series.values)]
        if points:
            shapes.append(Trace(points, number, _DASHES[number % len(_DASHES)]))
            shapes += [
                _marker(points[index], number) for index in _spaced_out([MARKER_GAP] * len(points), stride)
            ]
    return Plot(width, bottom + 1.9, shapes)


def _spaced_out(widths: list[float], stride: float) -> Iterator[int]:
    """Yield evenly spaced indexes, from 0, so that items of these widths `stride` apart do not touch."""
    widest = max(widths[1:], default=0)
    step, free_from = max(1, math.ceil(widest / stride)), -math.inf
    for index in range(0, len(widths), step):
        if index * stride - widths[index] / 2 >= free_from - 1e-6:
            free_from = index * stride + widths[index] / 2
            yield index


def _marker(middle: Point, series: int) -> Trace:
    corners, radius, first_angle = _MARKERS[series % len(_MARKERS)]
    angles = (math.radians(first_angle + 360 * corner / corners) for corner in range(corners))
    points = [(middle[0] + radius * math.cos(each), middle[1] + radius * math.sin(each)) for each in angles]
    return Trace(points, series, closed=True, filled=series % len(_MARKERS) == 0)


def _legend(chart: Chart, width: float, measure: Measure) -> tuple[list[Shape], float]:
    """Return the legend's shapes and the y below them. The legend gives each series' last value."""
    shapes: list[Shape] = []
    x, y = 0.0, 0.2
    for number, series in enumerate(chart.series):
        name = f"{series.name}: {figure(series.values[-1])}" if series.values else series.name
        lines = wrap(name, width - SAMPLE_LENGTH - 0.5, measure)
        needed = SAMPLE_LENGTH + 0.5 + max(map(measure, lines))
        if x and x + needed > width:
            x, y = 0, y + LEADING
        middle = y + LEADING / 2
        shapes.append(
            Trace([(x, middle), (x + SAMPLE_LENGTH, middle)], number, _DASHES[number % len(_DASHES)])
        )
        shapes.append(_marker((x + SAMPLE_LENGTH / 2, middle), number))
        for index, line in enumerate(lines):
            shapes.append(
                Text(x + SAMPLE_LENGTH + 0.5, middle + 0.36 + index * LEADING, line, BODY, centered=False)
            )
        x, y = (width if len(lines) > 1 else x + needed + 1.2), y + (len(lines) - 1) * LEADING
    return shapes, y + LEADING
