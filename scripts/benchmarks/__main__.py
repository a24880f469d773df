"""Runs the benchmarks, and prints each one's figures as it finishes."""

import argparse
import json
from collections.abc import Callable
from functools import partial

from . import (
    actions,
    desk,
    growth,
    hall,
    mending,
    offline,
    pack,
    rehearsal,
    seating,
    table_of_six,
    taps,
    weight,
)
from .figures import Figures

BENCHMARKS: dict[str, Callable[[], Figures]] = {
    "actions": actions.measure,
    "growth": growth.measure,
    "mending": mending.measure,
    "taps-online": partial(taps.measure, "online"),
    "taps-no-copy": partial(taps.measure, "online with no copy"),
    "taps-offline": partial(taps.measure, "offline"),
    "offline": offline.measure,
    "weight": weight.measure,
    "table-of-six": table_of_six.measure,
    "hall": hall.measure,
    "desk": desk.measure,
    "seating": seating.measure,
    "pack": pack.measure,
    "rehearsal": rehearsal.measure,
}

parser = argparse.ArgumentParser(
    "scripts/bench",
    description="Measures the figures in docs/speed.md.",
    epilog="scripts/bench --long kills servers and plays random games instead, and has its own --help.",
)
parser.add_argument("--json", action="store_true", help="print the figures as JSON")
parser.add_argument(
    "--only",
    nargs="+",
    choices=BENCHMARKS,
    default=list(BENCHMARKS),
    metavar="NAME",
    help=f"run only these benchmarks: {', '.join(BENCHMARKS)}",
)
options = parser.parse_args()

all_figures: Figures = {}
for name in options.only:
    figures = BENCHMARKS[name]()
    all_figures |= figures
    if not options.json:
        print(f"\n== {name}")
        for row, values in figures.items():
            columns = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in values.items())
            print(f"{row:58} {columns}", flush=True)
if options.json:
    print(json.dumps(all_figures, indent=2))
