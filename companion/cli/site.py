"""The commands `companion site` and `companion runtime`, which let phones play with no server."""

import argparse
import sys

from .arguments import Commands, absolute_path, add_command, add_scenarios


def add_to(commands: Commands) -> None:
    site = add_command(commands, "site", "write the app as static files that need no server", _site)
    site.add_argument("folder", metavar="DIR", type=absolute_path, help="a new folder, or an earlier site's")
    add_scenarios(site)
    add_command(
        commands, "runtime", "fetch what phones need to play offline, if the install could not", _runtime
    )


def _site(options: argparse.Namespace) -> int:
    from companion.offline import runtime, site

    try:
        size = site.write(options.folder)
    except (site.SiteError, runtime.NoRuntime) as error:
        print(error, file=sys.stderr)
        return 1
    print(
        f"Wrote the app to {options.folder} ({size / 1e6:.1f} MB). Put it on any HTTPS host, under any path."
    )
    return 0


def _runtime(options: argparse.Namespace) -> int:
    from companion.offline import runtime

    try:
        runtime.install()
    except runtime.NoRuntime as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Phones can play offline, with Pyodide {runtime.PYODIDE}. Restart Companion if it is running.")
    return 0
