import argparse
import json
from typing import Any

from . import actions, desk, growth, hall, offline, pack, weight

PARTS = {
    "actions": actions.measure,
    "growth": growth.measure,
    "hall": hall.measure,
    "desk": desk.measure,
    "pack": pack.measure,
    "weight": weight.measure,
    "offline": offline.measure,
}

parser = argparse.ArgumentParser("scripts/bench", description="Measures the figures in docs/speed.md.")
parser.add_argument("--json", action="store_true", help="print the figures as JSON")
parser.add_argument("--only", choices=PARTS, help="measure one part")
asked = parser.parse_args()

figures: dict[str, Any] = {}
for name, measure in PARTS.items():
    if asked.only in (None, name):
        figures |= measure()
if asked.json:
    print(json.dumps(figures, indent=2))
else:
    for name, values in figures.items():
        print(f"{name:58}", ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in values.items()))
