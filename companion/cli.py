"""The `companion` command. Each subcommand imports what it needs, so that `--help` answers at once."""

import argparse
import io
import os
import re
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
            return _serve(options)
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

    serve.add_argument(
        "--public-url",
        metavar="URL",
        type=_origin,
        help="the address that phones use, when a proxy is in front",
    )
    serve.add_argument(
        "--cert", metavar="FILE", type=Path, help="a PEM certificate, to serve HTTPS; needs --key"
    )
    serve.add_argument("--key", metavar="FILE", type=Path, help="the certificate's private key")
    serve.add_argument(
        "--host-key",
        metavar="KEY",
        type=_host_key,
        default=os.environ.get("COMPANION_HOST_KEY") or None,
        help="only those who know this may start games (default: $COMPANION_HOST_KEY; without one, anyone)",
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


def _origin(text: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?/?", text):
        raise argparse.ArgumentTypeError(
            f'"{text}" is not an address such as https://games.example.org, with no path'
        )
    return text.rstrip("/") + "/"


def _host_key(text: str) -> str:
    if len(text) < 8:
        raise argparse.ArgumentTypeError("a host key has at least 8 characters")
    return text


def _folder(text: str) -> Path:
    # No shell expands the ~ in --data=~/games. Path.expanduser would raise on a name that it does not know.
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111


def _serve(options: argparse.Namespace) -> int:
    from companion.store import StoreError
    from companion.web import banner, host, server
    from companion.web.app import create_app
    from companion.web.data_folder import DataFolderError
    from companion.web.settings import Settings

    try:
        if bool(options.cert) != bool(options.key):
            raise server.ListenError("HTTPS takes both --cert and --key.")
        tls = server.certificate(options.cert, options.key) if options.cert else None
        # The port comes first, so that a second copy stops before it migrates the first one's database.
        with server.listen(options.host, options.port) as listener:
            bound, port = listener.getsockname()[:2]
            settings = Settings(bound, port, bool(tls), options.public_url, options.host_key)
            app = create_app(options.data, settings)
            own_key = host.own_key(app.config["SECRET_KEY"])
            server.serve(
                listener, app, lambda: banner.announce(settings, options.data, sys.stdout, own_key), tls
            )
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
