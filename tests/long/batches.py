"""The pieces of work of the long mode. Each returns the number of its actions, and a text for each fault."""

import traceback
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.web.clients import Server

from .kills import kill_repeatedly
from .random_games import RandomGame


def kills(seeds):
    with ExitStack() as stack:
        server = Server(Path(stack.enter_context(TemporaryDirectory())) / "data")
        stack.callback(server.stop)
        try:
            return kill_repeatedly(server, len(seeds), seeds[0]), []
        except Exception:
            return 0, [f"FAULT among the kills:\n{traceback.format_exc()}"]


def games(scenario, seeds):
    actions, faults = 0, []
    for seed in seeds:
        try:
            actions += RandomGame(scenario, seed).play()
        except Exception:
            again = f"scripts/bench --long --kills 0 --games 1 --scenarios {scenario} --seed {seed}"
            faults.append(f"FAULT, which this repeats: {again}\n{traceback.format_exc()}")
    return actions, faults
