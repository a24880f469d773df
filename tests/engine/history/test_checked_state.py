"""Checking only what a delta changes gives the same answers as checking each whole state."""

from contextlib import suppress
from random import Random

import pytest

from companion import scenario_files
from companion.engine import gate
from companion.engine.game import Game
from companion.engine.history import delta
from companion.engine.history.checked_state import CheckedState
from tests.fuzz.nonsense import mutated
from tests.support.random_player import take_a_turn
from tests.support.table import Table


def passes(check, *args):
    with suppress(Exception):
        check(*args)
        return True
    return False


def check_in_full(scenario, state):
    gate.check_state(scenario, state)
    for fact in scenario.rules.facts.values():
        fact(Game(scenario, state))


@pytest.mark.parametrize("scenario", scenario_files.installed())
def test_a_spoilt_state_is_refused_exactly_if_the_whole_check_refuses_it(scenario):
    chance, table, verdicts = Random(1), Table(scenario), set()
    while len(table.rows) < 60:
        before, row = table.state, take_a_turn(table, chance)
        if row is None:
            continue
        checked = CheckedState(table.scenario, {}, set())
        checked.change(delta.between({}, before))
        checked.change(row["delta"])
        key = chance.choice(sorted(table.state))
        spoilt = {name: part for name, part in table.state.items() if name != key}
        spoilt |= mutated({key: table.state[key]}, chance)
        expected = passes(check_in_full, table.scenario, spoilt)
        changes = delta.between(table.state, spoilt)
        assert passes(checked.change, changes) == expected, changes
        verdicts.add(expected)
    assert verdicts == {True, False}


def test_a_change_of_a_new_kind_must_leave_a_state_that_the_rules_can_read(monkeypatch):
    table = Table("bridgehead")
    monkeypatch.setitem(
        table.scenario.rules.facts, "odd", lambda game: 1 / (not game.state["clock"]["paused"])
    )
    checked = CheckedState(table.scenario, {}, set())
    checked.change(delta.between({}, table.state))
    with pytest.raises(ZeroDivisionError):
        checked.change([[["clock", "paused"], [False], [True]]])
