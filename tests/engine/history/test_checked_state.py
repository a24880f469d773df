"""Checking only what a delta changes gives the same answers as checking each whole state."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from companion import scenario_files
from companion.engine import gate
from companion.engine.errors import Damaged
from companion.engine.history import delta
from companion.engine.history.checked_state import CheckedState
from companion.engine.state import copy
from tests.fuzz.nonsense import mutated
from tests.support.random_player import take_a_turn
from tests.support.table import Table


def passes(check, *args):
    with suppress(Exception):
        check(*args)
        return True
    return False


@pytest.mark.parametrize("scenario", scenario_files.installed())
def test_a_spoilt_state_is_refused_exactly_if_the_whole_check_refuses_it(scenario):
    chance, table, verdicts = Random(1), Table(scenario), set()
    while len(table.rows) < 60:
        before, row = table.state, take_a_turn(table, chance)
        if row is None:
            continue
        checked = CheckedState(table.scenario, {})
        checked.change(delta.between({}, before))
        checked.change(row["delta"])
        key = chance.choice(sorted(table.state))
        spoilt = {name: part for name, part in table.state.items() if name != key}
        spoilt |= mutated({key: table.state[key]}, chance)
        expected = passes(gate.check_state, table.scenario, spoilt)
        changes = delta.between(table.state, spoilt)
        assert passes(checked.change, changes) == expected, changes
        verdicts.add(expected)
    assert verdicts == {True, False}


def test_an_invariant_that_reads_another_key_after_an_undo_is_still_run(monkeypatch):
    table = Table("bridgehead")

    def paused_only_in_turn_1(game):
        return game.turn == 1 or not game.state["clock"]["paused"]

    monkeypatch.setattr(table.scenario.rules, "invariants", [paused_only_in_turn_1])
    checked = CheckedState(table.scenario, table.state)
    checked.change([[["turn"], [0], [1]]])
    checked.change_unchecked([[["turn"], [1], [0]]])
    with pytest.raises(Damaged, match="paused only in turn 1"):
        checked.change([[["clock", "paused"], [False], [True]]])


def test_an_invariant_may_need_a_real_dict(monkeypatch):
    table = Table("bridgehead")
    monkeypatch.setattr(table.scenario.rules, "invariants", [lambda game: copy(game.state)["turn"] < 2])
    checked = CheckedState(table.scenario, table.state)
    checked.change([[["turn"], [0], [1]]])
    with pytest.raises(Damaged):
        checked.change([[["turn"], [1], [2]]])


def test_undo_refuses_a_state_that_the_rules_cannot_show(monkeypatch):
    table = Table("bridgehead")
    table.do("pause")
    monkeypatch.setitem(table.scenario.rules.facts, "odd", lambda game: 1 / game.state["clock"]["paused"])
    head = replace(table.head)
    assert "damaged" in table.refusal("undo")
    assert table.head == head
