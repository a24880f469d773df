"""The smallest valid scenario file, to which a test adds the one mechanic that it needs."""

import re
import tomllib
from pathlib import Path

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


def example_in(page):
    """Return the first TOML example of a page in docs/parts."""
    text = (Path(__file__).parents[2] / "docs" / "parts" / page).read_text(encoding="utf-8")
    return re.findall(r"```toml\n(.*?)```", text, re.DOTALL)[0]


def tiny(declared, *rules):
    plain = scenario_files.from_data(tomllib.loads(BARE) | tomllib.loads(declared))
    return Scenario(plain.data, Rules.of(plain.rules, *rules))
