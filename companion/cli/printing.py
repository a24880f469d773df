"""The command `companion print`, which writes any sheet as a PDF with no server running."""

import argparse
import sys
from pathlib import Path

from .arguments import Commands, add_command, add_scenarios

MOST_RECORDS = 500


def add_to(commands: Commands) -> None:
    parser = add_command(
        commands, "print", "write a sheet, or a stack of pre-rolled records, as a PDF", _print
    )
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

    from . import sheet_writer

    try:
        sheet_writer.write(options)
    except Refused as refusal:
        print(refusal.message, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename}: {error.strerror}.", file=sys.stderr)
    else:
        return 0
    return 1
