"""The arguments that several commands share."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import platformdirs

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, about: str, run: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    """Add a subcommand that calls `run`, and return its parser."""
    parser = commands.add_parser(name, help=about, description=f"{about[0].upper()}{about[1:]}.")
    parser.set_defaults(run=run)
    return parser


def add_data_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="DIR",
        type=absolute_path,
        default=platformdirs.user_data_path("companion", appauthor=False),
        help="the folder that games are kept in (default: %(default)s)",
    )


def database_url() -> str | None:
    """Return DATABASE_URL. It has no flag, since a password in a flag shows in the list of processes."""
    return os.environ.get("DATABASE_URL") or None


def add_scenarios(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scenarios",
        metavar="DIR",
        type=absolute_path,
        help="a folder of more scenarios, each NAME.toml or NAME/scenario.toml; any Python in it is run",
    )


def absolute_path(text: str) -> Path:
    """Return the absolute path, with `~` expanded."""
    # No shell expands the ~ in --data=~/games. Path.expanduser would raise on a name that it does not know.
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111
