"""Runs `scripts/bench --long`: many kills under load, and many random games of each scenario."""

import argparse
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed

from companion import scenario_files

from . import batches

KILLS_IN_A_BATCH, GAMES_IN_A_BATCH = 25, 50


def count(text):
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number')
    return int(text)


def read_options():
    scenarios = list(scenario_files.installed())
    parser = argparse.ArgumentParser(
        "scripts/bench --long", description="Kills servers under load, and plays random games."
    )
    for flag, default, meaning in (
        ("--kills", 1000, "kill a server this many times"),
        ("--games", 2000, "play this many games of each scenario"),
        ("--seed", 0, "give the first game this seed, and each later one the next"),
        ("--jobs", os.cpu_count(), "use this many processes"),
    ):
        parser.add_argument(flag, type=count, default=default, metavar="N", help=f"{meaning} ({default})")
    parser.add_argument(
        "--scenarios", nargs="+", choices=scenarios, default=scenarios, metavar="ID", help="play only these"
    )
    return parser.parse_args()


def in_batches(first, total, size):
    return [range(start, min(start + size, first + total)) for start in range(first, first + total, size)]


def main():
    options, began = read_options(), time.monotonic()
    wanted = {"kills": options.kills} | dict.fromkeys(options.scenarios, options.games)
    done, actions, faults = Counter(), Counter(), Counter()
    with ProcessPoolExecutor(options.jobs or 1) as pool:
        work = {
            pool.submit(batches.kills, seeds): ("kills", seeds)
            for seeds in in_batches(options.seed, options.kills, KILLS_IN_A_BATCH)
        }
        # The scenarios take turns, so that a run which is cut short has tried them all.
        for seeds in in_batches(options.seed, options.games, GAMES_IN_A_BATCH):
            work |= {pool.submit(batches.games, id, seeds): (id, seeds) for id in options.scenarios}
        try:
            for finished in as_completed(work):
                (name, seeds), (played, found) = work[finished], finished.result()
                done[name] += len(seeds)
                actions[name] += played
                faults[name] += len(found)
                progress = f"{name}: {done[name]:,} of {wanted[name]:,}, {faults.total()} faults in all"
                print(*found, f"{time.monotonic() - began:5.0f} s  {progress}", sep="\n", flush=True)
        finally:
            pool.shutdown(cancel_futures=True)
    print(f"\n{'':16}{'Count':>8}{'Actions':>12}{'Faults':>8}")
    for name in filter(wanted.get, wanted):
        print(f"{name:16}{done[name]:8,}{actions[name]:12,}{faults[name]:8,}")
    return 1 if faults.total() else 0


if __name__ == "__main__":
    sys.exit(main())
