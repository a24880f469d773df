"""A tiny scenario that uses each mechanic once, and two rules that roll and draw."""

import tomllib
from pathlib import Path

from companion import scenario_files
from companion.engine.errors import require
from companion.engine.rules import Rules
from companion.engine.scenario import Scenario
from tests.support.table import Table

TOML = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")

rules = Rules()


@rules.action("Shoot", rolls=lambda game: True)
def shoot(game):
    """Draw a target before any die is asked for, and roll for damage only after a hit."""
    game.state["values"]["fog"] = True
    target = game.dice.draw([str(number) for number in range(1000)], "the target")
    rolls = [game.dice.roll(6, "the shot")]
    if rolls[0]["face"] >= 5:
        rolls.append(game.dice.roll(10, "the damage"))
    game.log(f"Target {target}.", *rolls)
    return "the shot"


@rules.action("Misfire")
def misfire(game):
    game.state["values"]["fog"] = True
    game.log("Bang.")
    require(False, "The powder is wet.")


def data():
    return tomllib.loads(TOML)


def with_rules(raw):
    plain = scenario_files.from_data(raw)
    return Scenario(plain.data, Rules.of(plain.rules, rules))


SKIRMISH = with_rules(data())


def setting_up(**start):
    return Table(SKIRMISH, **start)


def in_play(**start):
    table = setting_up(**start)
    table.go_to(1, "red_move")
    return table


def stand(table, name):
    return next(each["id"] for each in table.state["stands"] if each["name"] == name)


def texts(table, seat=None):
    return [line["text"] for line in table.lines(seat=seat) if line["kind"] != "step"]
