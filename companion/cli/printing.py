"""`companion print`: any sheet as a PDF, with no server."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from .arguments import Commands, add_scenarios, command

if TYPE_CHECKING:
    from companion.engine.scenario import Scenario
    from companion.engine.view import View

MOST_RECORDS = 500


class _Problem(Exception):
    """Meant for the user."""


def add_to(commands: Commands) -> None:
    parser = command(commands, "print", "write a sheet, or a stack of pre-rolled records, as a PDF", _print)
    add = parser.add_argument
    add("source", metavar="SOURCE", help="a scenario's id, its file or folder, or a saved game")
    add("sheet", metavar="SHEET", nargs="?", help="the sheet's name; leave it out to list them")
    add("-o", "--output", metavar="FILE", type=Path, help="default: SOURCE-SHEET.pdf, in this folder")
    add("--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="default: %(default)s")
    add("--seat", default="referee", help="show only what this seat may see (default: %(default)s)")
    add_scenarios(parser)
    records = parser.add_mutually_exclusive_group().add_argument
    records("--count", metavar="N", type=_count, help="of pre_rolled: how many records, each different")
    records("--code", help="of pre_rolled: print the record with this code again")


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 9 and 1 <= int(text) <= MOST_RECORDS):
        raise argparse.ArgumentTypeError(f"a whole number from 1 to {MOST_RECORDS} is needed")
    return int(text)


def _print(options: argparse.Namespace) -> int:
    from companion.engine.errors import Refused

    try:
        _write(options)
    except (_Problem, Refused) as problem:
        print(problem.message if isinstance(problem, Refused) else problem, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename}: {error.strerror}.", file=sys.stderr)
    else:
        return 0
    return 1


def _write(options: argparse.Namespace) -> None:
    from companion.pages.sheets import file_name
    from companion.printing import Part
    from companion.printing.pdf import write_parts

    views = _views(options)
    known = views[0].sheets()
    listing = "\n".join(f"  {name:18}{sheet.title}" for name, sheet in known.items())
    if options.sheet is None:
        print(f"{views[0].name} has these sheets for the seat “{options.seat}”:\n{listing}")
        return
    if options.sheet not in known:
        raise _Problem(f"The seat “{options.seat}” has no sheet “{options.sheet}”. It has:\n{listing}")
    stem = (
        Path(options.source).resolve().stem
        if Path(options.source).suffix != ".toml"
        else views[0].scenario.id
    )
    output = options.output or Path(file_name(f"{stem}-{options.sheet}", "pdf"))
    if output.resolve() == Path(options.source).resolve():
        raise _Problem(f"That would overwrite {output}. Name another file.")
    if not output.parent.is_dir():
        raise _Problem(f"There is no folder {output.parent}.")
    parts = [Part("", [view.sheet(options.sheet)]) for view in views]
    pdf = write_parts(parts[0].sheets[0].title, parts, options.paper, lambda done: _tell(done, len(parts)))
    output.write_bytes(pdf)
    print(f"Wrote {output}{f', with {len(parts)} records' if parts[1:] else ''}.")


def _tell(done: int, of: int) -> None:
    """A terminal gets one line that changes, and a log a line for each tenth."""
    if sys.stderr.isatty() and of > 1:
        print(f"\rRecord {done} of {of}", end="\n" * (done == of), file=sys.stderr, flush=True)
    elif of >= 10 and done * 10 // of > (done - 1) * 10 // of:
        print(f"Record {done} of {of}", file=sys.stderr)


def _views(options: argparse.Namespace) -> list[View]:
    """One for each copy to print."""
    from random import SystemRandom

    from companion import scenario_files
    from companion.engine import preroll
    from companion.engine.history import recording, saved
    from companion.engine.view import View

    chance, path, scenario = SystemRandom(), Path(options.source), _scenario(options.source)
    if (options.count or options.code is not None) and not (scenario and options.sheet == preroll.SHEET):
        raise _Problem(f"--count and --code go with a scenario and its sheet “{preroll.SHEET}”.")
    if scenario is None:
        if path.stat().st_size > saved.LARGEST_FILE:
            raise _Problem(f"{path} is too big to be a saved game.")
        game = saved.read(path.read_bytes(), scenario_files.from_data, chance)
        seat = _seat(game.scenario, options.seat)
        return [View(game.scenario, game.head, seat, id="", name=game.name, rows=lambda: game.rows)]

    fates: list[str | None] = [None]
    if options.code is not None:
        fates = [preroll.read_code(options.code)]
        if fates == [None]:
            raise _Problem(preroll.NO_SUCH_CODE)
    elif options.sheet == preroll.SHEET or options.sheet not in scenario.rules.sheets:
        fates = [preroll.new(chance) for _ in range(options.count or 1)]
    heads = [
        recording.start(scenario, options={}, seed=None, chance=chance, now="", fate=each)[0]
        for each in fates
    ]
    names = [
        f"Record {number + 1} of {len(heads)}" if heads[1:] else scenario.title
        for number in range(len(heads))
    ]
    seat = _seat(scenario, options.seat)
    return [View(scenario, head, seat, id="", name=name) for head, name in zip(heads, names, strict=True)]


def _scenario(source: str) -> Scenario | None:
    """None for what may be a saved game."""
    from companion import scenario_files

    path = Path(source)
    if source in scenario_files.installed():
        return scenario_files.installed()[source]
    if not path.exists():
        raise _Problem(
            f"There is no file or scenario “{source}”. "
            f"The scenarios are {', '.join(scenario_files.installed())}."
        )
    try:
        return scenario_files.read(path) if path.is_dir() or path.suffix == ".toml" else None
    except scenario_files.BadScenario as error:
        raise _Problem("\n  ".join([f"{path} is not ready to play:", *map(str, error.problems)])) from None


def _seat(scenario: Scenario, seat: str) -> str:
    if seat not in scenario.seats:
        raise _Problem(f"{scenario.title} has no seat “{seat}”. It has {', '.join(scenario.seats)}.")
    return seat
