"""The smallest valid scenario file, to which a test adds the one mechanic that it needs."""

import tomllib

from companion import scenario_files
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario

BARE = """
id = "tiny"
title = "Tiny"
turns = 6
sides = [{ id = "red", name = "Red" }, { id = "blue", name = "Blue" }]
seats = [{ id = "red", name = "Red", side = "red" }, { id = "blue", name = "Blue", side = "blue" }]
setup = [{ id = "deploy", title = "Deploy" }]
phases = [{ id = "move", title = "Move" }, { id = "fire", title = "Fire" }]
verdict = { id = "verdict", title = "Verdict", tasks = ["end_game"] }
"""


def tiny(declared, *rules):
    plain = scenario_files.from_data(tomllib.loads(BARE) | tomllib.loads(declared))
    return Scenario(plain.data, Rules.of(plain.rules, *rules))
