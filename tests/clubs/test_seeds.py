"""A seed rolls and draws what it did in release 0.1.0.

The recording was made once, by running the tests' random player on 0.1.0 with the app rolling every die.
It has two whole games of each scenario, of which the second uses a pre-rolled record where there is one.
It is never made again. Its log text only explains a failure, since the wording of the log may change.
"""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from companion.engine.history.rows import Request
from tests.support.table import Table

GAMES = json.loads(gzip.decompress(Path(__file__).with_name("seeded-games-0.1.0.json.gz").read_bytes()))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game['scenario']}-{game['seed']}")
def test_the_same_requests_get_the_same_dice_and_draws(game):
    table = Table(game["scenario"])
    table.head = replace(table.head, seed=game["seed"])
    for request in game["requests"]:
        row = table.play(Request("referee", request["action"], table.head.rev, args=request["args"]))
        dice = [[roll["sides"], roll["face"]] for entry in row["entries"] for roll in entry["rolls"]]
        assert (dice, row["draws"]) == (request["dice"], request["draws"]), request["log"]
    assert table.view().over
