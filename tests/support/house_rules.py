"""Plays a built-in scenario's rules modules with changed data, as in a referee's variant."""

import tomllib

from companion import scenario_files
from companion.files import SCENARIOS
from tests.support.table import Table


def data_of(id):
    return tomllib.loads((SCENARIOS / id / "scenario.toml").read_text(encoding="utf-8"))


def playing_by(data, **start):
    return Table(scenario_files.from_data(data), **start)


def one(records, id):
    return next(each for each in records if each["id"] == id)


def remove(records, *ids):
    records[:] = [each for each in records if each["id"] not in ids]
