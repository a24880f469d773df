"""Runs `companion` with these arguments once for each line of input. A fork starts far sooner than Python."""

import os
import sys
import traceback

from companion import cli, scenario_files
from companion.store.backup import schedule
from companion.web import app, banner, server  # noqa: F401  (imported once, for every fork)

scenario_files.installed()
schedule.EVERY_SECONDS = 0.05  # so that kills meet backups too

for _ in sys.stdin:
    if not (pid := os.fork()):
        print(os.getpid(), flush=True)
        try:
            cli.main(sys.argv[1:])
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.waitpid(pid, 0)
    print("ended", flush=True)
