"""The command `companion check`, which reports the faults in a scenario."""

import argparse
import sys
from pathlib import Path

from .arguments import Commands, add_command, add_scenarios


def add_to(commands: Commands) -> None:
    check = add_command(commands, "check", "check a scenario, and say what is wrong and where", _check)
    check.add_argument("path", metavar="PATH", type=Path, help="a scenario's file, or its folder")
    add_scenarios(check)


def _check(options: argparse.Namespace) -> int:
    from companion import scenario_files
    from companion.engine.words import count

    try:
        scenario = scenario_files.read(options.path)
        problems = scenario_files.playtest(scenario)
    except scenario_files.BadScenario as error:
        problems = error.problems
    if problems:
        print(
            f"{options.path} has {count(len(problems), 'problem')}:", *problems, sep="\n  ", file=sys.stderr
        )
        return 1
    print(scenario_files.summary(scenario))
    return 0
