"""Runs `companion` with these arguments once for each line of input. A fork starts far sooner than Python."""

import gc
import os
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from companion import cli
from companion.store.backup import schedule
from companion.web import banner, server  # noqa: F401  (imported once, for every fork)
from tests.web.clients import Server

# Whatever is loaded for a first action is then loaded in every fork.
with TemporaryDirectory() as folder:
    rehearsal = Server(Path(folder))
    rehearsal.new_game().referee.do("note", {"text": "A note"})
    rehearsal.stop()
gc.freeze()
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
