"""The command `companion serve`, which runs the server."""

import argparse
import os
import re
import sys
from contextlib import ExitStack
from pathlib import Path

from .arguments import Commands, add_command, add_data_folder, add_scenarios, database_url

DEFAULT_HOST = "0.0.0.0"
DEFAULT_PORT = 8044


def add_to(commands: Commands) -> None:
    serve = add_command(commands, "serve", "serve the app to the phones on this network", _serve)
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
    add_data_folder(serve)
    add_scenarios(serve)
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


def _serve(options: argparse.Namespace) -> int:
    from companion.store import StoreError, connections, data_folder
    from companion.store.backup import schedule
    from companion.web import banner, host, server
    from companion.web.app import create_app
    from companion.web.settings import Settings

    try:
        if bool(options.cert) != bool(options.key):
            raise server.ListenError("HTTPS takes both --cert and --key.")
        tls = server.certificate(options.cert, options.key) if options.cert else None
        url = connections.locate(options.data, database_url())
        with ExitStack() as stack:
            listener = stack.enter_context(server.listen(options.host, options.port))
            data_folder.prepare(options.data)
            stack.enter_context(data_folder.locked(options.data))
            bound, port = listener.getsockname()[:2]
            settings = Settings(bound, port, bool(tls), options.public_url, options.host_key, database_url())
            app = create_app(options.data, settings)
            own_key = host.own_key(app.config["SECRET_KEY"])

            def on_ready() -> None:
                banner.announce(settings, options.data, sys.stdout, own_key)
                stack.enter_context(schedule.running(url, options.data))

            server.serve(listener, app, on_ready, tls)
    except (server.ListenError, StoreError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0
