"""The command `companion rehearse`, which plays a scenario's chance many times and says what to expect."""

import argparse
import json
import sys

from .arguments import Commands, add_command, add_scenarios


def add_to(commands: Commands) -> None:
    about = "play a scenario's chance many times, and say what to expect"
    rehearse = add_command(commands, "rehearse", about, _rehearse)
    rehearse.epilog = "Ctrl+C stops it, and prints the figures so far."
    rehearse.add_argument("scenario", metavar="SCENARIO", help="its id, its file or its folder")
    rehearse.add_argument(
        "--games", metavar="N", type=_positive, default=1000, help="how many to play (default: %(default)s)"
    )
    rehearse.add_argument(
        "--seed", metavar="S", default="1", help="the same seed gives the same figures (default: %(default)s)"
    )
    rehearse.add_argument(
        "--json",
        action="store_true",
        help="print JSON: each figure's mean, and its low and high, which are the least and most that came",
    )
    add_scenarios(rehearse)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _rehearse(options: argparse.Namespace) -> int:
    from companion.engine.errors import Refused
    from companion.rehearsal import text
    from companion.scenario_files import BadScenario

    from . import rehearsal_games

    try:
        rehearsal = rehearsal_games.rehearsal_of(options.scenario, options.seed)
        tally = rehearsal_games.play(options.scenario, options.seed, options.games, options.scenarios)
    except (BadScenario, Refused) as error:
        reasons = error.problems if isinstance(error, BadScenario) else [error.message]
        print(f"{options.scenario} cannot be rehearsed:", *reasons, sep="\n  ", file=sys.stderr)
        return 1
    if options.json:
        print(json.dumps(text.as_json(rehearsal, tally), indent=2))
    else:
        print(*text.lines(rehearsal, tally), sep="\n")
    if tally.games < options.games:
        print(f"Stopped after {tally.games:,} of {options.games:,} games.", file=sys.stderr)
        return 130
    return 0
