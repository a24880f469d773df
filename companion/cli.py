"""The `companion` command. Each subcommand imports what it needs, so that `--help` answers at once."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

DEFAULT_HOST = "0.0.0.0"
DEFAULT_PORT = 8044


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_terminal()
    options = parser().parse_args(arguments)
    try:
        if options.command == "serve":
            return _serve(options.host, options.port, options.data)
        if options.command == "site":
            return _site(options.folder)
        if options.command == "runtime":
            return _runtime()
        return _check(options.path)
    except KeyboardInterrupt:
        return 130


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="companion", description="A referee's assistant for tabletop wargames."
    )
    commands = top.add_subparsers(dest="command", required=True)

    about = "serve the app to the phones on this network"
    serve = commands.add_parser("serve", help=about, description=f"{about.capitalize()}.")
    serve.add_argument(
        "--host",
        metavar="H",
        default=DEFAULT_HOST,
        help="the address to serve on; 127.0.0.1 keeps other devices out (default: all of this computer's)",
    )
    serve.add_argument(
        "--port",
        metavar="P",
        type=_port,
        default=DEFAULT_PORT,
        help="the port to serve on; 0 takes any free one (default: %(default)s)",
    )
    serve.add_argument(
        "--data",
        metavar="DIR",
        type=_folder,
        default=platformdirs.user_data_path("companion", appauthor=False),
        help="the folder that games are kept in (default: %(default)s)",
    )

    about = "check a scenario, and say what is wrong and where"
    check = commands.add_parser("check", help=about, description=f"{about.capitalize()}.")
    check.add_argument("path", metavar="PATH", type=Path, help="a scenario.toml, or its folder")

    about = "write the app as static files that need no server"
    site = commands.add_parser("site", help=about, description=f"{about.capitalize()}.")
    site.add_argument("folder", metavar="DIR", type=_folder, help="a new folder, or an earlier site's")

    about = "fetch what phones need to play offline, if the install could not"
    commands.add_parser("runtime", help=about, description=f"{about.capitalize()}.")
    return top


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f'"{text}" is not a port: give a number from 0 to 65535')
    return int(text)


def _folder(text: str) -> Path:
    # No shell expands the ~ in --data=~/games. Path.expanduser would raise on a name that it does not know.
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111


def _serve(host: str, port: int, data: Path) -> int:
    from companion.store import StoreError
    from companion.web import banner, server
    from companion.web.app import create_app
    from companion.web.data_folder import DataFolderError

    try:
        # The port comes first, so that a second copy stops before it migrates the first one's database.
        with server.listen(host, port) as listener:
            bound, port = listener.getsockname()[:2]
            server.serve(listener, create_app(data), lambda: banner.announce(bound, port, data, sys.stdout))
    except (server.ListenError, DataFolderError, StoreError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _site(folder: Path) -> int:
    from companion.offline import runtime, site

    try:
        size = site.write(folder)
    except (site.SiteError, runtime.NoRuntime) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Wrote the app to {folder} ({size / 1e6:.1f} MB). Put it on any HTTPS host, under any path.")
    return 0


def _runtime() -> int:
    from companion.offline import runtime

    try:
        runtime.install()
    except runtime.NoRuntime as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Phones can play offline, with Pyodide {runtime.PYODIDE}. Restart Companion if it is running.")
    return 0


def _check(path: Path) -> int:
    from companion import packs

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


def _prepare_terminal() -> None:
    # A title or a path may hold letters that the terminal's code page lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        # The older Windows console shows the QR code's colours only when asked to.
        colorama.just_fix_windows_console()
