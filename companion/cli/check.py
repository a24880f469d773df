"""`companion check`."""

import argparse
import sys
from pathlib import Path

from .arguments import Commands, command


def add_to(commands: Commands) -> None:
    check = command(commands, "check", "check a scenario, and say what is wrong and where", _check)
    check.add_argument("path", metavar="PATH", type=Path, help="a scenario.toml, or its folder")


def _check(options: argparse.Namespace) -> int:
    from companion import packs

    path = options.path
    try:
        scenario = packs.read(path)
    except packs.BadScenario as error:
        print(f"{path} has {_count(len(error.problems), 'problem')}:", file=sys.stderr)
        for problem in error.problems:
            print(f"  {problem}", file=sys.stderr)
        return 1
    turns = "turns" if scenario.open_ended else _count(scenario.turns, "turn")
    print(
        f"{scenario.title} ({scenario.id}) is ready to play: {_count(len(scenario.setup), 'set-up step')}, "
        f"then {turns} of {_count(len(scenario.phases), 'phase')}."
    )
    return 0


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
