"""Rehearses a version, and compares its figures with exact values."""

from math import sqrt

from companion import scenario_files
from companion.files import SCENARIOS
from companion.rehearsal.results import results_of
from companion.rehearsal.runs import Rehearsal
from companion.rehearsal.versions import Version

EXAMPLES = SCENARIOS.parent / "examples"
# A sound figure strays by more standard errors than this in 1 run of 2,000.
ERRORS_ALLOWED = 3.5


def rehearsed(scenario, games, **changes):
    """Return each figure's result. `scenario` may be an installed one's id."""
    rehearsal = Rehearsal(Version(scenario_files.installed().get(scenario, scenario), **changes))
    return results_of(rehearsal, rehearsal.play(range(games)))


def assert_shares(result, exact, trials=None):
    """Assert that each value came about as often as its exact chance says, and that no other came."""
    assert set(result.counts) <= set(exact)
    for value, chance in exact.items():
        allowed = ERRORS_ALLOWED * sqrt(chance * (1 - chance) / (trials or result.games))
        assert abs(result.share(value) - chance) <= allowed + 1e-9, (value, result.counts)


def assert_mean(result, exact, deviation):
    found = result.summaries()[result.figure.name]["mean"]
    assert abs(found - exact) <= ERRORS_ALLOWED * deviation / sqrt(result.games)
