"""The `companion` command. Each subcommand imports what it needs as it runs, so that `--help` is quick."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from . import backup, check, printing, rehearse, serve, site


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_terminal()
    options = parser().parse_args(arguments)
    try:
        if getattr(options, "scenarios", None) and not _install_scenarios(options.scenarios):
            return 1
        status: int = options.run(options)
    except KeyboardInterrupt:
        return 130
    return status


def _install_scenarios(folder: Path) -> bool:
    """Add the folder's scenarios to the installed ones. If they are faulty, say why and return False."""
    from companion import scenario_files

    try:
        scenario_files.install(folder)
    except scenario_files.BadScenario as error:
        print(f"The scenarios in {folder} cannot be used:", *error.problems, sep="\n  ", file=sys.stderr)
        return False
    return True


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="companion", description="A referee's assistant for tabletop wargames."
    )
    commands = top.add_subparsers(dest="command", required=True)
    for module in (serve, backup, check, rehearse, printing, site):
        module.add_to(commands)
    return top


def _prepare_terminal() -> None:
    # A title or a path may hold letters that the terminal's code page lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        # The older Windows console shows the QR code's colours only when asked to.
        colorama.just_fix_windows_console()
