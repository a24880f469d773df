"""The shape of a benchmark's results, and the arithmetic that several benchmarks share."""

from collections.abc import Iterable
from statistics import quantiles
from typing import Any

# Each row has a title, and values by name.
Figures = dict[str, dict[str, Any]]


def percentile_95(times: Iterable[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def target(figure: float, limit: float) -> dict[str, str]:
    """Return the column that says whether a figure is within its limit."""
    return {"target": f"{limit} {'met' if figure <= limit else 'MISSED'}"}
