"""Plays the games of `companion rehearse` on every core, with progress, until they are done or stopped."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Generator
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from companion import scenario_files
from companion.rehearsal.runs import Rehearsal, Tally
from companion.rehearsal.versions import Version
from companion.scenario_files import BadScenario, Problem, folders

BATCH = 20
GAMES_FOR_A_PROCESS = 200  # Starting one is not worth it for fewer.
QUIET_SECONDS = 2  # A shorter run shows no progress.


@cache
def rehearsal_of(wanted: str, seed: str) -> Rehearsal:
    """Return the rehearsal of the scenario with this id, or else at this path. Raises BadScenario."""
    path = folders.files().get(wanted, Path(wanted))
    if not path.exists():
        ids = ", ".join(folders.files())
        raise BadScenario([Problem("", f"There is no such file or scenario. The scenarios are {ids}.")])
    return Rehearsal(Version(scenario_files.read(path)), seed)


def play(wanted: str, seed: str, games: int, more_scenarios: Path | None) -> Tally:
    """Return the tally of so many games, or after Ctrl+C of those that were played by then."""
    tally, progress, interrupts = Tally(), _Progress(games), []
    # An exception could come half-way through adding a batch.
    before = signal.signal(signal.SIGINT, lambda number, frame: interrupts.append(number))
    try:
        with closing(_batches(wanted, seed, games, more_scenarios)) as batches:
            for batch in batches:
                tally.add(batch)
                progress.show(tally.games)
                if interrupts:
                    break
    finally:
        signal.signal(signal.SIGINT, before)
        progress.end()
    return tally


def _batches(wanted: str, seed: str, games: int, more_scenarios: Path | None) -> Generator[Tally, None, None]:
    """Yield each batch's tally in order, so that a stopped run has the figures of a shorter one."""
    batches = (range(first, min(first + BATCH, games)) for first in range(0, games, BATCH))
    play_batch = partial(_play_batch, wanted, seed)
    if (processes := min(os.cpu_count() or 1, games // GAMES_FOR_A_PROCESS)) < 2:
        yield from map(play_batch, batches)
        return
    with multiprocessing.Pool(processes, _begin_process, [more_scenarios]) as pool:
        yield from pool.imap(play_batch, batches)


def _begin_process(more_scenarios: Path | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A terminal sends Ctrl+C to every process.
    if more_scenarios:
        scenario_files.install(more_scenarios)


def _play_batch(wanted: str, seed: str, numbers: range) -> Tally:
    return rehearsal_of(wanted, seed).play(numbers)


class _Progress:
    """Tells stderr how far the run has got. On a terminal it rewrites one line."""

    def __init__(self, games: int) -> None:
        self._games, self._due = games, time.monotonic() + QUIET_SECONDS
        self._is_mid_line = False

    def show(self, played: int) -> None:
        if time.monotonic() >= self._due and played < self._games:
            self._is_mid_line = sys.stderr.isatty()
            self._due = time.monotonic() + (0.2 if self._is_mid_line else QUIET_SECONDS)
            line = f"Played {played:,} of {self._games:,} games. Ctrl+C stops, and keeps the figures so far."
            print(f"\r{line}" if self._is_mid_line else f"{line}\n", end="", file=sys.stderr, flush=True)

    def end(self) -> None:
        if self._is_mid_line:
            print(file=sys.stderr)
