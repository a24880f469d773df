"""Does the work of `companion print`. It is slow to import, so it is apart from the command's arguments."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from random import SystemRandom

from companion import scenario_files
from companion.engine import preroll
from companion.engine.errors import Refused
from companion.engine.game import Commander, commanders_in
from companion.engine.history import recording, saved, sizes
from companion.engine.scenario import Scenario
from companion.engine.view import View
from companion.pages import sheets
from companion.printing import Part, font
from companion.printing.pdf import write_parts


def write(options: argparse.Namespace) -> None:
    """Write the sheet that the options name, or list the sheets if they name none. Raises Refused."""

    views = _views(options)
    known = views[0].sheets()
    listing = "\n".join(f"  {name:18}{sheet.title}" for name, sheet in known.items())
    if options.sheet is None:
        print(f"{views[0].name} has these sheets for the seat “{options.seat}”:\n{listing}")
        return
    if options.sheet not in known:
        raise Refused(f"The seat “{options.seat}” has no sheet “{options.sheet}”. It has:\n{listing}")
    stem = (
        Path(options.source).resolve().stem
        if Path(options.source).suffix != ".toml"
        else views[0].scenario.id
    )
    output = options.output or Path(sheets.file_name(f"{stem}-{options.sheet}", "pdf"))
    if output.resolve() == Path(options.source).resolve():
        raise Refused(f"That would overwrite {output}. Name another file.")
    if not output.parent.is_dir():
        raise Refused(f"There is no folder {output.parent}.")
    parts = [Part("", [sheets.sheet(view, options.sheet, None)]) for view in views]
    pdf = write_parts(
        parts[0].sheets[0].title, parts, options.paper, lambda done: _show_progress(done, len(parts))
    )
    output.write_bytes(pdf)
    print(f"Wrote {output}{f', with {len(parts)} records' if len(parts) > 1 else ''}.")
    if warning := font.warning([part.sheets for part in parts]):
        print(warning, file=sys.stderr)


def _show_progress(done: int, total: int) -> None:
    """Show progress: as one changing line on a terminal, and otherwise as a line for each tenth."""
    if sys.stderr.isatty() and total > 1:
        print(f"\rRecord {done} of {total}", end="\n" if done == total else "", file=sys.stderr, flush=True)
    elif total >= 10 and done * 10 // total > (done - 1) * 10 // total:
        print(f"Record {done} of {total}", file=sys.stderr)


def _views(options: argparse.Namespace) -> list[View]:
    """Return a view of a game for each copy that is to be printed."""

    chance, path, scenario = SystemRandom(), Path(options.source), _scenario(options.source)
    if (options.count or options.code is not None) and not (scenario and options.sheet == preroll.SHEET):
        raise Refused(f"--count and --code go with a scenario and its sheet “{preroll.SHEET}”.")
    if scenario is None:
        if path.stat().st_size > sizes.LARGEST_FILE:
            raise Refused(f"{path} is too big to be a saved game.")
        game = saved.read(path.read_bytes(), scenario_files.from_data, chance)
        seat = _checked_seat(game.scenario, options.seat, commanders_in(game.head.state))
        return [
            View(
                game.scenario,
                game.head,
                seat,
                id="",
                name=game.name,
                rows=lambda: game.rows,
                picture_file=game.pictures.get,
            )
        ]

    prerolls: list[str | None] = [None]
    if options.code is not None:
        prerolls = [preroll.read_code(options.code)]
        if prerolls == [None]:
            raise Refused(preroll.NO_SUCH_CODE)
    elif options.sheet == preroll.SHEET or options.sheet not in scenario.rules.sheets:
        prerolls = [preroll.new(chance) for _ in range(options.count or 1)]
    heads = [
        recording.start(scenario, options={}, seed=None, chance=chance, now="", fate=each)[0]
        for each in prerolls
    ]
    names = [
        f"Record {number + 1} of {len(heads)}" if len(heads) > 1 else scenario.title
        for number in range(len(heads))
    ]
    seat = _checked_seat(scenario, options.seat)
    return [View(scenario, head, seat, id="", name=name) for head, name in zip(heads, names, strict=True)]


def _scenario(source: str) -> Scenario | None:
    """Return the scenario that `source` names, or None if it is a file that may be a saved game."""

    path = Path(source)
    if source in scenario_files.installed():
        return scenario_files.installed()[source]
    if not path.exists():
        raise Refused(
            f"There is no file or scenario “{source}”. "
            f"The scenarios are {', '.join(scenario_files.installed())}."
        )
    try:
        return scenario_files.read(path) if path.is_dir() or path.suffix == ".toml" else None
    except scenario_files.BadScenario as error:
        raise Refused("\n  ".join([f"{path} is not ready to play:", *map(str, error.problems)])) from None


def _checked_seat(scenario: Scenario, seat: str, commanders: Sequence[Commander] = ()) -> str:
    """Return the seat that the user means by its id, or by its commander's name."""
    if seat in scenario.seats:
        return seat
    for each in commanders:
        if seat.casefold() in (each["seat"], each["name"].casefold()):
            return each["seat"]
    known = [*scenario.seats, *(f"{each['seat']} ({each['name']})" for each in commanders)]
    raise Refused(f"{scenario.title} has no seat “{seat}”. It has {', '.join(known)}.")
