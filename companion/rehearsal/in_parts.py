"""Plays versions side by side a little at a time, for a page that must answer soon and be asked again."""

import json
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from .runs import Rehearsal, Tally
from .versions import Version

# The server's other slow work, such as an import, waits for one slice at most.
SLICE_SECONDS, SLICES_IN_A_PART = 0.1, 5
MOST_RUNS_KEPT, MOST_STOPS_KEPT = 16, 40

Runner = Callable[[Callable[[], Any]], Any]


class Run:
    """Some versions with one seed, and their tallies at each of the latest places where play stopped."""

    def __init__(self, versions: Sequence[Version], seed: str) -> None:
        self.rehearsals = [Rehearsal(each, seed) for each in versions]
        self._stops: OrderedDict[int, list[Tally]] = OrderedDict()

    def play_towards(self, games: int, run: Runner) -> list[Tally]:
        """Play one more part of so many games, and return each version's tally so far. Raises Refused."""
        played = max((each for each in self._stops if each <= games), default=0)
        tallies = deepcopy(self._stops[played]) if played else [Tally() for _ in self.rehearsals]
        for _ in range(SLICES_IN_A_PART):
            if tallies[0].games < games:
                run(partial(self._play_slice, tallies, games))
        _keep(self._stops, tallies[0].games, tallies, MOST_STOPS_KEPT)
        return tallies

    def _play_slice(self, tallies: list[Tally], games: int) -> None:
        ends = time.monotonic() + SLICE_SECONDS
        for number in range(tallies[0].games, games):
            for rehearsal, tally in zip(self.rehearsals, tallies, strict=True):
                tally.add(rehearsal.play([number]))
            if time.monotonic() >= ends:
                return


_runs: OrderedDict[object, Run] = OrderedDict()


def run_of(versions: Sequence[Version], seed: str, run: Runner) -> Run:
    """Return the run of these versions, with whatever has been played of it lately. Raises Refused."""
    key = (seed, *((each.scenario, json.dumps(each.options), each.lever) for each in versions))
    found: Run = _runs.get(key) or run(partial(Run, versions, seed))
    _keep(_runs, key, found, MOST_RUNS_KEPT)
    return found


def _keep(kept: OrderedDict[Any, Any], key: object, value: object, most: int) -> None:
    kept[key] = value
    kept.move_to_end(key)
    if len(kept) > most:
        kept.popitem(last=False)
