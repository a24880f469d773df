"""The command `companion check`, which reports the faults in a scenario or a rulebook."""

import argparse
import sys
from pathlib import Path

from .arguments import Commands, add_command, add_scenarios


def add_to(commands: Commands) -> None:
    check = add_command(
        commands, "check", "check a scenario or a rulebook, and say what is wrong and where", _check
    )
    check.add_argument("path", metavar="PATH", type=Path, help="its file, or its folder")
    add_scenarios(check)


def _check(options: argparse.Namespace) -> int:
    from companion import scenario_files
    from companion.engine.words import count

    try:
        summary, problems = _summary(options.path), []
    except scenario_files.BadScenario as error:
        problems = error.problems
    if problems:
        print(
            f"{options.path} has {count(len(problems), 'problem')}:", *problems, sep="\n  ", file=sys.stderr
        )
        return 1
    print(summary)
    return 0


def _summary(path: Path) -> str:
    """Return what to say of a file that has no problems. Raises BadScenario."""
    from companion import scenario_files
    from companion.scenario_files import folders, rulebook_checks

    source = scenario_files.Source(folders.text_of(path / folders.FILE_NAME if path.is_dir() else path))
    if scenario_files.is_rulebook(source.data):
        book = scenario_files.rulebook_in(source)
        found = rulebook_checks.fits(book, scenario_files.installed().values(), play=True)
        return rulebook_checks.in_words(book, found)
    scenario = scenario_files.read(path)
    if problems := scenario_files.playtest(scenario):
        raise scenario_files.BadScenario(problems)
    return scenario_files.summary(scenario)
